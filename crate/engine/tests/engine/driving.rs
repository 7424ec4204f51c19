use std::{collections::HashSet, f64::consts::PI};

use glam::{DQuat, DVec3};
use roadlens_engine::{CarStatus, Drive, Map};

use crate::support::{xodr::*, *};

fn drive(map: &Map, seconds: f64) -> Vec<CarStatus> {
    Drive::new(map, 1).unwrap().advance(map, seconds).steps
}

fn position(step: &CarStatus) -> DVec3 {
    DVec3::from_slice(&step.placement)
}

fn axis(step: &CarStatus, axis: DVec3) -> DVec3 {
    DQuat::from_slice(&step.placement[3..]) * axis
}

fn top_speed(steps: &[CarStatus]) -> f64 {
    steps.iter().map(|step| step.speed).fold(0.0, f64::max)
}

#[test]
fn the_car_tours_the_sample_town_by_its_links() {
    let map = open(SAMPLE_TOWN);
    let steps = drive(&map, 900.0);
    for pair in steps.windows(2) {
        let moved = position(&pair[1]) - position(&pair[0]);
        assert_near(moved.length(), pair[1].speed / 60.0, 0.005);
        assert!(moved.dot(axis(&pair[1], DVec3::X)) > 0.0);
        assert!(pair[0].lane == pair[1].lane || lane_named(&map, &pair[0].lane).successors.contains(&pair[1].lane));
    }
    let junctions: HashSet<_> =
        steps.iter().step_by(30).filter_map(|step| lane_named(&map, &step.lane).junction).collect();
    assert_eq!(junctions.len(), map.info().counts["junctions"]);
}

#[test]
fn at_forty_metres_a_second_every_step_is_even() {
    let road = Road::new("1").shape("<line/>", 3000.0).right(&driving(-1, "<speed sOffset='0' max='40'/>"));
    let steps = drive(&road.map(), 40.0);
    assert_eq!(top_speed(&steps), 40.0);
    for pair in steps[1200..].windows(2) {
        assert_near(position(&pair[1]).x - position(&pair[0]).x, 40.0 / 60.0, 1e-9);
    }
}

#[test]
fn the_car_slows_for_a_u_turn_and_comes_back() {
    let both_ends = |before: &str, after: &str| before.to_owned().replace("</link>", "") + &after.replace("<link>", "");
    let links = both_ends(&road_link("predecessor", "1", "end"), &road_link("successor", "1", "end"));
    let lane = driving(-1, &both_ends(&lane_link("predecessor", -1), &lane_link("successor", 1)));
    let turn = Road::new("2").from(100.0, 0.0, 0.0).arc(1e3, PI / 1e3).with(&links).right(&lane);
    let steps = drive(&map(&[Road::new("1").xml(), turn.xml()]), 30.0);
    let turning: Vec<_> = steps.iter().filter(|step| step.lane == "2/0/-1").cloned().collect();
    assert!(top_speed(&steps) > 10.0 && !turning.is_empty() && top_speed(&turning) < 3.0);
    for step in turning {
        assert_near(position(&step).distance(DVec3::new(100.0, 0.001, 0.0)), 2.001, 0.005);
    }
    assert!(steps.iter().any(|step| step.lane == "1/0/1" && axis(step, DVec3::X).x < -0.99));
}

#[test]
fn the_car_sits_on_a_sloping_banked_road() {
    let road = Road::new("1").elevation(5.0, 0.1).lateral(&linear("superelevation", 0.0, 0.2, 0.0));
    let step = &drive(&road.right(&driving(-1, "")).map(), 4.0)[200];
    assert_near(position(step).z, 5.0 + 0.1 * step.s - 2.0 * 0.2_f64.sin(), 1e-9);
    assert_near(axis(step, DVec3::Z).distance(DVec3::new(-0.1, -0.2_f64.tan(), 1.0).normalize()), 0.0, 1e-6);
}

#[test]
fn at_a_broken_link_the_car_stops_says_why_and_starts_again() {
    let first =
        Road::new("1").with(&road_link("successor", "2", "start")).right(&driving(-1, &lane_link("successor", -1)));
    let second = Road::new("2").from(103.0, 0.0, 0.0).shape("<line/>", 10.0).right(&driving(-1, ""));
    let steps = drive(&map(&[first.xml(), second.xml()]), 30.0);
    let stop = steps.iter().position(|step| step.stop_reason.is_some()).unwrap();
    let reason = "Lane 1/0/-1 ends and its successor 2/0/-1 starts 3.00 m away.";
    assert_eq!(steps[stop].stop_reason.as_deref(), Some(reason));
    assert!(steps[stop..stop + 120].iter().all(|step| step.speed < 1e-6 && step.trip == 0));
    assert!(steps[stop..].iter().any(|step| step.trip == 1 && step.speed > 1.0));
}

#[test]
fn a_map_of_pavements_has_no_car() {
    let map = Road::new("1").right(&lane(-1, "sidewalk", &linear("width", 0.0, 2.0, 0.0))).map();
    assert!(Drive::new(&map, 1).is_none());
}
