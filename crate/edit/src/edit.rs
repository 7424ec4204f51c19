//! The changes that a user can ask for.

use roadlens_format::LineStyle;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum MarkingStyle {
    None,
    Solid,
    Dashed,
    Double,
    SolidYellow,
    DashedYellow,
    DoubleYellow,
    Kerb,
}

/// Items are given by name. A lane's sides and ends are its driver's.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Edit {
    Xml {
        item: String,
        text: String,
    },
    /// The limit is in km/h.
    SpeedLimit {
        lane: String,
        limit: Option<f64>,
    },
    LaneType {
        lane: String,
        name: String,
    },
    Marking {
        lane: String,
        is_left: bool,
        style: MarkingStyle,
    },
    Link {
        lane: String,
        is_exit: bool,
        other: String,
        is_linked: bool,
    },
    Tag {
        item: String,
        key: String,
        value: Option<String>,
    },
    Point {
        item: String,
        from: [f64; 3],
        to: [f64; 3],
    },
    Light {
        lane: String,
        light: String,
        is_attached: bool,
    },
}

impl MarkingStyle {
    /// Gives the line's style and whether it is yellow.
    pub(crate) fn parts(self) -> (LineStyle, bool) {
        use LineStyle::*;
        [
            (None, false),
            (Solid, false),
            (Dashed, false),
            (Double, false),
            (Solid, true),
            (Dashed, true),
            (Double, true),
            (Kerb, false),
        ][self as usize]
    }
}
