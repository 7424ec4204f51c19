//! What a sign's code means, by the catalogues of Germany, the United States and China.

use super::{Participant, Participants};

/// How far a posted limit reaches. An earlier scope has preference over a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum SpeedScope {
    /// The limit holds along the road, until other traffic joins it.
    Road,
    /// The limit holds through junctions too, until a sign ends it.
    Zone,
    /// The limit holds as in a zone, from the sign at a town's entrance. A road in the town may state a limit of its
    /// own.
    Town,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignKind {
    Stop,
    GiveWay,
    PriorityRoad,
    PriorityAtNextJunction,
    /// At the next junction, traffic from the right goes first.
    PriorityToTheRight,
    NoEntry,
    Prohibition(Participants),
    Speed(SpeedScope),
    EndOfSpeed(SpeedScope),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignStyle {
    European,
    American,
    Chinese,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignCode {
    pub kind: SignKind,
    pub style: SignStyle,
    /// This is the speed that the code itself holds or implies, in the unit of its country.
    pub number: Option<u16>,
}

/// Lanelet2 takes this for the walking pace of a traffic-calmed area, in km/h.
const WALKING_PACE: u16 = 7;
const GERMAN_ZONE: u16 = 30;
const GERMAN_TOWN: u16 = 50;

/// Gives letters and digits in lower case, split wherever anything else stands or one kind follows the other.
fn words(code: &str) -> Vec<String> {
    let characters: Vec<_> = code.to_ascii_lowercase().chars().collect();
    let kind = |character: &char| (character.is_ascii_digit(), character.is_ascii_alphabetic());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b)).filter(|run| run[0].is_ascii_alphanumeric());
    runs.map(String::from_iter).collect()
}

/// Gives the first word that can be a speed.
fn speed_in(words: &[&str]) -> Option<u16> {
    words.iter().find_map(|word| word.parse().ok().filter(|speed| (5..300).contains(speed)))
}

/// Until 2017, German subtypes from 51 counted tens. Of those, only 60 is also a speed of today's catalogue.
fn german_speed(words: &[&str]) -> Option<u16> {
    speed_in(words).map(|number| if (51..=63).contains(&number) && number != 60 { (number - 50) * 10 } else { number })
}

fn german(words: &[&str]) -> Option<(SignKind, Option<u16>)> {
    use {Participant::*, SignKind::*, SpeedScope::*};
    let banned = |who: Participants| (Prohibition(who - Emergency.into()), None);
    Some(match words {
        ["206", ..] => (Stop, None),
        ["205", ..] => (GiveWay, None),
        ["306", ..] => (PriorityRoad, None),
        ["301", ..] => (PriorityAtNextJunction, None),
        ["102", ..] => (PriorityToTheRight, None),
        ["267", ..] => (NoEntry, None),
        ["250", ..] => banned(Participants::VEHICLES),
        ["251", ..] => banned(Participants::MOTOR_VEHICLES - Motorcycle.into()),
        ["253", ..] => banned(Truck.into()),
        ["254", ..] => banned(Bicycle.into()),
        ["255", ..] => banned(Motorcycle.into()),
        ["259", ..] => banned(Pedestrian.into()),
        ["260", ..] => banned(Participants::MOTOR_VEHICLES),
        ["274", "1", rest @ ..] => {
            (Speed(Zone), Some(speed_in(rest).filter(|speed| *speed < GERMAN_ZONE).unwrap_or(GERMAN_ZONE)))
        }
        ["274", "2", ..] | ["325", "2", ..] | ["326", ..] => (EndOfSpeed(Zone), None),
        ["274", rest @ ..] => (Speed(Road), german_speed(rest)),
        ["278", rest @ ..] => (EndOfSpeed(Road), german_speed(rest)),
        ["282", ..] => (EndOfSpeed(Road), None),
        ["325", ..] => (Speed(Zone), Some(WALKING_PACE)),
        ["310", ..] => (Speed(Town), Some(GERMAN_TOWN)),
        ["311", ..] => (EndOfSpeed(Town), None),
        _ => return None,
    })
}

