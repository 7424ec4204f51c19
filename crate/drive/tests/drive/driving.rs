use std::{collections::HashSet, f64::consts::PI};

use glam::{DQuat, DVec3};
use roadlens_check::Severity;
use roadlens_drive::{CarStatus, Drive, DriveError, DriveOptions, Pedals, STEP, TripReport};
use roadlens_engine::Map;
use roadlens_scene::ActorMesh;
use roadlens_testing::{drive::*, xodr::*, *};

fn run(map: &Map, options: &DriveOptions, seconds: f64) -> (Vec<CarStatus>, TripReport) {
    let mut drive = Drive::new(map.network(), options).unwrap();
    let steps = watch(map, &mut drive, seconds, |drive| drive.ego(map.network()));
    (steps.into_iter().flatten().collect(), drive.trip(map.network()))
}

fn drive(map: &Map, seconds: f64) -> Vec<CarStatus> {
    run(map, &DriveOptions::default(), seconds).0
}

fn position(step: &CarStatus) -> DVec3 {
    DVec3::from_slice(&step.placement)
}

fn axis(step: &CarStatus, axis: DVec3) -> DVec3 {
    DQuat::from_slice(&step.placement[3..]) * axis
}

fn lane_of(step: &CarStatus) -> &str {
    &step.lane.as_ref().unwrap().0
}

fn top_speed(steps: &[CarStatus]) -> f64 {
    steps.iter().map(|step| step.speed).fold(0.0, f64::max)
}

/// The greatest along the way and across it, from positions a fifth of a second apart.
fn accelerations(steps: &[CarStatus]) -> [f64; 2] {
    let parts = steps.windows(9).map(|span| {
        let [before, now, after] = [0, 4, 8].map(|index| position(&span[index]).truncate());
        let (change, way) = ((after - 2.0 * now + before) / (4.0 * STEP).powi(2), (after - before).normalize_or_zero());
        [way.dot(change).abs(), way.perp_dot(change).abs()]
    });
    parts.fold([0.0; 2], |most, each| [most[0].max(each[0]), most[1].max(each[1])])
}

/// Road 1, and road 2 linked to its end from a start of its own.
fn two_roads(second: Road) -> Map {
    let first =
        Road::new("1").with(&road_link("successor", "2", "start")).right(&driving(-1, &lane_link("successor", -1)));
    map(&[first.xml(), second.right(&driving(-1, "")).xml()])
}

#[test]
fn the_car_tours_the_sample_town_by_its_links_and_within_its_limits() {
    let map = open(SAMPLE_TOWN);
    let (steps, trip) = run(&map, &DriveOptions::default(), 1200.0);
    for pair in steps.windows(2) {
        let moved = position(&pair[1]) - position(&pair[0]);
        assert_near(moved.length(), pair[1].speed * STEP, 0.005);
        assert!(moved.dot(axis(&pair[1], DVec3::X)) >= 0.0);
    }
    assert!(trip.lanes.windows(2).all(|pair| lane_named(&map, &pair[0]).successors.contains(&pair[1])));
    let junctions: HashSet<_> = trip.lanes.iter().filter_map(|lane| lane_named(&map, lane).junction).collect();
    assert_eq!(junctions.len(), map.info().counts["junctions"]);
    let [along, across] = accelerations(&steps);
    assert!(along < 3.6 && across < 2.8 && !trip.lengths_differ, "{along} and {across} m/s²");
}

#[test]
fn the_car_reaches_a_limit_of_forty_metres_a_second_and_keeps_to_it() {
    let road = Road::new("1").shape("<line/>", 5000.0).right(&driving(-1, "<speed sOffset='0' max='40'/>"));
    assert!((39.99..=40.0).contains(&top_speed(&drive(&road.map(), 80.0))));
}

#[test]
fn the_car_slows_for_a_u_turn_and_comes_back() {
    let both_ends = |before: &str, after: &str| before.to_owned().replace("</link>", "") + &after.replace("<link>", "");
    let links = both_ends(&road_link("predecessor", "1", "end"), &road_link("successor", "1", "end"));
    let lane = driving(-1, &both_ends(&lane_link("predecessor", -1), &lane_link("successor", 1)));
    let turn = Road::new("2").from(100.0, 0.0, 0.0).arc(1e3, PI / 1e3).with(&links).right(&lane);
    let steps = drive(&map(&[Road::new("1").xml(), turn.xml()]), 30.0);
    let turning: Vec<_> = steps.iter().filter(|step| lane_of(step) == "2/0/-1").cloned().collect();
    assert!(top_speed(&steps) > 10.0 && !turning.is_empty() && top_speed(&turning) < 3.0);
    for step in turning {
        assert_near(position(&step).distance(DVec3::new(100.0, 0.001, 0.0)), 2.001, 0.005);
    }
    assert!(steps.iter().any(|step| lane_of(step) == "1/0/1" && axis(step, DVec3::X).x < -0.99));
}

