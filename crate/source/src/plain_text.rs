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
