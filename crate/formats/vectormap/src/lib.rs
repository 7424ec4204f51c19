//! Reads Autoware's legacy Vector Map, a set of CSV tables, into the lane network. Internal: not a public interface.

mod changes;
mod lanes;
mod objects;
pub mod rules;
mod signals;
mod tables;

use glam::DVec2;
use roadlens_geo::{Georeference, Projection};
use roadlens_network::Network;
use roadlens_source::{Findings, ReadError, Source, Span, Tally};

use self::tables::Tables;

/// Zone n of the Japan Plane Rectangular system has this EPSG code plus n.
const EPSG_BEFORE_ZONES: f64 = 6668.0;
const ZONES: std::ops::RangeInclusive<f64> = 1.0..=19.0;

pub struct Map {
    pub network: Network,
    /// Rows in the tables, usable or not.
    pub counts: Vec<(&'static str, usize)>,
    pub georeference: Option<Georeference>,
    /// A sentence on where the coordinates come from.
    pub description: String,
    /// Rows in the other tables.
    pub undrawn: Tally,
}

/// `files` has each table's name, in lower case and without its extension, and its text in the source.
pub fn read(source: &Source, files: &[(String, Span)], findings: &Findings) -> Result<Map, ReadError> {
    let tables = Tables::parse(source, files, findings)?;
    let mut network = Network::default();
    lanes::add(&mut network, &tables);
    objects::add(&mut network, &tables)?;
    signals::add(&mut network, &tables);
    network.find_junctions();
    let zone = tables.rows("point").find_map(|point| point.number("ReF")).filter(|zone| ZONES.contains(zone));
    let projection = zone.and_then(|zone| Projection::planar(&format!("EPSG:{}", EPSG_BEFORE_ZONES + zone)).ok());
    let earth =
        zone.map_or("with no place on Earth".into(), |zone| format!("in Japan's plane rectangular zone {zone}"));
    let counts = [("points", "point"), ("lane_pieces", "lane"), ("lines", "line"), ("areas", "area")];
    Ok(Map {
        network,
        undrawn: tables::unread(source, files),
        counts: counts.map(|(name, table)| (name, tables.count(table))).into(),
        georeference: projection.map(|projection| Georeference::shifted(projection, DVec2::ZERO)),
        description: format!("x from Ly and y from Bx, {earth}. Heights from H."),
    })
}
