//! Parts of maps, as maps of their own.

use roadlens_engine::Map;
use roadlens_testing::{
    FORK, SAMPLE_TOWN, assert_near, graph_lane, open,
    osm::Osm,
    rules,
    xodr::{Road, document, driving, lane_link, section},
};

const EVERY_RECORD: &str = include_str!("../../../tools/fuzz/seeds/opendrive/every-record.xodr");

/// Its text, and its roads or lanelets.
fn cut(map: &Map, names: &[&str]) -> (String, Vec<String>) {
    let cut = map.editing().cut_out(names).unwrap();
    let part = open(&cut.text);
    let ids: Vec<_> = match cut.extension {
        "xodr" => part.network().roads.iter().map(|road| road.id.clone()).collect(),
        _ => part.network().lanes.iter().map(|lane| lane.name.clone()).collect(),
    };
    assert_eq!(cut.count, ids.len());
    (cut.text, ids)
}

#[track_caller]
fn assert_sound(text: &str) {
    assert_eq!(rules(text), [""; 0], "{text}");
}

/// One lane, 100 m east from `x`. Each end is linked to nothing, to a road, or with a leading `j` to a junction.
fn piece(id: &str, x: f64, ends: [&str; 2]) -> Road {
    let (mut links, mut lane_links) = (String::new(), String::new());
    for (other, (name, contact)) in ends.into_iter().zip([("predecessor", "end"), ("successor", "start")]) {
        if other.starts_with('j') {
            links += &format!("<{name} elementType='junction' elementId='{other}'/>");
        } else if !other.is_empty() {
            links += &format!("<{name} elementType='road' elementId='{other}' contactPoint='{contact}'/>");
            lane_links += &lane_link(name, -1);
        }
    }
    Road::new(id).from(x, 0.0, 0.0).with(&format!("<link>{links}</link>")).right(&driving(-1, &lane_links))
}

/// Roads 1 to 5 in a row.
fn row(change: impl Fn(usize, Road) -> Road, rest: &str) -> String {
    let ids = ["", "1", "2", "3", "4", "5", ""];
    let road = |n: usize| change(n, piece(ids[n], 100.0 * n as f64, [ids[n - 1], ids[n + 1]])).xml();
    document(&((1..=5).map(road).collect::<String>() + rest))
}

#[test]
fn a_road_comes_with_its_neighbours_whose_outer_links_go() {
    let map = open(row(|_, road| road, ""));
    for name in ["3/0/-1", "road:3"] {
        let (text, roads) = cut(&map, &[name]);
        assert_eq!(roads, ["2", "3", "4"]);
        assert_sound(&text);
        assert_eq!([text.matches("<predecessor").count(), text.matches("<successor").count()], [4, 4]);
        assert_eq!(graph_lane(&open(text), "3/0/-1"), graph_lane(&map, "3/0/-1"));
    }
    assert_eq!(cut(&map, &["1/0/-1", "2/0/-1", "3/0/-1"]).1, ["1", "2", "3", "4"]);
}

#[test]
fn links_between_the_sections_of_a_road_at_the_rim_stay() {
    let both = lane_link("predecessor", -1) + &lane_link("successor", -1);
    let sections = [50.0, 0.0].map(|s| section(s, "", &driving(-1, &both))).concat();
    let (text, _) = cut(&open(row(|n, road| if n == 2 { road.lanes(&sections) } else { road }, "")), &["road:3"]);
    let part = open(&text);
    assert_eq!(["2/0/-1", "2/1/-1"].map(|id| graph_lane(&part, id)["next"][0].clone()), ["2/1/-1", "3/0/-1"]);
    assert_eq!(text.matches("<predecessor id").count(), 3);
}

