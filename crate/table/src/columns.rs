//! The kinds of table, and the columns of each.

use serde::{Deserialize, Serialize};

use self::ColumnKind::{Count, Flag, Length, Slope, Speed, Text};
use crate::FilterError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum TableKind {
    #[default]
    Lanes,
    Roads,
    Junctions,
    Signals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ColumnKind {
    Text,
    Flag,
    Count,
    /// These values are in metres.
    Length,
    /// These values are rise over run.
    Slope,
    /// These values are in m/s.
    Speed,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Column {
    /// The name is public.
    pub name: &'static str,
    pub kind: ColumnKind,
}

const fn column(name: &'static str, kind: ColumnKind) -> Column {
    Column { name, kind }
}

const ID: Column = column("id", Text);
const NAME: Column = column("name", Text);
const JUNCTION: Column = column("junction", Text);
const LANES: Column = column("lanes", Count);
const LENGTH: Column = column("length", Length);
const RADIUS: Column = column("min_radius", Length);
const SLOPE: Column = column("max_slope", Slope);
const LIMIT: Column = column("speed_limit", Speed);

/// These are indexed by [`TableKind`].
const COLUMNS: [&[Column]; 4] = [
    &[
        ID,
        column("type", Text),
        column("drivable", Flag),
        column("road", Text),
        JUNCTION,
        LENGTH,
        column("min_width", Length),
        column("max_width", Length),
        RADIUS,
        SLOPE,
        LIMIT,
    ],
    &[ID, NAME, JUNCTION, LANES, LENGTH, RADIUS, SLOPE, LIMIT],
    &[ID, NAME, column("roads", Count), LANES, column("signals", Count), RADIUS, SLOPE],
    &[
        ID,
        NAME,
        column("kind", Text),
        column("type", Text),
        LANES,
        column("x", Length),
        column("y", Length),
        column("z", Length),
    ],
];

impl TableKind {
    pub const ALL: [Self; 4] = [Self::Lanes, Self::Roads, Self::Junctions, Self::Signals];

    pub fn name(self) -> &'static str {
        ["lanes", "roads", "junctions", "signals"][self as usize]
    }

    pub fn columns(self) -> &'static [Column] {
        COLUMNS[self as usize]
    }

    /// Gives the index of a column, whose name may be in any letter case.
    pub fn column(self, name: &str) -> Result<usize, FilterError> {
        self.columns().iter().position(|column| column.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.columns().iter().map(|column| column.name).collect();
            FilterError::NoColumn { name: name.into(), table: self.name(), known: names.join(", ") }
        })
    }
}
