//! Polygons that state a rule, and hatched areas.

use std::collections::HashSet;

use roadlens_lanelet2::primitives::{Element, Way};

use crate::{
    codes::{self, Code},
    map::{Map, Subject},
    shape,
};

/// A road may cover this fraction of a hatched area.
const MAX_COVERED: f64 = 0.01;

pub fn check(map: &Map) {
    let kind = "bus_stop_area";
    map.require_use(codes::UNUSED_BUS_STOP[0], map.ways_of(kind, true), Some(kind), &["refers"]);
    map.ways_of("hatched_road_markings", true).for_each(|polygon| check_hatched_area(map, polygon));

    check_kind(map, "no_parking_area", codes::NO_PARKING, &|_| None);
    let is_stop_line = |line: &Way| line.own.is("type", "stop_line");
    let [unused, count, other_type, no_line, unnamed, off_road] = codes::DETECTION_AREA;
    check_kind(map, "detection_area", [unused, count, other_type, unnamed, off_road], &|lines| match lines {
        [line] if is_stop_line(line) => None,
        _ => Some((no_line, "exactly one")),
    });
    let [unused, count, other_type, several, other_line, unnamed, off_road] = codes::NO_STOPPING;
    check_kind(map, "no_stopping_area", [unused, count, other_type, unnamed, off_road], &|lines| match lines {
        [line] if !is_stop_line(line) => Some((other_line, "a")),
        [_, _, ..] => Some((several, "at most one")),
        _ => None,
    });
}

/// Takes an element's lines in the role `ref_line`. For a fault it gives the code, and how many are expected.
type LineCheck<'a> = &'a dyn Fn(&[&Way]) -> Option<(Code, &'static str)>;

fn check_kind(map: &Map, kind: &str, [unused, count, other_type, unnamed, off_road]: [Code; 5], lines: LineCheck) {
    map.require_use(unused, map.ways_of(kind, true), Some(kind), &["refers"]);
    let fault = |element: &Element, referrers: &[usize]| match map.polygons(element, "refers")[..] {
        [polygon] if !polygon.own.is("type", kind) => {
            Some((other_type, format!("refers to way {}; expected type={kind}", polygon.own.id)))
        }
        [_] => match (lines(&map.lines(element, "ref_line")), referrers.iter().find(|it| !map.is_road(**it))) {
            (Some((code, many)), _) => Some((code, format!("is a {kind}; expected {many} stop_line as its ref_line"))),
            (_, Some(other)) => {
                Some((off_road, format!("is named by lanelet {}; expected roads", map.tags(*other).id)))
            }
            _ => referrers
                .is_empty()
                .then(|| (unnamed, format!("is a {kind} that no lanelet refers to; expected a road"))),
        },
        ref polygons => Some((count, format!("refers to {} polygons; expected one {kind}", polygons.len()))),
    };
    for (element, referrers) in map.elements_of(kind) {
        fault(element, referrers)
            .iter()
            .for_each(|(code, problem)| map.report(*code, Subject::Element(element), problem));
    }
}

fn check_hatched_area(map: &Map, polygon: &Way) {
    let ([own_points, not_simple, over_road], subject) = (codes::BUFFER_ZONE, Subject::Way(polygon));
    let ring = map.line(&polygon.points);
    let near = map.near(&ring);
    let shared: HashSet<_> = near.iter().flat_map(|it| &map.lanelets[*it].bounds).flat_map(|it| &it.points).collect();
    let own: Vec<_> = polygon.points.iter().copied().filter(|point| !shared.contains(point)).collect();
    if !own.is_empty() {
        map.report(own_points, subject, &format!("is hatched, and has points in no bound: {}", map.point_ids(&own)));
    }
    if !shape::is_simple(&ring) {
        map.report(not_simple, subject, "is hatched; expected a ring that neither crosses nor touches itself");
    }
    for road in near.into_iter().filter(|lanelet| map.is_road(*lanelet)) {
        if shape::covered_fraction(&ring, &map.outlines[road]) > MAX_COVERED {
            let problem = format!("is hatched over lanelet {}; expected that only at a side street", map.tags(road).id);
            map.report(over_road, subject, &problem);
        }
    }
}