/// Roads a and b lead through junction j1 to c and d, by the connecting roads ac and bd; c leads on to j2.
fn two_junctions() -> Map {
    let connection = |from: &str, by: &str| {
        format!(
            "<connection incomingRoad='{from}' connectingRoad='{by}' contactPoint='start'><laneLink from='-1' to='-1'/></connection>"
        )
    };
    let north = |road: Road, x| road.from(x, 50.0, 0.0);
    let roads = [
        piece("a", 0.0, ["", "j1"]),
        piece("ac", 100.0, ["a", "c"]).attributes("junction='j1'"),
        piece("c", 200.0, ["j1", "j2"]),
        piece("ce", 300.0, ["c", "e"]).attributes("junction='j2'"),
        piece("e", 400.0, ["j2", ""]),
        north(piece("b", 0.0, ["", "j1"]), 0.0),
        north(piece("bd", 0.0, ["b", "d"]), 100.0).attributes("junction='j1'"),
        north(piece("d", 0.0, ["j1", ""]), 200.0),
    ];
    let junctions = format!(
        "<junction id='j1'>{}{}<priority high='ac' low='bd'/></junction><junction id='j2'>{}</junction>\
         <junctionGroup id='g'><junctionReference junction='j1'/><junctionReference junction='j2'/></junctionGroup>",
        connection("a", "ac"),
        connection("b", "bd"),
        connection("c", "ce")
    );
    open(document(&(roads.map(Road::xml).concat() + &junctions)))
}

#[test]
fn a_junction_is_crossed_from_an_arm_and_whole_when_it_is_selected() {
    let map = two_junctions();
    let (text, roads) = cut(&map, &["road:a"]);
    assert_eq!(roads, ["a", "ac", "c"]);
    assert!(!text.contains("j2") && !text.contains("bd") && text.contains("<junctionReference"), "{text}");
    assert_sound(&text);
    assert_eq!(cut(&map, &["road:c"]).1, ["a", "ac", "c", "ce", "e"]);
    for name in ["junction:j1", "bd/0/-1"] {
        let (text, roads) = cut(&map, &[name]);
        assert_eq!(roads, ["a", "ac", "c", "b", "bd", "d"]);
        assert!(text.contains("<priority"));
        assert_sound(&text);
    }
}

#[test]
fn references_to_lost_signals_go_and_the_maps_own_faults_stay() {
    let signal = |id: &str, inside: &str| format!("<signal id='{id}' s='5' t='-5' type='206'>{inside}</signal>");
    let furnish = |n, road: Road| match n {
        1 => road.signals(&(signal("near", "<dependency id='far'/>") + "<signalReference id='typo' s='1'/>")),
        5 => road.signals(&signal("far", "")),
        _ => road,
    };
    let controllers = "<controller id='both'><control signalId='near'/><control signalId='far'/></controller>\
                       <controller id='other'><control signalId='far'/></controller>";
    let (text, roads) = cut(&open(row(furnish, controllers)), &["sign:near"]);
    assert_eq!(roads, ["1", "2"]);
    assert!(!text.contains("far") && !text.contains("other") && text.contains("both"), "{text}");
    assert_eq!(rules(&text), ["link.dangling"]);
}

#[test]
fn a_sign_that_a_road_refers_to_comes_with_it() {
    let furnish = |n, road: Road| match n {
        1 => road.signals("<signalReference id='far' s='1' orientation='+'/>"),
        5 => road.signals("<signal id='far' s='5' t='-5' orientation='+' type='206'/>"),
        _ => road,
    };
    let (text, _) = cut(&open(row(furnish, "")), &["road:1"]);
    assert!(roadlens_testing::linked(&open(text), "signal:far", "Governs").contains(&"1/0/-1".into()));
}