fn american(words: &[&str]) -> Option<(SignKind, Option<u16>)> {
    use SignKind::*;
    Some(match words {
        // A plaque's code ends in P, as that of "ALL WAY" does.
        ["r" | "usr", _, _, "p", ..] => return None,
        ["r" | "usr", "1", "1", ..] => (Stop, None),
        ["r" | "usr", "1", "2", ..] | ["yield"] | ["yield", "sign", ..] | ["sign", "yield", ..] => (GiveWay, None),
        ["r" | "usr", "2", "1", rest @ ..] => (Speed(SpeedScope::Road), speed_in(rest)),
        ["r" | "usr", "2", "12" | "14", ..] => (EndOfSpeed(SpeedScope::Road), None),
        ["r" | "usr", "5", "1", ..] => (NoEntry, None),
        ["r" | "usr", "5", "2", ..] => (Prohibition(Participant::Truck.into()), None),
        _ => return None,
    })
}

/// China's codes go on with eight digits for the shape and the colours.
fn chinese(words: &[&str]) -> Option<(SignKind, Option<u16>)> {
    let (code, rest) = words.split_first().filter(|(code, _)| code.len() == 16)?;
    Some(match &code[..8] {
        "10102001" => (SignKind::Stop, None),
        "10102002" => (SignKind::GiveWay, None),
        "10102038" => (SignKind::Speed(SpeedScope::Road), speed_in(rest)),
        "10102039" => (SignKind::EndOfSpeed(SpeedScope::Road), speed_in(rest)),
        _ => return None,
    })
}

/// Some writers have English words in place of a code.
fn in_words(words: &[&str]) -> Option<(SignKind, Option<u16>)> {
    let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
    Some(match words {
        ["stop"] | ["stop", "sign", ..] | ["sign", "stop"] => (SignKind::Stop, None),
        ["give", "way", ..] => (SignKind::GiveWay, None),
        _ if has(&["min", "minimum", "lowest", "bump", "hump", "advisory", "recommended", "ahead", "camera"]) => {
            return None;
        }
        ["speed" | "maxspeed" | "speedlimit", rest @ ..] | ["sign", "speed" | "speedlimit", rest @ ..] => {
            let kind = if has(&["end"]) { SignKind::EndOfSpeed } else { SignKind::Speed };
            (kind(if has(&["zone"]) { SpeedScope::Zone } else { SpeedScope::Road }), speed_in(rest))
        }
        _ => return None,
    })
}

impl SignCode {
    /// `code` is a type and its subtype, as in `274 60`, `de274-60` or `usR2-1`. An unknown code gives nothing.
    pub fn read(code: &str) -> Option<Self> {
        // The subtype -1 means that there is none, and must not read as the 1 of 274.1.
        let words = words(code.strip_suffix(" -1").unwrap_or(code));
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let words = match &words[..] {
            ["de" | "us" | "cn", rest @ ..] => rest,
            all => all,
        };
        let styled = |style, found: Option<_>| found.map(|(kind, number)| Self { kind, style, number });
        styled(SignStyle::European, german(words).or_else(|| in_words(words)))
            .or_else(|| styled(SignStyle::American, american(words)))
            .or_else(|| styled(SignStyle::Chinese, chinese(words)))
    }
}

#[cfg(test)]
mod tests {
    use super::{SignKind::*, SignStyle::*, SpeedScope::*, *};

    #[test]
    fn codes_are_read_as_writers_spell_them() {
        let cases = [
            ("206 -1", Some((Stop, European, None))),
            ("usR1-1", Some((Stop, American, None))),
            ("1010200100001914", Some((Stop, Chinese, None))),
            ("de205", Some((GiveWay, European, None))),
            ("R1-2", Some((GiveWay, American, None))),
            ("1010200200002012 -1", Some((GiveWay, Chinese, None))),
            ("DE:274[60]", Some((Speed(Road), European, Some(60)))),
            ("274 55", Some((Speed(Road), European, Some(50)))),
            ("274 -1", Some((Speed(Road), European, None))),
            ("de274_1", Some((Speed(Zone), European, Some(30)))),
            ("274.1 20", Some((Speed(Zone), European, Some(20)))),
            ("274.2", Some((EndOfSpeed(Zone), European, None))),
            ("1010203800001413 120", Some((Speed(Road), Chinese, Some(120)))),
            ("R2-1", Some((Speed(Road), American, None))),
            ("Sign_SpeedLimit_60_Max", Some((Speed(Road), European, Some(60)))),
            ("speed_lowest_1", None),
            ("R1-3P", None),
            ("1048 12", None),
        ];
        for (code, meaning) in cases {
            assert_eq!(SignCode::read(code).map(|sign| (sign.kind, sign.style, sign.number)), meaning, "{code}");
        }
    }
}
