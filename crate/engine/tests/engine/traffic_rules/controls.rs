use roadlens_engine::{Drive, LightColour};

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
        let mut drive = Drive::new(&map, &DriveOptions { from: Some("1/0/-1".into()), ..Default::default() }).unwrap();
        assert_eq!(drive.set_light(&map, "9", Some(LightColour::Red)).is_ok(), stops);
        let places = drive::watch(&map, &mut drive, 16.0, |drive| drive.trace(&map).next().unwrap().x);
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
        let corners: Vec<_> = map.network().fixtures[0].hull().map(|corner| corner.x).collect();
        corners.iter().copied().fold(f64::MIN, f64::max) - corners.iter().copied().fold(f64::MAX, f64::min)
    };
    assert_near(reach("type='1000001' length='0.8'"), 0.8, 1e-9);
    assert_near(reach("type='206' length='0.8'"), 0.8, 0.06);
    assert_near(reach("type='1000003' length='6'"), 6.0, 1e-9);
}
