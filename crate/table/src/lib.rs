//! Lanes, roads, junctions and signals as tables, with filters. Internal: not a public interface.

mod cell;
mod columns;
mod error;
mod extremes;
mod filter;
mod rows;
mod table;

pub use cell::{Cell, Row, Value};
pub use columns::{Column, ColumnKind, TableKind};
pub use error::FilterError;
pub use filter::Filter;
pub use table::Table;
