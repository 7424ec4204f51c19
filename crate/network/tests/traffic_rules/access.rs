use super::*;

const MOTOR_VEHICLES: &str = "car bus carpool taxi truck motorcycle emergency";

fn with_outer(kind: &str, inside: &str) -> Map {
    Road::new("1").right(&(driving(-1, "") + &lane(-2, kind, &(linear("width", 0.0, 4.0, 0.0) + inside)))).map()
}

#[test]
fn access_is_read_in_each_revision_of_its_spelling() {
    let cases = [
        ("driving", "<access sOffset='0' rule='allow' restriction='bus'/>", "bus"),
        (
            "driving",
            "<access sOffset='0' rule='allow' restriction='bus'/><access sOffset='0' rule='allow' restriction='taxi'/>",
            "bus taxi",
        ),
        (
            "driving",
            "<access sOffset='0' rule='allow'><restriction type='bicycle'/><restriction type='bus'/></access>",
            "bus bicycle",
        ),
        ("driving", "<access sOffset='0' restriction='bicycle'/>", MOTOR_VEHICLES),
        (
            "driving",
            "<access sOffset='0' rule='deny' restriction='passengerCar'/>",
            "bus taxi truck motorcycle emergency bicycle",
        ),
        ("sidewalk", "<access sOffset='0' rule='allow' restriction='bicycle'/>", "pedestrian bicycle"),
        ("shared", "<access sOffset='0' rule='allow' restriction='bicycle'/>", "bicycle"),
        ("HOV", "", "bus carpool emergency"),
        ("tram", "", "rail"),
        ("shoulder", "", ""),
    ];
    for (kind, inside, expected) in cases {
        assert_eq!(users(&with_outer(kind, inside), "1/0/-2", 50.0), expected, "{kind} {inside}");
    }
    assert!(lane_named(&with_outer("shared", ""), "1/0/-2").is_drivable);
}

#[test]
fn a_bus_lane_is_closed_to_cars_and_their_routes_but_a_bus_may_leave_it() {
    let map = with_outer("driving", "<access sOffset='0' rule='allow' restriction='bus'/>");
    assert_eq!(lane_named(&map, "1/0/-2").rules.access_origin.text, "from <access>");
    assert!(linked(&map, "1/0/-1", "Change right").is_empty());
    assert_eq!(map.route("1/0/-1", "1/0/-2").unwrap().lanes, None);
    assert_eq!(map.route("1/0/-2", "1/0/-1").unwrap().lanes.unwrap(), ["1/0/-2", "1/0/-1"]);
    let rows = trace(&map, &drive::traffic(5), 20.0);
    assert!(rows.iter().flatten().count() > 400 && rows.iter().flatten().all(|row| row.y > -4.0));
}

#[test]
fn a_later_record_replaces_an_earlier_one() {
    let records =
        "<access sOffset='0' rule='allow' restriction='bus'/><access sOffset='60' rule='deny' restriction='none'/>";
    let map = with_outer("driving", records);
    assert_eq!(
        [users(&map, "1/0/-2", 59.0), users(&map, "1/0/-2", 61.0)],
        ["bus", &format!("{MOTOR_VEHICLES} bicycle")]
    );
    assert!(!lane_named(&map, "1/0/-2").is_drivable);
}

#[test]
fn a_motorway_bars_bicycles_and_pedestrians_walk_both_ways() {
    assert_eq!(users(&Road::new("1").with("<type s='0' type='motorway'/>").map(), "1/0/-1", 50.0), MOTOR_VEHICLES);
    assert!(lane_named(&with_outer("sidewalk", ""), "1/0/-2r").is_two_way);
}

