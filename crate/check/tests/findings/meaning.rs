//! Maps that are well formed, and probably do not say what was meant.

use std::f64::consts::PI;

use roadlens_check::{Severity::*, rank};
use roadlens_testing::osm::Osm;

use super::*;

fn limited(road: Road, limit: f64) -> String {
    let limit = format!("<type s='0' type='rural'><speed max='{limit}' unit='km/h'/></type>");
    road.with(&limit).right(&driving(-1, "")).document()
}

fn lanelet(tags: &str) -> String {
    Osm::straight().lanelet("7", "right=1 left=2", tags).local()
}

#[test]
fn a_limit_that_no_country_posts_is_implausible_in_every_format() {
    for (limit, expected) in [(1.0, 1), (5.0, 0), (160.0, 0), (300.0, 1)] {
        assert_eq!(rules(limited(Road::new("1"), limit)), vec!["speed.implausible"; expected]);
        assert_eq!(rules(lanelet(&format!("speed_limit={limit}"))), vec!["speed.implausible"; expected]);
    }
}

#[test]
fn a_curve_bears_the_speed_that_grip_and_banking_allow() {
    // The lane's centre has a radius of 100 m, so v² / r is 1 g at 112.8 km/h.
    let bend = || Road::new("1").arc(1.0 / 98.0, 100.0);
    assert_eq!(rules(limited(bend(), 112.0)), [""; 0]);
    assert_says(
        &limited(bend(), 113.0),
        "speed.too-high-for-curve",
        Warning,
        "radius 100 m; expected at most 112 km/h",
    );
    // A lean of 0.1 rad bears another g tan 0.1, which allows 118.3 km/h.
    let leaning = |roll, limit| limited(bend().lateral(&linear("superelevation", 0.0, roll, 0.0)), limit);
    assert_eq!(rules(leaning(-0.1, 118.0)), [""; 0]);
    assert_says(&leaning(-0.1, 119.0), "speed.too-high-for-curve", Warning, "at most 118 km/h");
    assert_eq!(rules(leaning(0.1, 118.0)), ["speed.too-high-for-curve"]);
    assert_eq!(rules(limited(Road::new("1").arc(0.1, 15.0), 50.0)), [""; 0]);
}

#[test]
fn a_lane_that_opens_on_a_straight_road_is_no_curve() {
    let widths = [(0.0, 0.0, 0.0), (40.0, 0.0, 0.8), (45.0, 4.0, 0.0)].map(|(s, a, b)| linear("width", s, a, b));
    let road = Road::new("1").with("<type s='0' type='rural'><speed max='130' unit='km/h'/></type>");
    assert_eq!(rules(road.right(&(driving(-1, "") + &lane(-2, "driving", &widths.concat()))).document()), [""; 0]);
}

fn light(id: &str, orientation: &str) -> String {
    format!("<signal id='{id}' s='48' t='-5' zOffset='2' dynamic='yes' type='1000001' orientation='{orientation}'/>")
}

#[test]
fn a_light_that_faces_no_traffic_is_reported_once() {
    let lit = |orientation| Road::new("1").right(&driving(-1, "")).signals(&light("a", orientation)).document();
    assert_eq!(rules(lit("+")), [""; 0]);
    assert_eq!(rules(lit("-")), ["signal.no-lanes"]);
}

/// Roads come from the west, the south and the east, each with a light, and go straight through junction 9.
fn crossroads(controllers: &[&[&str]]) -> String {
    let arm = |(name, heading): (&str, f64)| {
        let from = |id: &str, distance: f64, length| {
            let road = Road::new(id).from(-distance * heading.cos(), -distance * heading.sin(), heading);
            road.shape("<line/>", length)
        };
        let into = "<link><successor elementType='junction' elementId='9'/></link>";
        let approach = from(name, 60.0, 50.0).with(into).right(&driving(-1, "")).signals(&light(name, "+"));
        let through = from(&format!("{name}-on"), 10.0, 19.0).attributes("junction='9'");
        let through = through.with(&road_link("predecessor", name, "end"));
        let roads = approach.xml() + &through.right(&driving(-1, &lane_link("predecessor", -1))).xml();
        let ends = format!("incomingRoad='{name}' connectingRoad='{name}-on' contactPoint='start'");
        (roads, format!("<connection id='{name}' {ends}><laneLink from='-1' to='-1'/></connection>"))
    };
    let (roads, connections): (String, String) =
        [("west", 0.0), ("south", PI / 2.0), ("east", PI)].into_iter().map(arm).unzip();
    let controller = |(id, lights): (usize, &&[&str])| {
        let controls: String = lights.iter().map(|light| format!("<control signalId='{light}'/>")).collect();
        format!("<controller id='{id}'>{controls}</controller>")
    };
    let controllers: String = controllers.iter().enumerate().map(controller).collect();
    document(&format!("{roads}{controllers}<junction id='9'>{connections}</junction>"))
}

