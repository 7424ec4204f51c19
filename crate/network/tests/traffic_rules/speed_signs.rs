use super::*;

/// Roads of 100 m in a row along x, each with one lane each way.
fn in_row(roads: &[&dyn Fn(Road) -> Road]) -> Vec<String> {
    let link = |end: &str, other: usize, contact: &str| {
        let is_there = (1..=roads.len()).contains(&other);
        if is_there {
            format!("<{end} elementType='road' elementId='{other}' contactPoint='{contact}'/>")
        } else {
            String::new()
        }
    };
    let lane = |id| driving(id, &format!("<link><predecessor id='{id}'/><successor id='{id}'/></link>"));
    let road = |(number, change): (usize, &&dyn Fn(Road) -> Road)| {
        let links = format!(
            "<link>{}{}</link>",
            link("predecessor", number - 1, "end"),
            link("successor", number + 1, "start")
        );
        let road = Road::new(&number.to_string()).from(100.0 * (number - 1) as f64, 0.0, 0.0).with(&links);
        change(road.lanes(&section(0.0, &lane(1), &lane(-1)))).xml()
    };
    (1..).zip(roads).map(road).collect()
}

/// Road 9 joins the start of road 2 from the south.
fn side_road() -> String {
    let road = Road::new("9").from(100.0, -100.0, 1.57).with(&road_link("successor", "2", "start"));
    road.right(&driving(-1, &lane_link("successor", -1))).xml()
}

#[test]
fn a_sign_has_preference_from_where_it_stands_for_those_whom_it_faces() {
    let map = Road::new("1").with(&rural("100")).signals(&speed_sign("9", 40.0, 30)).map();
    assert_eq!(limit(&map, "1/0/-1", 39.0), Some((100.0, "from the road's <speed>".into())));
    assert_eq!(limit(&map, "1/0/-1", 41.0), Some((30.0, "from sign 9".into())));
    assert_eq!(kmh(&map, "1/0/1", 41.0), Some(100.0));
    let zones = &graph_lane(&map, "1/0/-1")["speed_limits"];
    assert_eq!([&zones[0]["to"], &zones[1]["from"], &zones[1]["to"]], [40.0, 40.0, 100.0]);
    let rows = trace(&map, &DriveOptions { from: Some("1/0/-1".into()), ..Default::default() }, 10.0);
    let fastest = rows.iter().flatten().filter(|row| row.x > 40.0).map(|row| row.speed).fold(0.0, f64::max);
    assert_near(fastest, 30.0 / 3.6, 0.1);
}

#[test]
fn a_sign_against_s_holds_toward_the_start() {
    let map = Road::new("1").signals(&sign("9", 40.0, "orientation='-' type='274' subtype='55'", "")).map();
    assert_eq!([39.0, 41.0].map(|s| kmh(&map, "1/0/1", s)), [Some(50.0), None]);
}

#[test]
fn signs_are_read_in_the_codes_and_units_of_their_countries() {
    let cases = [
        ("country='US' type='R2-1' value='35'", 56.33),
        ("country='US' type='R2-1' value='35' unit='mph'", 56.33),
        ("country='CN' type='1010203800001413' subtype='60'", 60.0),
        ("country='DE' type='274' subtype='60' countryRevision='2013'", 100.0),
        ("country='DE' type='274' subtype='60' countryRevision='2017'", 60.0),
        ("type='274' subtype='56' value='16.6666667'", 60.0),
        ("type='274' value='10' unit='m/s'", 36.0),
        ("type='274' value='13.8888889' unit='km/h'", 50.0),
        ("type='274.1' subtype='-1'", 30.0),
        ("type='310' subtype='-1'", 50.0),
        ("country='se' type='c' subtype='31' value='3' name='speed_30_1'", 30.0),
    ];
    for (attributes, expected) in cases {
        let map = Road::new("1").signals(&sign("9", 10.0, attributes, "")).map();
        assert_eq!(kmh(&map, "1/0/-1", 50.0), Some(expected), "{attributes}");
    }
}

#[test]
fn semantics_say_what_an_unknown_code_means_and_an_invalidated_sign_says_nothing() {
    let semantics = "<semantics><speed type='maximum' value='45' unit='mph'/></semantics>";
    let on = |attributes| kmh(&Road::new("1").signals(&sign("9", 10.0, attributes, semantics)).map(), "1/0/-1", 50.0);
    assert_eq!([on("type='X'"), on("type='X' invalidated='true'")], [Some(72.42), None]);
}

