use std::collections::{HashMap, HashSet};

use glam::DVec2;
use roadlens_drive::{Drive, DriveOptions, LightColour, STEP, TraceRow};
use roadlens_engine::Map;
use roadlens_testing::{drive::*, osm::Osm, xodr::*, *};

/// Ahead of a car's middle, and to its left.
fn seen_from(car: &TraceRow, point: DVec2) -> DVec2 {
    DVec2::from_angle(-car.heading).rotate(point - DVec2::new(car.x, car.y))
}

fn corners(car: &TraceRow) -> [DVec2; 4] {
    let corner = |(x, y)| DVec2::new(car.x, car.y) + DVec2::from_angle(car.heading).rotate(DVec2::new(x, y));
    [(2.18, 0.9), (2.18, -0.9), (-2.15, 0.9), (-2.15, -0.9)].map(corner)
}

fn is_under(car: &TraceRow, point: DVec2) -> bool {
    seen_from(car, point).abs().cmplt(DVec2::new(2.18, 0.9)).all()
}

fn assert_apart(cars: &[TraceRow]) {
    for (a, b) in cars.iter().flat_map(|a| cars.iter().map(move |b| (a, b))) {
        let is_near = a.vehicle != b.vehicle && (a.x - b.x).hypot(a.y - b.y) < 5.0 && (a.z - b.z).abs() < 2.0;
        assert!(!is_near || !corners(b).into_iter().any(|corner| is_under(a, corner)), "{a:?} touches {b:?}");
    }
}

/// Each step of each car, with the one before it.
fn moves(steps: &[Vec<TraceRow>]) -> impl Iterator<Item = (&TraceRow, &TraceRow)> {
    steps.windows(2).flat_map(|pair| {
        pair[1].iter().filter_map(|now| Some((pair[0].iter().find(|before| before.vehicle == now.vehicle)?, now)))
    })
}

pub fn road_with_signal(code: &str) -> Map {
    let line = "<signal id='line' s='140' t='-2' type='294' orientation='+' width='4'/>";
    let signal = format!("<signal id='7' s='146' t='-5' type='{code}' orientation='+' dynamic='yes'/>{line}");
    Road::new("1").shape("<line/>", 200.0).signals(&signal).right(&driving(-1, "")).map()
}

/// Lanelets 1x run east along y = 0 and 2x north along x = 0; x2 is where they cross. Ways 7 and 8 are stop lines.
fn crossroads(rules: [&str; 2]) -> Osm {
    let mut osm = Osm::default();
    for (road, rule) in [(1, rules[0]), (2, rules[1])] {
        let place = |along: f64, left: f64| if road == 1 { [along, left] } else { [-left, along] };
        for (part, [from, to]) in (1..).zip([[-150.0, -8.0], [-8.0, 8.0], [8.0, 60.0]]) {
            let id = 10 * road + part;
            for (way, left) in [(100 + id, 2.0), (200 + id, -2.0)] {
                osm = osm.way(way, &[place(from, left), place(to, left)], "");
            }
            let members = format!("left={} right={} {}", 100 + id, 200 + id, if part == 1 { rule } else { "" });
            osm = osm.lanelet(&id.to_string(), &members, "subtype=road speed_limit=40");
        }
        osm = osm.way(6 + road, &[place(-12.0, -2.0), place(-12.0, 2.0)], "type=stop_line");
        osm = osm.way(300 + road, &[place(-9.0, -2.5), place(-9.0, -3.0)], "type=traffic_light");
    }
    osm
}

