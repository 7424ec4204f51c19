use std::fmt;

use glam::DVec3;
use roadlens_geometry::rounded;
use roadlens_network::Item;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CellValue"))]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    /// The radius of a straight is infinite.
    Number(f64),
    Text(String),
    Empty,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    pub value: Value,
    /// An extreme has the place where it is reached.
    pub position: Option<[f64; 3]>,
}

pub struct Row {
    pub item: Item,
    pub cells: Vec<Cell>,
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
            Self::Empty => Ok(()),
        }
    }
}

impl Cell {
    /// Numbers are rounded, so that a width of 3.5 m is not under 3.5 m by a rounding error.
    pub(crate) fn number(number: f64, position: Option<DVec3>) -> Self {
        Self { value: Value::Number(rounded(number, 6)), position: position.map(Into::into) }
    }
}

impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        Self { value, position: None }
    }
}
