//! Intersection areas, and the tags of the lanelets in them.

use std::collections::{HashMap, HashSet};

use pathfinding::directed::dijkstra::dijkstra_reach;
use roadlens_geometry::polyline;
use roadlens_lanelet2::primitives::Way;

use crate::{
    codes,
    graph::is_for_vehicles,
    map::{Map, Subject, positive_number},
    shape,
};

/// A lanelet lies in an area that covers this fraction of it.
const MIN_COVERED: f64 = 0.99;
/// Without a tag, a turn signal starts this many metres before its turn.
const TURN_SIGNAL_DISTANCE: f64 = 15.0;
const MAX_LANELETS_WALKED: usize = 256;

pub fn check(map: &Map) {
    let areas: HashMap<_, _> = map.ways_of("intersection_area", true).map(|it| (it.own.id.as_str(), it)).collect();
    let on_borders = map.ways_of("road_border", false).flat_map(|border| &border.points);
    let bounds = map.lanelets_of("road").flat_map(|lanelet| &map.lanelets[lanelet].bounds);
    let corners = bounds.flat_map(|bound| [&bound.points[0], &bound.points[bound.points.len() - 1]]);
    let allowed: HashSet<_> = on_borders.chain(corners).copied().collect();
    map.ways_of("intersection_area", true).for_each(|area| check_area(map, area, &allowed));
    for lanelet in 0..map.lanelets.len() {
        check_tags(map, lanelet, &areas);
        check_turn_signal(map, lanelet);
    }
}

fn check_area(map: &Map, area: &Way, allowed_points: &HashSet<usize>) {
    let (ring, id) = (map.line(&area.points), &area.own.id);
    if !shape::is_simple(&ring) {
        let problem = "is an intersection area; expected a ring that neither crosses nor touches itself";
        map.report(codes::AREA_SHAPE[0], Subject::Way(area), problem);
    }
    let own: Vec<_> = area.points.iter().copied().filter(|point| !allowed_points.contains(point)).collect();
    if !own.is_empty() {
        let problem = format!(
            "is an intersection area with points that are on no road_border and at no end of a road lanelet: {}",
            map.point_ids(&own)
        );
        map.report(codes::AREA_POINTS[0], Subject::Way(area), &problem);
    }
    let ([untagged, other_area, ..], [no_direction, other_direction]) = (codes::AREA_TAG, codes::TURN_DIRECTION);
    for lanelet in map.near(&ring).into_iter().filter(|lanelet| map.is_road(*lanelet)) {
        let (tags, outline, subject) = (map.tags(lanelet), &map.outlines[lanelet], Subject::Lanelet(lanelet));
        if !tags.is("intersection_area", id) && shape::covered_fraction(outline, &ring) >= MIN_COVERED {
            let code = if tags.tag("intersection_area").is_some() { other_area } else { untagged };
            map.report(code, subject, &format!("lies in intersection area {id}; expected intersection_area={id}"));
        }
        let direction = tags.tag("turn_direction");
        if !matches!(direction, Some("left" | "straight" | "right"))
            && outline.iter().all(|it| shape::covers(&ring, *it))
        {
            let problem = format!("lies in intersection area {id}; expected turn_direction as left, straight or right");
            map.report(if direction.is_some() { other_direction } else { no_direction }, subject, &problem);
        }
    }
}

fn check_tags(map: &Map, lanelet: usize, areas: &HashMap<&str, &Way>) {
    let ([.., sticks_out, no_area], tags, subject) = (codes::AREA_TAG, map.tags(lanelet), Subject::Lanelet(lanelet));
    let turns = tags.tag("turn_direction").is_some();
    let Some(id) = tags.tag("intersection_area") else {
        return if turns {
            map.report(no_area, subject, "has a turn_direction; expected an intersection_area tag too");
        };
    };
    match areas.get(id).map(|area| shape::covered_fraction(&map.outlines[lanelet], &map.line(&area.points))) {
        Some(fraction) if fraction < MIN_COVERED => {
            let problem =
                format!("has {:.0} % of itself in its intersection area {id}; expected all", 100.0 * fraction);
            map.report(sticks_out, subject, &problem);
        }
        None if turns => {
            let problem = format!("has intersection_area={id}; expected the id of a polygon of that type");
            map.report(codes::DANGLING_AREA[0], subject, &problem);
        }
        _ => {}
    }
    let mut bounds = map.lanelets[lanelet].bounds.iter().map(|bound| &map.ways[bound.way].own);
    if let Some(bound) = bounds.find(|bound| !matches!(bound.tag("type"), Some("virtual" | "road_border"))) {
        let problem =
            format!("lies in an intersection; expected its bound {} to be virtual or a road_border", bound.id);
        map.report(codes::BORDER_TYPE[0], subject, &problem);
    }
    for next in map.graph.successors[lanelet].iter().map(|next| map.tags(*next)) {
        if next.is("intersection_area", id) {
            let problem = format!("leads into lanelet {} within intersection area {id}; expected one lanelet", next.id);
            map.report(codes::DIVISION[0], subject, &problem);
        }
    }
}

fn check_turn_signal(map: &Map, lanelet: usize) {
    let tags = map.tags(lanelet);
    let opposite = match tags.tag("turn_direction") {
        Some("left") => "right",
        Some("right") => "left",
        _ => return,
    };
    let distance = tags.tag("turn_signal_distance").and_then(positive_number).unwrap_or(TURN_SIGNAL_DISTANCE);
    let millimetres = |it: usize| (500.0 * map.bounds(it).iter().map(|it| polyline::length(it)).sum::<f64>()) as u32;
    let before = |own: &usize| {
        let others = map.graph.predecessors[*own].iter().filter(|other| is_for_vehicles(map.tags(**other)));
        others.map(|other| (*other, u64::from(millimetres(*other))))
    };
    let reached = dijkstra_reach(&lanelet, before).take(MAX_LANELETS_WALKED);
    let mut near = reached.take_while(|it| it.total_cost as f64 <= 1000.0 * distance).map(|it| map.tags(it.node));
    if let Some(other) = near.find(|other| other.is("turn_direction", opposite)) {
        let problem = format!(
            "signals its turn for {distance} m, in which lanelet {} turns {opposite}; expected a shorter turn_signal_distance",
            other.id
        );
        map.report(codes::TURN_SIGNAL[0], Subject::Lanelet(lanelet), &problem);
    }
}
