//! Converts lines and areas into map objects.

use std::collections::HashSet;

use glam::DVec3;
use roadlens_network::{Barrier, Crosswalk, LaneKind, Look, MapObject, Network, ObjectKind, Paint, Stroke};
use roadlens_source::{ReadError, Row, over_limit};

use crate::tables::{Tables, details, id};

/// Any number of rows can name one long chain of lines.
const MAX_AREA_POINTS: usize = 3_000_000;
const LINE_WIDTH: f64 = 0.15;

fn painted(width: f64, paint: Paint) -> Look {
    Look::Paint(vec![Stroke::solid(width, paint)])
}

fn look(table: &str, row: Row) -> Look {
    match table {
        "whiteline" => painted(
            row.number("Width").filter(|width| *width > 0.0 && *width <= 1.0).unwrap_or(LINE_WIDTH),
            if row.text("Color").eq_ignore_ascii_case("Y") { Paint::Yellow } else { Paint::White },
        ),
        "stopline" => painted(Stroke::STOP_LINE_WIDTH, Paint::White),
        "roadedge" => Look::Barrier(Barrier::LowKerb),
        "curb" => Look::Barrier(Barrier::Kerb),
        "guardrail" => Look::Barrier(Barrier::GuardRail),
        "wayarea" | "intersection" => Look::Surface(LaneKind::Driving),
        "sidewalk" => Look::Surface(LaneKind::Sidewalk),
        "gutter" => Look::Surface(LaneKind::Border),
        _ => painted(LINE_WIDTH, Paint::White),
    }
}

pub fn add(network: &mut Network, tables: &Tables) -> Result<(), ReadError> {
    let mut add = |table: &'static str, row: Row, line: Option<Vec<DVec3>>| {
        let Some(line) = line else { return };
        let id = id(row, "ID").or(id(row, "WAID")).unwrap_or_default().to_string();
        let (type_name, details) = (table.to_owned(), details(row));
        // A crosswalk's stripes are rows of their own, whose BdID names its outline.
        let is_crosswalk = table == "crosswalk" && crate::tables::id(row, "BdID").is_none();
        let outline = is_crosswalk.then(|| line[..line.len() - 1].to_vec());
        network.controls.stop_lines.extend((table == "stopline").then(|| line.clone()));
        let object = network.add_object(MapObject {
            kind: if table == "stopline" { ObjectKind::StopLine } else { ObjectKind::Other(table) },
            id,
            type_name,
            lines: vec![line],
            look: look(table, row),
            road: None,
            details,
        });
        network.controls.crosswalks.extend(outline.map(|outline| Crosswalk { outline, object }));
    };
    for table in ["whiteline", "stopline", "roadedge", "curb"] {
        for row in tables.rows(table) {
            let segment = |line| Some(vec![tables.point(line, "BPID")?, tables.point(line, "FPID")?]);
            add(table, row, tables.follow(row, "LID", "line").and_then(segment));
        }
    }
    let (mut points, allowed) = (0, MAX_AREA_POINTS + 2 * tables.count("line"));
    for table in
        ["wayarea", "intersection", "zebrazone", "crosswalk", "road_surface_mark", "gutter", "guardrail", "sidewalk"]
    {
        for row in tables.rows(table) {
            add(table, row, tables.follow(row, "AID", "area").and_then(|area| ring(tables, area, &mut points)));
            if points > allowed {
                return Err(over_limit(allowed, "points in its areas"));
            }
        }
    }
    Ok(())
}

/// Returns the closed chain of lines from an area's first to its last. `steps` counts the lines that are followed.
fn ring(tables: &Tables, area: Row, steps: &mut usize) -> Option<Vec<DVec3>> {
    let mut line = tables.follow(area, "SLID", "line")?;
    let mut points = vec![tables.point(line, "BPID")?];
    let mut seen = HashSet::new();
    while seen.insert(id(line, "LID")) {
        *steps += 1;
        points.push(tables.point(line, "FPID")?);
        if id(line, "LID") == id(area, "ELID") || id(line, "FLID").is_none() {
            break;
        }
        line = tables.follow(line, "FLID", "line")?;
    }
    points.extend((points[0] != points[points.len() - 1]).then_some(points[0]));
    Some(points)
}