#[test]
fn a_sign_closes_a_road_at_its_end_but_not_from_beside_its_middle() {
    let signed = |s, code: &str| Road::new("1").signals(&sign("9", s, &format!("type='{code}'"), "")).document();
    assert_eq!(users(&open(signed(5.0, "260")), "1/0/-1", 50.0), "emergency bicycle");
    assert!(lane_named(&open(signed(5.0, "260")), "1/0/1").is_drivable);
    assert!(!users(&open(signed(50.0, "253")), "1/0/-1", 60.0).contains("truck"));
    assert!(lane_named(&open(signed(50.0, "250")), "1/0/-1").is_drivable);
    assert_eq!(rules(signed(50.0, "250")), ["value.assumed"]);
}

#[test]
fn travel_dir_counts_only_where_nothing_else_states_a_direction() {
    let hint = |direction| format!("<userData><vectorLane travelDir='{direction}'/></userData>");
    let lanes = section(0.0, &(driving(1, &hint("forward")) + &driving(2, "")), &driving(-1, &hint("backward")));
    let runs_with_s = |text: &str| ["1/0/2", "1/0/1", "1/0/-1"].map(|lane| lane_named(&open(text), lane).runs_with_s);
    let [silent, stated] = ["", "rule='RHT'"].map(|rule| Road::new("1").attributes(rule).lanes(&lanes).document());
    assert_eq!([runs_with_s(&silent), runs_with_s(&stated)], [[true, true, false], [false, false, true]]);
    assert_eq!([rules(silent), rules(stated)], [vec!["lane.travel-direction"], vec![]]);
}

#[test]
fn a_car_keeps_to_its_side_of_a_two_way_lane() {
    for (rule, y) in [("RHT", -4.5), ("LHT", -1.5)] {
        let wide = lane(-1, "bidirectional", &linear("width", 0.0, 6.0, 0.0));
        let map = Road::new("1").attributes(&format!("rule='{rule}'")).right(&wide).map();
        let eastward = if rule == "RHT" { "1/0/-1" } else { "1/0/-1r" };
        let rows = trace(&map, &DriveOptions { from: Some(eastward.into()), ..Default::default() }, 2.0);
        assert_near(rows[30][0].heading, 0.0, 1e-9);
        assert_near(rows[30][0].y, y, 1e-9);
    }
}

#[test]
fn a_solid_line_that_does_not_bar_a_change_is_reported() {
    let marked = |mark: &str| Road::new("1").right(&(driving(-1, mark) + &driving(-2, ""))).document();
    assert_eq!(rules(marked("<roadMark sOffset='0' type='solid'/>")), ["marking.solid-allows-change"]);
    assert_eq!(rules(marked("<roadMark sOffset='0' type='solid' laneChange='none'/>")), [""; 0]);
    assert_eq!(rules(marked("<roadMark sOffset='0' type='broken'/>")), [""; 0]);
}

#[test]
fn a_car_waits_with_its_change_until_the_line_allows_it() {
    let marks = "<roadMark sOffset='0' type='solid' laneChange='none'/><roadMark sOffset='150' type='broken' laneChange='both'/>";
    let map = Road::new("1").shape("<line/>", 400.0).right(&(driving(-1, marks) + &driving(-2, ""))).map();
    let rows = trace(&map, &drive::route("1/0/-1", "1/0/-2"), 40.0);
    let crossing = rows.iter().flatten().find(|row| row.y < -2.0 - 1.1).expect("the car changes lanes");
    assert!(crossing.x > 150.0, "{}", crossing.x);
}

#[test]
fn bans_at_both_ends_of_a_two_way_lane_both_hold() {
    let ban = |id, s, way| format!("<signal id='{id}' s='{s}' t='-5' orientation='{way}' type='253' country='DE'/>");
    let lanes = lane(-1, "bidirectional", &linear("width", 0.0, 4.0, 0.0));
    let map = Road::new("1").right(&lanes).signals(&(ban("a", 0, '+') + &ban("b", 100, '-'))).map();
    let users = users(&map, "1/0/-1", 50.0);
    assert!(users.contains("car") && !users.contains("truck"), "{users}");
}