#[test]
fn in_the_sample_town_cars_keep_apart_keep_moving_and_let_pedestrians_cross() {
    let map = open(SAMPLE_TOWN);
    let mut drive = Drive::new(map.network(), &DriveOptions { pedestrians: 60, ..traffic(50) }).unwrap();
    let (mut last_moved, mut on_roads) = (HashMap::new(), 0);
    watch(&map, &mut drive, 600.0, |drive| {
        let cars: Vec<_> = drive.trace(map.network()).collect();
        assert_apart(&cars);
        for car in &cars {
            let moved = last_moved.entry(car.vehicle).or_insert(car.time);
            *moved = if car.speed > 0.1 { car.time } else { *moved };
            assert!(car.time - *moved < 120.0, "{car:?} has stood since {moved}");
        }
        for pedestrian in drive.pedestrians() {
            assert!(!cars.iter().any(|car| (car.z - pedestrian.z).abs() < 2.0 && is_under(car, pedestrian.truncate())));
            let is_sampled = (drive.time() / STEP).round() % 100.0 == 0.0;
            let lane = is_sampled.then(|| map.inspect_point(pedestrian.x, pedestrian.y, Some(pedestrian.z))).flatten();
            on_roads += usize::from(lane.is_some_and(|lane| lane.type_name == "driving"));
        }
    });
    assert_eq!((last_moved.len(), drive.pedestrians().count()), (50, 60));
    assert!((20..2000).contains(&on_roads), "{on_roads} of 7200 looks found a pedestrian on the road");
}

#[test]
fn one_seed_gives_one_trace_and_another_another() {
    let map = open(SAMPLE_TOWN);
    let with_seed = |seed| trace(&map, &DriveOptions { seed, pedestrians: 10, ..traffic(20) }, 30.0);
    assert!(with_seed(4) == with_seed(4) && with_seed(4) != with_seed(5));
}

#[test]
fn a_car_stands_at_the_line_of_a_stop_sign_and_goes_on() {
    let steps = trace(&road_with_signal("206"), &route("1/0/-1", "1/0/-1"), 60.0).concat();
    let standing: Vec<_> = steps.iter().filter(|car| car.speed < 0.01 && car.x < 190.0).collect();
    assert!(standing.len() as f64 * STEP > 0.8 && steps.last().unwrap().x > 197.0);
    standing.iter().for_each(|car| assert_near(car.x + 2.2, 139.5, 0.01));
}

#[test]
fn a_queue_waits_at_a_light_that_is_held_red_and_leaves_on_green() {
    let map = road_with_signal("1000001");
    let mut drive = Drive::new(map.network(), &traffic(6)).unwrap();
    drive.set_light(map.network(), "7", Some(LightColour::Red)).unwrap();
    let mut queue =
        watch(&map, &mut drive, 100.0, |drive| drive.trace(map.network()).collect::<Vec<_>>()).pop().unwrap();
    queue.sort_by(|a, b| b.x.total_cmp(&a.x));
    assert_eq!(queue.len(), 6);
    // The model's gap at rest is 2 m.
    (0..).zip(&queue).for_each(|(place, car)| assert_near(car.x, 137.3 - 6.4 * f64::from(place), 0.5));
    drive.set_light(map.network(), "light:7", Some(LightColour::Green)).unwrap();
    let later =
        watch(&map, &mut drive, 45.0, |drive| drive.trace(map.network()).map(|car| car.vehicle).collect::<Vec<_>>());
    assert!(queue.iter().all(|car| !later[later.len() - 1].contains(&car.vehicle)));
    assert!(drive.set_light(map.network(), "line", None).unwrap_err().to_string().contains("no light"));
}

#[test]
fn a_light_that_is_valid_for_the_whole_road_stops_only_those_who_face_it() {
    let signal = "<signal id='7' s='100' t='5' type='1000001' orientation='-' dynamic='yes'>\
        <validity fromLane='-1' toLane='1'/></signal>";
    let road = Road::new("1").shape("<line/>", 200.0).signals(signal);
    let map = road.lanes(&section(0.0, &driving(1, ""), &driving(-1, ""))).map();
    let end_of = |lane| {
        let mut drive = Drive::new(map.network(), &route(lane, lane)).unwrap();
        drive.set_light(map.network(), "7", Some(LightColour::Red)).unwrap();
        watch(&map, &mut drive, 60.0, |drive| drive.trace(map.network()).next().unwrap().x).pop().unwrap()
    };
    assert!(end_of("1/0/-1") > 197.0 && end_of("1/0/1") > 102.0);
}

