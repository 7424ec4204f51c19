//! The lanelets that each right of way must list as yielding.

use std::{collections::HashSet, f64::consts::FRAC_1_SQRT_2};

use glam::DVec2;
use roadlens_lanelet2::primitives::Element;

use crate::{
    codes::{self, Code},
    graph::is_for_vehicles,
    map::{Map, Subject, in_role},
    shape,
};

/// A lanelet that covers less than this fraction of another hardly conflicts with it.
const SLIGHT: f64 = 0.01;
/// A smaller fraction is only rounding.
const TOUCHING: f64 = 1e-6;

pub fn check(map: &Map) {
    let mut ruled = HashSet::new();
    for lanelet in 0..map.lanelets.len() {
        let (tags, rights) = (map.tags(lanelet), map.elements_on(lanelet, "right_of_way"));
        let [is_lit, is_virtual] =
            ["traffic_light", "virtual_traffic_light"].map(|subtype| !map.elements_on(lanelet, subtype).is_empty());
        ruled.extend(tags.tag("intersection_area").filter(|_| !rights.is_empty()));
        if is_virtual {
            check_at_virtual_light(map, lanelet, &rights);
        }
        if is_lit && matches!(tags.tag("turn_direction"), Some("left" | "right")) {
            check_at_light(map, lanelet, &rights);
        }
        if !is_lit && !is_virtual && tags.tag("turn_direction").or(tags.tag("intersection_area")).is_some() {
            let [count, for_other, missing, needless, _, slight] = codes::WITHOUT_LIGHTS;
            for element in rights.into_iter().filter(|element| is_for_one(map, element, count)) {
                let must_yield = |other| !have_same_source(map, lanelet, other);
                check_yields(map, lanelet, element, [for_other, missing, needless, slight], &must_yield);
            }
        }
    }
    let named: HashSet<_> = map.lanelets.iter().filter_map(|lanelet| lanelet.own.tag("intersection_area")).collect();
    for area in map.ways_of("intersection_area", true) {
        if named.contains(area.own.id.as_str()) && !ruled.contains(area.own.id.as_str()) {
            let problem = "is an intersection area; expected a right_of_way element on one of its lanelets";
            map.report(codes::WITHOUT_LIGHTS[4], Subject::Way(area), problem);
        }
    }
}

fn only<'a>(map: &Map, lanelet: usize, rights: &[&'a Element], [none, several]: [Code; 2]) -> Option<&'a Element> {
    if let [only] = rights {
        return Some(only);
    }
    let problem = format!("has a light and {} right_of_way elements; expected one", rights.len());
    map.report(if rights.is_empty() { none } else { several }, Subject::Lanelet(lanelet), &problem);
    None
}

fn is_for_one(map: &Map, element: &Element, code: Code) -> bool {
    let count = in_role(element, "right_of_way").len();
    if count != 1 {
        map.report(code, Subject::Element(element), &format!("gives right of way to {count} lanelets; expected one"));
    }
    count == 1
}

fn check_at_virtual_light(map: &Map, lanelet: usize, rights: &[&Element]) {
    let [none, several, count, for_other, missing, needless, slight] = codes::WITH_VIRTUAL_LIGHTS;
    if let Some(element) = only(map, lanelet, rights, [none, several]).filter(|it| is_for_one(map, it, count)) {
        check_yields(map, lanelet, element, [for_other, missing, needless, slight], &|_| true);
    }
}

/// The direction is zero for a lanelet without a light.
fn light_direction(map: &Map, lanelet: usize) -> DVec2 {
    let light =
        map.elements_on(lanelet, "traffic_light").first().and_then(|it| map.lines(it, "refers").first().copied());
    light.map_or(DVec2::ZERO, |light| shape::direction(&map.line(&light.points)))
}

fn check_at_light(map: &Map, lanelet: usize, rights: &[&Element]) {
    let [none, several, for_other, missing, needless, slight] = codes::WITH_LIGHTS;
    let Some(element) = only(map, lanelet, rights, [none, several]) else { return };
    let must_yield = |other: usize| {
        // Lights that face along one line are taken to be green together. The validator is for left-hand traffic.
        let has_red = light_direction(map, lanelet).dot(light_direction(map, other)).abs() <= FRAC_1_SQRT_2;
        let turns_across =
            map.tags(lanelet).is("turn_direction", "left") && map.tags(other).is("turn_direction", "right");
        (has_red || turns_across) && !have_same_source(map, lanelet, other)
    };
    check_yields(map, lanelet, element, [for_other, missing, needless, slight], &must_yield);
}

fn have_same_source(map: &Map, own: usize, other: usize) -> bool {
    map.graph.predecessors[own].iter().any(|before| map.graph.predecessors[other].contains(before))
}

/// Gives the lanelets for vehicles that overlap one, each with the fraction of it that they cover.
fn conflicts<'a>(map: &'a Map, own: usize) -> impl Iterator<Item = (usize, f64)> + 'a {
    let may_conflict = move |other: &usize| {
        let ways = |lanelet: usize| map.lanelets[lanelet].bounds.each_ref().map(|bound| (bound.way, bound.is_reversed));
        let is_oncoming = ways(own).iter().zip(ways(*other)).any(|(a, b)| *a == (b.0, !b.1));
        *other != own && is_for_vehicles(map.tags(*other)) && !map.graph.relates(own, *other) && !is_oncoming
    };
    let others = map.near(&map.outlines[own]).into_iter().filter(may_conflict);
    let covering = others.map(move |other| (other, shape::covered_fraction(&map.outlines[own], &map.outlines[other])));
    covering.filter(|(_, fraction)| *fraction > TOUCHING)
}

fn check_yields(
    map: &Map,
    own: usize,
    element: &Element,
    [for_other, missing, needless, slight]: [Code; 4],
    must_yield: &dyn Fn(usize) -> bool,
) {
    let (id, subject) = (&map.tags(own).id, Subject::Element(element));
    if !in_role(element, "right_of_way").contains(&own) {
        return map.report(
            for_other,
            subject,
            &format!("is named by lanelet {id}; expected it in the role right_of_way"),
        );
    }
    let mut listed = in_role(element, "yield");
    for (other, fraction) in conflicts(map, own) {
        let other_id = &map.tags(other).id;
        if fraction < SLIGHT {
            let problem = format!("is for lanelet {id}, of which lanelet {other_id} covers {:.2} %", 100.0 * fraction);
            map.report(slight, subject, &problem);
        } else if must_yield(other) {
            if !listed.contains(&other) {
                let problem =
                    format!("is for lanelet {id}, which lanelet {other_id} crosses; expected it in the role yield");
                map.report(missing, subject, &problem);
            }
            listed.retain(|each| *each != other);
        }
    }
    for other in listed {
        let problem = format!("has lanelet {} yield to lanelet {id}; expected it not to be listed", map.tags(other).id);
        map.report(needless, subject, &problem);
    }
}
