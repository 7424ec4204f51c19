use roadlens_check::Severity;

use super::*;
use roadlens_testing::osm::Osm;

fn lanelet(tags: &str) -> Osm {
    Osm::straight().lanelet("7", "right=1 left=2", tags)
}

#[test]
fn a_default_limit_is_shown_as_one() {
    assert_eq!(
        limit(&lanelet("subtype=road location=nonurban").map(), "7", 1.0),
        Some((100.0, "by Lanelet2's default".into()))
    );
    assert_eq!(
        limit(&lanelet("subtype=road speed_limit=20").map(), "7", 1.0),
        Some((20.0, "from its speed_limit tag".into()))
    );
    assert!(lane_named(&lanelet("subtype=highway").map(), "7").rules.limit.unwrap().is_advised);
}

#[test]
fn a_route_is_for_one_who_may_use_both_its_ends() {
    let row = |tags: [&str; 3]| {
        let add = |osm: Osm, (index, tags): (i64, &str)| {
            let [from, to] = [index, index + 1].map(|x| 10.0 * x as f64);
            let osm = osm.way(10 + index, &[[from, 0.0], [to, 0.0]], "").way(20 + index, &[[from, 4.0], [to, 4.0]], "");
            osm.lanelet(&index.to_string(), &format!("right={} left={}", 10 + index, 20 + index), tags)
        };
        (1..).zip(tags).fold(Osm::default(), add).map()
    };
    let has_route = |map: &Map, from, to| map.route(from, to).unwrap().lanes.is_some();
    assert!(has_route(&row(["subtype=walkway"; 3]), "3r", "1r"));
    assert!(has_route(&row(["subtype=bicycle_lane", "subtype=road", "subtype=bicycle_lane"]), "1", "3"));
    assert!(!has_route(&row(["subtype=bicycle_lane", "subtype=highway", "subtype=bicycle_lane"]), "1", "3"));
    assert!(has_route(&row(["", "participant:vehicle:car=yes", ""]), "1", "3"));
    assert!(!has_route(&row(["", "participant:vehicle:bus=yes", ""]), "1", "3"));
}

#[test]
fn what_lanelet2_reads_otherwise_is_a_warning() {
    let cases = [
        "subtype=Road",
        "Subtype=road",
        "speed_limit=0",
        "speed_limit=30kph",
        "speed_limit=30,5",
        "one_way=No",
        "one_way=maybe",
        "participant:vehicle=yes participant:vehicle:truck=no",
        "speed_limit:bicycle=10",
    ];
    for tags in cases {
        assert_eq!(rules(lanelet(tags).local()), ["lanelet2.read-otherwise"], "{tags}");
    }
    assert_eq!(rules(lanelet("subtype=road").local().replace("'road'", "'road '")), ["lanelet2.read-otherwise"]);
    assert_eq!(rules(lanelet("subtype=road speed_limit=15mph one_way=no").local()), [""; 0]);
}

#[test]
fn what_autoware_refuses_is_an_error() {
    let square = [[0.0, 10.0], [5.0, 10.0], [5.0, 15.0], [0.0, 15.0]];
    let has_error = |members, subtype: &str| {
        let osm = lanelet("").way(3, &square, "area=yes").way(4, &[[9.0, 0.0], [9.0, 4.0]], "");
        let text = osm.relation("9", members, &format!("type=regulatory_element subtype={subtype}")).local();
        findings(text).iter().any(|finding| finding.severity == Severity::Error)
    };
    assert!(!has_error("refers=3 ref_line=4", "detection_area") && !has_error("refers=4", "road_marking"));
    assert!(has_error("refers=3", "detection_area") && has_error("refers=4 ref_line=4", "detection_area"));
    assert!(has_error("refers=3", "road_marking") && has_error("refers=4", "digital_speed_limit"));
}

#[test]
fn cars_keep_left_on_a_two_way_lanelet_where_the_maps_other_roads_do() {
    for (members, y) in [(["right=1 left=2", "right=3 left=2"], 21.5), (["right=2 left=1", "right=2 left=3"], 24.5)] {
        let osm = Osm::straight()
            .way(3, &[[0.0, 8.0], [100.0, 8.0]], "")
            .lanelet("7", members[0], "")
            .lanelet("8", members[1], "");
        let osm = osm.way(4, &[[0.0, 20.0], [100.0, 20.0]], "").way(5, &[[0.0, 26.0], [100.0, 26.0]], "");
        let map = osm.lanelet("9", "right=4 left=5", "one_way=no").map();
        assert_near(trace(&map, &DriveOptions { from: Some("9".into()), ..Default::default() }, 1.0)[10][0].y, y, 1e-9);
    }
}
