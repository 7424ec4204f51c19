use std::{cmp::Ordering, fmt, io};

use glam::DVec3;
use roadlens_network::{Item, Network};
use serde::{Deserialize, Serialize};

use crate::{Filter, FilterError, rows};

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

pub struct Table {
    pub kind: TableKind,
    pub rows: Vec<Row>,
}

impl TableKind {
    pub const ALL: [Self; 4] = [Self::Lanes, Self::Roads, Self::Junctions, Self::Signals];

    pub fn name(self) -> &'static str {
        ["lanes", "roads", "junctions", "signals"][self as usize]
    }

    pub fn columns(self) -> &'static [Column] {
        rows::COLUMNS[self as usize]
    }

    /// Gives the index of a column, whose name may be in any letter case.
    pub fn column(self, name: &str) -> Result<usize, FilterError> {
        self.columns().iter().position(|column| column.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = self.columns().iter().map(|column| column.name).collect();
            FilterError::NoColumn { name: name.into(), table: self.name(), known: names.join(", ") }
        })
    }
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
        Self { value: Value::Number((number * 1e6).round() / 1e6 + 0.0), position: position.map(Into::into) }
    }
}

impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        Self { value, position: None }
    }
}

/// Splits text into words and numbers, so that road 9 comes before road 10.
fn natural(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run))
}

impl Table {
    pub fn new(network: &Network, kind: TableKind) -> Self {
        Self { kind, rows: rows::of(network, kind) }
    }

    /// Gives the rows that pass a filter. `order` has a column, and whether its values fall. Empty cells come last.
    pub fn select(&self, filter: &Filter, order: Option<(usize, bool)>) -> Vec<&Row> {
        let mut rows: Vec<_> = self.rows.iter().filter(|row| filter.passes(row)).collect();
        if let Some((column, is_falling)) = order {
            rows.sort_by(|a, b| {
                let rising = match (&a.cells[column].value, &b.cells[column].value) {
                    (Value::Flag(a), Value::Flag(b)) => a.cmp(b),
                    (Value::Number(a), Value::Number(b)) => a.total_cmp(b),
                    (Value::Text(a), Value::Text(b)) => natural(a).cmp(natural(b)),
                    (a, b) => return (*a == Value::Empty).cmp(&(*b == Value::Empty)),
                };
                if is_falling { Ordering::reverse(rising) } else { rising }
            });
        }
        rows
    }

    /// `guard` keeps a cell's text from being taken for something else.
    pub fn write_csv(&self, rows: &[&Row], guard: fn(String) -> String, out: impl io::Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.kind.columns().iter().map(|column| column.name))?;
        for row in rows {
            writer.write_record(row.cells.iter().map(|cell| match &cell.value {
                Value::Text(text) => guard(text.clone()),
                other => other.to_string(),
            }))?;
        }
        writer.flush()
    }
}