#[test]
fn crossing_lights_take_turns_and_no_car_runs_a_red() {
    let light = "type=regulatory_element subtype=traffic_light";
    let osm = crossroads(["regulatory_element=51", "regulatory_element=52"]);
    let map = osm.relation("51", "refers=301 ref_line=7", light).relation("52", "refers=302 ref_line=8", light).map();
    let mut drive = Drive::new(map.network(), &traffic(16)).unwrap();
    let (steps, colours): (Vec<Vec<_>>, Vec<_>) =
        watch(&map, &mut drive, 400.0, |drive| (drive.trace(map.network()).collect(), drive.aspects()))
            .into_iter()
            .unzip();
    let seen: HashSet<_> = colours.iter().map(|pair| [pair[0], pair[1]]).collect();
    assert_eq!(seen, HashSet::from([[0, 0], [0, 1], [0, 2], [1, 0], [2, 0]]));
    let crossed = moves(&steps).filter(|(before, now)| before.x + before.y < -12.0 && now.x + now.y >= -12.0);
    let lit: Vec<_> = crossed
        .map(|(_, car)| colours[(car.time / STEP).round() as usize - 1][usize::from(car.lane == "21")])
        .collect();
    assert!(lit.len() > 80 && !lit.contains(&0), "{lit:?}");
    steps.iter().for_each(|cars| assert_apart(cars));
}

#[test]
fn a_second_light_with_a_line_of_its_own_is_heeded_too() {
    let light = "type=regulatory_element subtype=traffic_light";
    let osm = crossroads(["regulatory_element=51 regulatory_element=52", ""]);
    let osm = osm.way(9, &[[0.0, -2.0], [0.0, 2.0]], "type=stop_line");
    let map = osm.relation("51", "refers=301 ref_line=7", light).relation("52", "refers=302 ref_line=9", light).map();
    let mut drive = Drive::new(map.network(), &route("11", "13")).unwrap();
    let nose = |drive: &Drive| drive.trace(map.network()).next().unwrap().x + 2.2;
    let mut ends = Vec::new();
    for (colour, seconds) in [(LightColour::Red, 30.0), (LightColour::Green, 2.0), (LightColour::Red, 20.0)] {
        ["51", "52"].into_iter().for_each(|light| drive.set_light(map.network(), light, Some(colour)).unwrap());
        ends.extend(watch(&map, &mut drive, seconds, nose).pop());
    }
    assert!(ends[0] < -12.0 && ends[1] > -12.0 && (-12.0..0.0).contains(&ends[2]), "{ends:?}");
}

#[test]
fn the_road_without_right_of_way_does_the_waiting() {
    let standing_on = |rule: &str| {
        let map = crossroads(["", ""]).relation("51", rule, "type=regulatory_element subtype=right_of_way").map();
        let steps = trace(&map, &traffic(10), 600.0);
        steps.iter().for_each(|cars| assert_apart(cars));
        ["11", "21"].map(|lane| {
            steps.iter().flatten().filter(|car| car.lane == lane && car.speed < 3.0 && car.x + car.y > -30.0).count()
        })
    };
    let ([east, north], [minor, major]) =
        (standing_on("right_of_way=12 yield=22"), standing_on("right_of_way=22 yield=12"));
    assert!(north > 4 * east && minor > 4 * major, "{east} and {north}; {minor} and {major}");
}

#[test]
fn a_junction_priority_decides_in_opendrive() {
    let standing_on = |high, low| {
        let crossing = |id, x, y, heading| {
            Road::new(id)
                .attributes("junction='j'")
                .from(x, y, heading)
                .shape("<line/>", 250.0)
                .right(&driving(-1, ""))
                .xml()
        };
        let rule = format!("<junction id='j'><priority high='{high}' low='{low}'/></junction>");
        let steps =
            trace(&map(&[crossing("1", -200.0, 0.0, 0.0), crossing("2", 0.0, -200.0, 1.57), rule]), &traffic(8), 600.0);
        let is_slowed = |car: &&TraceRow| car.speed < 3.0 && car.x.hypot(car.y) < 15.0;
        ["1/0/-1", "2/0/-1"].map(|lane| steps.iter().flatten().filter(is_slowed).filter(|car| car.lane == lane).count())
    };
    let ([first, second], [third, fourth]) = (standing_on("1", "2"), standing_on("2", "1"));
    assert!(second > 2 * first && third > 2 * fourth, "{first} and {second}; {third} and {fourth}");
}

