//! Estimates the room that text takes. An SVG's reader chooses the font, so it cannot be measured.

/// Gives the width of a line in a sans-serif font, at a size of 1.
pub fn width(line: &str) -> f64 {
    let of_letter = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' | '|' => 0.27,
        'f' | 'r' | 't' | 'I' | 'J' | '-' | '/' | '(' | ')' => 0.38,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.9,
        '\u{2e80}'.. => 1.0,
        _ if letter.is_uppercase() => 0.67,
        _ => 0.58,
    };
    line.chars().map(of_letter).sum()
}

/// Breaks text into lines at its blanks, and within a word that is too wide for a line.
pub fn wrapped(text: &str, max_width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= max_width => line.push(' '),
            _ => lines.push(String::new()),
        }
        for letter in word.chars() {
            match lines.last_mut() {
                Some(line) if width(line) + width(letter.encode_utf8(&mut [0; 4])) <= max_width => line.push(letter),
                _ => lines.push(letter.into()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_blanks_and_in_text_that_has_none() {
        assert_eq!(wrapped("aaa aaa\naaa", 4.0), ["aaa aaa", "aaa"]);
        assert_eq!(wrapped("右折専用車線", 4.0), ["右折専用", "車線"]);
    }
}
