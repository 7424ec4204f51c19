use std::f64::consts::{FRAC_PI_2, PI};

use roadlens_engine::Map;
use roadlens_testing::{obj::Obj, osm::Osm, xodr::*, *};

fn junction(roads: &[Road]) -> Map {
    let roads = roads.iter().map(|road| road.clone().attributes("junction='9'").xml());
    map(&roads.chain(["<junction id='9'/>".into()]).collect::<Vec<_>>())
}

/// Two roads, 8 m wide, cross at (50, 0).
fn crossing(height: f64) -> Map {
    junction(&[Road::new("1"), Road::new("2").from(50.0, -50.0, FRAC_PI_2).elevation(height, 0.0)])
}

#[test]
fn a_crossing_is_one_concave_surface() {
    let mesh = Obj::of(&crossing(0.0));
    assert_near(mesh.plan_area("junction:9"), 800.0 + 800.0 - 64.0, 0.01);
    assert_eq!(mesh.heights("junction:9", 51.0, 1.0), [0.0]);
    assert!(mesh.heights("", 55.0, 5.0).is_empty());
    assert_eq!(mesh.triangles("lane:").count(), 0);
}

#[test]
fn a_ring_keeps_its_hole() {
    let half = Road::new("1").arc(0.05, 20.0 * PI).right(&driving(-1, ""));
    let mesh = Obj::of(&junction(&[half.clone(), half.from(0.0, 40.0, PI)]));
    assert_near(mesh.plan_area("junction:"), PI * (24.0 * 24.0 - 20.0 * 20.0), 1.0);
    assert!(mesh.heights("", 0.0, 20.0).is_empty());
}

#[test]
fn lanes_that_pass_over_one_another_stay_apart() {
    assert_eq!(Obj::of(&crossing(6.0)).heights("junction:", 51.0, 1.0), [0.0, 6.0]);
}

#[test]
fn where_lanes_disagree_the_surface_lies_between_them() {
    let heights = Obj::of(&crossing(0.2)).heights("junction:", 52.0, 2.0);
    assert!(matches!(heights[..], [height] if height > 0.02 && height < 0.18), "{heights:?}");
}

#[test]
fn a_junction_follows_a_hump() {
    let hump = "<elevationProfile><elevation s='0' a='0' b='0.1' c='-0.001' d='0'/></elevationProfile>";
    let mesh = Obj::of(&junction(&[Road::new("1").with(hump)]));
    for x in (1..100).step_by(7).map(f64::from) {
        assert_near(mesh.heights("junction:", x, 1.3)[0], 0.1 * x - 0.001 * x * x, 0.01);
    }
}

#[test]
fn each_lane_in_a_junction_can_be_picked() {
    let spot = look_down(&crossing(0.0), 53.5, -2.0);
    assert_eq!((spot.road.unwrap().id.as_str(), spot.junction.as_deref()), ("1", Some("9")));
    assert_eq!(spot.overlapping, ["2/0/-1"]);
}

#[test]
fn a_junction_is_sealed_to_its_roads() {
    let inner = Road::new("2").from(100.03, 0.0, 0.0).with(&road_link("predecessor", "1", "end"));
    let roads = [Road::new("1").xml(), inner.attributes("junction='9'").xml(), "<junction id='9'/>".into()];
    assert_eq!(Obj::of(&map(&roads)).heights("", 100.015, -2.0), [0.0]);
}

#[test]
fn a_lane_that_folds_over_covers_both_its_fans() {
    let tight = Road::new("1").arc(-1.0, FRAC_PI_2).right(&driving(-1, ""));
    assert_near(Obj::of(&junction(std::slice::from_ref(&tight))).plan_area("junction:"), PI / 4.0 * (1.0 + 9.0), 0.02);
    let under_the_fold = Road::new("2").from(-50.0, -2.0, 0.0);
    assert_near(Obj::of(&junction(&[tight, under_the_fold])).plan_area("junction:"), 800.0, 0.02);
}

#[test]
fn hundreds_of_lanes_through_one_place_are_drawn_one_by_one() {
    let spoke = |index: u32| {
        let (sin, cos) = f64::from(index).sin_cos();
        Road::new(&format!("{index}")).from(-50.0 * cos, -50.0 * sin, index.into()).attributes("junction='9'").xml()
    };
    let text = |count| document(&((0..count).map(spoke).collect::<String>() + "<junction id='9'/>"));
    for (count, is_united) in [(50, true), (150, false)] {
        assert_eq!(!rules(text(count)).contains(&"limit.exceeded"), is_united);
        assert_eq!(Obj::of(&open(text(count))).triangles("junction:").count() > 0, is_united);
    }
}

#[test]
fn a_junction_with_a_thousand_holes_keeps_them() {
    let road = |index: u32| {
        let (across, road) = (16.0 * f64::from(index / 2) + 8.0, Road::new(&index.to_string()).shape("<line/>", 640.0));
        if index.is_multiple_of(2) { road.from(0.0, across, 0.0) } else { road.from(across, 0.0, FRAC_PI_2) }
    };
    let mesh = Obj::of(&junction(&(0..80).map(road).collect::<Vec<_>>()));
    assert_near(mesh.plan_area("junction:"), 80.0 * 640.0 * 8.0 - 1600.0 * 64.0, 0.5);
}

#[test]
fn a_pile_of_lanelets_is_one_junction() {
    let add = |osm: Osm, id: i32| osm.lanelet(&id.to_string(), "left=2 right=1", "subtype=road");
    let map = (0..500).fold(Osm::straight(), add).map();
    assert_eq!(map.network().junctions.len(), 1);
    assert!(map.network().lanes.iter().all(|lane| lane.junction.is_some()));
}
