use std::io::Read;

use roadlens_format::InputFile;
use roadlens_source::MAX_INPUT_BYTES;
use roadlens_testing::{obj::Obj, osm::Osm, xodr::*, *};

#[track_caller]
fn assert_over(limit: &str, contents: impl AsRef<[u8]>) {
    let [finding] = &findings(contents)[..] else { panic!("the file is not refused") };
    assert!(finding.rule == "limit.exceeded" && finding.message.contains(limit), "{finding:?}");
}

#[test]
fn too_many_bytes_are_refused_packed_or_not() {
    let too_large = InputFile::new("map", vec![0; MAX_INPUT_BYTES + 1]);
    assert!(roadlens_engine::check(vec![too_large]).unwrap_err().cause.contains("2 GiB"));
    let mut member = Vec::new();
    flate2::read::GzEncoder::new(&[b' '; 1 << 20][..], Default::default()).read_to_end(&mut member).unwrap();
    assert_over("2 GiB", member.repeat(8192));
}

#[test]
fn xml_that_would_swamp_the_parser_is_refused() {
    assert_over("levels of nesting", document(&"<a>".repeat(100_000)));
    assert_over("XML tags", document(&"<a/>".repeat(30_000_000)));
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

/// Roads that wind so many radians, a kilometre apart. Each radian takes about 300 points.
fn coils(count: u32, turn: f64, attributes: &str) -> String {
    let road =
        |id| Road::new(&format!("{id}")).from(1e3 * f64::from(id), 0.0, 0.0).arc(1.0, turn).attributes(attributes);
    document(&(0..count).map(|id| road(id).xml()).collect::<String>())
}

#[test]
fn many_roads_that_each_ask_for_much_are_refused() {
    assert_over("points in its mesh, for a file of its size", coils(2000, 900.0, ""));
}

#[test]
fn a_large_map_opens_unless_its_points_are_in_one_place() {
    assert_eq!(open(coils(2000, 100.0, "")).network().roads.len(), 2000);
    assert_over("in one place", coils(2000, 100.0, "junction='9'"));
    assert_over("in one place", document(&Road::new("1").arc(1.0, 100.0).xml().repeat(2000)));
}

#[test]
fn lanelets_may_have_points_in_proportion_to_their_file() {
    let line: Vec<_> = (0..1000).map(|x| [f64::from(x), 0.0]).collect();
    let users = |osm: Osm, id: i32| osm.relation(&id.to_string(), "refers=1", "");
    let text = (0..5200).fold(Osm::default().way(1, &line, ""), users).local();
    assert_over("points in its mesh", &text);
    assert_eq!(open(text + &" ".repeat(3 << 20)).info().counts["points"], 1000);
}

/// A road with a row of posts, a crosswalk and a sign.
fn furnished(id: u32, spacing: f64) -> String {
    let posts = format!(
        "<object id='p{id}' s='0' t='9' radius='1' height='1'><repeat s='1' length='100' distance='{spacing}'/></object>"
    );
    let crosswalk = format!("<object id='c{id}' type='crosswalk' s='50' t='0' length='3' width='8'/>");
    let sign = format!("<signal id='{id}' s='40' t='-5' type='206' country='DE' orientation='+'/>");
    Road::new(&id.to_string()).from(0.0, 50.0 * f64::from(id), 0.0).objects(&(posts + &crosswalk)).signals(&sign).xml()
}

fn undrawn_objects(spacing: f64, roads: u32) -> Vec<String> {
    let map = open(document(&(0..roads).map(|id| furnished(id, spacing)).collect::<String>()));
    assert_eq!(map.network().controls.crosswalks.len(), roads as usize);
    map.network().objects.iter().filter(|object| !object.is_seen()).map(|object| object.id.clone()).collect()
}

#[test]
fn a_large_map_keeps_all_its_objects() {
    assert_eq!(undrawn_objects(0.5, 3000), [""; 0]);
}

#[test]
fn objects_that_ask_too_much_cost_no_sign_and_no_crosswalk() {
    let undrawn = undrawn_objects(0.001, 20);
    assert!(!undrawn.is_empty() && undrawn.iter().all(|id| id.starts_with('p')), "{undrawn:?}");
}

#[test]
fn a_vector_map_has_a_limit_on_its_rows_and_on_their_length() {
    let check = |name, text: String| check_files(&[("point.csv", b"PID,Bx,Ly\n1,0,0"), (name, text.as_bytes())]);
    let flood = check("curb.csv", format!("ID,LID\n{}", "1\n".repeat(5_000_001)));
    assert!(matches!(&flood[..], [only] if only.rule == "limit.exceeded"), "{flood:?}");
    let long = check("node.csv", format!("NID,PID\n1,1\n2,{}1\n3,1", "0".repeat(10_000)));
    assert!(matches!(&long[..], [only] if only.line == 3 && only.message.contains("10,000 bytes")), "{long:?}");
}

#[test]
fn a_zip_of_many_zips_is_refused() {
    assert_over("zips", (0..9).fold(document("").into_bytes(), |inner, _| zip("map.zip", &inner)));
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
