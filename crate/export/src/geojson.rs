//! Lanes, their boundaries and signals for a GIS, in WGS 84.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use glam::DVec3;
use roadlens_geo::Georeference;
use roadlens_geometry::rounded;
use roadlens_network::{End, Item, LaneId, Layout, Painted, Side};
use serde_json::{Value, json};

use crate::scope::Export;

const VERSION: u32 = 1;

struct Collection<'a, W> {
    out: W,
    georeference: &'a Georeference,
    separator: &'static str,
}

impl<W: Write> Collection<'_, W> {
    /// Positions are exact to a tenth of a millimetre.
    fn positions(&self, points: &[DVec3]) -> io::Result<Vec<[f64; 3]>> {
        let position = |point: &DVec3| {
            let place = self.georeference.place_3d(*point).map_err(io::Error::other)?;
            Ok([rounded(place.x, 9), rounded(place.y, 9), rounded(place.z, 4)])
        };
        points.iter().map(position).collect()
    }

    fn add(&mut self, kind: &str, coordinates: Value, properties: Value) -> io::Result<()> {
        let geometry = json!({ "type": kind, "coordinates": coordinates });
        let separator = std::mem::replace(&mut self.separator, ",");
        write!(self.out, "{separator}\n{{\"type\":\"Feature\",\"properties\":{properties},\"geometry\":{geometry}}}")
    }

    /// `lanes` are those on each [`Side`] of the boundary.
    fn add_boundary(&mut self, points: &[DVec3], lines: &[Painted], lanes: [Option<&str>; 2]) -> io::Result<()> {
        let style = |line: &Painted| match line.paint.name() {
            unpainted @ ("kerb" | "grass" | "edge") => unpainted,
            _ if line.is_dashed => "dashed",
            _ => "solid",
        };
        let marking =
            if lines.is_empty() { "none".into() } else { lines.iter().map(style).collect::<Vec<_>>().join(" ") };
        let paint = lines.first().filter(|line| ["solid", "dashed"].contains(&style(line)));
        let properties = json!({
            "kind": "boundary", "right": lanes[0], "left": lanes[1], "marking": marking,
            "colour": paint.map(|line| line.paint.name()), "width": paint.map(|line| line.width),
        });
        if points.len() > 1 { self.add("LineString", json!(self.positions(points)?), properties) } else { Ok(()) }
    }
}

fn add_lane(export: &Export, id: LaneId, signals: &[&str], collection: &mut Collection<impl Write>) -> io::Result<()> {
    let (network, lane, directed_lane) = (export.network, &export.network[id], export.network.directed_lane(id));
    let rows = network.outline(id, export.tolerance);
    let ring = rows.iter().map(|row| row[0]).chain(rows.iter().rev().map(|row| row[2])).chain([rows[0][0]]);
    let mut ring = collection.positions(&ring.collect::<Vec<_>>())?;
    ring.dedup();
    ring.resize(ring.len().max(4), ring[0]);
    let beside =
        |side| network.change(directed_lane, side).and_then(|directed_lane| export.directed_lane_name(directed_lane));
    let next: Vec<_> = network
        .successors(directed_lane)
        .filter_map(|directed_lane| export.directed_lane_name(directed_lane))
        .collect();
    let centre: Vec<_> = rows.iter().map(|row| row[1]).collect();
    let properties = json!({
        "kind": "lane", "name": lane.name, "type": lane.type_name, "drivable": lane.is_drivable(), "two_way": lane.is_two_way(),
        "participants": lane.users().names(),
        "road": lane.road.map(|road| &network[road].id), "junction": lane.junction.map(|junction| &network[junction].id),
        "length": rounded(roadlens_geometry::polyline::length(&centre), 3), "speed_limit": lane.speed_limit(lane.middle()),
        "next": next, "change_left": beside(Side::Left), "change_right": beside(Side::Right), "signals": signals,
    });
    collection.add("Polygon", json!([ring]), properties)
}

/// Where the file has lines of its own for the boundaries, those are taken.
fn add_boundaries(export: &Export, collection: &mut Collection<impl Write>) -> io::Result<()> {
    let network = export.network;
    let mut stated = BTreeMap::<_, [Option<&str>; 2]>::new();
    for lane in network.lane_ids().filter(|lane| export.scope.has_lane(*lane)) {
        for (side, id) in Side::BOTH
            .into_iter()
            .flat_map(|side| network[lane].bounds[side as usize].iter().map(move |id| (side, *id)))
        {
            let along =
                [End::Start, End::End].map(|end| network.edges(lane, network[lane].range[end as usize])[side as usize]);
            let is_alike = roadlens_geometry::polyline::run_alike(&network[id].lines[0], &along);
            stated.entry(id).or_default()[if is_alike { side.opposite() } else { side } as usize] =
                Some(&network[lane].name);
        }
    }
    for (id, lanes) in stated {
        collection.add_boundary(&network[id].lines[0], &network[id].look.painted(), lanes)?;
    }
    let is_wanted = |lane| export.scope.has(Item::Lane(lane)) && network[lane].bounds[Side::Left as usize].is_empty();
    Layout::new(network, export.tolerance, is_wanted).bounds.iter().try_for_each(|bound| {
        collection.add_boundary(&bound.points, &bound.lines, bound.lanes.map(|lane| Some(network[lane?].name.as_str())))
    })
}

pub fn write(export: &Export, georeference: &Georeference, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{\"type\":\"FeatureCollection\",\"roadlens_format\":{VERSION},\"features\":[")?;
    let (mut collection, signals) = (Collection { out, georeference, separator: "" }, export.signals_by_lane());
    for lane in export.network.lane_ids().filter(|lane| export.scope.has_lane(*lane)) {
        add_lane(export, lane, &signals[lane.index()], &mut collection)?;
    }
    add_boundaries(export, &mut collection)?;
    for signal in export.signals() {
        let properties = json!({ "kind": "signal", "name": signal.id, "type": signal.type_name, "lanes": export.names(&signal.lanes) });
        collection.add("Point", json!(collection.positions(&[signal.position])?[0]), properties)?;
    }
    writeln!(collection.out, "\n]}}")
}
