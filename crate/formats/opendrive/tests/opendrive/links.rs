use std::f64::consts::PI;

use roadlens_engine::Map;
use roadlens_testing::{xodr::*, *};
use serde_json::json;

/// The two roads meet head to head at x = 100.
fn head_to_head(attributes: &str, contact: &str) -> String {
    let lanes = section(0.0, &driving(1, &lane_link("successor", -1)), &driving(-1, &lane_link("successor", 1)));
    let first = Road::new("1").attributes(attributes).with(&road_link("successor", "2", contact)).lanes(&lanes);
    document(&(first.xml() + &Road::new("2").attributes(attributes).from(200.0, 0.0, PI).xml()))
}

fn successors(map: &Map, lane: &str) -> Vec<String> {
    lane_named(map, lane).successors
}

#[test]
fn links_follow_the_direction_of_travel() {
    let map = open(head_to_head("", "end"));
    assert_eq!(successors(&map, "1/0/-1"), ["2/0/1"]);
    assert_eq!(successors(&map, "2/0/-1"), ["1/0/1"]);
    assert_eq!(lane_named(&map, "1/0/1").predecessors, ["2/0/-1"]);
    assert_eq!(graph_lane(&map, "1/0/1")["right"], json!([[100.0, 4.0, 0.0], [0.0, 4.0, 0.0]]));
}

#[test]
fn left_hand_traffic_runs_the_other_way() {
    let map = open(head_to_head("rule='LHT'", "end"));
    assert_eq!(successors(&map, "1/0/1"), ["2/0/-1"]);
    assert!(successors(&map, "1/0/-1").is_empty());
}

#[test]
fn a_contact_point_at_the_far_end_is_mended_and_reported() {
    let map = open(head_to_head("", "start"));
    assert_eq!(successors(&map, "1/0/-1"), ["2/0/1"]);
    assert!(rules(head_to_head("", "start")).contains(&"link.contact-point"));
}

#[test]
fn common_and_direct_junctions_link_lanes() {
    for (kind, onward) in [("default", "connectingRoad"), ("direct", "linkedRoad")] {
        let incoming = Road::new("1").with("<link><successor elementType='junction' elementId='9'/></link>");
        let connection = format!("incomingRoad='1' {onward}='2' contactPoint='start'><laneLink from='-1' to='-1'/>");
        let junction =
            format!("<junction id='9' type='{kind}'><connection id='0' {connection}</connection></junction>");
        let map = map(&[incoming.xml(), Road::new("2").from(100.0, 0.0, 0.0).xml(), junction]);
        assert_eq!(successors(&map, "1/0/-1"), ["2/0/-1"]);
    }
}

#[test]
fn a_lane_change_needs_a_line_that_may_be_crossed() {
    for (allowed, change) in [("decrease", json!("1/0/-2")), ("increase", json!(null))] {
        let lanes =
            driving(-1, &format!("<roadMark sOffset='0' type='broken' laneChange='{allowed}'/>")) + &driving(-2, "");
        assert_eq!(graph_lane(&Road::new("1").right(&lanes).map(), "1/0/-1")["change_right"], change);
    }
}

#[test]
fn lanes_that_two_roads_lack_are_two_causes() {
    let sections = section(0.0, "", &driving(-1, &lane_link("successor", -2))) + &section(50.0, "", &driving(-1, ""));
    let roads = [("1", 0.0), ("2", 500.0)].map(|(id, y)| Road::new(id).from(0.0, y, 0.0).lanes(&sections).xml());
    let found = findings(document(&roads.concat())).into_iter().filter(|it| it.rule == "link.dangling");
    let starts = Vec::from_iter(found.map(|it| (it.message[..21].to_owned(), it.cause)));
    assert_eq!(starts, ["1", "2"].map(|id| (format!("road {id} has no lane -2"), None)));
}

#[test]
fn two_lanes_may_meet_one_wide_lane_whichever_section_they_start_in() {
    let [left, right] = [1, -1].map(|id| driving(id, &lane_link("successor", -1)));
    let last = format!("<laneSection s='50' singleSide='true'><right>{right}</right></laneSection>");
    let first =
        Road::new("1").with(&road_link("successor", "2", "start")).lanes(&(section(0.0, &left, &right) + &last));
    let second =
        Road::new("2").from(100.0, 4.0, 0.0).right(&lane(-1, "bidirectional", &linear("width", 0.0, 8.0, 0.0)));
    assert!(!rules(document(&(first.xml() + &second.xml()))).contains(&"continuity.lane-width"));
}
