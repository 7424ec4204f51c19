//! Reads the numbers and ids in a table's fields.

use roadlens_source::parse_number;

/// A table has one decimal mark. The other would group thousands, and so must not be taken for it.
#[derive(Clone, Copy, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
    Unknown,
}

impl DecimalMark {
    pub fn of<'a>(fields: impl Iterator<Item = &'a [u8]>) -> Self {
        let last_mark = |field: &[u8]| field.iter().rev().find(|byte| b".,".contains(byte)).copied();
        let votes = fields.filter_map(last_mark).map(|mark| if mark == b'.' { 1 } else { -1 });
        votes
            .reduce(|a, b| a + b)
            .map_or(Self::Unknown, |balance: i64| if balance < 0 { Self::Comma } else { Self::Point })
    }

    pub fn number(self, field: &[u8]) -> Option<f64> {
        let text = str::from_utf8(field).ok()?.trim();
        match self {
            Self::Point if text.contains(',') => None,
            Self::Comma if text.contains('.') => None,
            _ => parse_number(text).or_else(|| Some(-parse_number(text.strip_prefix('−')?)?)),
        }
    }
}

/// Gives a whole number without the zeros after its mark, which spreadsheets and data frames add to ids.
pub fn whole_number(field: &[u8]) -> Option<&[u8]> {
    let (whole, rest) = field.split_at(field.iter().position(|byte| b".,".contains(byte)).unwrap_or(field.len()));
    (whole.iter().all(u8::is_ascii_digit) && rest.iter().skip(1).all(|byte| *byte == b'0')).then_some(whole)
}
