use std::{cmp::Ordering, io};

use roadlens_network::Network;

use crate::{Filter, Row, TableKind, Value, rows};

pub struct Table {
    pub kind: TableKind,
    pub rows: Vec<Row>,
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
