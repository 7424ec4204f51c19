//! Tables of poses, with a row for each pose or for each moment.

mod columns;
mod layout;
mod names;
mod rows;
mod sample;
mod times;
mod units;
mod values;

use std::io::{self, BufReader};

use encoding_rs_io::DecodeReaderBytesBuilder;

use self::{
    layout::{Clock, Layout},
    names::{ColumnName, NAMES, Role},
    rows::{Row, Rows},
    sample::Sample,
    values::{DecimalMark, whole_number},
};
use crate::{
    Axes, Pose, Question, TrackError, TrackOptions,
    collector::{Collector, PoseSource},
    file_kind::{Input, peek},
};

/// The header and the units are found in so many bytes.
const SAMPLE_BYTES: usize = 1 << 20;

pub struct TableRows {
    rows: Rows<BufReader<Input>>,
    layout: Layout,
    header_line: usize,
    row: Row,
    key: Vec<u8>,
}

/// Gives the start of the text, and all of it.
fn decoded(input: Input) -> io::Result<(Vec<u8>, Input)> {
    peek(
        Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)),
        SAMPLE_BYTES as u64,
    )
}

/// A table whose positions have unknown names counts if it has a column of times.
pub fn has_poses(input: Input) -> bool {
    let is_time = |column: &String| ColumnName::new(column).is_one_of(&NAMES[Role::Time as usize].1.replace('|', ""));
    decoded(input).is_ok_and(|(start, _)| match Sample::of(&start, &TrackOptions::default()) {
        Err(TrackError::Ambiguous { question: Question::Column { quantities, columns }, .. }) => {
            quantities.len() == 1 || columns.iter().any(is_time)
        }
        outcome => outcome.is_ok(),
    })
}

impl TableRows {
    pub fn new(input: Input, options: &TrackOptions, into: &mut Collector) -> Result<Self, TrackError> {
        let (start, input) = decoded(input)?;
        let Sample { separator, header, header_line, mut rows } = Sample::of(&start, options)?;
        // The last row of the sample may be cut.
        rows.truncate(rows.len().saturating_sub(usize::from(start.len() == SAMPLE_BYTES)));
        let numeric = [Role::X, Role::Y, Role::Heading, Role::Speed].map(|role| header.blocks[0][role]);
        let mark = DecimalMark::of(rows.iter().flat_map(|row| numeric.iter().flatten().map(|at| row.bytes(*at))));
        let mut layout = Layout::new(header, mark);
        if layout.header.is_geographic {
            into.alignment.axes = Axes::LonLat;
        }
        layout.clock = match (layout.header.name(Role::Time), layout.header.name(Role::Frame)) {
            (Some(_), _) => Some(layout.clock(&rows, options)?),
            (None, Some(frame)) => options
                .frame_rate
                .or(into.meta.frame_rate)
                .or_else(|| layout.frame_rate(&rows))
                .map(Clock::Ticks)
                .or_else(|| {
                    into.warnings
                        .push(format!("the poses have no times, since the rate of \"{}\" is not known", frame.text));
                    None
                }),
            (None, None) => None,
        };
        layout.date_format = layout.find_date_format(&rows)?;
        let is_timed = |row| layout.time(row, &layout.header.blocks[0]).is_ok();
        if let Some(date) = layout.header.name(Role::Date).filter(|_| !rows.iter().any(is_timed)) {
            into.warnings.push(format!("\"{}\" gives no date with the time, and is passed over", date.text));
            layout.header.forget(Role::Date);
            layout.date_format = layout.find_date_format(&rows)?;
        }
        into.warnings.extend(layout.unknown_units());
        layout.has_whole_ids = rows.iter().all(|row| whole_number(layout.id(row, &layout.header.blocks[0])).is_some());
        let (unit, warning) = options.heading_unit.map_or_else(|| layout.heading_unit(&rows), |unit| (unit, None));
        layout.heading_unit = unit;
        into.warnings.extend(warning);
        let rows = Rows::new(BufReader::with_capacity(1 << 16, input), separator);
        Ok(Self { rows, layout, header_line, row: Row::default(), key: Vec::new() })
    }
}

impl PoseSource for TableRows {
    fn read_on(&mut self, into: &mut Collector) -> Result<bool, TrackError> {
        let Self { rows, layout, header_line, row, key } = self;
        let (names, is_wide) = (&layout.header.names, layout.header.blocks.len() > 1);
        if !rows.read(names.len(), row)? {
            return Ok(false);
        }
        let line = row.line;
        // Files that have been joined repeat their header.
        if line <= *header_line || names.iter().take(2).enumerate().all(|(at, name)| row.text(at) == name.text) {
            return Ok(true);
        }
        if !row.is_empty_from(names.len()) {
            into.fault(format_args!(
                "line {line}: there are more fields than in the header; is a decimal comma unquoted?"
            ));
            return Ok(true);
        }
        for columns in &layout.header.blocks {
            let field = |role| columns[role].map_or(&[][..], |index| row.bytes(index));
            match layout.pose(row, columns) {
                Ok(pose) => {
                    key.clear();
                    key.extend(field(Role::Case).iter().chain(b"\0").chain(layout.id(row, columns)));
                    let known = into.tracks.len();
                    let track = into.track(key, || layout.track(row, columns))?;
                    if into.tracks.len() > known && str::from_utf8(field(Role::Track)).is_err() {
                        into.warn_once("some ids are not UTF-8, and lose letters; save the file as UTF-8");
                    }
                    if layout.has_stray_text(row, columns, &pose) {
                        into.warn_once("some heights, headings or speeds are not numbers, and are passed over");
                    }
                    into.add(Pose { track, ..pose }, format_args!("line {line}"));
                }
                Err(_) if is_wide && field(Role::X).is_empty() => {}
                Err(cause) => into.fault(format_args!("line {line}: {cause}")),
            }
        }
        Ok(true)
    }
}
