//! The `locate` verb.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use glam::DVec2;
use roadlens_engine::Map;
use roadlens_query::Location;
use serde::Serialize;

use crate::{files, finite_number, print_json, report::row};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[arg(help = files::MAP_HELP)]
    pub map: PathBuf,
    /// The position's x in the map's frame, in metres
    #[arg(value_parser = finite_number, required_unless_present = "lat", requires = "y")]
    x: Option<f64>,
    /// Its y
    #[arg(value_parser = finite_number)]
    y: Option<f64>,
    /// Its height, which decides between stacked roads
    #[arg(value_parser = finite_number)]
    z: Option<f64>,
    /// The latitude in degrees, in place of X and Y
    #[arg(long, value_parser = finite_number, requires = "lon", conflicts_with = "x")]
    lat: Option<f64>,
    /// The longitude in degrees
    #[arg(long, value_parser = finite_number, requires = "lat", conflicts_with = "x")]
    lon: Option<f64>,
}

#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    location: Location,
    x: f64,
    y: f64,
}

impl Answer {
    pub fn at(map: &Map, DVec2 { x, y }: DVec2, z: Option<f64>) -> Self {
        Self { location: map.locate(x, y, z), x, y }
    }
}

pub fn map_point(map: &Map, lat: f64, lon: f64) -> Result<DVec2> {
    let georeference = map.snapshot().georeference.as_ref().context("the map is not georeferenced; give X and Y")?;
    let point = (lat.abs() <= 90.0 && lon.abs() <= 360.0).then(|| georeference.map_point(DVec2::new(lon, lat)));
    point.flatten().with_context(|| format!("lat {lat}, lon {lon} is not within the map's projection"))
}

pub fn run(map: &Map, options: &Options, json: bool, out: &mut impl Write) -> Result<()> {
    let point = match options.lat.zip(options.lon) {
        Some((lat, lon)) => map_point(map, lat, lon)?,
        None => options.x.zip(options.y).context("give X and Y, or --lat and --lon")?.into(),
    };
    let answer = Answer::at(map, point, options.z);
    if json {
        return Ok(print_json(&answer, out)?);
    }
    let Answer { location, x, y } = answer;
    for lane in &location.lanes {
        row(out, "lane", &format!("{}  s {:.3}  t {:.3}  offset {:.3}", lane.id, lane.s, lane.t, lane.offset))?;
    }
    if location.lanes.is_empty() {
        row(out, "lane", "none")?;
    }
    if let Some(lane) = &location.nearest {
        row(
            out,
            "nearest",
            &format!("{}  s {:.3}  offset {:.3}  distance {:.3}", lane.id, lane.s, lane.offset, lane.distance),
        )?;
    }
    if options.lat.is_some() {
        row(out, "x, y", &format!("{x:.3}, {y:.3}"))?;
    }
    let geographic = location.lat.zip(location.lon).map(|(lat, lon)| format!("{lat:.8}, {lon:.8}"));
    Ok(row(out, "lat, lon", geographic.as_deref().unwrap_or("unknown"))?)
}
