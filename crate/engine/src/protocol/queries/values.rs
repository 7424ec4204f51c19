//! The arguments and replies of queries.

use roadlens_query::{Legend, Route};
use roadlens_scene::{FeatureId, LaneColours, Tile};
use serde::{Deserialize, Serialize};

use crate::protocol::values::Bytes;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SourcePlace {
    /// The file is named only where the map has several.
    pub file: Option<String>,
    pub line: u32,
    pub column: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Highlight {
    pub feature: u32,
    pub tile: Bytes,
}

impl From<(FeatureId, Tile)> for Highlight {
    fn from((feature, tile): (FeatureId, Tile)) -> Self {
        Self { feature: feature.0, tile: tile.into() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LoneHighlight {
    pub highlight: Highlight,
    /// The item's label points here.
    pub position: [f64; 3],
    /// These are the corners of a box around the item.
    pub corners: Vec<[f64; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DrawnRoute {
    pub route: Route,
    pub tile: Bytes,
}

impl From<(Route, Tile)> for DrawnRoute {
    fn from((route, tile): (Route, Tile)) -> Self {
        Self { route, tile: tile.into() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Visibility {
    /// The view takes one byte for each feature.
    pub presences: Bytes,
    /// Only layers whose colours have a meaning have a legend.
    pub legends: Vec<Legend>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Colouring {
    /// The view takes these as 32-bit words.
    pub colours: Bytes,
    pub legend: Legend,
}

impl From<(LaneColours, Legend)> for Colouring {
    fn from((colours, legend): (LaneColours, Legend)) -> Self {
        Self { colours: Bytes(colours.to_words().iter().flat_map(|word| word.to_le_bytes()).collect()), legend }
    }
}

/// What a plot runs along.
#[derive(PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PathSubject {
    /// This is the name of a road or lane.
    Item(String),
    /// These are the lanes of a route.
    Route(Vec<String>),
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PathPlace {
    /// This is a place on the axis of a plot.
    At(f64),
    /// This is a lane's name and an s.
    OnLane(String, f64),
    /// This is a position beside the path.
    Near([f64; 3]),
}
