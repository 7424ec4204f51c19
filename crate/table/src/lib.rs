//! Lanes, roads, junctions and signals as tables, with filters. Internal: not a public interface.

mod extremes;
mod filter;
mod rows;
mod table;

pub use filter::{Filter, FilterError};
pub use table::{Cell, Column, ColumnKind, Row, Table, TableKind, Value};