#[test]
fn comments_vendor_data_and_entities_survive_in_utf8() {
    let vendor = "<!-- why --><userData><signalReference id='x'/>&who;</userData>";
    let body = row(|n, road| if n == 1 { road.attributes("name='&who;'").with(vendor) } else { road }, "");
    let prolog =
        "<?xml version='1.0' encoding='ISO-8859-1'?><!-- licence --><!DOCTYPE OpenDRIVE [<!ENTITY who 'Jörg'>]>";
    let latin: Vec<_> = (prolog.to_owned() + &body).chars().map(|character| character as u8).collect();
    let (text, _) = cut(&open(latin), &["road:1"]);
    assert!(
        text.starts_with("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- licence -->") && text.contains(vendor),
        "{text}"
    );
    let part = open(text);
    assert_eq!([&part.info().name, &part.network().roads[0].name], ["Straße", "Jörg"]);
}

#[test]
fn a_road_whose_id_is_taken_keeps_its_suffix() {
    let map = open(row(|_, road| road, &Road::new("1").from(0.0, 900.0, 0.0).xml()));
    assert_eq!(graph_lane(&open(cut(&map, &["1~2/0/-1"]).0), "1~2/0/-1"), graph_lane(&map, "1~2/0/-1"));
}

#[test]
fn a_sliver_of_a_road_does_not_stand_at_the_rim() {
    let map = open(row(|n, road| if n == 2 { road.shape("<line/>", 0.2) } else { road }, ""));
    assert_eq!(cut(&map, &["road:1"]).1, ["1", "2", "3"]);
}

#[test]
fn every_kind_of_item_gives_a_part_with_no_new_faults() {
    for whole in [SAMPLE_TOWN, EVERY_RECORD, FORK] {
        let (map, known) = (open(whole), rules(whole));
        let network = map.network();
        let objects = network.objects.iter().map(|object| format!("{}:{}", object.kind.name(), object.id));
        let names = (network.roads.iter().map(|road| format!("road:{}", road.id)))
            .chain(network.junctions.iter().map(|junction| format!("junction:{}", junction.id)))
            .chain(network.signals.iter().take(3).map(|signal| format!("signal:{}", signal.name)))
            .chain(network.markings.iter().take(1).map(|marking| format!("marking:{}", marking.owner)))
            .chain(objects.rev().take(20));
        for name in names {
            let (text, roads) = cut(&map, &[&name]);
            assert!(!roads.is_empty() && open(&text).inspect(&name).is_some(), "{name}");
            assert!(rules(&text).iter().all(|rule| known.contains(rule)), "{name}: {:?}", rules(&text));
        }
    }
}

/// Lanelets `ROW COLUMN` of 10 by 4 m, such as 23, in rows that run east. `rules` gives each one's further members.
fn grid(rules: impl Fn(&str) -> &'static str) -> Osm {
    let mut osm = Osm::default();
    for (row, column) in (1..=4).flat_map(|row| (1..=5).map(move |column| (row, column))) {
        let (id, x, y) = (10 * row + column, 10.0 * column as f64, 4.0 * row as f64);
        osm = osm.way(100 + id, &[[x, y], [x + 10.0, y]], "");
        if row < 4 {
            let members = format!("right={} left={} {}", 100 + id, 110 + id, rules(&id.to_string()));
            osm = osm.lanelet(&id.to_string(), &members, "");
        }
    }
    osm
}

#[test]
fn a_lanelet_comes_with_those_before_after_and_beside_it() {
    let map = grid(|_| "").map();
    let (text, lanelets) = cut(&map, &["23"]);
    assert_eq!(lanelets, ["13", "22", "23", "24", "33"]);
    assert_eq!([text.matches("<node").count(), text.matches("<way").count()], [12, 8]);
    assert_sound(&text);
    assert_eq!(cut(&map, &["way:111"]).1, ["11", "12", "21"]);
}

#[test]
fn a_rule_keeps_one_lanelet_of_each_role_and_an_all_way_stop_keeps_all() {
    for (subtype, expected) in
        [("right_of_way", &["11", "12", "21", "34"][..]), ("all_way_stop", &["11", "12", "21", "25", "34", "35"])]
    {
        let osm = grid(|id| if id == "11" { "regulatory_element=9" } else { "" });
        let first = if subtype == "right_of_way" { subtype } else { "yield" };
        let osm = osm.relation(
            "9",
            &format!("yield=11 yield=25 {first}=34 {first}=35"),
            &format!("type=regulatory_element subtype={subtype}"),
        );
        let (text, lanelets) =
            cut(&open(osm.local().replace("'way' role='right_of_way'", "'relation' role='right_of_way'")), &["11"]);
        assert_eq!(lanelets, expected);
        assert_sound(&text);
    }
}

