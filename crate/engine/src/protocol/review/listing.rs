//! The rows of a table that the page has asked for.

use std::io::{self, Write};

use roadlens_network::{Item, Network};
use roadlens_query::marked_lanes;
use roadlens_table::{Cell, Column, Filter, FilterError, Row, Table, TableKind};
use serde::{Deserialize, Serialize};

use crate::protocol::queries::Colouring;

/// No marker of a finding and no kind of change has this colour.
const MARKED: u32 = 0xcc79a7;
const MAX_PLACES: usize = 5000;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableQuery {
    pub kind: TableKind,
    pub filter: String,
    /// This is the index of a column, and whether its values fall.
    pub order: Option<(usize, bool)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableRow {
    pub item: String,
    pub cells: Vec<Cell>,
    /// This is the place of the extreme that the row is filtered or sorted by.
    pub position: Option<[f64; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TablePage {
    pub columns: &'static [Column],
    pub rows: Vec<TableRow>,
    /// So many rows pass the filter, out of the total.
    pub count: usize,
    pub total: usize,
}

pub fn table_for(filter: &str) -> Result<TableKind, FilterError> {
    let fitting = TableKind::ALL.into_iter().find(|kind| Filter::parse(filter, *kind).is_ok());
    fitting.map_or_else(|| Filter::parse(filter, TableKind::Lanes).map(|_| TableKind::Lanes), Ok)
}

pub struct Listing<'a> {
    network: &'a Network,
    table: &'a Table,
    filter: Filter,
    sorted_by: Option<usize>,
    rows: Vec<&'a Row>,
}

impl<'a> Listing<'a> {
    pub fn new(network: &'a Network, table: &'a Table, query: &TableQuery) -> Result<Self, FilterError> {
        let filter = Filter::parse(&query.filter, query.kind)?;
        let order = query.order.filter(|(column, _)| *column < query.kind.columns().len());
        Ok(Self {
            network,
            table,
            rows: table.select(&filter, order),
            filter,
            sorted_by: order.map(|(column, _)| column),
        })
    }

    fn position(&self, row: &Row) -> Option<[f64; 3]> {
        self.filter.position(row).or_else(|| row.cells[self.sorted_by?].position)
    }

    pub fn page(&self, first: usize, count: usize) -> TablePage {
        let row = |row: &&Row| TableRow {
            item: self.network.item_name(row.item),
            cells: row.cells.clone(),
            position: self.position(row),
        };
        let rows = self.rows.iter().skip(first).take(count).map(row).collect();
        TablePage { columns: self.table.kind.columns(), rows, count: self.rows.len(), total: self.table.rows.len() }
    }

    pub fn marks(&self) -> (Colouring, Vec<[f64; 3]>) {
        let (network, items) =
            (self.network, std::collections::BTreeSet::from_iter(self.rows.iter().map(|row| row.item)));
        let mut lanes = Vec::new();
        for lane in network.lane_ids() {
            let wholes = [
                Some(Item::Lane(lane)),
                network[lane].road.map(Item::Road),
                network[lane].junction.map(Item::Junction),
            ];
            lanes.extend(wholes.iter().flatten().any(|item| items.contains(item)).then_some((lane, 0)));
        }
        for item in &items {
            if let Item::Signal(signal) = item {
                lanes.extend(network[*signal].lanes.iter().map(|lane| (*lane, 0)));
            }
        }
        let place = |row: &&Row| self.position(row).unwrap_or_else(|| network.position(row.item).into());
        let colouring = marked_lanes(network, "Table", &[("Passes the filter", MARKED)], lanes);
        (colouring.into(), self.rows.iter().take(MAX_PLACES).map(place).collect())
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // Without the byte order mark, Excel takes the file for the system's own encoding.
        write!(out, "\u{feff}")?;
        self.table.write_csv(&self.rows, roadlens_source::spreadsheet_name, out)
    }
}