#[test]
fn the_car_sits_on_a_sloping_banked_road() {
    let road = Road::new("1").elevation(5.0, 0.1).lateral(&linear("superelevation", 0.0, 0.2, 0.0));
    let step = &drive(&road.right(&driving(-1, "")).map(), 4.0)[70];
    assert_near(position(step).z, 5.0 + 0.1 * step.lane.as_ref().unwrap().1 - 2.0 * 0.2_f64.sin(), 1e-9);
    assert_near(axis(step, DVec3::Z).distance(DVec3::new(-0.1, -0.2_f64.tan(), 1.0).normalize()), 0.0, 1e-6);
}

#[test]
fn on_a_circle_the_front_wheels_steer_and_the_body_leans_out() {
    let map = Road::new("1").arc(1.0 / 18.0, 100.0).right(&driving(-1, "")).map();
    let mut drive = Drive::new(map.network(), &DriveOptions::default()).unwrap();
    let car = watch(&map, &mut drive, 9.0, |drive| drive.ego(map.network()).unwrap()).pop().unwrap();
    assert_near(car.speed * car.speed / 20.0, 2.5, 0.02);
    let actors = drive.actors(map.network(), false);
    let axles = actors.iter().filter(|actor| actor.actor_mesh() == ActorMesh::Wheel);
    let turned: Vec<_> =
        axles.map(|wheel| (wheel.placement().rotation * DVec3::Y).angle_between(axis(&car, DVec3::Y))).collect();
    turned
        .iter()
        .zip([0.0, 0.0, 1.0, 1.0])
        .for_each(|(angle, is_front)| assert_near(*angle, is_front * (2.7_f64 / 20.0).atan(), 0.003));
    assert!((actors[0].placement().rotation * DVec3::Z).dot(axis(&car, DVec3::Y)) < -0.02);
}

#[test]
fn a_route_is_driven_across_two_lanes_smoothly_and_ends() {
    let map = Road::new("1").shape("<line/>", 400.0).right(&[-1, -2, -3].map(|id| driving(id, "")).concat()).map();
    let (steps, trip) = run(&map, &route("1/0/-1", "1/0/-3"), 60.0);
    let last = steps.last().unwrap();
    assert!(last.has_arrived && position(last).distance(DVec3::new(397.8, -10.0, 0.0)) < 1e-3);
    assert_eq!(
        (trip.lanes, trip.roads),
        (["1/0/-1", "1/0/-2", "1/0/-3"].map(String::from).into(), vec!["1".to_owned()])
    );
    assert!(steps.windows(2).all(|pair| position(&pair[1]).y <= position(&pair[0]).y + 1e-9));
    steps.iter().for_each(|step| assert_near(step.lane.as_ref().unwrap().2, position(step).y, 1e-6));
    let [along, across] = accelerations(&steps);
    assert!(along < 3.1 && across < 2.0 && !trip.lengths_differ, "{along} and {across} m/s²");
}

#[test]
fn a_trip_reports_its_lengths_its_jump_and_its_curve() {
    let map = two_roads(Road::new("2").from(100.3, 0.0, 0.0).arc(0.1, 10.0));
    let (_, trip) = run(&map, &route("1/0/-1", "2/0/-1"), 40.0);
    assert_near(trip.map_length, 100.0 + 12.0 - 4.4, 0.01);
    assert_near(trip.distance, trip.map_length + 0.3, 0.01);
    let (jump, curve) = (trip.largest_jump.unwrap(), trip.sharpest_curve.unwrap());
    assert_near(jump.size, 0.3, 1e-6);
    assert_near(jump.position[0], 100.3, 1e-6);
    assert_near(curve.size, 12.0, 0.01);
    assert!(!trip.lengths_differ);
}

#[test]
fn a_road_that_is_torn_flags_the_trip_and_is_found_by_driving_every_lane() {
    let step = format!(
        "<elevationProfile>{}{}</elevationProfile>",
        linear("elevation", 0.0, 0.0, 0.0),
        linear("elevation", 50.3, 2.0, 0.0)
    );
    let map = Road::new("1").with(&step).right(&driving(-1, "")).map();
    let (_, trip) = run(&map, &route("1/0/-1", "1/0/-1"), 30.0);
    assert!(trip.lengths_differ);
    assert_near(trip.largest_jump.unwrap().size, 2.0, 1e-3);
    let found = map.drive_every_lane().findings;
    assert_eq!(
        (found[0].severity, found[0].message.as_str()),
        (Severity::Error, "a car on lane 1/0/-1 jumps 2.00 m at s=50.30")
    );
}

