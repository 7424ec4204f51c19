//! Keeps text from a file harmless where it is shown.

/// Text from a map must not steer the terminal.
pub fn printable(text: &str) -> String {
    let escape = |character: char| {
        if character.is_control() { character.escape_default().to_string() } else { character.into() }
    };
    text.chars().map(escape).collect()
}

/// Text from a file must not become a formula in a spreadsheet either. Numbers and the names of lanes stay as they are.
pub fn spreadsheet_text(text: String) -> String {
    let text = if text.contains(char::is_control) { printable(&text) } else { text };
    let is_plain = || text.trim_end_matches('r').chars().all(|it| it.is_ascii_digit() || "+-./~".contains(it));
    if text.starts_with(['=', '+', '-', '@']) && !is_plain() { format!("'{text}") } else { text }
}

/// For a file that only spreadsheets read. They would also take some names for a date or a formula, or round them.
pub fn spreadsheet_name(text: String) -> String {
    /// A spreadsheet keeps this many digits of a number.
    const MAX_DIGITS: usize = 15;
    let text = spreadsheet_text(text);
    let parts: Option<Vec<u32>> = text.split(['/', '-']).map(|part| part.parse().ok()).collect();
    let is_date = matches!(parts.as_deref(), Some([_, second] | [_, second, _]) if *second > 0);
    let is_altered = match text.parse::<f64>() {
        Ok(number) => number.is_finite() && (number.to_string() != text || text.len() > MAX_DIGITS),
        Err(_) => is_date || text.starts_with(['+', '-']),
    };
    if is_altered { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_a_spreadsheet_would_alter_are_marked_as_text() {
        for name in ["1/1/1", "12/3", "2024-05-06", "9191509550669907524", "007", "12e3", "1.50", "-12r", "=1+1"] {
            assert_eq!(spreadsheet_name(name.into()), format!("'{name}"));
        }
        for name in ["1/0/1", "1/1/-1", "-1234", "44", "12r", "road:1", "inf", ""] {
            assert_eq!(spreadsheet_name(name.into()), name);
        }
    }
}
