//! What lies beside a lanelet, and the lines between.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use roadlens_geometry::polyline;

use crate::{
    codes::{self, Code},
    graph::counts_as_neighbour,
    map::{Map, Subject},
    shape,
};

/// A bound lies along a lanelet if it is within this fraction of that lanelet's width.
const REACH: f64 = 0.05;
/// Lanelets cross one another if they have more than this fraction of their joint area in common.
const MAX_OVERLAP: f64 = 0.05;
const MAY_TOUCH: [&str; 4] = ["road", "road_shoulder", "pedestrian_lane", "bicycle_lane"];

pub fn check(map: &Map) {
    check_sharing(map);
    check_lane_changes(map);
    for own in 0..map.lanelets.len() {
        for other in neighbours(map, own).into_iter().flatten().filter(|other| own < *other) {
            let subtypes = [own, other].map(|lanelet| map.tags(lanelet).tag("subtype").unwrap_or_default());
            if !subtypes.iter().all(|subtype| MAY_TOUCH.contains(subtype)) {
                let problem = format!(
                    "({}) shares a bound with lanelet {} ({}); expected that only among {}",
                    subtypes[0],
                    map.tags(other).id,
                    subtypes[1],
                    MAY_TOUCH.join(", ")
                );
                map.report(codes::LATERAL[0], Subject::Lanelet(own), &problem);
            }
        }
    }
    let [alone, no_border] = codes::SHOULDER;
    map.lanelets_of("road_shoulder").for_each(|lanelet| _ = check_roadside(map, lanelet, [alone, no_border]));
    let [alone, off_road, no_border] = codes::PEDESTRIAN_LANE;
    for lanelet in map.lanelets_of("pedestrian_lane") {
        if let Some(other) = check_roadside(map, lanelet, [alone, no_border]).filter(|other| !map.is_road(*other)) {
            let problem = format!("is a pedestrian lane beside lanelet {}; expected a road", map.tags(other).id);
            map.report(off_road, Subject::Lanelet(lanelet), &problem);
        }
    }
}

fn neighbours(map: &Map, lanelet: usize) -> [Option<usize>; 2] {
    let counts = |lanelet: &usize| counts_as_neighbour(map.tags(*lanelet));
    map.graph.neighbours[lanelet].each_ref().map(|side| side.iter().copied().find(counts).filter(|_| counts(&lanelet)))
}

/// Gives the lanelet's neighbour, if it has only one.
fn check_roadside(map: &Map, lanelet: usize, [alone, no_border]: [Code; 2]) -> Option<usize> {
    let (neighbour, outer) = match neighbours(map, lanelet) {
        [None, None] => {
            map.report(alone, Subject::Lanelet(lanelet), "shares no bound with a neighbour; expected a road beside it");
            return None;
        }
        [Some(neighbour), None] => (neighbour, 1),
        [None, Some(neighbour)] => (neighbour, 0),
        [Some(_), Some(_)] => return None,
    };
    let way = &map.ways[map.lanelets[lanelet].bounds[outer].way];
    if !way.own.is("type", "road_border") {
        let problem = format!("is the outer bound of lanelet {}; expected type=road_border", map.tags(lanelet).id);
        map.report(no_border, Subject::Way(way), &problem);
    }
    Some(neighbour)
}

fn check_lane_changes(map: &Map) {
    let [missing, unknown] = codes::LANE_CHANGE;
    for lanelet in map.lanelets_of("road") {
        let bound = &map.lanelets[lanelet].bounds[0];
        let is_shared = |other: &usize| map.is_road(*other) && map.lanelets[*other].bounds[1].way == bound.way;
        if !map.graph.neighbours[lanelet][0].iter().any(is_shared) {
            continue;
        }
        let way = &map.ways[bound.way];
        match way.own.tag("lane_change") {
            Some("yes" | "no") => {}
            Some(value) => {
                map.report(unknown, Subject::Way(way), &format!("has lane_change=\"{value}\"; expected yes or no"))
            }
            None => {
                map.report(missing, Subject::Way(way), "lies between two road lanelets; expected a lane_change tag")
            }
        }
    }
}

/// Gives a lanelet's outline, moved outward on all four sides.
fn grown(map: &Map, lanelet: usize) -> Vec<DVec3> {
    let reach = REACH * map.ends(lanelet).iter().map(|[right, left]| right.distance(*left)).sum::<f64>() / 2.0;
    let [right, mut left] = map.bounds(lanelet);
    left.reverse();
    let moved = |line: Vec<DVec3>| {
        (0..line.len()).map(move |index| {
            let along = shape::direction(&line[index.saturating_sub(1)..line.len().min(index + 2)]);
            let past = f64::from(i8::from(index + 1 == line.len()) - i8::from(index == 0));
            line[index] + ((along * past - along.perp()) * reach).extend(0.0)
        })
    };
    [right, left].into_iter().flat_map(moved).collect()
}

fn lies_along(map: &Map, [own, other]: [usize; 2], around: &[DVec3]) -> bool {
    let are_seen = [own, other].iter().all(|lanelet| counts_as_neighbour(map.tags(*lanelet)));
    let [a, b] = [own, other].map(|lanelet| &map.lanelets[lanelet].bounds);
    let is_oncoming = a.iter().zip(b).any(|(a, b)| a.way == b.way && a.is_reversed != b.is_reversed);
    if own == other || is_oncoming || (are_seen && map.graph.relates(own, other)) {
        return false;
    }
    let is_inside = |bound: &Vec<DVec3>| {
        bound.iter().all(|point| polyline::encloses(around, point.truncate()))
            && polyline::crossing(bound, &shape::closed(around)).is_none()
    };
    let crosses = || {
        let common = shape::common_area(around, &map.outlines[other]);
        shape::common_area(&map.outlines[own], &map.outlines[other]) > 0.0
            && common > MAX_OVERLAP * (shape::area(around) + shape::area(&map.outlines[other]) - common)
    };
    map.bounds(other).iter().any(is_inside) && !(are_seen && crosses())
}

fn check_sharing(map: &Map) {
    let [mutual, one_sided] = codes::BORDER_SHARING;
    let mut pairs = BTreeSet::new();
    for own in 0..map.lanelets.len() {
        let around = grown(map, own);
        pairs
            .extend(map.near(&around).into_iter().map(|other| [own, other]).filter(|it| lies_along(map, *it, &around)));
    }
    let mut partial = BTreeMap::<_, Vec<_>>::new();
    for &[own, other] in &pairs {
        let id = map.tags(other).id.as_str();
        if pairs.contains(&[other, own]) {
            let problem = format!("lies along lanelet {id}; expected one way as the bound of both");
            map.report(mutual, Subject::Lanelet(own), &problem);
        } else {
            partial.entry(own).or_default().push(id);
        }
    }
    for (own, others) in partial {
        let problem = format!(
            "has shorter lanelets along it: {}; expected neighbours to be cut alike, and to share their bounds",
            others.join(", ")
        );
        map.report(one_sided, Subject::Lanelet(own), &problem);
    }
}
