//! What a user says about a recording that does not say it itself.

use serde::{Deserialize, Serialize};

use crate::Alignment;

/// What a column of a table can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    Time,
    Track,
    X,
    Y,
    Z,
    Lat,
    Lon,
    Heading,
    Speed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum TimeUnit {
    S,
    Ms,
    Us,
    Ns,
}

impl TimeUnit {
    pub(crate) const ALL: [Self; 4] = [Self::S, Self::Ms, Self::Us, Self::Ns];

    pub(crate) fn per_second(self) -> f64 {
        [1.0, 1e3, 1e6, 1e9][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum HeadingUnit {
    /// Radians and degrees count anticlockwise from +x, or from east.
    Rad,
    Deg,
    /// These are degrees clockwise from north.
    Compass,
}

impl HeadingUnit {
    pub(crate) fn to_radians(self, value: f64) -> f64 {
        match self {
            Self::Rad => value,
            Self::Deg => value.to_radians(),
            Self::Compass => (90.0 - value).to_radians(),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TrackOptions {
    /// Each names the column of a quantity. An empty name leaves the quantity out.
    pub columns: Vec<(Quantity, String)>,
    pub time_unit: Option<TimeUnit>,
    pub heading_unit: Option<HeadingUnit>,
    /// A table that counts frames has so many in a second.
    pub frame_rate: Option<f64>,
    /// Only this topic of an MCAP file is read.
    pub topic: Option<String>,
    pub alignment: Alignment,
    /// These are the contents of the meta files of a levelX recording.
    #[serde(skip)]
    pub meta_files: Vec<Vec<u8>>,
}
