//! Matches a recording, or columns of poses, and gives the command's columns.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use roadlens_cli::{
    Syntax,
    matching::{Batches, Row, misfit_warning, open_file},
};
use roadlens_engine::Map;
use roadlens_matching::{Matched, Matcher};
use roadlens_tracks::{Alignment, Pose, Track, TrackError, TrackOptions};

use crate::{
    columns::{Column, Columns, Texts},
    words::word,
};

#[derive(FromPyObject)]
pub struct AlignmentWords(String, f64, [f64; 2]);

impl AlignmentWords {
    fn parse(&self) -> Result<Alignment> {
        Ok(Alignment { axes: word("axes", &self.0)?, turn: self.1, shift: self.2 })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct FileOptions {
    column: Vec<(String, String)>,
    time_unit: Option<String>,
    heading_unit: Option<String>,
    frame_rate: Option<f64>,
    topic: Option<String>,
}

impl FileOptions {
    fn parse(self, alignment: Alignment) -> Result<TrackOptions> {
        let Self { column, time_unit, heading_unit, frame_rate, topic } = self;
        ensure!(frame_rate.is_none_or(|rate| rate > 0.0), "frame_rate must be a number above 0");
        let columns = column.into_iter().map(|(what, name)| Ok((word("column", &what)?, name)));
        Ok(TrackOptions {
            columns: columns.collect::<Result<_>>()?,
            time_unit: time_unit.map(|unit| word("time_unit", &unit)).transpose()?,
            heading_unit: heading_unit.map(|unit| word("heading_unit", &unit)).transpose()?,
            frame_rate,
            topic,
            alignment,
            meta_files: Vec::new(),
        })
    }
}

/// The values are copied, since another thread may change an array while the GIL is released.
fn copied<T: Element + Copy>(array: &Bound<PyAny>) -> PyResult<Vec<T>> {
    Ok(array.extract::<PyReadonlyArray1<T>>()?.as_array().to_vec())
}

/// A column that is not given is empty. Each `track` is an index into `ids`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PoseColumns {
    #[pyo3(from_py_with = copied)]
    x: Vec<f64>,
    #[pyo3(from_py_with = copied)]
    y: Vec<f64>,
    #[pyo3(from_py_with = copied)]
    z: Vec<f64>,
    #[pyo3(from_py_with = copied)]
    heading: Vec<f64>,
    #[pyo3(from_py_with = copied)]
    time: Vec<f64>,
    #[pyo3(from_py_with = copied)]
    track: Vec<u32>,
    ids: Vec<String>,
}

impl PoseColumns {
    fn poses(&self) -> impl Iterator<Item = Pose> {
        self.x.iter().zip(&self.y).enumerate().map(|(row, (x, y))| {
            let [time, z, heading] = [&self.time, &self.z, &self.heading].map(|column| column.get(row).copied());
            let track = self.track.get(row).copied().unwrap_or(0);
            Pose { track, time, point: DVec2::new(*x, *y), z, heading, speed: None }.cleaned()
        })
    }
}

#[derive(Default)]
struct MatchColumns {
    numbers: [Vec<f64>; 8],
    track: Texts,
    lane: Texts,
}

impl MatchColumns {
    fn push(&mut self, Row { time, track, x, y, z, heading, lane, s, offset, distance }: Row) {
        let numbers = [time, Some(x), Some(y), z, heading, s, offset, distance];
        self.numbers.iter_mut().zip(numbers).for_each(|(column, number)| column.push(number.unwrap_or(f64::NAN)));
        self.track.push(track);
        self.lane.push(lane);
    }

    fn finish(self) -> Columns {
        let [time, x, y, z, heading, s, offset, distance] = self.numbers.map(Column::Numbers);
        let [track, lane] = [self.track, self.lane].map(Column::Texts);
        let names = ["time", "track", "x", "y", "z", "heading", "lane", "s", "offset", "distance"];
        Columns(names.into_iter().zip([time, track, x, y, z, heading, lane, s, offset, distance]).collect())
    }
}

pub fn match_file(
    (map, matcher): (&Map, &Matcher),
    path: &Path,
    options: FileOptions,
    alignment: &AlignmentWords,
    warn: &dyn Fn(&str),
) -> Result<Columns> {
    let (options, name) = (options.parse(alignment.parse()?)?, || path.display().to_string());
    let reader = open_file(map, path, options, Syntax::Keywords).with_context(name)?;
    let (mut batches, mut columns) = (Batches::new(map, matcher, reader, Syntax::Keywords), MatchColumns::default());
    let warn = &|warning: &str| warn(&format!("{}: {warning}", name()));
    while let Some((matched, tracks)) = batches.advance(warn).with_context(name)? {
        matched.iter().for_each(|matched| columns.push(Row::new(matched, tracks, map)));
    }
    Ok(columns.finish())
}

/// A pose that the command would leave out keeps its row, with no lane, so that the rows stay those of the caller.
pub fn match_columns(
    (map, matcher): (&Map, &Matcher),
    given: &PoseColumns,
    alignment: &AlignmentWords,
    warn: &dyn Fn(&str),
) -> Result<Columns> {
    let (alignment, georeference) = (alignment.parse()?, map.georeference());
    ensure!(!alignment.is_geographic() || georeference.is_some(), TrackError::NoGeoreference);
    let tracks = Vec::from_iter(given.ids.iter().map(|id| Track { id: id.clone(), ..Track::default() }));
    let placed = |pose| alignment.apply(pose, georeference).filter(Pose::has_usable_position);
    let nowhere = |pose| Pose { point: DVec2::NAN, ..pose };
    let poses = Vec::from_iter(given.poses().map(|pose| placed(pose).unwrap_or(nowhere(pose))));
    let has_times = poses.iter().any(|pose| pose.time.is_some());
    let is_usable = |pose: &Pose| pose.has_usable_position() && pose.time.is_some() == has_times;

    let mut matched = Vec::new();
    matcher.match_all(&Vec::from_iter(poses.iter().copied().filter(is_usable)), &tracks, &mut matched);
    if let Some(misfit) = matcher.misfit(&matched, alignment, georeference) {
        warn(&misfit_warning(&misfit, Syntax::Keywords));
    }
    let (mut matched, mut columns) = (matched.into_iter(), MatchColumns::default());
    for pose in poses {
        let own = is_usable(&pose).then(|| matched.next()).flatten();
        columns.push(Row::new(&own.unwrap_or(Matched { pose, velocity: None, on: None }), &tracks, map));
    }
    Ok(columns.finish())
}
