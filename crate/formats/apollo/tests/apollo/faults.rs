use roadlens_check::Severity;
use roadlens_testing::*;
use serde_json::json;

fn with(old: &str, new: &str) -> String {
    assert!(APOLLO_CROSSING.contains(old), "{old}");
    APOLLO_CROSSING.replacen(old, new, 1)
}

#[test]
fn each_fault_is_reported_once_under_its_rule() {
    let left_of_in = "point { x: 500000 y: 4000002 } point { x: 500060 y: 4000002 }";
    let cases = [
        ("predecessor_id { id: \"in\" }", "", "link.one-sided"),
        ("successor_id { id: \"ahead\" }", "", "link.one-sided"),
        ("right_neighbor_forward_lane_id { id: \"in\" }", "", "link.one-sided"),
        ("overlap_id { id: \"o_walk\" }", "", "overlap.one-sided"),
        ("length: 60", "overlap_id { id: \"o_walk\" }", "overlap.one-sided"),
        ("length: 60", "overlap_id { id: \"nothing\" }", "link.dangling"),
        ("length: 60", "length: 61", "lane.length"),
        ("start_s: 3 end_s: 7", "start_s: 43 end_s: 47", "lane.length"),
        ("speed_limit: 10", "speed_limt: 10", "value.misspelt"),
        ("speed_limit: 10", "speed_limit: fast", "value.not-a-number"),
        ("speed_limit: 10", "vendor { a: [1, 2] b < c: 'd' > }", "name.unknown"),
        ("types: CURB", "types: HEDGE", "value.unknown"),
        ("zone=10", "zone=99", "georeference.unusable"),
        ("road {", "crosswalk { id { id: \"zebra\" } } road {", "id.repeated"),
        (left_of_in, "", "lane.no-width"),
    ];
    for (old, new, rule) in cases {
        let found: Vec<_> = rules(with(old, new)).into_iter().filter(|it| !it.starts_with("continuity")).collect();
        assert_eq!(found, [rule], "{old} to {new}");
    }
}

#[test]
fn only_a_successor_makes_a_link_as_in_apollos_router() {
    let next = |text: String| graph_lane(&open(text), "in")["next"].clone();
    assert_eq!(next(with("predecessor_id { id: \"in\" }", "")), json!(["ahead"]));
    let unlinked = with("successor_id { id: \"ahead\" }", "");
    let finding = findings(&unlinked).into_iter().find(|it| it.rule == "link.one-sided").unwrap();
    assert_eq!(finding.severity, Severity::Error);
    assert!(unlinked.lines().nth(finding.line as usize - 1).unwrap().contains("predecessor_id { id: \"in\" }"));
    assert_eq!(next(unlinked), json!([]));
}

#[test]
fn boundaries_that_run_backward_or_lie_on_the_wrong_sides_give_the_same_lane() {
    let [start, end] = ["point { x: 500000 y: 3999998 }", "point { x: 500060 y: 3999998 }"];
    let reversed = with(&format!("{start} {end}"), &format!("{end} {start}"));
    let swapped = with("left_boundary", "was_left").replacen("right_boundary", "left_boundary", 1);
    for text in [reversed, swapped.replace("was_left", "right_boundary")] {
        assert_eq!(rules(&text), ["lane.boundary"]);
        assert_eq!(graph_lane(&open(text), "in"), graph_lane(&open(APOLLO_CROSSING), "in"));
    }
}

#[test]
fn a_lane_without_a_type_is_not_for_cars() {
    let text = with("type: CITY_DRIVING", "");
    assert!(rules(&text).contains(&"value.assumed"));
    assert_eq!(graph_lane(&open(text), "in")["drivable"], false);
}

#[test]
fn an_overlap_of_too_many_objects_is_cut() {
    let objects = r#"object { id { id: "in" } }"#.repeat(201);
    let found = findings(format!(r#"{APOLLO_CROSSING} overlap {{ id {{ id: "all" }} {objects} }}"#));
    assert!(found.iter().any(|it| it.message.contains("over 200 objects")));
}
