use std::{f64::consts::FRAC_PI_2, io::Cursor};

use glam::DVec2;
use roadlens_engine::Map;
use roadlens_matching::{EventKind, MatchWindow, Matched, Matcher, Moment, events};
use roadlens_testing::{
    assert_near,
    xodr::{Road, driving, lane, lane_link, linear, map, road_link, section},
};
use roadlens_tracks::{Alignment, Axes, Pose, Track, TrackOptions, TrackReader};

fn matcher(map: &Map) -> Matcher {
    Matcher::new(map.snapshot().network.clone())
}

/// The poses are those of one car, ten in a second.
fn matched(map: &Map, poses: impl Iterator<Item = Pose>) -> Vec<Matched> {
    let timed = poses.zip(0..).map(|(pose, step)| Pose { time: Some(f64::from(step) / 10.0), ..pose });
    let mut all = Vec::new();
    matcher(map).match_all(&timed.collect::<Vec<_>>(), &[Track::default()], &mut all);
    all
}

fn at(x: f64, y: f64) -> Pose {
    Pose { point: DVec2::new(x, y), ..Pose::default() }
}

/// Gives each lane once for each visit.
fn visited(map: &Map, matched: &[Matched]) -> Vec<String> {
    let mut names: Vec<_> = matched.iter().map(|it| map.network().directed_lane_name(it.on.unwrap().lane)).collect();
    names.dedup();
    names
}

/// It runs east for 300 m, with lanes of 4 m: one to the left, and to the right two and then a pavement.
fn street() -> Map {
    let limit = "<speed sOffset='0' max='15'/>";
    let right =
        [driving(-1, limit), driving(-2, limit), lane(-3, "sidewalk", &linear("width", 0.0, 4.0, 0.0))].concat();
    Road::new("1").shape("<line/>", 300.0).lanes(&section(0.0, &driving(1, ""), &right)).map()
}

#[test]
fn s_and_offset_on_an_arc_are_those_of_the_closed_form() {
    let map = Road::new("1").arc(0.05, 30.0).lanes(&section(0.0, &driving(1, ""), &driving(-1, ""))).map();
    // The bend has its middle at 0, 20, and the lanes' centres have radii of 18 and 22 m.
    for (radius, name, offset, distance) in
        [(21.5, "1/0/-1", 0.5, 0.0), (17.5, "1/0/1", -0.5, 0.0), (30.0, "1/0/-1", -8.0, 6.0)]
    {
        let point = DVec2::new(0.0, 20.0) + DVec2::from_angle(12.3 / 20.0 - FRAC_PI_2) * radius;
        let own = matched(&map, [at(point.x, point.y)].into_iter());
        let on = own[0].on.unwrap();
        assert_eq!(visited(&map, &own), [name]);
        assert_near(on.abreast.s, 12.3, 1e-4);
        assert_near(on.offset(), offset, 1e-4);
        assert_near(on.distance, distance, 0.003);
    }
}

#[test]
fn the_nearest_lane_is_found_from_any_distance() {
    let map = street();
    for (pose, name, distance) in
        [(at(100.0, 5004.0), "1/0/1", 5000.0), (at(600.0, -412.0), "1/0/-3", 500.0), (at(-90.0, -10.0), "1/0/-3", 90.0)]
    {
        let own = matched(&map, [pose].into_iter());
        assert_eq!(visited(&map, &own), [name]);
        assert_near(own[0].on.unwrap().distance, distance, 1e-6);
        let nearest = map.locate(pose.point.x, pose.point.y, None).nearest.unwrap();
        assert_near(nearest.distance, distance, 1e-6);
    }
}

/// Road 1 forks at x = 100 into roads 2 and 3, which overlap at first. Road 3 bends to the left.
fn fork() -> Map {
    let branch = |id| {
        Road::new(id)
            .from(100.0, 0.0, 0.0)
            .with(&road_link("predecessor", "1", "end"))
            .right(&driving(-1, &lane_link("predecessor", -1)))
    };
    map(&[Road::new("1").xml(), branch("2").xml(), branch("3").arc(0.01, 100.0).xml()])
}

#[test]
fn overlapping_lanes_are_told_apart_by_where_the_car_goes_later() {
    let map = fork();
    // Both cars keep half a metre toward the other's lane.
    let straight = (180..320).map(|step| at(f64::from(step) / 2.0 + 0.25, -1.5));
    assert_eq!(visited(&map, &matched(&map, straight)), ["1/0/-1", "2/0/-1"]);
    let before = (180..200).map(|step| at(f64::from(step) / 2.0, -2.5));
    let bend =
        (1..120).map(|step| DVec2::new(100.0, 100.0) + DVec2::from_angle(f64::from(step) / 200.0 - FRAC_PI_2) * 102.5);
    assert_eq!(visited(&map, &matched(&map, before.chain(bend.map(|it| at(it.x, it.y))))), ["1/0/-1", "3/0/-1"]);
}

