//! What a sign shows, by the codes of Germany, the United States and China.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Stop {
        is_chinese: bool,
    },
    GiveWay(Inscription),
    /// In a red ring.
    Speed(u16),
    EndOfSpeed(Option<u16>),
    /// On an upright white plate.
    AmericanSpeed(u16),
    Priority,
    NoEntry,
    /// A blank plate, for a code or other signs.
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Inscription {
    None,
    English,
    Chinese,
}

/// Letters and digits in lower case, split wherever anything else stands or one kind follows the other.
fn words(code: &str) -> Vec<String> {
    let characters: Vec<_> = code.to_ascii_lowercase().chars().collect();
    let kind = |character: &char| (character.is_ascii_digit(), character.is_ascii_alphabetic());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b)).filter(|run| run[0].is_ascii_alphanumeric());
    runs.map(String::from_iter).collect()
}

impl Face {
    /// `code` is a type and its subtype, as in `274 60`, `de274-60` or `usR2-1`. `value` is the number that the file
    /// gives apart from that. Nothing for a sign that we have no drawing of.
    pub fn of(code: &str, value: Option<u16>) -> Option<Self> {
        let words = words(code);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let number =
            |rest: &[&str]| value.or(rest.last().and_then(|word| word.parse().ok()).filter(|n| (5..300).contains(n)));
        // Until 2017, German subtypes from 51 counted tens; 60 then meant 100.
        let german = |rest: &[&str]| match rest {
            [old]
                if value.is_none()
                    && *old != "60"
                    && let Ok(old @ 51..=63) = old.parse::<u16>() =>
            {
                Some((old - 50) * 10)
            }
            _ => number(rest),
        };
        // China's codes go on with digits for the shape and the colours.
        let chinese = |number: &str| words.first().is_some_and(|word| word.len() == 16 && word.starts_with(number));
        let words = match &words[..] {
            ["de" | "us" | "cn", rest @ ..] => rest,
            all => all,
        };
        Some(match words {
            ["206", ..] | ["r" | "usr", "1", "1", ..] | ["stop"] | ["stop", "sign", ..] => {
                Self::Stop { is_chinese: false }
            }
            ["205", ..] | ["give", "way", ..] => Self::GiveWay(Inscription::None),
            ["r" | "usr", "1", "2", ..] | ["yield"] | ["yield", "sign", ..] => Self::GiveWay(Inscription::English),
            ["274", rest @ ..] | ["speed" | "maxspeed", rest @ ..] => Self::Speed(german(rest)?),
            ["278", rest @ ..] => Self::EndOfSpeed(german(rest)),
            ["282", ..] => Self::EndOfSpeed(None),
            ["r" | "usr", "2", "1", rest @ ..] => Self::AmericanSpeed(number(rest)?),
            ["306", ..] => Self::Priority,
            ["267", ..] | ["r" | "usr", "5", "1", ..] => Self::NoEntry,
            _ if chinese("10102001") => Self::Stop { is_chinese: true },
            _ if chinese("10102002") => Self::GiveWay(Inscription::Chinese),
            [_, rest @ ..] if chinese("10102038") => Self::Speed(number(rest)?),
            [_, rest @ ..] if chinese("10102039") => Self::EndOfSpeed(number(rest)),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_as_writers_spell_them() {
        let cases = [
            ("206 -1", None, Some(Face::Stop { is_chinese: false })),
            ("usR1-1", None, Some(Face::Stop { is_chinese: false })),
            ("1010200100001914", None, Some(Face::Stop { is_chinese: true })),
            ("de205", None, Some(Face::GiveWay(Inscription::None))),
            ("R1-2", None, Some(Face::GiveWay(Inscription::English))),
            ("1010200200002012 -1", None, Some(Face::GiveWay(Inscription::Chinese))),
            ("DE:274[60]", None, Some(Face::Speed(60))),
            ("274 55", None, Some(Face::Speed(50))),
            ("274 56", Some(60), Some(Face::Speed(60))),
            ("1010203800001413 120", None, Some(Face::Speed(120))),
            ("R2-1", Some(55), Some(Face::AmericanSpeed(55))),
            ("274 -1", None, None),
            ("1048 12", None, None),
        ];
        for (code, value, face) in cases {
            assert_eq!(Face::of(code, value), face, "{code}");
        }
    }
}
