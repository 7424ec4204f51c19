use roadlens_drive::{Drive, LightColour};

use super::*;

fn road(signals: &str) -> Map {
    Road::new("1").shape("<line/>", 200.0).signals(signals).map()
}

#[test]
fn a_stop_sign_is_known_by_its_semantics_or_by_the_headers() {
    let stop = "<semantics><priority type='stop'/></semantics>";
    let map = road(&sign("9", 100.0, "country='SE' type='B2'", stop));
    assert_eq!(
        (slowest(&map, "1/0/-1", [80.0, 100.0]), linked(&map, "1/0/-1", "Stops at")),
        (0.0, vec!["signal:9".into()])
    );
    let header = format!(
        "><defaultRegulations><signalRegulations type='B2' subtype='-1'>{stop}</signalRegulations></defaultRegulations></header>"
    );
    let text = Road::new("1").signals(&sign("9", 50.0, "type='B2' subtype='-1'", "")).document();
    assert_eq!(linked(&open(text.replace("name='Straße'/>", &header)), "1/0/-1", "Stops at"), ["signal:9"]);
    let give_way = road(&sign("9", 100.0, "type='B1'", "<semantics><priority type='yield'/></semantics>"));
    assert_eq!(linked(&give_way, "1/0/-1", "Gives way at"), ["signal:9"]);
}

#[test]
fn a_stop_sign_that_is_invalidated_or_only_announced_stops_nobody() {
    let announced =
        sign("9", 100.0, "type='206'", "") + &sign("10", 100.0, "type='1004' subtype='30' zOffset='1.5'", "");
    for signals in [sign("9", 100.0, "type='206' invalidated='true'", ""), announced] {
        assert!(slowest(&road(&signals), "1/0/-1", [80.0, 100.0]) > 10.0);
    }
}

#[test]
fn a_light_of_two_lamps_stops_cars_unless_it_is_for_pedestrians() {
    for (code, stops) in [("1000009", true), ("1000002", false)] {
        let map = road(&sign("9", 100.0, &format!("type='{code}' subtype='10' dynamic='yes'"), ""));
        let mut drive =
            Drive::new(map.network(), &DriveOptions { from: Some("1/0/-1".into()), ..Default::default() }).unwrap();
        assert_eq!(drive.set_light(map.network(), "9", Some(LightColour::Red)).is_ok(), stops);
        let places = drive::watch(&map, &mut drive, 16.0, |drive| drive.trace(map.network()).next().unwrap().x);
        assert_eq!(places[places.len() - 1] < 100.0, stops);
    }
}

#[test]
fn a_sign_on_a_two_way_lane_stops_only_those_whom_it_faces() {
    let wide = lane(-1, "bidirectional", &linear("width", 0.0, 6.0, 0.0));
    let map = Road::new("1").shape("<line/>", 200.0).right(&wide).signals(&sign("9", 60.0, "type='206'", "")).map();
    assert_eq!(slowest(&map, "1/0/-1", [50.0, 70.0]), 0.0);
    assert!(slowest(&map, "1/0/-1r", [50.0, 70.0]) > 10.0);
}

#[test]
fn a_signals_length_is_its_depth_or_that_of_its_paint() {
    let reach = |attributes: &str| {
        let map = road(&sign("9", 100.0, attributes, ""));
        let corners: Vec<_> = map.network().objects[0].hull().map(|corner| corner.x).collect();
        corners.iter().copied().fold(f64::MIN, f64::max) - corners.iter().copied().fold(f64::MAX, f64::min)
    };
    assert_near(reach("type='1000001' length='0.8'"), 0.8, 1e-9);
    assert_near(reach("type='206' length='0.8'"), 0.8, 0.06);
    assert_near(reach("type='1000003' length='6'"), 6.0, 1e-9);
}

/// Roads 1 from the west and 2 from the south cross in junction 9, by roads 11 and 12.
fn crossing(on_west: &str, on_south: &str) -> String {
    let arm = |id: &str, through: &str, [x, y, heading]: [f64; 3], signals: &str| {
        let (along, road) = (glam::DVec2::from_angle(heading), Road::new(id).with("<type s='0' type='town'/>"));
        let inside = Road::new(through).attributes("junction='9'").with(&road_link("predecessor", id, "end"));
        let inside = inside.from(x + 100.0 * along.x, y + 100.0 * along.y, heading).shape("<line/>", 20.0);
        road.from(x, y, heading).right(&driving(-1, "")).signals(signals).xml()
            + &inside.right(&driving(-1, &lane_link("predecessor", -1))).xml()
    };
    let [west, south] = [[-110.0, 0.0, 0.0], [0.0, -110.0, std::f64::consts::FRAC_PI_2]];
    document(&(arm("1", "11", west, on_west) + &arm("2", "12", south, on_south) + "<junction id='9'/>"))
}

/// Each lane that gives way, with why and to whom.
fn yielding(text: &str) -> Vec<String> {
    let map = open(text);
    let links =
        ["11/0/-1", "12/0/-1"].map(|lane| map.inspect(lane).unwrap().links.into_iter().map(move |link| (lane, link)));
    let links = links.into_iter().flatten().filter(|(_, (label, _))| label.starts_with("Gives way,"));
    links.map(|(lane, (label, first))| format!("{lane}: {label} {}", first.join(" "))).collect()
}

#[test]
fn a_priority_road_goes_first_and_otherwise_whoever_comes_from_the_right_if_the_map_says_so() {
    let to_the_right = "<semantics><priority type='priorityToTheRightRule'/></semantics>";
    assert_eq!(yielding(&crossing("", "")), [""; 0]);
    assert_eq!(
        yielding(&crossing(&sign("5", 80.0, "type='306'", ""), "")),
        ["12/0/-1: Gives way, from sign 5, to 11/0/-1"]
    );
    assert_eq!(
        yielding(&crossing(&sign("5", 80.0, "type='102'", ""), "")),
        ["11/0/-1: Gives way, from sign 5, to 12/0/-1"]
    );
    let header = format!(
        "><defaultRegulations><roadRegulations type='town'>{to_the_right}</roadRegulations></defaultRegulations></header>"
    );
    let by_default = |south: &str| yielding(&crossing("", south).replace("name='Straße'/>", &header));
    assert_eq!(by_default(""), ["11/0/-1: Gives way, from <defaultRegulations>, to 12/0/-1"]);
    assert_eq!(by_default(&sign("5", 98.0, "type='205'", "")), [""; 0]);
}
