use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use roadlens_engine::Map;
use roadlens_testing::{picture::*, xodr::*};

fn heights(map: &Map, x: f64, y: f64) -> Vec<f64> {
    heights_in(&tiles(map), DVec2::new(x, y))
}

/// Road 1 runs along x at a height of 8 m, over road 2 on x = 50, and beside road 3, whose near edge is 4 m from its own.
fn overpass() -> Map {
    let low = [Road::new("2").from(50.0, -60.0, FRAC_PI_2), Road::new("3").from(0.0, 12.0, 0.0)];
    map(&[Road::new("1").elevation(8.0, 0.0).xml(), low.map(Road::xml).concat()])
}

#[test]
fn a_raised_road_stands_on_a_slope() {
    let map = overpass();
    let tops = [-4.5, -6.0, -8.0].map(|y| heights(&map, 15.3, y)[0]);
    assert!(tops[0] > 7.0 && tops[0] < 8.0 && tops.is_sorted_by(|a, b| a > b), "{tops:?}");
}

#[test]
fn no_slope_or_hill_covers_a_lower_road() {
    let map = overpass();
    for step in 0..100 {
        let along = 0.37 + f64::from(step);
        for (x, y) in [(along, 8.1), (along, 15.9), (46.1, along - 60.0), (53.9, along - 60.0)] {
            let is_under_deck = y.abs() <= 4.0;
            let heights = heights(&map, x, y);
            assert!(heights.iter().all(|z| *z < 1e-3 || (is_under_deck && *z > 7.0)), "{heights:?} at {x}, {y}");
        }
    }
}

#[test]
fn a_bridge_has_a_deck_and_piers_in_place_of_slopes() {
    let bridge = Road::new("1").elevation(8.0, 0.0).objects("<bridge id='4' s='30' length='40' type='concrete'/>");
    let map = map(&[bridge.xml(), Road::new("2").from(0.0, 200.0, 0.0).xml()]);
    assert!(heights(&map, 45.3, -6.0).iter().all(|z| *z < 3.0));
    let has_pier = |x: f64| heights(&map, x, 0.3).iter().filter(|z| **z > 7.0).count() > 2;
    assert!((60..140).any(|step| has_pier(f64::from(step) / 2.0 + 0.1)));
}

#[test]
fn a_steep_road_is_no_bridge_over_itself() {
    let map = Road::new("1").elevation(0.0, 0.4).map();
    assert!((1..9).map(|step| 10.0 * f64::from(step)).all(|x| heights(&map, x, -4.5)[0] > 0.4 * x - 0.6));
}
