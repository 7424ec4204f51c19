//! The rules of one lane, along s.

use roadlens_geometry::Piecewise;
use serde::{Deserialize, Serialize};

use super::{Participants, RuleSource, Ruling};
use crate::End;

/// One of each unit is so many m/s.
pub const KILOMETRES_PER_HOUR: f64 = 1.0 / 3.6;
pub const MILES_PER_HOUR: f64 = 0.44704;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SpeedLimit {
    /// The limit is in m/s.
    Max(f64),
    /// The speed is in m/s. It is advice, and not binding.
    Advised(f64),
    /// The map says that there is no limit, which is more than saying nothing.
    Unlimited,
}

impl SpeedLimit {
    /// Gives the speed in m/s.
    pub fn speed(self) -> Option<f64> {
        match self {
            Self::Max(speed) | Self::Advised(speed) => Some(speed),
            Self::Unlimited => None,
        }
    }
}

/// The limits that one kind of record sets for some of a lane's users.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpeedRule {
    pub who: Participants,
    /// This is the end at which the traffic that it binds enters; nothing for both.
    pub entry: Option<End>,
    /// Where this rule has no limit, the next one decides.
    pub limits: Piecewise<Option<Ruling<SpeedLimit>>>,
}

impl SpeedRule {
    /// Makes a rule for all of a lane, and both ways.
    pub fn constant(who: Participants, value: SpeedLimit, source: RuleSource) -> Self {
        Self { who, entry: None, limits: [(f64::MIN, Some(Ruling { value, source }))].into_iter().collect() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LaneRules {
    /// The lane's type admits these participants, where no record of access holds.
    pub(crate) by_type: Participants,
    pub(crate) access: Piecewise<Ruling<Participants>>,
    /// These participants may use all of its length.
    pub(crate) users: Participants,
    /// These participants may also take it against its direction, with the source of that and of the direction.
    pub two_way: Ruling<Participants>,
    /// Traffic on a two-way lane keeps to its left.
    pub keeps_left: bool,
    /// The rules are in order of preference.
    pub speeds: Vec<SpeedRule>,
    /// This tells, for each [`crate::Side`], where its marking may be crossed. It is empty where the answer does not
    /// change along s.
    pub crossable: [Piecewise<bool>; 2],
}

impl LaneRules {
    /// Makes rules for one way, without a limit.
    pub fn open_to(users: Participants) -> Self {
        Self {
            by_type: users,
            access: Piecewise::default(),
            users,
            two_way: Ruling { value: Participants::NONE, source: RuleSource::Default("the format's default") },
            keeps_left: false,
            speeds: Vec::new(),
            crossable: Default::default(),
        }
    }
}
