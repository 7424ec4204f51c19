use std::io::Read;

use roadlens_engine::MAX_INPUT_BYTES;

use crate::support::{obj::Obj, xodr::*, *};

#[track_caller]
fn assert_over(limit: &str, contents: impl AsRef<[u8]>) {
    let [finding] = &findings(contents)[..] else { panic!("the file is not refused") };
    assert!(finding.rule == "limit.exceeded" && finding.message.contains(limit), "{finding:?}");
}

#[test]
fn too_many_bytes_are_refused_packed_or_not() {
    assert_over("512 MiB", vec![0; MAX_INPUT_BYTES + 1]);
    let mut member = Vec::new();
    flate2::read::GzEncoder::new(&[b' '; 1 << 20][..], Default::default()).read_to_end(&mut member).unwrap();
    assert_over("512 MiB", member.repeat(8192));
}

#[test]
fn xml_that_would_swamp_the_parser_is_refused() {
    assert_over("levels of nesting", document(&"<a>".repeat(100_000)));
    assert_over("XML tags", document(&"<a/>".repeat(10_000_000)));
    let attributes: String = (0..201).map(|index| format!(" a{index}=''")).collect();
    assert_over("attributes on one element", document(&format!("<a{attributes}/>")));
    let tenfold = |level: u32| format!("<!ENTITY e{level} '{}'>", format!("&e{};", level - 1).repeat(10));
    let entities: String = (1..10).map(tenfold).collect();
    let laughs = format!("<!DOCTYPE OpenDRIVE [<!ENTITY e0 'ha'>{entities}]>{}", document(&"&e9;".repeat(2000)));
    assert_over("entities", laughs);
}

#[test]
fn a_road_that_asks_too_much_costs_only_itself() {
    let dashed = "<roadMark sOffset='0' type='custom'><type><line length='0.03' space='0.03'/></type></roadMark>";
    let greedy = [
        Road::new("1").shape("<line/>", 1e20),
        Road::new("1").arc(1e6, 100.0),
        Road::new("1").from(1e18, 0.0, 0.0),
        Road::new("1").shape("<line/>", 9e5).right(&driving(-1, dashed)),
        Road::new("1").lateral(&linear("superelevation", 0.0, 0.0, 900.0)),
        Road::new(&"1".repeat(201)),
    ];
    for road in greedy {
        let text = document(&(road.xml() + &Road::new("2").xml()));
        assert!(rules(&text).contains(&"limit.exceeded"), "{text}");
        assert_near(Obj::of(&open(text)).plan_area("lane:"), 800.0, 1e-6);
    }
}

#[test]
fn a_length_that_no_road_has_is_no_number() {
    let text = document(&(Road::new("1").shape("<line/>", 1e300).xml() + &Road::new("2").xml()));
    assert!(rules(&text).contains(&"value.not-a-number"));
    assert_near(Obj::of(&open(text)).plan_area("lane:"), 800.0, 1e-6);
}

#[test]
fn many_roads_that_each_ask_for_much_are_refused() {
    let roads: String = (0..2000).map(|id| Road::new(&id.to_string()).arc(1.0, 900.0).xml()).collect();
    assert_over("points in its mesh", document(&roads));
}

#[test]
fn dashes_of_no_length_are_drawn_solid() {
    let line = "<line length='0' space='1e-9' width='0.1'/>";
    let road = Road::new("1")
        .right(&driving(-1, &format!("<roadMark sOffset='0' type='broken'><type>{line}</type></roadMark>")));
    assert_eq!(rules(road.clone().document()), ["value.assumed"]);
    assert_near(Obj::of(&road.map()).plan_area("marking:"), 10.0, 1e-6);
}

#[test]
fn a_flood_of_one_finding_is_counted_whole_and_listed_in_part() {
    let found = findings(document(&"<road/>".repeat(25_000)));
    assert_eq!((found.len(), found.iter().map(|finding| 1 + finding.unlisted).sum()), (10_000, 25_000));
}

#[test]
fn a_junction_that_winds_over_itself_is_drawn_lane_by_lane() {
    let road = Road::new("1").arc(4.0, 80.0).attributes("junction='9'").xml();
    let text = document(&(road + "<junction id='9'/>"));
    assert!(findings(&text).iter().any(|finding| finding.rule == "limit.exceeded" && finding.message.contains("9")));
    let mesh = Obj::of(&open(text));
    assert!(mesh.triangles("lane:").count() > 0 && mesh.triangles("junction:").count() == 0);
}
