use roadlens_check::Severity::*;

use super::*;
use roadlens_testing::osm::Osm;

fn lanelet() -> Osm {
    Osm::straight().lanelet("7", "right=1 left=2", "")
}

#[test]
fn bounds_that_cross_are_marked_where_they_do() {
    let weaving = [[0.0, 4.0], [40.0, 4.0], [50.0, -1.0], [60.0, 4.0], [100.0, 4.0]];
    let text = Osm::straight().way(3, &weaving, "").lanelet("7", "right=1 left=3", "").local();
    assert_eq!(rules(&text), ["lanelet.crossing-bounds"]);
    // They cross at x = 48, and back at 52.
    let [x, y, _] = finding(&text, "lanelet.crossing-bounds").position.unwrap();
    assert_near(((x - 50.0).abs() - 2.0).hypot(y), 0.0, 1e-9);
}

#[test]
fn ends_that_nearly_meet_are_one_finding() {
    let followed = |x| {
        let osm = lanelet().way(3, &[[x, 0.0], [200.0, 0.0]], "").way(4, &[[100.0, 4.0], [200.0, 4.0]], "");
        osm.lanelet("8", "right=3 left=4", "").local()
    };
    assert_eq!(rules(followed(100.0)), [""; 0]);
    assert_eq!(rules(followed(100.02)), ["lanelet.near-miss"]);
    assert_says(&followed(100.02), "lanelet.near-miss", Error, "0.0200 m apart");
}

#[test]
fn a_light_needs_a_rule_and_the_rule_a_lane() {
    let light = |osm: Osm| osm.way(5, &[[90.0, 6.0], [90.0, 7.0]], "type=traffic_light");
    let ruled = |osm: Osm| light(osm).relation("9", "refers=5", "type=regulatory_element subtype=traffic_light");
    assert_says(&light(lanelet()).local(), "regulatory.unused-light", Warning, "way 5");
    assert_says(&ruled(lanelet()).local(), "regulatory.unused-light", Warning, "traffic_light 9");
    assert_eq!(rules(ruled(Osm::straight().lanelet("7", "right=1 left=2 regulatory_element=9", "")).local()), [""; 0]);
}

#[test]
fn each_fault_in_a_member_has_its_rule() {
    assert_eq!(rules(lanelet().lanelet("8", "right=1 left=99", "").local()), ["lanelet.no-bound", "link.dangling"]);
    assert_eq!(rules(lanelet().way(3, &[[0.0, 0.0]], "").local()), ["way.too-short"]);
    assert_eq!(rules(lanelet().relation("8", "outer=1 outer=2", "type=multipolygon").local()), ["area.rings"]);
    let lightless = lanelet().relation("8", "", "type=regulatory_element subtype=all_way_stop");
    assert_eq!(rules(lightless.local()), ["regulatory.missing-member"]);
    assert_eq!(rules(lanelet().local().replace("</osm>", "<node id='50'/></osm>")), ["node.no-position"]);
    let reversed =
        Osm::straight().way(3, &[[100.0, 2.0], [0.0, 2.0]], "").lanelet("7", "right=1 left=2 centerline=3", "");
    assert_says(&reversed.local(), "lanelet.centerline", Note, "7");
    let twice = lanelet().relation("8", "refers=1 refers=1", "type=regulatory_element");
    assert_says(&twice.local(), "relation.repeated-member", Note, "refers");
}
