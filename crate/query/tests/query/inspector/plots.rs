use std::f64::consts::PI;

use roadlens_engine::Map;
use roadlens_query::{Profile, ProfilePath};

use roadlens_testing::{osm::Osm, xodr::*, *};

fn profile(map: &Map, name: &str) -> Profile {
    ProfilePath::along(map, name).unwrap().profile(map, None)
}

/// An arc of radius 50 m that climbs, whose lane -1 jumps from 4 m to 6 m at s = 30 and slows at s = 70.
fn ramp() -> Map {
    let records = linear("width", 30.0, 6.0, 0.0) + "<speed sOffset='0' max='20'/><speed sOffset='70' max='10'/>";
    let lanes = section(0.0, &driving(1, ""), &driving(-1, &records));
    Road::new("1").arc(0.02, 100.0).elevation(5.0, 0.1).lanes(&lanes).map()
}

#[test]
fn a_lane_has_closed_forms_and_true_steps() {
    let Profile { readings, boundaries, extent } = profile(&ramp(), "1/0/-1");
    let boundaries: Vec<_> = boundaries.unwrap().into_iter().map(|edge| (edge.at, edge.records)).collect();
    assert_eq!((extent, boundaries), ([0.0, 100.0], vec![(30.0, vec!["width"]), (70.0, vec!["speed limit"])]));
    let at = |s: f64| readings.iter().filter(move |reading| reading.at == s);
    assert_eq!(at(30.0).map(|reading| reading.width).collect::<Vec<_>>(), [4.0, 6.0]);
    assert_eq!(at(70.0).map(|reading| reading.speed_limit).collect::<Vec<_>>(), [Some(20.0), Some(10.0)]);
    for reading in &readings {
        let radius = 50.0 + reading.width / 2.0;
        assert_near(reading.curvature, 1.0 / radius, 1e-9);
        assert_near(reading.slope, 0.1 * 50.0 / radius, 1e-9);
        assert_near(reading.position[2], 5.0 + 0.1 * reading.at, 1e-9);
        assert_eq!(reading.reference_curvature, Some(0.02));
    }
    assert!(profile(&ramp(), "1/0/1").boundaries.unwrap().is_empty());
}

#[test]
fn a_road_has_its_reference_line_and_its_whole_width() {
    let road = Road::new("1").shape("<spiral curvStart='0' curvEnd='0.01'/>", 100.0).elevation(0.0, -0.05);
    for reading in profile(&road.lateral(&linear("superelevation", 0.0, 0.0, 0.001)).map(), "road:1").readings {
        assert_near(reading.curvature, 1e-4 * reading.at, 1e-12);
        assert_near(reading.banking, 1e-3 * reading.at, 1e-12);
        assert_eq!((reading.width, reading.slope), (8.0, -0.05));
    }
}

#[test]
fn a_route_against_s_goes_by_distance_driven() {
    let map = ramp();
    let track = ProfilePath::of_route(&map, &["1/0/1".into()]).unwrap();
    assert_near(track.extent()[1], 96.0, 0.01);
    let start = track.cross_section(&map, 0.0);
    assert_eq!(start.reading.s, 100.0);
    assert_near(start.reading.curvature, -1.0 / 48.0, 1e-9);
    assert_near(start.reading.slope, -0.1 * 50.0 / 48.0, 1e-9);
    assert_near(start.reading.heading, 2.0 - PI, 1e-9);
    assert_eq!(start.lanes.iter().map(|lane| &lane.label[..]).collect::<Vec<_>>(), ["-1", "1"]);
    assert_near(track.place_of(&map, "1/0/1", 75.0).unwrap(), 24.0, 0.01);
    assert_eq!(track.place_of(&map, "1/0/-1", 75.0), None);
    let beside = glam::dvec2(0.0, 50.0) + glam::DVec2::from_angle(0.5 - PI / 2.0) * 53.0;
    assert_near(ProfilePath::along(&map, "road:1").unwrap().nearest(&map, beside), 25.0, 1e-5);
}

#[test]
fn a_route_marks_where_its_lanes_meet() {
    let map = open(FORK);
    let found = ProfilePath::of_route(&map, &["101".into(), "102".into()]).unwrap().profile(&map, None);
    let joint: Vec<_> = found.readings.iter().filter(|reading| reading.at == 40.0).map(|at| &at.id[..]).collect();
    assert_eq!((found.extent, joint), ([0.0, 80.0], vec!["101", "102"]));
    assert!(
        ProfilePath::of_route(&map, &["101".into(), "none".into()]).is_none()
            && ProfilePath::along(&map, "way:19").is_none()
    );
}

#[test]
fn a_cross_section_is_banked_and_runs_from_left_to_right() {
    let map = Road::new("1").lateral(&linear("superelevation", 0.0, 0.1, 0.0)).map();
    let cut = ProfilePath::along(&map, "road:1").unwrap().cross_section(&map, 50.0);
    let (sin, cos) = 0.1_f64.sin_cos();
    let [left, right] = [cut.lanes[0].surface[0], *cut.lanes[1].surface.last().unwrap()];
    for (actual, expected) in [left, right].concat().into_iter().zip([-cos, sin, cos, -sin]) {
        assert_near(actual, 4.0 * expected, 1e-9);
    }
    assert_near(cut.ends[0][1], 4.0 * cos, 1e-9);
    assert_eq!(format!("{:?}", [0, 1].map(|lane| cut.lanes[lane].traffic.unwrap())), "[Toward, Away]");
}

#[test]
fn a_lanelet_is_cut_with_its_neighbours() {
    let lanelets = Osm::straight().way(3, &[[0.0, 7.0], [100.0, 7.0]], "");
    let map = lanelets.lanelet("10", "right=1 left=2", "").lanelet("11", "right=3 left=2", "").map();
    let cut = ProfilePath::along(&map, "10").unwrap().cross_section(&map, 20.0);
    let lanes = cut.lanes.iter().map(|lane| format!("{} {:.1} {:?}", lane.id, lane.surface[0][0], lane.traffic));
    assert_eq!(lanes.collect::<Vec<_>>(), ["11 -5.0 Some(Toward)", "10 -2.0 Some(Away)"]);
}

#[test]
fn samples_are_bounded_and_a_narrower_range_has_the_records() {
    let records: String = (0..5000).map(|step| linear("elevation", f64::from(step) * 200.0, 0.0, 0.01)).collect();
    let map =
        Road::new("1").shape("<line/>", 1e6).with(&format!("<elevationProfile>{records}</elevationProfile>")).map();
    let track = ProfilePath::along(&map, "road:1").unwrap();
    let whole = track.profile(&map, None);
    assert!(whole.readings.len() == 1001 && whole.boundaries.is_none());
    assert_eq!(track.profile(&map, Some([100.0, 1100.0])).boundaries.unwrap().len(), 5);
    assert_eq!(track.profile(&map, Some([f64::NAN, -5.0])).readings.len(), 1001);
}

#[test]
fn a_lane_without_length_has_one_reading() {
    let map = Road::new("1").lanes(&(section(0.0, "", &driving(-1, "")).repeat(2))).map();
    assert_eq!(profile(&map, "1/0/-1").readings.len(), 1);
    assert_eq!(
        ProfilePath::of_route(&map, &["1/0/-1".into()]).unwrap().cross_section(&map, 3.0).reading.position[0],
        0.0
    );
}
