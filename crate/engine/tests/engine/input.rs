use std::io::Read;

use proptest::{prelude::*, sample::Index};
use roadlens_engine::{Drive, ExportFormat, MAX_INPUT_BYTES};

use crate::support::{obj::Obj, xodr::*, *};

#[test]
fn encodings_and_line_ends_give_the_same_map() {
    let text = document(&Road::new("1").xml());
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin1 = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{text}").chars().map(|c| c as u8).collect();
    let mut gzip = Vec::new();
    flate2::read::GzEncoder::new(text.as_bytes(), Default::default()).read_to_end(&mut gzip).unwrap();
    for bytes in [gzip, format!("\u{feff}{text}").into_bytes(), text.replace('\n', "\r\n").into_bytes(), utf16, latin1]
    {
        let map = open(bytes);
        assert_eq!((map.info().name.as_str(), map.findings().len()), ("Straße", 0));
        assert_eq!(pick(&map, 5.0, -1.0).unwrap().line, 3);
    }
}

#[test]
fn a_refusal_names_the_cause_and_the_line() {
    assert!(refusal(b"").contains("empty"));
    assert!(refusal(b"road,s,lane").contains("not XML"));
    assert!(refusal(b"<OpenDRIVE>\n<road>\n</lanes>").starts_with("line 3, column 1: the XML is not well formed"));
    assert!(refusal(b"<OpenDRIVE>\n<road>").contains("cut short"));
    assert!(refusal(b"\n<html/>").starts_with("line 2, column 1: the root element is <html>"));
    assert!(refusal(&vec![0; MAX_INPUT_BYTES + 1]).contains("over the limit of 256 MiB"));
}

#[test]
fn a_nan_record_costs_only_itself() {
    let records = linear("elevation", 0.0, 2.0, 0.0) + &linear("elevation", 50.0, f64::NAN, 0.0);
    let map = Road::new("1").with(&format!("<elevationProfile>{records}</elevationProfile>")).map();
    assert_eq!(rules(&map), ["value.not-a-number"]);
    assert_eq!(Obj::of(&map).heights("lane:", 75.0, -1.0), [2.0]);
}

#[test]
fn a_negative_width_costs_only_itself() {
    let map = Road::new("1").right(&(lane(-1, "driving", &linear("width", 0.0, -3.0, 0.0)) + &driving(-2, ""))).map();
    assert_eq!(map.findings().len(), 1);
    assert_eq!(id_at(&map, 50.0, -1.0), "1/0/-2");
    assert_near(Obj::of(&map).plan_area("lane:"), 400.0, 1e-6);
}

#[test]
fn a_road_beyond_the_limits_costs_only_itself() {
    let map = map(&[Road::new("1").arc(1e6, 100.0).xml(), Road::new("2").xml()]);
    assert!(rules(&map).contains(&"limit.geometry"));
    assert_eq!(id_at(&map, 50.0, -1.0), "2/0/-1");
}

#[test]
fn an_id_cannot_write_lines_of_its_own_into_a_mesh() {
    let text = exported(&Road::new("a&#10;v 1 2 3 #").map(), ExportFormat::Obj);
    assert!(text.contains("\ng lane:a_v_1_2_3__/0/-1\n"));
}

const ODD_VALUES: [&str; 11] = ["", "0", "-1", "NaN", "1e308", "-1e9", "1e-300", "99999", "0.5", "text", "2"];

/// Puts odd values into attributes, and does all that can be done with the map.
fn survives(text: &str, edits: Vec<(Index, Index)>) {
    let mut pieces: Vec<_> = text.split_once("?>").unwrap().1.split('"').collect();
    for (attribute, value) in edits {
        let attribute = attribute.index(pieces.len() / 2);
        pieces[2 * attribute + 1] = *value.get(&ODD_VALUES);
    }
    let map = open(pieces.join("\""));
    let mut tiles = map.tiles(&|_| ()).tiles;
    assert!(!tiles.is_empty());
    tiles.push(map.arrows());
    let names: Vec<_> = map.network().lanes.iter().map(|lane| lane.name.as_str()).take(8).collect();
    for pair in names.windows(2) {
        tiles.extend([map.highlight(pair[0]).unwrap().1, map.drawn_route([pair[0], pair[1]], true).unwrap().1]);
    }
    for tile in tiles {
        let stripes = tile.stripe_vertices.iter().flat_map(|vertex| [vertex.position, vertex.spread]);
        assert!(
            tile.surface_vertices.iter().map(|vertex| vertex.position).chain(stripes).flatten().all(f32::is_finite)
        );
    }
    let steps = Drive::new(&map, 1).map(|mut drive| drive.advance(&map, 20.0).steps).unwrap_or_default();
    assert!(steps.iter().flat_map(|step| step.placement).all(f64::is_finite));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_town_with_odd_values_is_drawn_and_driven(edits in prop::collection::vec(any::<(Index, Index)>(), 60)) {
        survives(SAMPLE_TOWN, edits);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lanelets_with_odd_values_are_drawn_and_driven(edits in prop::collection::vec(any::<(Index, Index)>(), 8)) {
        survives(FORK, edits);
    }
}
