//! Virtual traffic lights, which hold a section of road from a start line to an end line.

use std::collections::BTreeMap;

use glam::DVec3;
use pathfinding::directed::bfs::bfs;
use roadlens_geometry::polyline;
use roadlens_lanelet2::primitives::{Element, Way};

use crate::{
    codes,
    graph::is_for_vehicles,
    map::{Map, Subject},
    shape,
};

const KIND: &str = "intersection_coordination";
/// At least this fraction of a stop line lies on its section.
const MIN_ON_SECTION: f64 = 0.1;
/// The search for a section gives up after this many lanelets.
const MAX_LANELETS_WALKED: usize = 10_000;

/// The lanelets from a start line to one that refers to the light.
struct Section<'a> {
    element: &'a Element,
    lanelets: Vec<usize>,
    start: &'a Way,
    end: &'a Way,
}

pub fn check(map: &Map) {
    let mut sections = Vec::new();
    for (element, referrers) in map.elements_of("virtual_traffic_light") {
        check_members(map, element, referrers);
        if map.lines(element, "refers").first().is_some_and(|line| line.own.is("type", KIND)) {
            sections.extend(check_order(map, element, referrers).unwrap_or_default());
        }
    }
    check_overlaps(map, &sections);
}

fn check_members(map: &Map, element: &Element, referrers: &[usize]) {
    let [start, count, stop, end, no_kind, other_kind, spread] = codes::VIRTUAL_LIGHT;
    for (code, role, kind) in [
        (start, "start_line", "virtual"),
        (stop, "ref_line", "stop_line"),
        (end, "end_line", "virtual"),
        (other_kind, "refers", KIND),
    ] {
        map.require_type(code, element, role, kind);
    }
    if map.lines(element, "ref_line").len() != 1 {
        map.report(count, Subject::Element(element), "is a virtual light; expected one line in the role ref_line");
    }
    if map.lines(element, "refers").is_empty() {
        map.report(no_kind, Subject::Element(element), "is a virtual light; expected a line in the role refers");
    }
    map.require_compact(spread, element, referrers);
}

/// Gives the choice with the greatest measure, unless that is 0.
fn most<T>(choices: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    let measured = choices.into_iter().map(|choice| (measure(&choice), choice)).filter(|(size, _)| *size > 0.0);
    measured.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

fn path(map: &Map, from: usize, to: usize) -> Option<Vec<usize>> {
    let mut walked = 0;
    let before = |own: &usize| {
        walked += 1;
        let others = map.graph.predecessors[*own].iter().copied().filter(|other| is_for_vehicles(map.tags(*other)));
        others.take(if walked < MAX_LANELETS_WALKED { usize::MAX } else { 0 })
    };
    Some(bfs(&to, before, |lanelet| *lanelet == from)?.into_iter().rev().collect())
}

/// Gives the right and left bound of lanelets that follow one another.
fn joined_bounds(map: &Map, lanelets: &[usize]) -> [Vec<DVec3>; 2] {
    [0, 1].map(|side| lanelets.iter().flat_map(|it| map.line(&map.lanelets[*it].bounds[side].points)).collect())
}

/// Tells how far along the right bound a line's right end lies, and the same for the left.
fn stations(map: &Map, line: &Way, [right, left]: &[Vec<DVec3>; 2]) -> [f64; 2] {
    let points = map.line(&line.points);
    let mut ends = [points.first(), points.last()].map(|end| end.copied().unwrap_or_default());
    if polyline::signed_distance(left, ends[0]) > polyline::signed_distance(left, ends[1]) {
        ends.reverse();
    }
    [shape::distance_along(right, ends[0]), shape::distance_along(left, ends[1])]
}

fn check_order<'a>(map: &'a Map, element: &'a Element, referrers: &[usize]) -> Option<Vec<Section<'a>>> {
    let [start_off_road, no_end, start_too_late, no_path, stop_off_path, out_of_order] = codes::LINE_ORDER;
    let [starts, stops, ends] = ["start_line", "ref_line", "end_line"].map(|role| map.lines(element, role));
    let (start, stop, _) = (*starts.first()?, *stops.first()?, ends.first()?);
    let (start_line, subject) = (map.line(&start.points), Subject::Element(element));
    let Some(first) = most(map.near(&start_line), |it| shape::covered_length(&start_line, &map.outlines[*it])) else {
        map.report(start_off_road, Subject::Way(start), "is a start line; expected it to lie on a lanelet");
        return None;
    };
    let mut sections = Vec::new();
    for &last in referrers {
        let (outline, id) = (&map.outlines[last], &map.tags(last).id);
        let Some(end) = most(ends.iter().copied(), |end| shape::covered_length(&map.line(&end.points), outline)) else {
            map.report(no_end, subject, &format!("is named by lanelet {id}; expected an end line on it"));
            continue;
        };
        if shape::meets(&start_line, outline) {
            let problem =
                format!("is a start line on lanelet {id}, which refers to its light; expected it further back");
            map.report(start_too_late, Subject::Way(start), &problem);
            continue;
        }
        let Some(lanelets) = path(map, first, last) else {
            map.report(no_path, subject, &format!("has no way from its start line to its end line {}", end.own.id));
            continue;
        };
        let bounds = joined_bounds(map, &lanelets);
        let ring: Vec<_> = bounds[0].iter().chain(bounds[1].iter().rev()).copied().collect();
        if shape::covered_length(&map.line(&stop.points), &ring) < MIN_ON_SECTION {
            let problem =
                format!("is a stop line; expected it on the way from the start line to end line {}", end.own.id);
            map.report(stop_off_path, Subject::Way(stop), &problem);
        }
        let [a, b, c] = [start, stop, end].map(|line| stations(map, line, &bounds));
        if !(0..2).all(|side| a[side] < b[side] && b[side] < c[side]) {
            let problem =
                format!("has its lines out of order; expected start line, stop line, end line {}", end.own.id);
            map.report(out_of_order, subject, &problem);
        }
        sections.push(Section { element, lanelets, start, end });
    }
    Some(sections)
}

/// Tells whether the second section starts before the first has ended.
fn starts_within(map: &Map, first: &Section, second: &Section) -> bool {
    let Some(at) = first.lanelets.iter().position(|lanelet| *lanelet == second.lanelets[0]) else { return false };
    match &first.lanelets[at..] {
        last @ [_] => {
            let [end, start] = [first.end, second.start].map(|line| stations(map, line, &joined_bounds(map, last)));
            end[0] > start[0] || end[1] > start[1]
        }
        rest => rest.iter().zip(&second.lanelets).all(|(own, other)| own == other),
    }
}

fn check_overlaps(map: &Map, sections: &[Section]) {
    let mut by_start = BTreeMap::<_, Vec<_>>::new();
    sections.iter().for_each(|section| by_start.entry(section.lanelets[0]).or_default().push(section));
    for first in sections {
        for second in first.lanelets.iter().filter_map(|lanelet| by_start.get(lanelet)).flatten() {
            if first.element.own.id != second.element.own.id && starts_within(map, first, second) {
                for [own, other] in [[first, second], [second, first]] {
                    let problem = format!("shares road with the section of virtual light {}", other.element.own.id);
                    map.report(codes::SECTION_OVERLAP[0], Subject::Element(own.element), &problem);
                }
            }
        }
    }
}