#[test]
fn driving_every_lane_tells_jumps_pivots_and_places_to_be_stuck() {
    let faults_with = |x, y, heading| faults(two_roads(Road::new("2").from(x, y, heading)).drive_every_lane().findings);
    assert_eq!(faults_with(100.0, 0.0, 0.0), [""; 0]);
    assert_eq!(faults_with(100.2, 0.0, 0.0), ["drive.jump"]);
    assert_eq!(faults_with(98.0, -2.0, PI / 2.0), ["drive.pivot"]);
    assert_eq!(faults_with(103.0, 0.0, 0.0), ["drive.stuck"]);
    let unlinked = map(&[Road::new("1").xml(), Road::new("2").from(100.0, 0.0, 0.0).xml()]).drive_every_lane();
    assert_eq!((unlinked.lanes, unlinked.distance.round()), (4, 400.0));
    assert!(unlinked.findings.iter().any(|finding| finding.message.ends_with("although lane 2/0/-1 starts there")));
    assert_eq!(faults(unlinked.findings), ["drive.stuck"; 2]);
    assert_eq!(faults(open(SAMPLE_TOWN).drive_every_lane().findings), [""; 0]);
}

#[test]
fn at_a_broken_link_the_car_stops_says_why_and_starts_again() {
    let map = two_roads(Road::new("2").from(103.0, 0.0, 0.0).shape("<line/>", 10.0));
    let steps = drive(&map, 30.0);
    let stop = steps.iter().position(|step| step.stop_reason.is_some()).unwrap();
    let reason = "Lane 1/0/-1 ends and its successor 2/0/-1 starts 3.00 m away.";
    assert_eq!(steps[stop].stop_reason.as_deref(), Some(reason));
    assert!(steps[stop + 1..stop + 60].iter().all(|step| step.speed < 1e-6 && step.id == 0));
    assert!(steps[stop..].iter().any(|step| step.id == 1 && step.speed > 1.0));
    let on_route = run(&map, &route("1/0/-1", "2/0/-1"), 60.0).0.pop().unwrap();
    assert_eq!((on_route.stop_reason.as_deref(), on_route.has_arrived), (Some(reason), false));
}

#[test]
fn by_hand_the_car_goes_where_it_is_steered_and_knows_its_place() {
    let map = Road::new("1").elevation(0.0, 0.05).right(&driving(-1, "")).map();
    let mut drive = Drive::new(map.network(), &DriveOptions::default()).unwrap();
    let mut press = |forward, left, seconds| {
        drive.pedals = Some(Pedals { forward, left });
        watch(&map, &mut drive, seconds, |drive| drive.ego(map.network()).unwrap()).pop().unwrap()
    };
    let ahead = press(1.0, 0.0, 2.0);
    assert_near(ahead.speed, 7.0, 1e-9);
    let turned = press(0.0, 1.0, 0.5);
    let (DVec3 { x, y, z }, (lane, s, t)) = (position(&turned), turned.lane.unwrap());
    assert!(lane == "1/0/-1" && y > -1.95 && (s - x).abs() + (t - y).abs() + (z - 0.05 * x).abs() < 1e-6);
    assert!(press(1.0, 0.0, 2.0).lane.is_none());
    assert!(press(-1.0, 0.0, 4.0).speed < -1.0);
    drive.pedals = None;
    assert_eq!(
        lane_of(&watch(&map, &mut drive, 1.0, |drive| drive.ego(map.network())).pop().flatten().unwrap()),
        "1/0/-1"
    );
}

#[test]
fn what_cannot_be_driven_is_refused_with_its_cause() {
    let pavement = Road::new("1").right(&lane(-1, "sidewalk", &linear("width", 0.0, 2.0, 0.0))).map();
    let refusal = |map: &Map, options| Drive::new(map.network(), &options).err().unwrap();
    assert_eq!(refusal(&pavement, DriveOptions::default()), DriveError::NoLane);
    assert!(refusal(&pavement, route("1/0/-1", "1/0/-1")).to_string().contains("of type sidewalk"));
    assert!(matches!(refusal(&Road::new("1").map(), route("1/0/-1", "1/0/1")), DriveError::NoRoute(..)));
    assert!(refusal(&Road::new("1").map(), traffic(10_001)).to_string().contains("1 to 10000 cars"));
}
