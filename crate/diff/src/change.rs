use std::{collections::BTreeMap, fmt};

use glam::DVec3;
use roadlens_network::{Item, LaneId};
use serde::Serialize;

/// Each old lane that has changed has its new lane, and what differs.
pub type LaneChanges = BTreeMap<LaneId, (LaneId, Differences)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Removed,
    Added,
    /// What has moved may have changed too.
    Moved,
    Changed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChangeSubject"))]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Map,
    Lane,
    Marking,
    Signal,
    Object,
}

/// One field, with its values as text for people.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Difference {
    pub field: String,
    pub old: String,
    pub new: String,
}

/// These fields are public, as the output of `roadlens diff`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Change {
    pub kind: ChangeKind,
    pub subject: Subject,
    pub old: Option<String>,
    pub new: Option<String>,
    /// This is the largest move of an edge. What is added or removed has none.
    pub distance: Option<f64>,
    pub fields: Vec<String>,
    pub values: Vec<Difference>,
    pub position: Option<[f64; 3]>,
    pub message: String,
    #[serde(skip)]
    pub items: [Option<Item>; 2],
}

impl ChangeKind {
    pub const ALL: [Self; 4] = [Self::Removed, Self::Added, Self::Moved, Self::Changed];

    pub fn name(self) -> &'static str {
        ["removed", "added", "moved", "changed"][self as usize]
    }
}

impl Subject {
    pub fn name(self) -> &'static str {
        ["map", "lane", "marking", "signal", "object"][self as usize]
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} from {} to {}", self.field, self.old, self.new)
    }
}

/// What is known to differ between two counterparts. Each field keeps its first difference.
#[derive(Clone, Default)]
pub(crate) struct Differences {
    /// This is 0 within the tolerance.
    pub distance: f64,
    pub position: Option<DVec3>,
    pub values: Vec<Difference>,
}

impl Differences {
    pub fn is_empty(&self) -> bool {
        self.distance == 0.0 && self.values.is_empty()
    }

    pub fn add(&mut self, field: &str, values: [String; 2]) {
        if values[0] != values[1] && self.values.iter().all(|known| known.field != field) {
            let [old, new] = values.map(|value| if value.is_empty() { "none".into() } else { value });
            self.values.push(Difference { field: field.into(), old, new });
        }
    }

    /// Adds a field unless its values are equal. Only then are they put into words.
    pub fn compare<T: PartialEq>(&mut self, field: &str, values: [T; 2], describe: impl Fn(T) -> String) {
        if values[0] != values[1] {
            self.add(field, values.map(describe));
        }
    }

    pub fn add_move(&mut self, distance: f64, position: DVec3) {
        if distance > self.distance {
            (self.distance, self.position) = (distance, Some(position));
        }
    }
}

impl Change {
    pub(crate) fn new(
        subject: Subject,
        items: [Option<Item>; 2],
        [old, new]: [Option<String>; 2],
        Differences { distance, position, values }: Differences,
    ) -> Self {
        let kind = match (&old, &new) {
            (Some(_), None) => ChangeKind::Removed,
            (None, Some(_)) => ChangeKind::Added,
            _ if distance > 0.0 => ChangeKind::Moved,
            _ => ChangeKind::Changed,
        };
        let name = match (&old, &new) {
            (Some(old), Some(new)) if old != new => format!("{old} (now {new})"),
            _ => old.clone().or(new.clone()).unwrap_or("the whole map".into()),
        };
        let noun = if subject == Subject::Lane { "lane " } else { "" };
        let amount = if kind == ChangeKind::Moved { format!(" by {distance:.3} m") } else { String::new() };
        let details: Vec<_> = values.iter().map(Difference::to_string).collect();
        let colon = if details.is_empty() { "" } else { ": " };
        let is_whole = matches!(kind, ChangeKind::Added | ChangeKind::Removed);
        Self {
            message: format!("{noun}{name} {}{amount}{colon}{}", kind.name(), details.join("; ")),
            kind,
            subject,
            old,
            new,
            distance: (!is_whole).then_some(distance),
            fields: values.iter().map(|value| value.field.clone()).collect(),
            values,
            position: position.map(Into::into),
            items,
        }
    }
}
