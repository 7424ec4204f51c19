//! A drive that runs ahead of the screen.

use roadlens_drive::{BufferedDrive, Drive, DriveOptions, LightColour, Pedals};
use roadlens_engine::Map;
use roadlens_testing::{drive::*, xodr::Road, *};

use crate::traffic::road_with_signal;

fn run(map: &Map, drive: &mut BufferedDrive, until: u64, lag: u64, pedals: impl Fn(u64) -> Option<Pedals>) {
    for tick in drive.latest().tick()..until {
        drive.step(map.network(), pedals(tick), tick.saturating_sub(lag));
    }
}

#[test]
fn going_back_gives_the_drive_as_it_was() {
    let (map, options) = (open(SAMPLE_TOWN), DriveOptions { pedestrians: 10, ..traffic(10) });
    let pedals = |tick| (190..230).contains(&tick).then_some(Pedals { forward: 1.0, left: 0.1 });
    let start = || BufferedDrive::from(Drive::new(map.network(), &options).unwrap());
    let state =
        |drive: &Drive| (drive.trace(map.network()).collect::<Vec<_>>(), drive.pedestrians().collect::<Vec<_>>());
    let (mut plain, mut ahead) = (start(), start());
    for shown in [0, 99, 200, 217, 350] {
        run(&map, &mut plain, shown, 0, pedals);
        run(&map, &mut ahead, shown + 120, 120, pedals);
        assert_eq!(ahead.trip(map.network(), shown).distance, plain.latest().trip(map.network()).distance);
        ahead.rewind(map.network(), shown);
        assert_eq!(state(ahead.latest()), state(plain.latest()));
    }
}

#[test]
fn going_far_back_repeats_the_pedals_and_the_lights_of_that_time() {
    let map = road_with_signal("1000001");
    let pedals = |tick| (130..170).contains(&tick).then_some(Pedals { forward: -1.0, left: 0.0 });
    let driven = |until| {
        let mut drive = BufferedDrive::from(Drive::new(map.network(), &route("1/0/-1", "1/0/-1")).unwrap());
        run(&map, &mut drive, 110, 0, pedals);
        drive.set_light(map.network(), "7", Some(LightColour::Red)).unwrap();
        run(&map, &mut drive, until, 0, pedals);
        drive
    };
    let state =
        |drive: &BufferedDrive| (drive.latest().trace(map.network()).collect::<Vec<_>>(), drive.latest().aspects());
    let mut long = driven(9000);
    for tick in [4321, 260, 150] {
        long.rewind(map.network(), tick);
        assert_eq!(state(&long), state(&driven(tick)));
    }
}

#[test]
fn a_light_is_held_from_the_step_on_screen() {
    let map = road_with_signal("1000001");
    let mut drive = BufferedDrive::from(Drive::new(map.network(), &route("1/0/-1", "1/0/-1")).unwrap());
    let place = |drive: &BufferedDrive| drive.latest().trace(map.network()).next().unwrap().x;
    drive.set_light(map.network(), "7", Some(LightColour::Green)).unwrap();
    run(&map, &mut drive, 400, 400, |_| None);
    assert!(place(&drive) > 150.0);
    drive.rewind(map.network(), 30);
    drive.set_light(map.network(), "7", Some(LightColour::Red)).unwrap();
    run(&map, &mut drive, 90, 400, |_| None);
    drive.rewind(map.network(), 60);
    run(&map, &mut drive, 900, 0, |_| None);
    // The line is at 140 m, and the car's nose stops half a metre short of it.
    assert_near(place(&drive), 137.3, 0.5);
}

#[test]
fn a_trips_clock_stops_on_arrival() {
    let map = Road::new("1").map();
    let mut drive = Drive::new(map.network(), &route("1/0/-1", "1/0/-1")).unwrap();
    let steps = watch(&map, &mut drive, 60.0, |drive| (drive.time(), drive.ego(map.network()).unwrap().has_arrived));
    let (arrival, _) = steps.into_iter().find(|(_, has_arrived)| *has_arrived).unwrap();
    assert_near(drive.trip(map.network()).duration, arrival, 0.5);
}
