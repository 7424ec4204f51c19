//! Implements the format interface for Vector Map.

use std::sync::Arc;

use glam::DVec2;
use roadlens_format::{
    Capabilities, Document, FileLayout, Format, FormatDescription, Header, Info, InputFile, Lowered, MapFiles,
    ReadContext, stem_and_extension,
};
use roadlens_geo::{Georeference, Projection};
use roadlens_network::Network;
use roadlens_source::{Findings, ReadError, Source, Span};

use crate::{
    lanes, objects, rules, signals,
    tables::{self, Tables},
};

/// Zone n of the Japan Plane Rectangular system has this EPSG code plus n.
const EPSG_BEFORE_ZONES: f64 = 6668.0;
const ZONES: std::ops::RangeInclusive<f64> = 1.0..=19.0;

pub struct VectorMap;

/// The tables are parsed while they are lowered, since nothing needs them afterwards.
struct VectorMapDocument {
    source: Arc<Source>,
    /// Each table has its name, in lower case and without its extension, and its text in the source.
    files: Vec<(String, Span)>,
}

impl Format for VectorMap {
    fn description(&self) -> &'static FormatDescription {
        &FormatDescription {
            id: "vectormap",
            title: "Vector Map",
            noun: "a Vector Map",
            files: FileLayout::Tables { extension: "csv", main_stem: "point" },
            capabilities: Capabilities::NONE,
            variants: &[],
            opt_in_rules: &[],
            root: None,
            lane_types: &[],
            rules: &[rules::ALL],
        }
    }

    fn read(&self, MapFiles { files, .. }: MapFiles, context: &ReadContext) -> Result<Box<dyn Document>, ReadError> {
        let mut source = Source::default();
        source.reserve(files.iter().map(|file| file.bytes.len() + 1).sum());
        let add =
            |InputFile { name, bytes, .. }| (stem_and_extension(&name).0, source.add(&name, bytes, context.findings));
        let files = files.into_iter().map(add).collect();
        Ok(Box::new(VectorMapDocument { source: source.into(), files }))
    }
}

impl Document for VectorMapDocument {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn lower(&self, findings: &Findings) -> Result<Lowered, ReadError> {
        let tables = Tables::parse(&self.source, &self.files, findings)?;
        let mut network = Network::default();
        lanes::add(&mut network, &tables);
        objects::add(&mut network, &tables)?;
        signals::add(&mut network, &tables);
        network.find_junctions();
        let zone = tables.rows("point").find_map(|point| point.number("ReF")).filter(|zone| ZONES.contains(zone));
        let projection = zone.and_then(|zone| Projection::planar(&format!("EPSG:{}", EPSG_BEFORE_ZONES + zone)).ok());
        let georeference = projection.map(|projection| Georeference::shifted(projection, DVec2::ZERO));
        let earth = zone.map_or("not georeferenced".into(), |zone| format!("in Japan's plane rectangular zone {zone}"));
        let counts = [("points", "point"), ("lane_pieces", "lane"), ("lines", "line"), ("areas", "area")];
        let counts = counts.map(|(name, table)| (name, tables.count(table))).into();
        let coordinates = format!("x from Ly and y from Bx, {earth}. Heights from H.");
        let info = Info {
            undrawn: tables::unread(&self.source, &self.files).into_counts(),
            ..Info::new(VectorMap.description().id, counts, coordinates)
        };
        Ok(Lowered::new(network, info, Header { has_facts_in_attributes: true, ..Header::default() }, georeference))
    }
}
