//! Stop lines, stop signs and the lines of road markings.

use crate::{
    codes,
    map::{Map, Subject},
};

pub fn check(map: &Map) {
    map.require_use(codes::UNUSED_STOP_LINE[0], map.ways_of("stop_line", false), None, &["ref_line", "refers"]);
    let [no_sign, other_sign, no_line, other_line, spread] = codes::SIGN;
    for (element, referrers) in map.elements_of("traffic_sign") {
        let [signs, lines] = ["refers", "ref_line"].map(|role| map.lines(element, role));
        if signs.is_empty() {
            map.report(no_sign, Subject::Element(element), "refers to no sign; expected a line in the role refers");
            continue;
        }
        for sign in signs.iter().filter(|it| !(it.own.is("type", "traffic_sign") && it.own.is("subtype", "stop_sign")))
        {
            map.report(other_sign, Subject::Way(sign), "is a sign; expected type=traffic_sign and subtype=stop_sign");
        }
        if lines.is_empty() {
            map.report(no_line, Subject::Element(element), "has no stop line; expected one in the role ref_line");
        }
        for line in lines.iter().filter(|line| !line.own.is("subtype", "stop_line")) {
            map.report(other_line, Subject::Way(line), "is the line of a sign; expected subtype=stop_line");
        }
        map.require_compact(spread, element, referrers);
    }
    let [wrong_members, other_line] = codes::ROAD_MARKING;
    for (element, _) in map.elements_of("road_marking") {
        if ["refers", "ref_line"].map(|role| map.lines(element, role).len()) == [1, 0] {
            map.require_type(other_line, element, "refers", "stop_line");
        } else {
            let problem = "is a road marking; expected one line in the role refers, and no ref_line";
            map.report(wrong_members, Subject::Element(element), problem);
        }
    }
}
