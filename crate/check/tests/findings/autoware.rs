//! Autoware's rules, on a street that keeps them all until a test spoils it.

use roadlens_engine::read_settings;
use roadlens_testing::osm::Osm;

use super::*;

const ROAD: &str = "subtype=road location=urban one_way=yes";

fn by_profile(text: &str) -> Vec<Finding> {
    open(text).check_by(&read_settings(b"profile = 'autoware'".into()).unwrap()).unwrap()
}

/// Gives the codes of the errors and warnings, each once.
fn codes(text: &str) -> Vec<&'static str> {
    let mut codes = faults(by_profile(text));
    codes.sort_unstable();
    codes.dedup();
    codes
}

/// Lanelets 20 and 21 run east, side by side, to a light at x = 100. Lanelet 20 has a crosswalk and a shoulder. Lanelet
/// 23 goes on through an intersection, and lanelet 24 crosses it there and gives way.
fn street() -> String {
    let along = |y| [[0.0, y], [100.0, y]];
    let area = [[100.0, 0.0], [100.0, 4.0], [108.0, 12.0], [112.0, 12.0], [120.0, 4.0], [120.0, 0.0]];
    let area = [&area[..], &[[112.0, -8.0], [108.0, -8.0]]].concat();
    Osm::default()
        .way(1, &along(-2.0), "type=road_border")
        .way(2, &along(0.0), "type=line_thin subtype=solid")
        .way(3, &along(4.0), "type=line_thin subtype=dashed lane_change=yes")
        .way(4, &along(8.0), "type=line_thin subtype=solid")
        .way(5, &[[100.0, 0.0], [120.0, 0.0]], "type=virtual")
        .way(6, &[[100.0, 4.0], [120.0, 4.0]], "type=virtual")
        .way(7, &[[112.0, -8.0], [112.0, 12.0]], "type=virtual")
        .way(8, &[[108.0, -8.0], [108.0, 12.0]], "type=virtual")
        .way(9, &area, "type=intersection_area area=yes")
        .way(10, &[[99.0, 0.0], [99.0, 8.0]], "type=stop_line")
        .way(11, &[[101.0, 10.0], [101.0, 9.0]], "type=traffic_light subtype=red_yellow_green height=0.5")
        .way(12, &[[54.0, -3.0], [54.0, 9.0]], "")
        .way(13, &[[50.0, -3.0], [50.0, 9.0]], "")
        .lanelet("20", "right=2 left=3 regulatory_element=30 regulatory_element=31", &format!("{ROAD} speed_limit=50"))
        .lanelet("21", "right=3 left=4", ROAD)
        .lanelet("22", "right=1 left=2", "subtype=road_shoulder")
        .lanelet(
            "23",
            "right=5 left=6 regulatory_element=32",
            &format!("{ROAD} turn_direction=straight intersection_area=9"),
        )
        .lanelet("24", "right=7 left=8", &format!("intersection_area=9 turn_direction=left {ROAD}"))
        .lanelet("25", "right=12 left=13", "subtype=crosswalk participant:pedestrian=yes")
        .relation("30", "refers=11 ref_line=10", "type=regulatory_element subtype=traffic_light")
        .relation("31", "refers=25", "type=regulatory_element subtype=crosswalk")
        .relation("32", "right_of_way=23 yield=24", "type=regulatory_element subtype=right_of_way")
        .local()
        .replace("'way' role='refers' ref='25'", "'relation' role='refers' ref='25'")
}

#[test]
fn the_street_keeps_the_rules() {
    assert_eq!(codes(&street()), [""; 0]);
}

