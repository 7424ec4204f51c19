use std::f64::consts::PI;

use roadlens_engine::Map;
use roadlens_testing::{obj::Obj, osm::Osm, *};
use serde_json::json;

fn linked(map: &Map, name: &str, label: &str) -> Vec<String> {
    map.inspect(name)
        .unwrap()
        .links
        .into_iter()
        .find(|(own, _)| own == label)
        .map(|(_, names)| names)
        .unwrap_or_default()
}

#[test]
fn the_roles_give_the_direction_however_the_ways_are_stored() {
    let osm = Osm::straight().way(3, &[[100.0, 4.0], [0.0, 4.0]], "");
    let map = osm.lanelet("7", "right=1 left=3", "").lanelet("8", "right=2 left=1", "").map();
    assert_eq!(graph_lane(&map, "7")["centre"], json!([[0.0, 2.0, 0.0], [100.0, 2.0, 0.0]]));
    assert_eq!(graph_lane(&map, "8")["centre"], json!([[100.0, 2.0, 0.0], [0.0, 2.0, 0.0]]));
}

#[test]
fn a_bound_in_pieces_is_joined_and_one_with_a_gap_is_reported() {
    let osm = Osm::straight().way(3, &[[100.0, 4.0], [70.0, 4.0]], "").way(4, &[[0.0, 4.0], [30.0, 4.0]], "");
    let osm = osm.way(5, &[[70.0, 4.0], [30.0, 4.0]], "");
    let osm = osm.lanelet("7", "right=1 left=3 left=4 left=5", "").lanelet("8", "right=1 left=3 left=4", "");
    assert_near(Obj::of(&osm.map()).plan_area("lane:7"), 400.0, 1e-6);
    assert_eq!(rules(osm.local()), ["lanelet.split-bound", "lanelet.no-bound"]);
}

#[test]
fn width_and_curvature_of_a_ring_sector_come_from_its_points() {
    let arc = |radius: f64, count: u32| {
        let angles = (0..=count).map(|step| PI * f64::from(step) / f64::from(count));
        angles.map(|angle| [radius * angle.cos(), radius * angle.sin()]).collect::<Vec<_>>()
    };
    let map =
        Osm::default().way(1, &arc(32.0, 97), "").way(2, &arc(28.0, 61), "").lanelet("7", "right=1 left=2", "").map();
    for angle in [0.05, 0.7, 1.6, 3.0_f64] {
        let spot = look_down(&map, 31.0 * angle.cos(), 31.0 * angle.sin());
        assert!(spot.reference_line.is_none());
        assert_near(spot.width, 4.0, 0.02);
        assert_near(spot.s, 30.0 * angle, 0.03);
        assert_near(spot.t, -1.0, 0.02);
        assert_near(spot.lane_centre.curvature, 1.0 / 30.0, 0.003);
    }
}

#[test]
fn skewed_ends_do_not_widen_a_lane() {
    let map = Osm::straight().way(3, &[[10.0, 4.0], [130.0, 4.0]], "").lanelet("7", "right=1 left=3", "").map();
    for (x, y) in [(5.0, 1.0), (50.0, 3.0), (105.0, 3.0)] {
        assert_near(look_down(&map, x, y).width, 4.0, 1e-9);
    }
}

#[test]
fn a_bay_beside_a_long_straight_bound_is_covered_exactly() {
    let bay = [[0.0, 0.0], [60.0, 0.0], [63.0, -3.0], [80.0, -3.0], [83.0, 0.0], [100.0, 0.0]];
    let mesh = Obj::of(&Osm::straight().way(3, &bay, "").lanelet("7", "right=3 left=2", "").map());
    assert_near(mesh.plan_area("lane:"), 400.0 + 60.0, 1e-3);
}

#[test]
fn the_car_keeps_to_a_given_centre_line() {
    let osm = Osm::straight().way(3, &[[100.0, 1.0], [40.0, 1.0], [0.0, 1.0]], "");
    let map = osm.lanelet("7", "right=1 left=2 centerline=3", "").map();
    let steps = drive::trace(&map, &drive::traffic(1), 5.0).concat();
    assert!(steps[99].x > 20.0 && steps.iter().all(|step| (step.y - 1.0).abs() < 1e-9));
    assert_near(look_down(&map, 50.0, 3.0).t, 2.0, 1e-9);
}

#[test]
fn ids_stay_exact_and_deleted_elements_are_not_counted() {
    let text =
        Osm::straight().lanelet("-9217047218277094767", "right=1 left=2", "one_way=no").lanelet("8", "", "").local();
    let text = text.replace("<relation id='8'", "<relation action='delete' id='8'");
    let map = open(&text);
    assert_eq!((map.info().counts["lanelets"], rules(text)), (1, vec![]));
    assert_eq!(graph_lane(&map, "-9217047218277094767r")["centre"][0], json!([100.0, 2.0, 0.0]));
}

