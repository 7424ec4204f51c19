//! Traffic lights and their bulbs.

use std::{
    collections::{BTreeMap, BTreeSet},
    f64::consts::FRAC_1_SQRT_2,
    ops::RangeInclusive,
};

use glam::{DVec2, DVec3};
use roadlens_lanelet2::primitives::{Element, Way};

use crate::{
    codes,
    map::{Map, Subject, positive_number},
    shape,
};

const HEIGHTS: RangeInclusive<f64> = 0.2..=2.0;
const ARROWS: [&str; 5] = ["up", "right", "left", "up_right", "up_left"];

pub fn check(map: &Map) {
    map.require_use(codes::UNUSED_LIGHT[0], map.ways_of("traffic_light", false), Some("traffic_light"), &["refers"]);
    map.ways_of("traffic_light", false).for_each(|light| check_height(map, light));
    for (element, referrers) in map.elements_of("traffic_light") {
        check_element(map, element, referrers);
    }
    let rows = map.elements.iter().flat_map(|element| map.lines(element, "light_bulbs"));
    rows.flat_map(|row| &row.points).collect::<BTreeSet<_>>().into_iter().for_each(|bulb| check_bulb(map, *bulb));
    check_facing(map);
}

fn check_height(map: &Map, light: &Way) {
    let [missing, out_of_range] = codes::LIGHT_HEIGHT;
    match light.own.tag("height") {
        None => map.report(missing, Subject::Way(light), "is a light; expected a height tag"),
        Some(text) if positive_number(text).is_some_and(|height| HEIGHTS.contains(&height)) => {}
        Some(text) => {
            let (least, most) = HEIGHTS.into_inner();
            let problem = format!("is a light with height=\"{text}\"; expected {least} to {most} m");
            map.report(out_of_range, Subject::Way(light), &problem);
        }
    }
}

fn check_bulb(map: &Map, bulb: usize) {
    let ([no_colour, other_colour, other_arrow], own) = (codes::BULB, &map.points[bulb].0);
    match own.tag("color") {
        Some("red" | "yellow" | "green") => {}
        Some(colour) => {
            let problem = format!("is a bulb with color=\"{colour}\"; expected red, yellow or green");
            map.report(other_colour, Subject::Point(bulb), &problem);
        }
        None => map.report(no_colour, Subject::Point(bulb), "is a bulb; expected a color tag"),
    }
    if let Some(arrow) = own.tag("arrow").filter(|arrow| !ARROWS.contains(arrow)) {
        let problem = format!("is a bulb with arrow=\"{arrow}\"; expected one of {}", ARROWS.join(", "));
        map.report(other_arrow, Subject::Point(bulb), &problem);
    }
}

fn check_element(map: &Map, element: &Element, referrers: &[usize]) {
    let [no_line, other_light, other_line, other_bulbs, no_id, unequal, unpaired, spread] = codes::LIGHT;
    let [lights, lines, bulbs] = ["refers", "ref_line", "light_bulbs"].map(|role| map.lines(element, role));
    let subject = Subject::Element(element);
    if referrers.is_empty() {
        map.report(codes::UNUSED_LIGHT_ELEMENT[0], subject, "is a light that no lanelet refers to; expected one");
    }
    let is_for_pedestrians = lights.iter().all(|light| light.own.is("subtype", "red_green"))
        || referrers.iter().all(|lanelet| map.tags(*lanelet).is("subtype", "crosswalk"));
    if lines.is_empty() && !is_for_pedestrians {
        map.report(no_line, subject, "is a light for vehicles; expected a stop line in the role ref_line");
    }
    map.require_type(other_light, element, "refers", "traffic_light");
    map.require_type(other_line, element, "ref_line", "stop_line");
    map.require_type(other_bulbs, element, "light_bulbs", "light_bulbs");
    for row in bulbs.iter().filter(|row| row.own.tag("traffic_light_id").is_none()) {
        map.report(no_id, Subject::Way(row), "holds bulbs; expected a traffic_light_id that names their light");
    }
    let named: BTreeSet<_> = bulbs.iter().map(|row| row.own.tag("traffic_light_id").unwrap_or_default()).collect();
    if lights.len() != bulbs.len() {
        let problem = format!("has {} lights and {} rows of bulbs; expected as many", lights.len(), bulbs.len());
        map.report(unequal, subject, &problem);
    } else if named != lights.iter().map(|light| light.own.id.as_str()).collect() {
        map.report(unpaired, subject, "has bulbs that name other lights; expected each of its lights to be named once");
    }
    map.require_compact(spread, element, referrers);
}

/// Gives the direction from left to right across that end of a lanelet which is nearer to a stop line.
fn across(map: &Map, lanelet: usize, line: &[DVec3]) -> DVec2 {
    let (first, last) = (line[0], line[line.len() - 1]);
    let miss = |[a, b]: [DVec3; 2]| (a.distance(first) + b.distance(last)).min(b.distance(first) + a.distance(last));
    let [start, end] = map.ends(lanelet);
    -shape::direction(&if miss(start) <= miss(end) { start } else { end })
}

fn check_facing(map: &Map) {
    let [divergent, wrong, ambiguous] = codes::FACING;
    // Each light has whether it faces away from some of its traffic, and whether it faces some.
    let mut verdicts = BTreeMap::new();
    for (element, referrers) in map.elements_of("traffic_light") {
        let line = map.lines(element, "ref_line").first().map(|line| map.line(&line.points)).unwrap_or_default();
        let Some(first) = referrers.first().filter(|_| !line.is_empty()).map(|it| across(map, *it, &line)) else {
            continue;
        };
        let is_divergent = referrers.iter().any(|other| across(map, *other, &line).dot(first) < FRAC_1_SQRT_2);
        for light in map.lines(element, "refers").into_iter().filter(|it| it.own.is("subtype", "red_yellow_green")) {
            if is_divergent {
                map.report(divergent, Subject::Way(light), "is a light for lanelets that start over 45° apart");
            }
            let faces = shape::direction(&map.line(&light.points)).dot(first) > 0.0;
            verdicts.entry(&light.own.id).or_insert((light, [false; 2])).1[usize::from(faces)] = true;
        }
    }
    for (light, [faces_away, faces]) in verdicts.into_values() {
        if faces_away {
            let problem = "is a light that runs from right to left for its traffic; expected from left to right";
            map.report(if faces { ambiguous } else { wrong }, Subject::Way(light), problem);
        }
    }
}