#[test]
fn crossing_lanes_are_told_apart_by_heading_and_stacked_ones_by_height() {
    let map = map(&[
        Road::new("1").xml(),
        Road::new("2").from(50.0, -50.0, FRAC_PI_2).xml(),
        Road::new("3").elevation(8.0, 0.0).xml(),
    ]);
    for (z, heading, name) in
        [(0.0, 0.0, "1/0/-1"), (0.0, FRAC_PI_2, "2/0/-1"), (8.7, 0.0, "3/0/-1"), (500.0, FRAC_PI_2, "2/0/-1")]
    {
        let pose = Pose { z: Some(z), heading: Some(heading), ..at(51.0, -1.0) };
        assert_eq!(visited(&map, &matched(&map, [pose].into_iter())), [name]);
    }
}

/// The car goes east at a speed, with the y that a function of x gives. Each event comes with its x.
fn events_of(speed: f64, y: impl Fn(f64) -> f64) -> Vec<(EventKind, f64)> {
    let map = street();
    let own =
        matched(&map, (1..).map(|step| f64::from(step) * speed / 10.0).take_while(|x| *x < 300.0).map(|x| at(x, y(x))));
    let moment = |Matched { pose, on, velocity }: &Matched| {
        let (on, velocity) = (on.unwrap(), velocity.unwrap());
        let (speed, alignment) = (velocity.length() as f32, (velocity.normalize().x * on.lane.sign()) as f32);
        Moment {
            time: pose.time.unwrap(),
            lane: on.lane,
            s: on.abreast.s as f32,
            distance: on.distance as f32,
            speed,
            alignment,
        }
    };
    let found = events(&matcher(&map), &own.iter().map(moment).collect::<Vec<_>>(), None);
    found.iter().map(|event| (event.kind, (own[event.moments[0]].pose.point.x / 10.0).round() * 10.0)).collect()
}

#[test]
fn events_are_where_the_car_crosses_an_edge() {
    use EventKind::*;
    let drifting = |from: f64, by: f64| move |x: f64| from + by * ((x - 85.0) / 30.0).clamp(0.0, 1.0);
    assert_eq!(events_of(10.0, |x| -2.0 + (x / 9.0).sin()), []);
    assert_eq!(events_of(10.0, drifting(-2.0, -4.0)), [(LaneChange, 100.0)]);
    assert_eq!(events_of(10.0, drifting(-6.0, -4.0)), [(Departure, 100.0)]);
    assert_eq!(events_of(10.0, drifting(-2.0, 4.0)), [(Departure, 100.0), (WrongWay, 100.0)]);
    assert_eq!(events_of(20.0, |_| -2.0), [(Speeding, 0.0)]);
}

#[test]
fn a_recording_that_misses_the_map_gets_an_alignment() {
    let map = map(&[Road::new("1").from(100.0, 50.0, 0.0).xml()]);
    let misfit = |pose: fn(f64) -> Pose| {
        matcher(&map).misfit(&matched(&map, (101..200).map(|x| pose(x.into()))), Alignment::default(), None)
    };
    assert_eq!(misfit(|x| at(x, 48.0)), None);
    let mirrored = misfit(|x| at(x, -48.0)).unwrap();
    assert_eq!(
        mirrored.to_string(),
        "half of the poses lie 94 m or more from any lane; they fit with y mirrored, as CARLA has it"
    );
    assert_eq!((mirrored.remedy.axes, misfit(|x| at(48.0, x)).unwrap().remedy.axes), (Axes::LeftHanded, Axes::Swapped));
    let shifted = misfit(|x| at(x + 1000.0, 2052.0)).unwrap();
    assert_eq!((shifted.is_fitting, shifted.remedy.shift), (false, [-1000.0, -2000.0]));
}

#[test]
fn a_long_recording_comes_out_whole_and_in_order() {
    const COUNT: u32 = 350_000;
    let map = fork();
    let rows = (0..COUNT)
        .map(|row| format!("{},{},{},-2\n", f64::from(row / 2) / 100.0, row % 2, 80.0 + f64::from(row) / 5000.0));
    let file = Cursor::new(std::iter::once("time,id,x,y\n".into()).chain(rows).collect::<String>());
    let reader = TrackReader::open(file, &TrackOptions::default(), map.snapshot().frames()).unwrap();
    let (mut window, matcher) = (MatchWindow::new(reader), matcher(&map));
    let batches: Vec<_> = std::iter::from_fn(|| {
        window.advance(&matcher).unwrap();
        Some(window.batch().to_vec()).filter(|it| !it.is_empty())
    })
    .collect();
    let all = batches.concat();
    assert!(
        batches.len() > 1
            && all.iter().map(|it| it.pose.point.x).eq((0..COUNT).map(|row| 80.0 + f64::from(row) / 5000.0))
    );
    let first: Vec<_> = all.into_iter().filter(|it| it.pose.track == 0).collect();
    assert_eq!(visited(&map, &first), ["1/0/-1", "2/0/-1"]);
}
