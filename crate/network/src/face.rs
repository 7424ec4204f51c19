//! What a sign shows.

use serde::{Deserialize, Serialize};

use crate::{SignCode, SignKind, SignStyle, SpeedScope};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Face {
    Stop {
        is_chinese: bool,
    },
    GiveWay(Inscription),
    /// The number is in a red ring.
    Speed(u16),
    EndOfSpeed(Option<u16>),
    /// The number is on an upright white plate.
    AmericanSpeed(u16),
    Priority,
    NoEntry,
    /// This is a blank plate, for a code or other signs.
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Inscription {
    None,
    English,
    Chinese,
}

impl Face {
    /// Gives nothing for a sign that we have no drawing of.
    pub fn of(SignCode { kind, style, number }: SignCode) -> Option<Self> {
        Some(match (kind, style) {
            (SignKind::Stop, _) => Self::Stop { is_chinese: style == SignStyle::Chinese },
            (SignKind::GiveWay, SignStyle::European) => Self::GiveWay(Inscription::None),
            (SignKind::GiveWay, SignStyle::American) => Self::GiveWay(Inscription::English),
            (SignKind::GiveWay, SignStyle::Chinese) => Self::GiveWay(Inscription::Chinese),
            (SignKind::Speed(SpeedScope::Town), _)
            | (SignKind::Prohibition(_) | SignKind::PriorityAtNextJunction | SignKind::PriorityToTheRight, _) => {
                return None;
            }
            (SignKind::Speed(_), SignStyle::American) => Self::AmericanSpeed(number?),
            (SignKind::Speed(_), _) => Self::Speed(number?),
            (SignKind::EndOfSpeed(SpeedScope::Town), _) => return None,
            (SignKind::EndOfSpeed(_), _) => Self::EndOfSpeed(number),
            (SignKind::PriorityRoad, _) => Self::Priority,
            (SignKind::NoEntry, _) => Self::NoEntry,
        })
    }
}
