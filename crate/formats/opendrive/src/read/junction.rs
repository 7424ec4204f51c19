use std::sync::Arc;

use roadlens_network::{ElevationGrid, ReferenceLine};
use roadlens_source::{Element, Span, parse_number};

use super::{
    object, reference_line,
    values::{MAX_PROFILE_VALUE, bounded, contact, station, stretch, text_or_empty},
};
use crate::{
    model::{Connection, CrossPath, Junction, Segment, SegmentKind, Stretch},
    rules,
    vocabulary::has_temporary_end,
};

/// Lanes are sampled at every step of a grid.
const FINEST_GRID: f64 = 0.05;

pub fn read(junction: Element) -> Option<Junction> {
    let is_virtual = junction.has("type", "virtual");
    let is_pathless = |element: &Element| element.has("type", "virtual") && element.text("connectingRoad").is_none();
    let connections = || junction.children("connection").filter(|each| !(is_virtual && is_pathless(each)));
    let has_incoming_road = |element: &Element| element.text("incomingRoad").is_some_and(|id| id != "-1");
    let stretches = junction.children("roadSection").filter_map(|section| stretch(section, "roadId"));
    let (plan, _) = reference_line::plan(junction);
    let length = plan.records().last().map(|(s, curve)| s + curve.length());
    let objects = junction.children("object").chain(junction.grandchildren("objects", "object"));
    Some(Junction {
        id: junction.required("id")?.to_owned(),
        name: text_or_empty(junction, "name"),
        connections: connections().filter(|_| !is_virtual).filter_map(connection).collect(),
        virtual_connections: connections()
            .filter(|each| is_virtual && has_incoming_road(each))
            .filter_map(connection)
            .collect(),
        pathless_connections: junction
            .children("connection")
            .filter(|each| is_virtual && is_pathless(each))
            .map(Element::span)
            .collect(),
        stretches: stretches.chain(stretch(junction, "mainRoad")).collect(),
        cross_paths: junction.children("crossPath").filter_map(cross_path).collect(),
        boundary: junction.grandchildren("boundary", "segment").filter_map(segment).collect(),
        reference_line: length.map(|length| (Arc::new(ReferenceLine { plan, ..ReferenceLine::default() }), length)),
        grid: junction.child("elevationGrid").and_then(|element| grid(element, length.is_some())),
        objects: objects.map(object::read).collect(),
        controllers: junction.children("controller").map(|controller| text_or_empty(controller, "id")).collect(),
        priorities: junction.children("priority").filter_map(priority).collect(),
        span: junction.span(),
    })
}

/// Older revisions let either road be left out.
fn priority(element: Element) -> Option<([String; 2], Span)> {
    Some(([element.text("high")?.to_owned(), element.text("low")?.to_owned()], element.span()))
}

fn cross_path(element: Element) -> Option<CrossPath> {
    let end = |road: &str, link| {
        let link = element.child(link)?;
        Some((element.required(road)?.to_owned(), link.number("s")?, link.integer("from")?))
    };
    let ends = [end("roadAtStart", "startLaneLink")?, end("roadAtEnd", "endLaneLink")?];
    Some(CrossPath { road: element.required("crossingRoad")?.to_owned(), ends, span: element.span() })
}

fn segment(element: Element) -> Option<Segment> {
    if !element.has("type", "joint") {
        return Some(Segment {
            stretch: stretch(element, "roadId")?,
            kind: SegmentKind::Lane(element.integer("boundaryLane")?),
        });
    }
    let (road, s) = (element.required("roadId")?.to_owned(), station(element, "contactPoint")?);
    let lanes =
        element.peek("jointLaneStart").zip(element.peek("jointLaneEnd")).map(|(from, to)| [from as i32, to as i32]);
    let kind = SegmentKind::Joint { lanes, transition: bounded(element, "transitionLength").unwrap_or(0.0) };
    Some(Segment { stretch: Stretch { road, range: [s; 2], span: element.span() }, kind })
}

fn grid(element: Element, has_reference_line: bool) -> Option<ElevationGrid> {
    let row = |row: Element| {
        let heights = |name| {
            let words = row.text(name).unwrap_or_default().split_whitespace();
            words
                .map(|word| parse_number(word).filter(|height| height.abs() <= MAX_PROFILE_VALUE))
                .collect::<Option<Vec<_>>>()
        };
        let (right, centre, left) = (heights("right")?, *heights("center")?.first()?, heights("left")?);
        Some((right.len(), right.into_iter().rev().chain([centre]).chain(left).collect()))
    };
    let rows = element.children("elevation").map(row).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty());
    let spacing = bounded(element, "gridSpacing").filter(|spacing| *spacing >= FINEST_GRID);
    let grid = rows.zip(spacing).filter(|_| has_reference_line);
    if grid.is_none() {
        let needs =
            format!("the junction's <planView>, a gridSpacing of {FINEST_GRID} m or more, and numbers in every row");
        element.error(rules::MISSING, format!("<elevationGrid> needs {needs}; it is left out"));
    }
    grid.map(|(rows, spacing)| ElevationGrid { start: bounded(element, "sStart").unwrap_or(0.0), spacing, rows })
}

fn connection(element: Element) -> Option<Connection> {
    let is_permanent = |link: &Element| !has_temporary_end(*link);
    let lane_link = |link: Element| Some(([link.integer("from")?, link.integer("to")?], link.span()));
    Some(Connection {
        incoming: element.required("incomingRoad")?.to_owned(),
        onward: element.text("linkedRoad").or_else(|| element.required("connectingRoad"))?.to_owned(),
        is_direct: element.text("linkedRoad").is_some(),
        contact: contact(element),
        lane_links: element.children("laneLink").filter(is_permanent).filter_map(lane_link).collect(),
        span: element.span(),
    })
}