#[test]
fn each_kind_of_end_gives_the_road_its_own_limit_back() {
    let ends = [
        ("type='278' subtype='53'", ""),
        ("type='282'", ""),
        ("type='1010203900001613'", ""),
        ("type='X'", "<semantics><speed type='maximumEnd' value='30' unit='km/h'/></semantics>"),
    ];
    for (attributes, inside) in ends {
        let signs = speed_sign("9", 20.0, 30) + &sign("10", 60.0, attributes, inside);
        let map = Road::new("1").with(&rural("100")).signals(&signs).map();
        assert_eq!([59.0, 61.0].map(|s| kmh(&map, "1/0/-1", s)), [Some(30.0), Some(100.0)], "{attributes}");
    }
}

#[test]
fn a_limit_runs_on_until_a_later_road_states_a_new_one() {
    let signed = |road: Road| road.with(&rural("100")).signals(&speed_sign("9", 50.0, 30));
    let map = map(&in_row(&[&signed, &|road| road.with(&rural("100")), &|road| road, &|road| road.with(&rural("70"))]));
    assert_eq!(["2/0/-1", "3/0/-1", "4/0/-1"].map(|lane| kmh(&map, lane, 50.0)), [Some(30.0), Some(30.0), Some(70.0)]);
}

#[test]
fn a_limit_ends_where_other_traffic_joins_and_a_zone_does_not() {
    for (code, expected) in [("274", None), ("274.1", Some(30.0))] {
        let signed = |road: Road| road.signals(&sign("9", 50.0, &format!("type='{code}' value='30' unit='km/h'"), ""));
        let map = map(&[in_row(&[&signed, &|road| road, &|road| road]), vec![side_road()]].concat());
        assert_eq!(["2/0/-1", "3/0/-1"].map(|lane| kmh(&map, lane, 50.0)), [expected; 2], "{code}");
    }
}

#[test]
fn a_town_has_its_limit_again_after_a_lower_one_has_ended() {
    let signs = [
        sign("1", 10.0, "type='310'", ""),
        speed_sign("2", 30.0, 30),
        sign("3", 50.0, "type='278'", ""),
        sign("4", 70.0, "type='311'", ""),
    ];
    let map = Road::new("1").with(&rural("100")).signals(&signs.concat()).map();
    assert_eq!(
        [5.0, 20.0, 40.0, 60.0, 80.0].map(|s| kmh(&map, "1/0/-1", s).unwrap()),
        [100.0, 50.0, 30.0, 50.0, 100.0]
    );
}

#[test]
fn a_lane_that_opens_is_under_the_limit_beside_it() {
    let first = section(0.0, "", &driving(-1, &lane_link("successor", -1)));
    let lanes = first + &section(50.0, "", &(driving(-1, &lane_link("predecessor", -1)) + &driving(-2, "")));
    assert_eq!(
        kmh(&Road::new("1").lanes(&lanes).signals(&speed_sign("9", 10.0, 60)).map(), "1/1/-2", 70.0),
        Some(60.0)
    );
}

#[test]
fn a_validity_keeps_a_sign_to_its_lanes_and_a_reference_puts_it_on_another_road() {
    let posted = sign("9", 10.0, "type='274' value='60' unit='km/h'", "<validity fromLane='-2' toLane='-2'/>");
    let main = Road::new("1").right(&(driving(-1, "") + &driving(-2, ""))).signals(&posted);
    let other = Road::new("2").from(0.0, 50.0, 0.0).signals("<signalReference id='9' s='20' t='0' orientation='+'/>");
    let map = map(&[main.xml(), other.xml()]);
    assert_eq!(["1/0/-1", "1/0/-2", "2/0/-1"].map(|lane| kmh(&map, lane, 50.0)), [None, Some(60.0), Some(60.0)]);
}

#[test]
fn a_plate_for_trucks_leaves_cars_their_limit() {
    let plate = sign("2", 10.0, "type='1048' subtype='12' zOffset='1.5'", "");
    let posted = |inside| sign("1", 10.0, "type='274' value='60' unit='km/h'", inside);
    let semantics = "<semantics><speed type='maximum' value='60' unit='km/h'/>\
                     <supplementaryProhibits><vehicle type='heavyTruck'/></supplementaryProhibits></semantics>";
    for signs in
        [posted("<dependency id='2'/>") + &plate.replace("s='10'", "s='11'"), posted("") + &plate, posted(semantics)]
    {
        let rules = lane_named(&Road::new("1").with(&rural("100")).signals(&signs).map(), "1/0/-1").rules;
        assert_near(rules.limit.unwrap().speed.unwrap(), 100.0 / 3.6, 1e-9);
        assert_eq!(rules.other_limits[0].participants, ["truck"]);
        assert_near(rules.other_limits[0].speed.unwrap(), 60.0 / 3.6, 1e-9);
    }
}