#[test]
fn each_spoilt_tag_or_member_has_its_code_and_no_other() {
    let cases = [
        ("Lane.SpeedLimitValidity-001", "'speed_limit' v='50'", "'speed_limit' v='50 km/h'"),
        ("Lane.SpeedLimitValidity-002", "'speed_limit' v='50'", "'speed_limit' v='81'"),
        ("Lane.RoadLaneletAttribute-001", "'urban'", "'nonurban'"),
        ("Lane.RoadLaneletAttribute-002", "'one_way'", "'remark'"),
        ("Lane.LaneChangeAttribute-001", "'lane_change'", "'remark'"),
        ("Lane.LaneChangeAttribute-002", "'lane_change' v='yes'", "'lane_change' v='true'"),
        ("Lane.RoadShoulder-003", "'road_border'", "'curbstone'"),
        ("Lane.LateralSubtypeConnection-001", "'road_shoulder'", "'emergency_lane'"),
        ("Intersection.LaneletBorderType-001", "'virtual'", "'line_thin'"),
        ("Intersection.TurnDirectionTagging-001", "'turn_direction'", "'remark'"),
        ("Intersection.TurnDirectionTagging-002", "'straight'", "'ahead'"),
        ("Intersection.RightOfWayWithoutTrafficLights-003", "role='yield'", "role='remark'"),
        ("Intersection.RightOfWayWithoutTrafficLights-005", "v='right_of_way'", "v='remark'"),
        ("TrafficLight.BodyHeight-001", "'height'", "'remark'"),
        ("TrafficLight.BodyHeight-002", "'height' v='0.5'", "'height' v='2.1'"),
        ("TrafficLight.CorrectFacing-002", "v='101'/><tag k='local_y' v='10'", "v='101'/><tag k='local_y' v='8'"),
        ("TrafficLight.MissingReferrers-001", "ref='30'", "ref='31'"),
        ("TrafficLight.RegulatoryElementDetails-003", "'stop_line'", "'line_thick'"),
        ("Crosswalk.RegulatoryElementDetails-010", "'participant:pedestrian'", "'remark'"),
        ("Crosswalk.RegulatoryElementDetails-011", "pedestrian' v='yes'", "pedestrian' v='no'"),
    ];
    for (code, from, to) in cases {
        assert_eq!(codes(&street().replace(from, to)), [code]);
    }
}

#[test]
fn neighbours_share_one_way_and_are_cut_alike() {
    let beside = |end| {
        let osm = Osm::straight().way(3, &[[0.0, 4.01], [end, 4.01]], "").way(4, &[[0.0, 8.0], [end, 8.0]], "");
        osm.lanelet("7", "right=1 left=2", ROAD).lanelet("8", "right=3 left=4", ROAD).local()
    };
    assert_eq!(codes(&beside(100.0)), ["Lane.BorderSharing-001"]);
    assert_eq!(codes(&beside(50.0)), ["Lane.BorderSharing-002"]);
}

#[test]
fn a_walkway_goes_on_for_three_metres_past_its_road() {
    let crossed = |[from, to]: [f64; 2]| {
        let osm = Osm::straight().way(3, &[[52.0, from], [52.0, to]], "").way(4, &[[50.0, from], [50.0, to]], "");
        osm.lanelet("7", "right=1 left=2", ROAD).lanelet("8", "right=3 left=4", "subtype=walkway").local()
    };
    assert_eq!(codes(&crossed([-3.1, 7.1])), [""; 0]);
    assert_eq!(codes(&crossed([-3.1, 6.9])), ["Lane.WalkwayIntersection-002"]);
    assert_eq!(codes(&crossed([10.0, 20.0])), ["Lane.WalkwayIntersection-001"]);
}

#[test]
fn a_finding_names_its_lanelet_and_lies_in_its_middle() {
    let text = Osm::straight().lanelet("7", "right=1 left=2", &format!("{ROAD} speed_limit=90")).local();
    let [found] = &by_profile(&text)[..] else { panic!("expected one finding") };
    assert_eq!((found.item.as_deref(), found.position, found.line), (Some("7"), Some([50.0, 2.0, 0.0]), 8));
}

#[test]
fn the_profile_adds_nothing_to_another_format() {
    assert!(by_profile(&sound()).is_empty());
}