#[test]
fn the_shared_way_decides_on_lane_changes() {
    for (tags, is_reversed, expected) in [
        ("subtype=dashed", false, [true, true]),
        ("subtype=solid", false, [false, false]),
        ("subtype=solid_dashed", false, [true, false]),
        ("subtype=solid_dashed", true, [false, true]),
        ("subtype=dashed lane_change=no", false, [false, false]),
        ("subtype=solid lane_change:right=YES", true, [true, false]),
    ] {
        let ends = if is_reversed { [[100.0, 2.0], [0.0, 2.0]] } else { [[0.0, 2.0], [100.0, 2.0]] };
        let osm = Osm::straight().way(3, &ends, &format!("type=line_thin {tags}"));
        let map = osm.lanelet("7", "right=1 left=3", "").lanelet("8", "right=3 left=2", "").map();
        let changes = [graph_lane(&map, "7")["change_left"] == "8", graph_lane(&map, "8")["change_right"] == "7"];
        assert_eq!(changes, expected, "{tags}");
    }
}

#[test]
fn participants_replace_what_the_subtype_allows() {
    for (tags, expected) in [
        ("", true),
        ("subtype=Highway", true),
        ("subtype=walkway", false),
        ("subtype=road participant:bicycle=yes", false),
        ("subtype=bus_lane participant:vehicle=yes", true),
    ] {
        assert_eq!(
            graph_lane(&Osm::straight().lanelet("7", "right=1 left=2", tags).map(), "7")["drivable"],
            expected,
            "{tags}"
        );
    }
}

#[test]
fn speed_limits_come_in_four_forms() {
    for (own, members, rule, expected) in [
        ("speed_limit=36", "", "subtype=traffic_sign", 10.0),
        ("speed_limit=36", "", "subtype=speed_limit sign_type=15mph", 6.7056),
        ("", "refers=3", "subtype=speed_limit", 60.0 / 3.6),
        ("", "", "subtype=digital_speed_limit limit=18", 5.0),
    ] {
        let osm = Osm::straight().way(3, &[[0.0, -1.0], [0.0, -2.0]], "type=traffic_sign subtype=de274-60");
        let osm = osm.relation("9", members, &format!("type=regulatory_element {rule}"));
        let map = osm.lanelet("7", "right=1 left=2 regulatory_element=9", own).map();
        assert_near(lane_named(&map, "7").speed_limit.unwrap(), expected, 1e-9);
    }
}

#[test]
fn a_light_and_its_lanes_lead_to_one_another_and_keep_their_tags() {
    let map = open(FORK);
    let light = pick(&map, 41.0, -6.0).unwrap();
    assert_eq!(light.id, "way:20");
    assert!(light.tags.contains(&("maker".into(), "<b>Acme</b>".into())));
    assert_eq!(linked(&map, "way:20", "Governs"), ["101"]);
    assert_eq!(linked(&map, "101", "Under traffic_light"), ["signal:200"]);
    assert_eq!(linked(&map, "signal:200", "ref_line"), [id_at(&map, 39.0, 0.0)]);
    assert_eq!(graph_lane(&map, "101")["signals"], json!(["200"]));
    assert!(
        map.highlight("101").unwrap().1.bounds.min.y < -6.0 && map.highlight("way:20").unwrap().1.bounds.min.x <= 0.0
    );
}

#[test]
fn overlapping_lanelets_share_one_surface() {
    let osm = Osm::straight().way(3, &[[54.0, -50.0], [54.0, 50.0]], "").way(4, &[[50.0, -50.0], [50.0, 50.0]], "");
    let mesh = Obj::of(&osm.lanelet("7", "right=1 left=2", "").lanelet("8", "right=3 left=4", "").map());
    assert_near(mesh.plan_area("junction:7"), 800.0 - 16.0, 0.5);
    assert_eq!(mesh.heights("junction:", 51.0, 1.0), [0.0]);
    assert_eq!(lane_named(&open(FORK), "101").junction, None);
}

#[test]
fn an_area_keeps_its_hole() {
    let osm = Osm::straight().way(3, &[[0.0, 0.0], [0.0, 4.0]], "").way(4, &[[100.0, 0.0], [100.0, 4.0]], "");
    let osm = osm.way(5, &[[10.0, 1.0], [20.0, 1.0], [20.0, 3.0], [10.0, 3.0], [10.0, 1.0]], "");
    let map = osm.relation("9", "outer=1 outer=2 outer=3 outer=4 inner=5", "type=multipolygon subtype=parking").map();
    assert_near(Obj::of(&map).plan_area("object:9"), 380.0, 1e-6);
    assert!(id_at(&map, 50.0, 2.0) == "area:9" && pick(&map, 15.0, 2.0).is_none());
}

