use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec3, dvec3};
use roadlens_engine::Map;
use roadlens_testing::{xodr::*, *};

#[track_caller]
fn assert_centre(map: &Map, s: f64, lane: i32, expected: DVec3) {
    assert_near(map.sampler().sample("1", s, lane).unwrap().position.distance(expected), 0.0, 1e-6);
}

#[test]
fn a_quarter_circle_ends_where_the_standard_says() {
    let map = Road::new("1").arc(0.01, 50.0 * PI).map();
    assert_centre(&map, 50.0 * PI, 0, dvec3(100.0, 100.0, 0.0));
    assert_centre(&map, 50.0 * PI, -1, dvec3(102.0, 100.0, 0.0));
}

#[test]
fn a_lane_centre_on_an_arc_has_its_own_radius() {
    let map = Road::new("1").arc(0.02, 70.0).from(1e7, -1e7, 0.0).map();
    let spot = look_down(&map, 1e7 + 53.0 * 0.5_f64.sin(), -1e7 + 50.0 - 53.0 * 0.5_f64.cos());
    assert_eq!(spot.road.unwrap().lane, "-1");
    assert_near(spot.s, 25.0, 1e-5);
    assert_near(spot.t, -3.0, 1e-5);
    assert_near(spot.reference_line.unwrap().curvature, 1.0 / 50.0, 1e-12);
    assert_near(spot.lane_centre.curvature, 1.0 / 52.0, 1e-9);
}

#[test]
fn a_widening_lane_on_a_straight_has_the_curvature_of_its_parabola() {
    let map = Road::new("1").right(&lane(-1, "driving", "<width sOffset='0' a='3' b='0' c='0.001' d='0'/>")).map();
    let spot = look_down(&map, 50.0, -1.0);
    // The centre is y = -1.5 - 0.0005 x².
    assert_near(spot.width, 5.5, 1e-9);
    assert_near(spot.lane_centre.heading, (-0.05_f64).atan(), 1e-8);
    assert_near(spot.lane_centre.curvature, -0.001 / 1.0025_f64.powf(1.5), 1e-8);
}

#[test]
fn s_is_arc_length_on_cubics() {
    // This is the arc length along y = x²/20 from 0 to 10.
    let length = 5.0 * (2.0_f64.sqrt() + 1.0_f64.asinh());
    let graph = "<poly3 a='0' b='0' c='0.05' d='0'/>";
    assert_centre(&Road::new("1").shape(graph, 30.0).map(), length, 0, dvec3(10.0, 5.0, 0.0));
    let uneven = "<paramPoly3 aU='0' bU='10' cU='30' dU='0' aV='0' bV='0' cV='0' dV='0' pRange='normalized'/>";
    assert_centre(&Road::new("1").shape(uneven, 40.0).map(), 10.0, 0, dvec3(10.0, 0.0, 0.0));
}

#[test]
fn superelevation_turns_the_cross_section_and_a_level_lane_stays_flat() {
    let level = driving(-2, "").replace("type=", "level='true' type=");
    let road = Road::new("1").elevation(10.0, 0.05).lateral(&linear("superelevation", 0.0, 0.1, 0.0));
    let map = road.right(&(driving(-1, "") + &level)).map();
    let (sin, cos) = 0.1_f64.sin_cos();
    assert_centre(&map, 20.0, -1, dvec3(20.0, -2.0 * cos, 11.0 - 2.0 * sin));
    assert_centre(&map, 20.0, -2, dvec3(20.0, -4.0 * cos - 2.0, 11.0 - 4.0 * sin));
    let spot = look_down(&map, 20.0, -2.0);
    assert_near(spot.slope, 0.05, 1e-9);
    assert_near(spot.banking, 0.1, 1e-9);
}

#[test]
fn crossfall_lowers_the_side_that_it_names() {
    let map = Road::new("1").lateral("<crossfall side='right' s='0' a='0.03' b='0' c='0' d='0'/>").map();
    assert_centre(&map, 5.0, -1, dvec3(5.0, -2.0, -2.0 * 0.03_f64.tan()));
    assert_centre(&map, 5.0, 1, dvec3(5.0, 2.0, 0.0));
}

#[test]
fn shapes_and_lane_heights_are_blended_along_s() {
    let shapes = "<shape s='0' t='-4' a='0' b='0' c='0' d='0'/><shape s='100' t='-4' a='0' b='0.1' c='0' d='0'/>";
    assert_centre(&Road::new("1").lateral(shapes).map(), 50.0, 1, dvec3(50.0, 2.0, 0.3));
    let heights = "<height sOffset='0' inner='0' outer='0'/><height sOffset='40' inner='0.1' outer='0.3'/>";
    assert_centre(&Road::new("1").right(&driving(-1, heights)).map(), 10.0, -1, dvec3(10.0, -2.0, 0.05));
}

#[test]
fn the_lane_offset_moves_lanes_and_a_border_is_a_t() {
    let lanes = linear("laneOffset", 0.0, 1.0, 0.01) + &section(0.0, "", &driving(-1, ""));
    assert_centre(&Road::new("1").from(0.0, 0.0, FRAC_PI_2).lanes(&lanes).map(), 50.0, -1, dvec3(0.5, 50.0, 0.0));
    let bordered = driving(-1, "") + &lane(-2, "driving", &linear("border", 0.0, -7.0, 0.0));
    assert_centre(&Road::new("1").right(&bordered).map(), 50.0, -2, dvec3(50.0, -5.5, 0.0));
}

#[test]
fn a_one_sided_section_leaves_the_other_side_running() {
    let widening = lane(1, "driving", &linear("width", 0.0, 3.0, 0.02));
    let one_sided = format!("<laneSection s='40' singleSide='true'><right>{}</right></laneSection>", driving(-1, ""));
    let map = Road::new("1").lanes(&(section(0.0, &widening, &driving(-1, "")) + &one_sided)).map();
    let left = look_down(&map, 80.0, 1.0);
    assert_eq!([1.0, -1.0].map(|y| id_at(&map, 80.0, y)), ["1/0/1", "1/1/-1"]);
    assert_near(left.width, 4.6, 1e-9);
}

#[test]
fn a_lane_limit_takes_over_from_the_road_limit() {
    let road = Road::new("1").with("<type s='0' type='town'><speed max='36' unit='km/h'/></type>");
    let map = road.right(&driving(-1, "<speed sOffset='50' max='10' unit='mph'/>")).map();
    assert_near(look_down(&map, 20.0, -2.0).speed_limit.unwrap(), 10.0, 1e-12);
    assert_near(look_down(&map, 70.0, -2.0).speed_limit.unwrap(), 4.4704, 1e-12);
}
