use roadlens_engine::Map;
use roadlens_testing::{drive::*, *};
use serde_json::json;

/// The map's x and y count from here.
const ORIGIN: [f64; 2] = [500_000.0, 4_000_000.0];

fn at(map: &Map, x: f64, y: f64) -> String {
    id_at(map, ORIGIN[0] + x, ORIGIN[1] + y)
}

#[test]
fn lanes_have_their_own_edges_links_and_limits() {
    let map = open(APOLLO_CROSSING);
    assert_eq!((map.info().format, map.info().name.as_str(), map.info().counts["lanes"]), ("apollo", "Crossing", 6));
    let lane = graph_lane(&map, "in");
    assert_eq!((&lane["next"], &lane["speed_limit"]), (&json!(["ahead"]), &json!(10.0)));
    assert_eq!(
        (&lane["left"][0], &lane["right"][0]),
        (&json!([5e5, 4_000_002.0, 0.0]), &json!([5e5, 3_999_998.0, 0.0]))
    );
    // An easting of 500 km is on the central meridian of zone 10.
    assert_near(map.locate(ORIGIN[0], ORIGIN[1], None).lon.unwrap(), -123.0, 1e-9);
    assert_eq!(rules(APOLLO_CROSSING), [""; 0]);
}

#[test]
fn a_lane_is_in_a_junction_by_its_id_its_road_or_an_overlap_of_most_of_it() {
    let members = |text: &str| {
        let map = open(text);
        let inside = map.network().lanes.iter().filter(|lane| lane.junction.is_some());
        inside.map(|lane| lane.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(members(APOLLO_CROSSING), ["ahead", "turn"]);
    let by_road = APOLLO_CROSSING.replace("  section {", "  junction_id { id: \"cross\" }\n  section {");
    assert_eq!(members(&by_road), ["in", "beside", "ahead", "turn"]);
}

#[test]
fn a_lane_is_changed_only_where_its_boundary_is_dotted() {
    let map = open(APOLLO_CROSSING);
    let lane = &map.network().lanes[0];
    let left = roadlens_network::Side::Left;
    assert_eq!([39.0, 41.0].map(|s| lane.may_cross(left, s)), [true, false]);
    assert!(map.drawn_route(["in", "north"], true).unwrap().0.lanes.is_some());
    let solid = open(APOLLO_CROSSING.replace("DOTTED_WHITE", "SOLID_WHITE"));
    assert!(solid.drawn_route(["in", "north"], true).unwrap().0.lanes.is_none());
}

#[test]
fn the_line_between_two_lanes_is_painted_once() {
    let map = open(APOLLO_CROSSING);
    let of = |name: &str| {
        let own = map.network().markings.iter().filter(|marking| marking.owner == name);
        own.map(|it| (it.paint.name(), it.range, it.dashes.is_some())).collect::<Vec<_>>()
    };
    assert_eq!(of("in"), [("kerb", [0.0, 60.0], false), ("white", [0.0, 40.0], true), ("white", [40.0, 60.0], false)]);
    assert_eq!(of("beside"), [("yellow", [0.0, 60.0], false); 2]);
    assert_eq!(of("ahead"), []);
}

#[test]
fn dashes_keep_their_length_where_only_the_centre_line_has_a_point() {
    let end = "point { x: 500060 y: 4000000 }";
    let map = open(APOLLO_CROSSING.replacen(end, &format!("point {{ x: 500059 y: 4000000 }} {end}"), 1));
    let mesh = obj::Obj::of(&map);
    let is_painted = |x: f64| !mesh.heights("marking:in", ORIGIN[0] + x, ORIGIN[1] + 2.0).is_empty();
    assert_eq!([2.9, 3.1, 7.4, 7.6, 32.9, 33.1].map(is_painted), [true, false, false, true, true, false]);
}

#[test]
fn objects_lie_where_the_file_has_them() {
    let map = open(APOLLO_CROSSING);
    assert_eq!([at(&map, 85.0, 2.7), at(&map, 20.0, 0.1)], ["crosswalk:zebra", "speed_bump:bump"]);
    assert_eq!(linked(&map, "out", "Overlaps"), ["crosswalk:zebra", "parking_space:bay", "clear_area:box"]);
    assert_eq!(map.inspect("signal:light").unwrap().position, [ORIGIN[0] + 81.0, ORIGIN[1], 5.0]);
}

#[test]
fn a_car_stops_at_the_line_of_a_stop_sign_that_its_lane_lists() {
    let slowest_near_line = |text: &str| {
        let rows = trace(&open(text), &route("beside", "north"), 30.0).into_iter().flatten();
        rows.filter(|row| (54.0..60.0).contains(&(row.x - ORIGIN[0]))).map(|row| row.speed).fold(f64::MAX, f64::min)
    };
    assert!(slowest_near_line(APOLLO_CROSSING) < 0.1);
    assert!(slowest_near_line(&APOLLO_CROSSING.replacen("overlap_id { id: \"o_stop\" }", "", 1)) > 1.0);
}

#[test]
fn a_part_keeps_its_lanes_signals_and_place_and_names_nothing_that_is_left_out() {
    let cut = open(APOLLO_CROSSING).editing().cut_out(&["turn"]).unwrap();
    let part = open(&cut.text);
    let names: Vec<_> = part.network().lanes.iter().map(|lane| lane.name.as_str()).collect();
    assert_eq!((cut.extension, &names[..]), ("txt", &["beside", "turn", "north"][..]));
    assert_eq!(graph_lane(&part, "turn"), graph_lane(&open(APOLLO_CROSSING), "turn"));
    assert!(part.inspect("signal:halt").is_some() && part.inspect("signal:light").is_none());
    assert_eq!(rules(&cut.text), [""; 0]);
}