#[test]
fn a_street_map_is_named_as_such() {
    let text = Osm::default().way(1, &[[0.0, 0.0], [1.0, 1.0]], "highway=residential").local();
    assert!(refusal(text.as_bytes()).contains("plain OpenStreetMap"));
}

#[test]
fn broken_xml_is_refused_with_its_line() {
    assert!(refusal(b"<osm>\n<node id='1'>\n</way></osm>").starts_with("line 3, column 1: the XML is not well formed"));
    assert!(refusal(b"<osm>\n<node id=1/></osm>").starts_with("line 2"));
    assert!(refusal(&FORK.as_bytes()[..FORK.len() - 7]).contains("cut short"));
}

#[test]
fn a_bound_that_steps_back_keeps_the_centre_inside() {
    let kinked = [[0.0, 0.0], [20.0, 0.0], [19.85, 0.01], [100.0, 0.0]];
    let dense: Vec<_> = (0..=100).map(|x| [f64::from(x), 4.0]).collect();
    let map = Osm::default().way(1, &kinked, "").way(2, &dense, "").lanelet("7", "right=1 left=2", "").map();
    let [left, right]: [Vec<[f64; 3]>; 2] =
        ["left", "right"].map(|side| serde_json::from_value(graph_lane(&map, "7")[side].clone()).unwrap());
    assert!(left.iter().zip(right).all(|(left, right)| (left[0] - right[0]).abs() < 2.0));
}

#[test]
fn the_centre_line_of_a_closed_lanelet_is_turned_to_run_with_it() {
    let square = |half: f64| [[half, 0.0], [half, half], [-half, half], [-half, -half], [half, -half], [half, 0.0]];
    let mut centre = square(22.0);
    centre.reverse();
    let osm = Osm::default().way(1, &square(24.0), "").way(2, &square(20.0), "").way(3, &centre, "");
    let spot = look_down(&osm.lanelet("7", "right=1 left=2 centerline=3", "").map(), 0.0, 21.0);
    assert_near(spot.s, 44.0, 1e-3);
    assert_near(spot.t, 1.0, 1e-6);
}

#[test]
fn a_node_without_a_height_takes_its_neighbours() {
    let tags = |[x, y]: [f64; 2]| format!("local_x={x} local_y={y} {}", if x + y == 0.0 { "" } else { "ele=300" });
    let map = open(Osm::straight().lanelet("7", "right=1 left=2", "").xml(|point| [String::new(), tags(point)]));
    assert_eq!(graph_lane(&map, "7")["right"][0], json!([0.0, 0.0, 300.0]));
}

#[test]
fn an_arrow_runs_from_its_first_node_and_turns_by_its_subtype() {
    let map = Osm::straight().way(3, &[[20.0, 10.0], [20.0, 15.0]], "type=arrow subtype=straight_left").map();
    let mesh = Obj::of(&map);
    let is_painted = |x, y| !mesh.heights("", x, y).is_empty();
    // The arrow is 1 m wide, with its shaft toward the right and the branch's head on the left.
    assert!(is_painted(20.24, 10.1) && is_painted(20.24, 14.8) && is_painted(19.7, 12.0));
    assert!(!is_painted(19.7, 10.1) && !is_painted(20.45, 12.0) && !is_painted(20.24, 15.1));
    assert_eq!(id_at(&map, 20.0, 12.0), "way:3");
}

#[test]
fn the_bars_of_a_crosswalk_are_parallel_wherever_its_nodes_are() {
    let [right, left] = [(0.0, 7.0), (4.0, 3.0)].map(|(y, x)| [[0.0, y], [x, y], [10.0, y]]);
    let osm = Osm::default().way(1, &right, "type=virtual").way(2, &left, "type=virtual");
    let mesh = Obj::of(&osm.lanelet("7", "right=1 left=2", "subtype=crosswalk").map());
    for (bar, y) in (0..10).flat_map(|bar| [0.3, 2.1, 3.7].map(|y| (f64::from(bar), y))) {
        assert_eq!([0.3, 0.7, 0.8].map(|x| !mesh.heights("marking:", bar + x, y).is_empty()), [true, true, false]);
    }
}

#[test]
fn a_second_byte_order_mark_is_named() {
    let cause = roadlens_testing::refusal("\u{feff}\u{feff}<osm version='0.6'/>".as_bytes());
    assert!(cause.contains("second byte order mark"), "{cause}");
}

#[test]
fn an_alias_in_a_projector_file_is_refused_after_a_quoted_hash() {
    let files = |yaml: &'static str| {
        [("map.osm", roadlens_testing::FORK.as_bytes()), ("map_projector_info.yaml", yaml.as_bytes())]
    };
    let has_fault =
        |yaml| roadlens_testing::check_files(&files(yaml)).iter().any(|it| it.message.contains("plain keys"));
    assert!(has_fault("projector_type: Local\na: &a [1]\nb: [\"#\", *a]"));
    assert!(!has_fault("projector_type: Local\nnote: 2 * 3"));
}