#[test]
fn a_rule_that_governs_nothing_comes_with_the_nearest_lanelet() {
    let osm = grid(|_| "").way(8, &[[58.0, 2.0], [59.0, 2.0]], "type=traffic_light");
    let map = osm.relation("9", "refers=8", "type=regulatory_element subtype=traffic_light").map();
    for name in ["signal:9", "way:8"] {
        let (text, lanelets) = cut(&map, &[name]);
        assert_eq!(lanelets, ["14", "15", "25"]);
        assert_eq!(rules(text), ["regulatory.unused-light"]);
    }
}

#[test]
fn an_end_that_lies_on_another_lanelet_is_followed_until_it_is_clear() {
    // 1 forks into the long 2 and the short 3, after which 4 bends away and 5 follows.
    let mut osm = Osm::default();
    let centres = [
        [[0.0, 0.0], [10.0, 0.0]],
        [[10.0, 0.0], [90.0, 0.0]],
        [[10.0, 0.0], [15.0, 0.5]],
        [[15.0, 0.5], [40.0, 9.0]],
        [[40.0, 9.0], [60.0, 20.0]],
    ];
    for (id, centre) in (1..).zip(centres) {
        let [right, left] = [-2.0, 2.0].map(|side| centre.map(|[x, y]| [x, y + side]));
        osm = osm.way(10 + id, &right, "").way(20 + id, &left, "");
        osm = osm.lanelet(&id.to_string(), &format!("right={} left={}", 10 + id, 20 + id), "");
    }
    let (text, lanelets) = cut(&osm.map(), &["1"]);
    assert_eq!(lanelets, ["1", "2", "3", "4"]);
    assert_sound(&text);
}

#[test]
fn lanelets_stay_in_place_however_the_frame_was_chosen() {
    type Tags = fn([f64; 2]) -> String;
    let cases: [Tags; 5] = [
        |_| String::new(),
        |[x, _]| if x > 55.0 { "mgrs_code=32UMV000000".into() } else { String::new() },
        |[x, y]| if x < 35.0 { format!("local_x={x} local_y={y}") } else { String::new() },
        |[x, _]| if x > 15.0 { format!("ele={x}") } else { String::new() },
        |[x, _]| if x < 15.0 { "ele=7".into() } else { String::new() },
    ];
    for tags in cases {
        let node = |[x, y]: [f64; 2]| [format!("lat='{}' lon='{}'", 49.0 + y / 111e3, 8.0 + x / 73e3), tags([x, y])];
        let map = open(grid(|_| "").xml(node).replace("'></node>", "'/>"));
        let part = open(cut(&map, &["11"]).0);
        assert_eq!(graph_lane(&part, "11")["centre"], graph_lane(&map, "11")["centre"]);
        let [x, y, _] = part.inspect("11").unwrap().position;
        assert_near(part.locate(x, y, None).lon.unwrap(), 8.0 + 15.0 / 73e3, 1e-8);
    }
}

#[test]
fn what_cannot_be_cut_out_is_refused_with_the_cause() {
    let map = open(FORK);
    assert!(map.editing().cut_out(&[""; 0]).unwrap_err().to_string().contains("nothing is selected"));
    assert!(map.editing().cut_out(&["101", "999"]).unwrap_err().to_string().contains("\"999\""));
    let roadless = open(row(|_, road| road, "<junction id='j'/>"));
    assert!(roadless.editing().cut_out(&["junction:j"]).unwrap_err().to_string().contains("no road"));
}
