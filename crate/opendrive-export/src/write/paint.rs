//! Collects the paint that belongs to no lane's edge: crosswalks, stop lines and other lines.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{End, Item, Look, MapObject, ObjectId, ObjectKind, Paint, Part, Stroke};

use crate::{Conversion, Losses, lines::end_point};

/// A line of many pieces is cut after this many points, so that each object stays near its road.
const MAX_POINTS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Crosswalk,
    StopLine(Stroke),
    Line(Stroke),
}

pub struct Painting {
    pub kind: Kind,
    pub name: String,
    /// A crosswalk's outline does not repeat its first corner.
    pub points: Vec<DVec3>,
}

fn key(point: DVec3) -> [u64; 3] {
    point.to_array().map(f64::to_bits)
}

/// Gives the lines of real paint. Other colours, and dashed outlines, are how the viewer shows areas.
fn strokes(object: &MapObject) -> Vec<(Stroke, &[DVec3])> {
    let mut strokes: Vec<_> = match &object.look {
        Look::Paint(strokes) => {
            strokes.iter().flat_map(|it| object.lines.iter().map(move |line| (*it, &line[..]))).collect()
        }
        _ => (object.parts().iter())
            .filter_map(
                |part| if let Part::Line { points, stroke } = part { Some((*stroke, &points[..])) } else { None },
            )
            .collect(),
    };
    strokes.retain(|(stroke, line)| {
        let is_area = stroke.pattern.is_some() && line.first() == line.last();
        let is_paint = matches!(stroke.paint, Paint::White | Paint::Yellow);
        is_paint && !is_area && line.len() > 1 && !matches!(object.kind, ObjectKind::Obstacle(_))
    });
    strokes
}

fn shifted(line: &[DVec3], offset: f64) -> Vec<DVec3> {
    let along = |at: usize| (line[(at + 1).min(line.len() - 1)] - line[at.saturating_sub(1)]).truncate();
    (0..line.len()).map(|at| line[at] + (along(at).perp().normalize_or_zero() * offset).extend(0.0)).collect()
}

fn crosswalks(conversion: &Conversion, losses: &Losses) -> Vec<Painting> {
    let network = conversion.network;
    let of_lanes = losses.crosswalks.iter().map(|lane| {
        let rows =
            network.outline(*lane, roadlens_geometry::Tolerance { distance: conversion.tolerance, heading: 0.1 });
        let [mut right, mut left] = [0, 2].map(|edge| Vec::from_iter(rows.iter().map(|row| row[edge])));
        [&mut right, &mut left].into_iter().for_each(|edge| polyline::simplify(edge, 1e-3, |point| [*point]));
        (&network[*lane].name, right.into_iter().chain(left.into_iter().rev()).collect())
    });
    let painted = network.controls.crosswalks.iter().filter(|it| (conversion.is_wanted)(Item::Object(it.object)));
    let all = of_lanes.chain(painted.map(|it| (&network[it.object].id, it.outline.clone())));
    let all = all.filter(|(_, points): &(_, Vec<_>)| points.len() > 2);
    all.map(|(name, points)| Painting { kind: Kind::Crosswalk, name: name.clone(), points }).collect()
}

pub fn paintings(conversion: &Conversion, losses: &mut Losses) -> Vec<Painting> {
    let (network, mut all) = (conversion.network, crosswalks(conversion, losses));
    let ends = |line: &[DVec3]| End::BOTH.map(|end| key(end_point(line, end)));
    let stop_lines =
        network.controls.controls.iter().flat_map(|control| &control.lines).chain(&network.controls.stop_lines);
    let stop_lines: BTreeSet<_> = stop_lines.filter(|line| !line.is_empty()).map(|line| ends(line)).collect();
    let bounds: BTreeSet<_> = network.lanes.iter().flat_map(|lane| lane.bounds.iter().flatten()).copied().collect();
    let crosswalks: BTreeSet<_> = network.controls.crosswalks.iter().map(|it| it.object).collect();
    let is_open = |id: &ObjectId| (conversion.is_wanted)(Item::Object(*id)) && !crosswalks.contains(id);
    // A Vector Map has an object for each segment of a line, so those are joined at their ends.
    let mut ending_at = BTreeMap::<_, usize>::new();
    for id in network.object_ids().filter(is_open).filter(|id| network[*id].head().is_none()) {
        let (object, strokes) = (&network[id], strokes(&network[id]));
        let is_edge_paint = bounds.contains(&id) && (!object.look.painted().is_empty() || !object.is_seen());
        losses
            .objects
            .extend((strokes.is_empty() && !is_edge_paint && object.kind != ObjectKind::Controller).then_some(id));
        for (stroke, line) in strokes {
            let is_stop_line = stop_lines.contains(&ends(line)) || object.type_name.starts_with("stop_line");
            let kind = if is_stop_line { Kind::StopLine(stroke) } else { Kind::Line(stroke) };
            let points = shifted(line, stroke.offset);
            let goes_on = |at: &usize| !is_stop_line && all[*at].kind == kind && all[*at].points.len() < MAX_POINTS;
            let at = match ending_at.remove(&key(points[0])).filter(goes_on) {
                _ if is_edge_paint && !is_stop_line => continue,
                Some(at) => at,
                None => {
                    all.push(Painting { kind, name: object.id.clone(), points: vec![points[0]] });
                    all.len() - 1
                }
            };
            all[at].points.extend(&points[1..]);
            ending_at.insert(key(end_point(&points, End::End)), at);
        }
    }
    all.iter_mut().for_each(|it| polyline::simplify(&mut it.points, conversion.tolerance / 2.0, |point| [*point]));
    all
}
