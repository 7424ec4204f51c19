//! Crosswalks and their regulatory elements.

use std::collections::HashSet;

use roadlens_lanelet2::primitives::Element;

use crate::{
    codes,
    map::{Map, Subject, in_role, positive_number},
    shape,
};

pub fn check(map: &Map) {
    let used: HashSet<_> = map.elements_of("crosswalk").flat_map(|(element, _)| in_role(element, "refers")).collect();
    for crosswalk in map.lanelets_of("crosswalk") {
        if !used.contains(&crosswalk) {
            let problem = "is a crosswalk in no regulatory element; expected one that refers to it";
            map.report(codes::UNUSED_CROSSWALK[0], Subject::Lanelet(crosswalk), problem);
        }
        let keys = ["safety_slow_down_speed", "safety_slow_down_distance"];
        for (code, key) in codes::CROSSWALK_SAFETY.into_iter().zip(keys) {
            if let Some(text) = map.tags(crosswalk).tag(key).filter(|text| positive_number(text).is_none()) {
                map.report(
                    code,
                    Subject::Lanelet(crosswalk),
                    &format!("has {key}=\"{text}\"; expected a number above 0"),
                );
            }
        }
    }
    map.elements_of("crosswalk").for_each(|(element, referrers)| check_element(map, element, referrers));
}

fn check_element(map: &Map, element: &Element, referrers: &[usize]) {
    let [none, several, no_line, other_subtype, other_line, several_lines, untagged, closed, apart, spread] =
        codes::CROSSWALK;
    let (crosswalks, subject) = (in_role(element, "refers"), Subject::Element(element));
    if crosswalks.len() != 1 {
        let problem = format!("refers to {} lanelets; expected its one crosswalk", crosswalks.len());
        map.report(if crosswalks.is_empty() { none } else { several }, subject, &problem);
    }
    match map.lines(element, "ref_line").len() {
        0 => map.report(no_line, subject, "is a crosswalk without a stop line in the role ref_line"),
        1 => {}
        count => map.report(several_lines, subject, &format!("has {count} stop lines; expected at most one")),
    }
    map.require_type(other_line, element, "ref_line", "stop_line");
    for crosswalk in crosswalks {
        let (own, outline) = (map.tags(crosswalk), &map.outlines[crosswalk]);
        if !own.is("subtype", "crosswalk") {
            let problem = format!("is the crosswalk of regulatory element {}; expected that subtype", element.own.id);
            map.report(other_subtype, Subject::Lanelet(crosswalk), &problem);
            continue;
        }
        if own.flag("participant:pedestrian") != Some(true) {
            let code = if own.tag("participant:pedestrian").is_some() { closed } else { untagged };
            map.report(code, Subject::Lanelet(crosswalk), "is a crosswalk; expected participant:pedestrian=yes");
        }
        for &road in referrers.iter().filter(|lanelet| map.is_road(**lanelet)) {
            if !shape::meets(&shape::closed(outline), &map.outlines[road])
                && !shape::meets(&map.outlines[road], outline)
            {
                let problem =
                    format!("is named by lanelet {}, which crosswalk {} does not cross", map.tags(road).id, own.id);
                map.report(apart, subject, &problem);
            }
        }
    }
    map.require_compact(spread, element, referrers);
}
