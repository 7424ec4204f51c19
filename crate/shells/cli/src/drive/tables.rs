//! What is written of each step of a drive.

use std::{io::Write, path::Path};

use anyhow::Result;
use roadlens_drive::{Drive, LightStatus, TraceRow};
use roadlens_engine::Map;
use roadlens_source::{rounded, spreadsheet_text};

use crate::{files, print_json, report};

const TRACE_HEADER: [&str; 8] = ["time", "vehicle", "lane", "x", "y", "z", "heading", "speed"];

fn tidy(row: TraceRow) -> TraceRow {
    let [time, x, y, z, speed] = [row.time, row.x, row.y, row.z, row.speed].map(|value| rounded(value, 4));
    TraceRow { time, x, y, z, speed, heading: rounded(row.heading, 5), lane: report::printable(&row.lane), ..row }
}

fn csv_row(out: &mut impl Write, write: impl FnOnce(&mut csv::Writer<Vec<u8>>) -> csv::Result<()>) -> Result<()> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    write(&mut table)?;
    Ok(out.write_all(&table.into_inner()?)?)
}

/// Where every car is, as CSV or as a JSON list.
pub struct Trace {
    is_json: bool,
    has_rows: bool,
}

impl Trace {
    pub fn start(is_json: bool, out: &mut impl Write) -> Result<Self> {
        if is_json {
            write!(out, "[")?;
        } else {
            csv_row(out, |table| table.write_record(TRACE_HEADER))?;
        }
        Ok(Self { is_json, has_rows: false })
    }

    pub fn add(&mut self, drive: &Drive, map: &Map, out: &mut impl Write) -> Result<()> {
        let mut rows = drive.trace(map.network()).map(tidy);
        if !self.is_json {
            return csv_row(out, |table| {
                rows.try_for_each(|row| table.serialize(TraceRow { lane: spreadsheet_text(row.lane), ..row }))
            });
        }
        for row in rows {
            if std::mem::replace(&mut self.has_rows, true) {
                write!(out, ",")?;
            }
            print_json(&row, out)?;
        }
        Ok(())
    }

    pub fn finish(self, out: &mut impl Write) -> Result<()> {
        if self.is_json {
            writeln!(out, "]")?;
        }
        Ok(())
    }
}

/// What each light shows, at the start and whenever that changes.
#[derive(Default)]
pub struct LightLog {
    aspects: Vec<u8>,
    /// This is the time, the light and its aspect.
    changes: Vec<(f64, usize, u8)>,
}

impl LightLog {
    pub fn add(&mut self, drive: &Drive) {
        let before = std::mem::replace(&mut self.aspects, drive.aspects());
        let changed = self.aspects.iter().enumerate().filter(|(light, aspect)| before.get(*light) != Some(aspect));
        self.changes.extend(changed.map(|(light, aspect)| (rounded(drive.time(), 4), light, *aspect)));
    }

    pub fn save(self, path: &Path, lights: &[LightStatus]) -> Result<()> {
        let row = |(time, light, aspect): (f64, usize, u8)| {
            (time, spreadsheet_text(lights[light].signal.clone()), ["red", "amber", "green"][usize::from(aspect)])
        };
        files::save(path, |file| {
            csv_row(file, |table| table.write_record(["time", "signal", "state"]))?;
            csv_row(file, |table| self.changes.into_iter().try_for_each(|change| table.serialize(row(change))))
        })
    }
}
