use std::f64::consts::{FRAC_PI_2, PI};

use roadlens_testing::assert_near;
use roadlens_tracks::{Alignment, Axes, TimeUnit, TrackOptions};

use crate::{read, refusal, try_read};

/// 2026-12-31 at 00:00 UTC is day 20,818 since 1970.
const NEW_YEARS_EVE: f64 = 20_818.0 * 86_400.0;

#[test]
fn times_are_known_by_name_by_size_or_by_spelling() {
    for (name, [first, second], start) in [
        ("t", ["2", "2.5"], 2.0),
        ("timestamp_ms", ["2000", "2500"], 2.0),
        ("Time (µs)", ["2000000", "2500000"], 2.0),
        ("total_nanos", ["2000000000", "2500000000"], 2.0),
        ("timestamp", ["1798675200000", "1798675200500"], NEW_YEARS_EVE),
        ("%time", ["1798675200000000000", "1798675200500000000"], NEW_YEARS_EVE),
        ("header.stamp.sec,header.stamp.nanosec", ["7,0", "7,500000000"], 7.0),
        ("time", ["2026-12-31T01:00:00+01:00", "2026-12-31 00:00:00.5"], NEW_YEARS_EVE),
        ("date,time", ["2026-12-31,00:00:00", "2026-12-31,00:00:00.5"], NEW_YEARS_EVE),
        ("time", ["31.12.2026 00:00:00", "31.12.2026 00:00:00.5"], NEW_YEARS_EVE),
        ("time", ["31/12/2026 0:00:00", "31/12/2026 0:00:00.5"], NEW_YEARS_EVE),
        ("time", ["12/31/2026 12:00:00 AM", "12/31/2026 12:00:00.5 AM"], NEW_YEARS_EVE),
        ("time", ["31 Dec 2026 00:00:00", "31 Dec 2026 00:00:00.5"], NEW_YEARS_EVE),
        ("time", ["46387", "46387.000005787"], NEW_YEARS_EVE),
        ("time", ["46387", "46387.5"], 46_387.0),
        ("time", ["00:01:00", "00:01:00.500"], 60.0),
    ] {
        let times = read(format!("{name},x,y\n{first},0,0\n{second},1,0\n")).times();
        assert!((times[0] - start).abs() < 1e-6 && (times[1] - start - 0.5).abs() < 1e-6, "{name}: {times:?}");
    }
}

#[test]
fn large_steps_without_a_unit_are_asked_about() {
    let file = "time,x,y\n0,0,0\n100,1,0\n200,2,0\n";
    assert_eq!(refusal(file), "\"time\" goes from 0 on line 2 in steps of 100, and names no unit");
    let options = TrackOptions { time_unit: Some(TimeUnit::Ms), ..TrackOptions::default() };
    assert_eq!(try_read(file, &options).unwrap().times(), [0.0, 0.1, 0.2]);
}

#[test]
fn frames_get_their_rate_from_the_velocities() {
    let rows: String = (0..30).map(|frame| format!("{frame},{},0,15,0\n", f64::from(frame) / 2.0)).collect();
    assert_eq!(read(format!("frame,x,y,vx,vy\n{rows}")).times()[15], 0.5);
    let own = read("frame,x,y\n0,0,0\n");
    assert_eq!((own.poses[0].time, own.warnings.len()), (None, 1));
}

#[test]
fn headings_are_known_by_name_by_size_or_by_the_motion() {
    // The car goes west.
    for (name, value, is_overruled) in [
        ("yaw", PI.to_string(), false),
        ("yaw", "180".into(), false),
        ("course", "270".into(), false),
        ("heading", "270".into(), true),
        ("qz,qw", "1,0".into(), false),
    ] {
        let own = read(format!("x,y,{name}\n0,0,{value}\n-5,0,{value}\n-10,0,{value}\n"));
        assert_near(own.poses[0].heading.unwrap().cos(), -1.0, 1e-12);
        assert_eq!(own.warnings.len(), usize::from(is_overruled), "{name}");
    }
    assert_near(read("x,y,yaw_deg\n0,0,2\n").poses[0].heading.unwrap(), PI / 90.0, 1e-12);
    assert_eq!(read("x,y,yaw\n0,0,3.125\n5,0,3.125\n10,0,3.125\n").poses[0].heading, Some(3.125));
    assert_eq!(read("x,y,w,h\n0,0,1,2\n").poses[0].heading, None);
}

#[test]
fn lengths_and_speeds_come_in_metres() {
    let pose = read("x [cm],y_mm,speed (km/h)\n150,-2000,36\n").poses[0];
    assert_eq!((pose.point.into(), pose.speed), ([1.5, -2.0], Some(10.0)));
}

#[test]
fn degrees_are_projected() {
    let own = read("Latitude,Longitude,heading\n0.001,9,90\n91,9,0\n");
    // A degree of latitude is 110,574 m at the equator, and UTM's scale is 0.9996.
    assert!(own.poses[0].point.distance([0.0, 110.574 * 0.9996].into()) < 0.001);
    assert_near(own.poses[0].heading.unwrap(), 0.0, 1e-6);
    assert_eq!(own.warnings, ["line 3: the position lies outside the map's projection. It is left out"]);
}

#[test]
fn axes_come_before_the_turn_and_the_shift() {
    for (axes, point, heading) in [
        (Axes::Map, [8.0, 21.0], 0.25),
        (Axes::Swapped, [9.0, 22.0], FRAC_PI_2 - 0.25),
        (Axes::LeftHanded, [12.0, 21.0], -0.25),
    ] {
        let alignment = Alignment { axes, turn: FRAC_PI_2, shift: [10.0, 20.0] };
        let pose =
            try_read("x,y,yaw\n1,2,0.25\n", &TrackOptions { alignment, ..TrackOptions::default() }).unwrap().poses[0];
        assert!(pose.point.distance(point.into()) < 1e-12);
        assert_near(pose.heading.unwrap(), heading + FRAC_PI_2, 1e-12);
    }
}