#[test]
fn oncoming_traffic_may_share_a_green_and_crossing_traffic_may_not() {
    assert_eq!(rules(crossroads(&[&["west", "east"], &["south"]])), [""; 0]);
    let crossing = crossroads(&[&["west", "south"], &["east"]]);
    assert_eq!(rules(&crossing), ["signal.conflicting-greens"]);
    let [x, y, _] = finding(&crossing, "signal.conflicting-greens").position.unwrap();
    assert_near((x - 2.0).hypot(y + 2.0), 0.0, 1e-6);
}

#[test]
fn a_slip_in_opendrive_is_a_warning_and_a_foreign_name_one_note() {
    // The builder gives each width an s, which only other records have.
    let road = |child| Road::new("1").with(child).document().replace("<width s='0'", "<width");
    assert_says(&road("<elevationProfil/>"), "value.misspelt", Warning, "expected <elevationProfile>");
    assert_says(&Road::new("1").attributes("jucntion='9'").document(), "value.misspelt", Warning, "expected junction");
    assert_says(&road("<weather/><weather/>"), "name.unknown", Note, "in 2 places");
    let beside_roads = |child: &str| road("").replace("</OpenDRIVE>", &format!("{child}</OpenDRIVE>"));
    assert_says(&beside_roads("<juncton/>"), "value.misspelt", Warning, "expected <junction>");
    assert_says(&beside_roads("<vehicles/>"), "name.unknown", Note, "<vehicles>");
    let own = findings(road("<userData><elevationProfil weather='wet'/></userData>"));
    assert!(own.iter().all(|it| !["name.unknown", "value.misspelt"].contains(&it.rule)), "{own:#?}");
}

#[test]
fn a_slip_in_lanelet2_is_a_warning_and_a_foreign_tag_nothing() {
    assert_says(&lanelet("speed_limt=30"), "value.misspelt", Warning, "expected speed_limit");
    assert_says(&lanelet("turn_direction=rihgt"), "value.misspelt", Warning, "expected right");
    assert_says(&lanelet("").replace("</osm>", "<wya/></osm>"), "value.misspelt", Warning, "expected <way>");
    assert_eq!(rules(lanelet("surveyed=2024 speed_limit:vehicle:bus=30 speed_limit=50")), [""; 0]);
}

#[test]
fn a_map_far_from_the_middle_of_its_zone_lacks_an_offset() {
    let placed = |x, y| {
        let header = "><geoReference>+proj=utm +zone=32 +datum=WGS84</geoReference></header>";
        Road::new("1").from(x, y, 0.0).document().replacen("/>", header, 1)
    };
    assert_eq!(rules(placed(450_000.0, 5_400_000.0)), [""; 0]);
    // A zone's middle has the easting 500 km.
    assert_says(&placed(0.0, 0.0), "georeference.outside-zone", Warning, "km from its zone's middle at longitude 9");
}

#[test]
fn faults_at_one_joint_share_a_cause_and_the_driving_lane_comes_first() {
    let lanes = |end| {
        let inside = linear("width", 0.0, 2.0, 0.0) + &lane_link(end, -2);
        lane(-2, "sidewalk", &inside) + &driving(-1, &lane_link(end, -1))
    };
    let second = |road: Road| road.right(&lanes("predecessor")).elevation(0.7, 0.0);
    let mut found = findings(two_roads(|road| road.right(&lanes("successor")), second));
    found.retain(|it| it.severity != Note);
    rank(&mut found);
    let facts: Vec<_> = found.iter().map(|it| (it.severity, it.affects_driving, it.cause)).collect();
    assert_eq!(facts, [(Error, true, Some(1)), (Warning, false, Some(1))]);
}
