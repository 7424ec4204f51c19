//! The tags and the shape of each lanelet, and what follows it.

use std::{collections::HashSet, ops::RangeInclusive};

use roadlens_geometry::{overlap, polyline};

use crate::{
    codes,
    map::{Map, Subject, positive_number},
    shape,
};

/// These are in km/h.
const SPEED_LIMITS: RangeInclusive<f64> = 1.0..=80.0;
/// A centre line ends within this many metres of its lanelet's end.
const CENTERLINE_REACH: f64 = 0.1;
/// A walkway goes on for this many metres on each side of a road.
const WALKWAY_REACH: f64 = 3.0;

pub fn check(map: &Map) {
    check_local_coordinates(map);
    for lanelet in 0..map.lanelets.len() {
        check_points(map, lanelet);
        check_centerline(map, lanelet);
        check_successors(map, lanelet);
    }
    map.lanelets_of("road").for_each(|lanelet| check_road(map, lanelet));
    map.lanelets_of("road").chain(map.lanelets_of("private")).for_each(|lanelet| check_speed_limit(map, lanelet));
    map.lanelets_of("walkway").for_each(|lanelet| check_walkway(map, lanelet));
}

fn check_local_coordinates(map: &Map) {
    let [neither, only_x, only_y] = codes::LOCAL_COORDINATES;
    let stated = || map.points.iter().map(|(own, _)| ["local_x", "local_y"].map(|key| own.tag(key).is_some()));
    let has_any = stated().any(|keys| keys != [false; 2]);
    for (point, keys) in stated().enumerate().filter(|_| has_any) {
        let (code, problem) = match keys {
            [true, true] => continue,
            [true, false] => (only_x, "has local_x; expected local_y too"),
            [false, true] => (only_y, "has local_y; expected local_x too"),
            [false, false] => (neither, "has no local_x and local_y; expected them, since other points have them"),
        };
        map.report(code, Subject::Point(point), problem);
    }
}

fn check_points(map: &Map, lanelet: usize) {
    let [right, left] = &map.lanelets[lanelet].bounds;
    let on_right: HashSet<_> = right.points.iter().collect();
    if let Some(point) = left.points.iter().find(|point| on_right.contains(point)) {
        let problem = format!("has point {} in both bounds; expected them to stay apart", map.point_ids(&[*point]));
        map.report(codes::LANELET_GEOMETRY[0], Subject::Lanelet(lanelet), &problem);
    }
}

fn check_centerline(map: &Map, lanelet: usize) {
    let [off_end, outside] = codes::CENTERLINE;
    let Some(way) = map.lanelets[lanelet].centerline.map(|way| &map.ways[way]) else { return };
    let ([first, inner @ .., last], id) = (&way.points[..], &map.tags(lanelet).id) else { return };
    for (point, end) in [*first, *last].into_iter().zip(map.ends(lanelet)) {
        let miss = polyline::distance(&end, map.line(&[point])[0]);
        if miss > CENTERLINE_REACH {
            let problem = format!(
                "has its point {} {miss:.2} m from the end of lanelet {id}; expected at most {CENTERLINE_REACH} m",
                map.point_ids(&[point])
            );
            map.report(off_end, Subject::Way(way), &problem);
        }
    }
    let is_outside = |point: &usize| !shape::covers(&map.outlines[lanelet], map.line(&[*point])[0]);
    let points: Vec<_> = inner.iter().copied().filter(is_outside).collect();
    if !points.is_empty() {
        let problem =
            format!("is the centre line of lanelet {id}, and has points outside it: {}", map.point_ids(&points));
        map.report(outside, Subject::Way(way), &problem);
    }
}

fn check_successors(map: &Map, lanelet: usize) {
    let [of_crossing, other_subtype] = codes::LONGITUDINAL;
    let subtype = |lanelet: usize| map.tags(lanelet).tag("subtype").unwrap_or_default();
    let (own, is_crossing) = (subtype(lanelet), matches!(subtype(lanelet), "crosswalk" | "walkway"));
    if let Some(&next) = map.graph.successors[lanelet].iter().find(|next| is_crossing || subtype(**next) != own) {
        let (code, expected) = if is_crossing { (of_crossing, "none") } else { (other_subtype, "the same subtype") };
        let problem =
            format!("({own}) has the successor {} ({}); expected {expected}", map.tags(next).id, subtype(next));
        map.report(code, Subject::Lanelet(lanelet), &problem);
    }
}

fn check_road(map: &Map, lanelet: usize) {
    let ([location, one_way], own) = (codes::ROAD_TAGS, map.tags(lanelet));
    if !matches!(own.tag("location"), Some("urban" | "private")) {
        map.report(location, Subject::Lanelet(lanelet), "is a road; expected location=urban or location=private");
    }
    if !own.is("one_way", "yes") {
        map.report(one_way, Subject::Lanelet(lanelet), "is a road; expected one_way=yes");
    }
}

fn check_speed_limit(map: &Map, lanelet: usize) {
    let [no_number, out_of_range] = codes::SPEED_LIMIT;
    let Some(text) = map.tags(lanelet).tag("speed_limit") else { return };
    let code = match positive_number(text) {
        Some(speed) if SPEED_LIMITS.contains(&speed) => return,
        Some(_) => out_of_range,
        None => no_number,
    };
    let (least, most) = SPEED_LIMITS.into_inner();
    let problem = format!("has speed_limit=\"{text}\"; expected a plain number from {least} to {most}");
    map.report(code, Subject::Lanelet(lanelet), &problem);
}

fn check_walkway(map: &Map, walkway: usize) {
    let ([no_road, too_short], outline) = (codes::WALKWAY, &map.outlines[walkway]);
    let roads = map.near(outline).into_iter().filter(|it| map.is_road(*it) || map.tags(*it).is("subtype", "private"));
    let crossed: Vec<_> =
        roads.filter_map(|road| Some((road, overlap([outline, &map.outlines[road]]).pop()?))).collect();
    if crossed.is_empty() {
        map.report(no_road, Subject::Lanelet(walkway), "is a walkway that crosses no road; expected one only there");
    }
    for (road, common) in crossed {
        let gaps = map.ends(walkway).into_iter().flat_map(|end| {
            let to_corners = common.iter().map(move |corner| polyline::distance(&end, *corner));
            to_corners.chain(end.map(|corner| polyline::distance(&common, corner)))
        });
        let reach = gaps.fold(f64::INFINITY, f64::min);
        if reach < WALKWAY_REACH {
            let problem = format!(
                "is a walkway that ends {reach:.2} m from lanelet {}; expected at least {WALKWAY_REACH} m",
                map.tags(road).id
            );
            map.report(too_short, Subject::Lanelet(walkway), &problem);
        }
    }
}
