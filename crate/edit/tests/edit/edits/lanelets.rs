use glam::{DVec3, dvec3};
use roadlens_edit::{Edit, MarkingStyle};
use roadlens_scene::Ray;

use super::{edited, link, refusal};
use roadlens_testing::{FORK, assert_near, lane_named, linked, open, osm::Osm};

/// Lanelets 10, 11 and 12 side by side from x = 0 to 50, and 20, 21 and 22 after them.
fn three_lanes() -> String {
    let mut osm = Osm::default();
    for (first, x) in [(10, 0.0), (20, 50.0)] {
        for line in 0..4 {
            let y = 4.0 * line as f64;
            osm = osm.way(first + line, &[[x, y], [x + 50.0, y]], "type=line_thin subtype=dashed");
        }
        for id in first..first + 3 {
            osm = osm.lanelet(&id.to_string(), &format!("right={id} left={}", id + 1), "");
        }
    }
    osm.local()
}

fn successors<const COUNT: usize>(text: &str, lanes: [&str; COUNT]) -> [String; COUNT] {
    lanes.map(|lane| lane_named(&open(text), lane).successors.join(" "))
}

#[test]
fn an_end_is_moved_onto_the_one_that_it_is_linked_to() {
    let linked = edited(FORK, link("102", "104", true));
    assert_eq!(
        linked,
        FORK.replace(r#"<nd ref="5"/>"#, r#"<nd ref="11"/>"#).replace(r#"<nd ref="6"/>"#, r#"<nd ref="12"/>"#)
    );
    assert_eq!(successors(&linked, ["102"]), ["104"]);
}

#[test]
fn a_link_is_broken_alone_and_made_again() {
    assert_eq!(successors(&edited(FORK, link("101", "102", false)), ["101"]), ["103"]);
    let lanes = ["10", "11", "12"];
    for (broken, expected) in [("10", ["", "21", "22"]), ("11", ["20", "", "22"])] {
        let other = broken.replacen('1', "2", 1);
        let text = edited(&three_lanes(), link(broken, &other, false));
        assert_eq!(successors(&text, lanes), expected);
        assert_eq!(successors(&edited(&text, link(broken, &other, true)), lanes), ["20", "21", "22"]);
    }
    assert!(refusal(&three_lanes(), link("10", "21", true)).contains("side by side"));
}

#[test]
fn a_marking_decides_on_lane_changes() {
    let solid = edited(&three_lanes(), Edit::Marking { lane: "10".into(), is_left: true, style: MarkingStyle::Solid });
    assert_eq!(linked(&open(three_lanes()), "10", "Change left"), ["11"]);
    assert!(linked(&open(solid), "10", "Change left").is_empty());
}

#[test]
fn a_point_moves_in_latitude_and_longitude_too() {
    let text = Osm::straight()
        .lanelet("9", "right=1 left=2", "")
        .xml(|[x, y]| [format!("lat='{}' lon='{}'", y / 1e5, x / 1e5), String::new()]);
    let text = text.replace("<osm>", "<osm><geoReference>+proj=tmerc +datum=WGS84</geoReference>");
    let from = open(&text).editing().editable("way:2").unwrap().points[1];
    let to = DVec3::from(from) + dvec3(3.0, 2.0, 0.0);
    let moved = edited(&text, Edit::Point { item: "9".into(), from, to: to.into() });
    assert_near(to.distance(open(&moved).editing().editable("way:2").unwrap().points[1].into()), 0.0, 1e-5);
    assert_eq!(text.lines().zip(moved.lines()).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn a_dragged_point_snaps_to_nodes_before_lines_and_never_to_its_own() {
    let map = open(FORK);
    let landing = |x, y| {
        map.editing()
            .dragged(dvec3(80.0, -4.0, 0.0), Ray::from_eye(dvec3(x, y, 50.0), DVec3::NEG_Z), 0.5)
            .unwrap()
            .position
    };
    assert_eq!(landing(85.3, -4.1), [85.0, -4.0, 0.0]);
    assert_eq!(landing(88.0, -4.25), [88.0, -4.0, 0.0]);
    assert_eq!(landing(79.75, -4.25), [79.75, -4.25, 0.0]);
}

#[test]
fn a_lone_light_gets_a_regulatory_element() {
    let text = Osm::straight()
        .way(3, &[[100.0, -1.0], [100.0, -2.0]], "type=traffic_light")
        .lanelet("9", "right=1 left=2", "")
        .local();
    let light = |light: &str, is_attached| Edit::Light { lane: "9".into(), light: light.into(), is_attached };
    let attached = edited(&text, light("way:3", true));
    assert_eq!(linked(&open(&attached), "way:3", "Governs"), ["9"]);
    assert!(linked(&open(edited(&attached, light("signal:10", false))), "way:3", "Governs").is_empty());
    assert_eq!(refusal(&text, light("way:1", true)), "way:1 is not a traffic light");
}

#[test]
fn an_attached_light_has_a_stop_line_across_each_of_its_lanelets() {
    let text = Osm::straight()
        .way(3, &[[100.0, -1.0], [100.0, -2.0]], "type=traffic_light")
        .way(4, &[[0.0, 20.0], [60.0, 20.0]], "")
        .way(5, &[[0.0, 24.0], [60.0, 24.0]], "")
        .lanelet("8", "right=4 left=5", "turn_direction=straight")
        .lanelet("9", "right=1 left=2", "")
        .local();
    let attach = |text: &str, lane: &str| {
        edited(text, Edit::Light { lane: lane.into(), light: "way:3".into(), is_attached: true })
    };
    let attached = attach(&attach(&text, "9"), "8");
    let map = open(&attached);
    let ways = attached.split("<way id=\"").filter(|way| way.split("</way>").next().unwrap().contains("stop_line"));
    let mut lines: Vec<_> = ways
        .map(|way| map.editing().editable(&format!("way:{}", way.split('"').next().unwrap())).unwrap().points)
        .collect();
    lines.sort_by(|a, b| a[0][0].total_cmp(&b[0][0]));
    let ends = ["way:2", "way:1"].map(|way| map.editing().editable(way).unwrap().points[1]);
    assert_eq!(lines, [[[0.0, 24.0, 0.0], [0.0, 20.0, 0.0]], ends]);
    assert_eq!(attached.matches("role=\"ref_line\"").count(), 2);
}

#[test]
fn a_limit_goes_into_the_tag_that_cars_obey() {
    let osm = Osm::default().way(1, &[[0.0, 0.0], [50.0, 0.0]], "").way(2, &[[0.0, 4.0], [50.0, 4.0]], "");
    let text = osm.lanelet("10", "right=1 left=2", "speed_limit=70 speed_limit:vehicle:car=30").local();
    let map = open(edited(&text, Edit::SpeedLimit { lane: "10".into(), limit: Some(36.0) }));
    assert_near(map.network().lanes[0].speed_limit(0.0).unwrap(), 10.0, 1e-9);
}