#[test]
fn distances_move_a_limit_and_a_condition_suspends_it() {
    let with = |more: &str| {
        let semantics = format!("<semantics><speed type='maximum' value='30' unit='km/h'/>{more}</semantics>");
        Road::new("1").signals(&sign("9", 10.0, "type='X'", &semantics)).document()
    };
    let map = open(with(
        "<supplementaryDistance type='in' value='20' unit='m'/><supplementaryDistance type='for' value='0.04' unit='km'/>",
    ));
    assert_eq!([29.0, 31.0, 69.0, 71.0].map(|s| kmh(&map, "1/0/-1", s)), [None, Some(30.0), Some(30.0), None]);
    let in_rain = with("<supplementaryEnvironment type='rain'/>");
    assert_eq!(kmh(&open(&in_rain), "1/0/-1", 50.0), None);
    assert!(findings(&in_rain).iter().any(|finding| finding.rule == "signal.conditional"));
}

#[test]
fn records_have_preference_over_defaults_and_no_limit_is_an_answer() {
    let defaults = "<defaultRegulations><roadRegulations type='rural'><semantics>\
                    <speed type='maximum' value='80' unit='km/h'/></semantics></roadRegulations></defaultRegulations>";
    let of = |types: &str, own: &str| {
        let text = Road::new("1").with(types).right(&driving(-1, own)).document();
        limit(&open(text.replace("name='Straße'/>", &format!(">{defaults}</header>"))), "1/0/-1", 50.0).unwrap()
    };
    assert_eq!(of("<type s='0' type='rural'/>", ""), (80.0, "from <defaultRegulations>".into()));
    assert_eq!(of(&rural("undefined"), "").0, 80.0);
    assert_eq!(of(&rural("no limit"), "").0, f64::INFINITY);
    assert_eq!(of(&rural("no limit"), "<speed sOffset='20' max='10'/>"), (36.0, "from the lane's <speed>".into()));
}

#[test]
fn a_part_of_a_map_keeps_the_sign_that_sets_its_limit_and_an_edit_does_not_hide_behind_one() {
    let (signed, plain) = (|road: Road| road.signals(&speed_sign("9", 50.0, 30)), |road| road);
    let map = map(&in_row(&[&signed, &plain, &plain, &plain, &plain]));
    assert_eq!(kmh(&open(map.editing().cut_out(&["5/0/-1"]).unwrap().text), "5/0/-1", 50.0), Some(30.0));
    let edit = roadlens_edit::Edit::SpeedLimit { lane: "5/0/-1".into(), limit: Some(80.0) };
    assert_eq!(map.edited(&edit, Vec::new()).unwrap_err().to_string(), "the limit here is from sign 9; edit that");
}

#[test]
fn a_sign_for_lane_zero_alone_is_for_the_traffic_beside_it_and_one_for_no_lane_is_reported() {
    let signed = |lanes: &str| {
        let validity = format!("<validity fromLane='{lanes}' toLane='{lanes}'/>");
        let road =
            Road::new("1").signals(&sign("9", 10.0, "orientation='-' type='274' value='30' unit='km/h'", &validity));
        road.document()
    };
    assert_eq!(["1/0/-1", "1/0/1"].map(|lane| kmh(&open(signed("0")), lane, 50.0)), [Some(30.0), None]);
    assert_eq!(rules(signed("0")), ["value.assumed"]);
    assert!(rules(signed("5")).contains(&"signal.no-lanes"));
}

#[test]
fn an_export_names_the_lanes_whose_limits_it_cannot_hold() {
    let map = open(include_str!("../../../../tests/maps/rules.xodr"));
    let options = roadlens_export::ExportOptions { origin: Some("48,11".into()), ..Default::default() };
    let losses = |format| map.export(format, &options, &mut Vec::new()).unwrap().warnings;
    let for_trucks = "Only the main user's limit is given for the lanes: 1/0/-1";
    assert_eq!(losses(roadlens_export::ExportFormat::LaneGraph), [for_trucks]);
    let along_s = "Only the limit at the middle is given for the lanes: 1/0/-1, 1/0/-2";
    assert_eq!(losses(roadlens_export::ExportFormat::GeoJson), [along_s, for_trucks]);
}
