use proptest::prelude::*;
use roadlens_engine::Map;

use super::{ON_EARTH, streets};
use roadlens_testing::*;

/// The item and the point that a text certainly means.
#[track_caller]
fn meant(map: &Map, text: &str) -> (String, Option<[f64; 3]>) {
    let mut matches = map.search(text);
    assert!(matches.is_certain, "{text}: {matches:?}");
    let best = matches.candidates.remove(0);
    (best.item.map(|item| item.id).unwrap_or_default(), best.point)
}

#[track_caller]
fn choices(map: &Map, text: &str) -> Vec<String> {
    let matches = map.search(text);
    assert!(!matches.is_certain);
    matches.candidates.into_iter().map(|candidate| candidate.title).collect()
}

#[test]
fn a_place_is_read_as_logs_write_it() {
    let map = streets("");
    for text in [
        "road 508 lane -1 s 42.5",
        "road_id=508, lane_id=-1, s=42.5",
        "ROAD:508,LANE:−1,S:42.5m",
        "s = 42,5; Lane ID = -1; Road ID = 508",
        "{\"roadId\": 508.0, \"laneId\": -1, \"s\": 42.5}",
        "<LanePosition roadId=\"508\" laneId=\"-1\" offset=\"0\" s=\"42.5\"/>",
        "[12:03:11] ego left the lane at wp.road_id=508 wp.section_id=0 wp.lane_id=-1 wp.s=42.5.",
        "508/0/-1 s=42.5",
        "508 lane -1 s 42.5",
        "508/0/-1 at 42.5",
        "I0301 12:00:01.123456 planning.cc:7] lane 508/0/-1 s 42.5",
        "road 508 s 42.5 t -2",
        "1042.5, 1998",
        "1042.5,1998,0",
        "(1042,5; 1998)",
        "Vector3(1042.5, 1998.0, 0.0)",
        "Location(x=1042.5, y=1998, z=0.1)",
        "ego_road_id=508 ego_lane_id=-1 ego_s=42.5",
        "{\"egoRoadId\":508,\"egoLaneId\":-1,\"egoS\":42.5}",
        "NPC_ROAD_ID=508 NPC_LANE_ID=-1 NPC_S=42.5 time_s=3",
        "{'road': 508, 'lane': -1, 's': 42.5}",
        "[12.5 s] 3 vehicles: road 508 lane -1 s 42.5",
        "after 12 s 3 cars stood on road 508 lane -1 s 42.5",
        "road 508 lane -1 s 42.5 after 12 s, 3 cars",
        "t=1.5s road=508 lane=-1 s=42.5",
        "t = 1.5 s road 508 lane -1 s 42.5",
        "t=1.5 road=508 lane=-1 s=42.5 t=-2",
        "the ego's 2 sensors failed on 508/0/-1 at s=42.5",
        "2024-03-01 12:00:01,250 collision at 1042.5, 1998",
        "2024-03-01T12:00:01Z left the lane at (1042.5, 1998)",
        "velocity: {x: 1010, y: 2001} position: {x: 1042.5, y: 1998}",
        "position: x: 1042.5 y: 1998 z: 0 orientation: x: 1000 y: 2000 z: 0",
        "vel_x=1010 vel_y=2001 pos_x=1042.5 pos_y=1998",
        "road=508 lane=-1 s=42.5 rear_x=1042 rear_y=1998",
    ] {
        let (id, point) = meant(&map, text);
        assert_eq!(id, "508/0/-1", "{text}");
        assert!(glam::DVec3::from(point.unwrap()).distance([1042.5, 1998.0, 0.0].into()) < 1e-6, "{text}");
    }
    assert_eq!(meant(&map, "road 508 lane 1 s 60"), ("508/1/1".into(), Some([1060.0, 2002.0, 0.0])));
    assert_eq!(meant(&map, "road 508 s 100.04"), ("road:508".into(), Some([1100.0, 2000.0, 0.0])));
}

#[test]
fn an_offset_counts_from_the_lanes_centre() {
    let map = streets("");
    let at = |offset: f64| meant(&map, &format!("<LanePosition roadId='508' laneId='-1' offset='{offset}' s='42.5'/>"));
    assert_eq!(at(1.5), ("508/0/-1".into(), Some([1042.5, 1999.5, 0.0])));
    assert_eq!(at(3.0), ("508/0/1".into(), Some([1042.5, 2001.0, 0.0])));
    assert_eq!(at(-5.0), ("road:508".into(), Some([1042.5, 1993.0, 0.0])));
}

#[test]
fn each_candidate_says_how_the_text_was_read() {
    let map = streets("");
    for (text, reading) in [
        ("[12.5 s] 3 vehicles: road 508 lane -1 s 10", "road 508, lane -1, s 10"),
        ("npcRoadId=508 npcS=10 npcT=1", "npc: road 508, s 10, t 1"),
        ("1042.5 1998", "x 1042.500, y 1998.000"),
        ("junction 7", "junction 7"),
        ("basse", "a part of a name"),
    ] {
        assert_eq!(map.search(text).candidates[0].reading, reading);
    }
}

#[test]
fn a_lanelet2_item_is_found_by_its_kind_and_id() {
    let map = open(FORK);
    for (text, id) in [
        ("traffic light 20", "way:20"),
        ("traffic_light 200", "signal:200"),
        ("way 20", "way:20"),
        ("LineString #20", "way:20"),
        ("regulatory element 200", "signal:200"),
        ("relation 101", "101"),
    ] {
        assert_eq!(meant(&map, text).0, id, "{text}");
    }
    assert_eq!(choices(&map, "way 101"), ["101"]);
    assert_eq!(choices(&map, "stop line 20"), ["way:20"]);
}