#[test]
fn cars_leave_a_lane_that_ends_and_come_back_from_the_edge_under_new_ids() {
    let (through, taper) = (driving(-1, &lane_link("successor", -1)), linear("width", 300.0, 4.0, -0.04));
    let lanes = section(0.0, "", &(through + &driving(-2, &taper))) + &section(400.0, "", &driving(-1, ""));
    let steps = trace(&Road::new("1").shape("<line/>", 600.0).lanes(&lanes).map(), &traffic(10), 300.0);
    steps.iter().for_each(|cars| assert_apart(cars));
    let changes = moves(&steps).filter(|(before, now)| before.lane == "1/0/-2" && now.lane == "1/0/-1").count();
    let last_seen: HashMap<_, _> = steps.iter().flatten().map(|car| (car.vehicle, car)).collect();
    let gone: Vec<_> = last_seen.values().filter(|car| car.time < 299.0).collect();
    assert!(
        changes > 10 && gone.len() > 30 && gone.iter().filter(|car| car.x < 595.0).count() <= 1,
        "{changes}, {gone:?}"
    );
}

#[test]
fn a_car_that_the_user_has_parked_is_overtaken() {
    let map = Road::new("1").shape("<line/>", 600.0).right(&(driving(-1, "") + &driving(-2, ""))).map();
    let mut drive = Drive::new(map.network(), &traffic(5)).unwrap();
    watch(&map, &mut drive, 20.0, |_| ());
    drive.pedals = Some(Default::default());
    let steps = watch(&map, &mut drive, 300.0, |drive| drive.trace(map.network()).collect::<Vec<_>>());
    steps.iter().for_each(|cars| assert_apart(cars));
    let parked = &steps[steps.len() - 1][0];
    let pulled_out =
        moves(&steps).filter(|(before, now)| before.lane == parked.lane && now.lane != parked.lane && now.x < parked.x);
    assert!(parked.speed == 0.0 && pulled_out.count() > 5);
}

#[test]
fn cars_pass_one_another_on_lanes_of_two_metres() {
    let narrow = |id| lane(id, "driving", &linear("width", 0.0, 2.0, 0.0));
    for road in [Road::new("1").shape("<line/>", 1000.0), Road::new("1").arc(0.005, 1000.0)] {
        let steps = trace(&road.lanes(&section(0.0, &narrow(1), &narrow(-1))).map(), &traffic(10), 20.0);
        assert_eq!(steps[0].len(), 10);
        assert!(steps.last().unwrap().iter().any(|car| car.speed > 10.0));
        steps.iter().for_each(|cars| assert_apart(cars));
    }
}

#[test]
fn check_finds_a_link_on_which_the_car_sticks_though_a_corner_meets() {
    // The second road turns about the corner at (100, -4), which puts the centres 4 sin(turn / 2) apart.
    for (turn, sticks) in [(0.24_f64, false), (0.26, true)] {
        let first = Road::new("1").with(&road_link("successor", "2", "start"));
        let second = Road::new("2").from(100.0 - 4.0 * turn.sin(), 4.0 * turn.cos() - 4.0, turn);
        let second =
            second.with(&road_link("predecessor", "1", "end")).right(&driving(-1, &lane_link("predecessor", -1)));
        let text = document(&(first.right(&driving(-1, &lane_link("successor", -1))).xml() + &second.xml()));
        assert_eq!(rules(&text).contains(&"continuity.lane-position"), sticks);
        assert_eq!(faults(open(text).drive_every_lane().findings).contains(&"drive.stuck"), sticks);
    }
}