#[test]
fn items_are_found_by_type() {
    for text in ["Traffic light", "traffic_li", "trafficlight"] {
        let found: Vec<_> = open(FORK).search(text).candidates.into_iter().map(|each| each.title).collect();
        assert_eq!(found, ["signal:200", "way:20"], "{text}");
    }
}

#[test]
fn items_are_found_by_id_and_by_name() {
    let map = streets("");
    for (text, id) in [
        ("508", "road:508"),
        ("Road 508", "road:508"),
        ("508/1/-1", "508/1/-1"),
        ("road 508 section 1 lane -1", "508/1/-1"),
        ("junction_id: 7", "junction:7"),
        ("cross", "junction:7"),
        ("signal #33", "signal:33"),
        ("33", "signal:33"),
        ("RUE ÉMILE", "road:508"),
        ("basse", "road:7"),
    ] {
        assert_eq!(meant(&map, text), (id.into(), None), "{text}");
    }
    assert_eq!(meant(&xodr::Road::new("road").map(), "road_id=road, lane_id=1").0, "road/0/1");
    assert_eq!(meant(&open(FORK), "lanelet 102").0, "102");
    assert_eq!(meant(&open(FORK), "101 s=10 t=1"), ("101".into(), Some([10.0, 1.0, 0.0])));
}

#[test]
fn doubtful_text_lists_the_candidates() {
    let map = streets("");
    assert_eq!(choices(&map, "7")[..2], ["road:7", "junction:7"]);
    assert_eq!(choices(&map, "rue"), ["road:508", "road:7"]);
    assert_eq!(choices(&map, "road 508 lane -1"), ["508/0/-1", "508/1/-1"]);
    let [first, second] = ["508/0/-1 at s = 10.000", "508/0/1 at s = 20.000"];
    assert_eq!(choices(&map, "road 508 lane -1 s 10 road 508 lane 1 s 20"), [first, second]);
    assert_eq!(choices(&map, "ego_road=508 ego_lane=-1 ego_s=10 goal_road=508 goal_lane=1 goal_s=20"), [first, second]);
    assert_eq!(choices(&map, "road=508 lane=-1 s=10 goal_lane=1 goal_s=20"), [first, second]);
    assert_eq!(choices(&map, "road 508 lane -1 s 10 t 3"), ["508/0/1 at s = 10.000", first]);
    assert_eq!(choices(&map, "508 -1 10"), [first]);
    assert_eq!(choices(&map, "frame 1042 1998 done"), ["x 1042.000, y 1998.000"]);
    assert_eq!(choices(&map, "junction 7 road 508 s 120"), ["junction:7"]);
}

#[test]
fn latitude_and_longitude_are_told_from_x_and_y() {
    let map = streets(ON_EARTH);
    // At 48° north on WGS 84, a degree is 111,190.3 m to the north and 74,625.4 m to the east.
    let expected = [1000.0 + 0.0005 * 74_625.4, 2000.0 + 0.00002 * 111_190.3];
    for text in [
        "48.00002, 11.0005",
        "11.0005 48.00002",
        "lon=11.0005 lat=48.00002",
        "48.00002° N, 11.0005° E",
        "48°0'0.072\"N 11°0'1.8\"E",
    ] {
        let (id, point) = meant(&map, text);
        assert_eq!(id, "508/0/1");
        [0, 1].into_iter().for_each(|axis| assert_near(point.unwrap()[axis], expected[axis], 1e-3));
    }
    assert_eq!(meant(&map, "1010 2050"), (String::new(), Some([1010.0, 2050.0, 0.0])));
}

#[test]
fn a_miss_says_why() {
    let map = streets("");
    for (text, cause) in [
        ("road 9 lane -1", "The map has no road 9."),
        ("road 508 lane -3 s 5", "Road 508 has no lane -3 at s = 5. Its lanes there: -1, 1."),
        ("road 508 lane -3", "Road 508 has no lane -3."),
        ("road 508 s 120", "Road 508 runs from s = 0.000 to 100.000, so it has no s = 120."),
        ("lane -1", "Lane -1 of which road?"),
        ("signal 4", "The map has no signal 4."),
        ("lat 48 lon 11", "not georeferenced"),
        ("x=-9000 y=2002", "is 10.0 km outside the map"),
        ("road 508 lane -1 s=4x2", "The s is \"4x2\", which is not a number."),
        ("road 508 lane -1 s ten", "The s is \"ten\""),
        ("road=508 lane=-1 s=10 t=nan", "The t is \"nan\""),
        ("7 cars in lane -1 s 10", "Lane -1 of which road?"),
        ("2024-03-01 12:00:01 collision", "neither a name in this map nor a position"),
        ("1042 cars and 1998 bikes", "neither a name in this map nor a position"),
        ("velocity=(1042, 1998)", "neither a name in this map nor a position"),
        ("harbour", "neither a name in this map nor a position"),
    ] {
        let miss = map.search(text).miss.unwrap_or_default();
        assert!(miss.contains(cause), "{text}: {miss}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_gets_candidates_or_a_cause(text in "((road|lane|s|t|x|y|lat|lon|508|-1|1e308|nan|é|N|E|°|ego_s|offset|12:00:01|way|at)[ =,.:\\]]?){1,9}") {
        let matches = streets(ON_EARTH).search(&text);
        prop_assert_ne!(matches.candidates.is_empty(), matches.miss.is_none());
        prop_assert!(matches.candidates.iter().flat_map(|found| found.point).flatten().all(f64::is_finite));
    }
}
