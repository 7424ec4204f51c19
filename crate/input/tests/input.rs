use std::io::Read;

use roadlens_export::ExportFormat;
use roadlens_terrain::Heights;
use roadlens_testing::{obj::Obj, xodr::*, *};

#[test]
fn encodings_line_ends_and_wrappings_give_the_same_map() {
    let text = Road::new("1").document();
    let mut gzip = Vec::new();
    flate2::read::GzEncoder::new(text.as_bytes(), Default::default()).read_to_end(&mut gzip).unwrap();
    let variants = [
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("<?xml version='1.0' encoding='ISO-8859-1'?>{text}").chars().map(|c| c as u8).collect(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("<!DOCTYPE OpenDRIVE [<!ENTITY w '4'>]>{}", text.replace("a='4'", "a='&w;'")).into(),
        text.replace("<OpenDRIVE", "<OpenDRIVE xmlns='urn:example'").into(),
        text.replace('<', "<x:").replace("<x:/", "</x:").replacen('>', " xmlns:x='urn:example'>", 1).into(),
        zip("maps/TOWN.XODR", text.as_bytes()),
        zip("no ending", text.as_bytes()),
        zip("town.xodr.gz", &gzip),
        gzip,
    ];
    for (bytes, name) in variants.iter().zip(["map", "MAP.XODRZ", "map.xml"].iter().cycle()) {
        let map = open_files(&[(name, bytes)], Heights::Own).unwrap();
        assert_eq!((map.info().name.as_str(), rules(bytes)), ("Straße", vec![]));
        assert_eq!((pick(&map, 5.0, -1.0).unwrap().line, lane_named(&map, "1/0/-1").width), (3, 4.0));
    }
}

#[test]
fn a_comment_before_the_declaration_and_a_decimal_comma_are_mended_and_named() {
    let text = format!("<!-- Licence -->\n<?xml version='1.0'?>{}", Road::new("1").document().replace("'4'", "'3,5'"));
    assert_eq!(lane_named(&open(&text), "1/0/-1").width, 3.5);
    assert_eq!(rules(text), ["xml.declaration", "value.decimal-comma", "value.decimal-comma"]);
}

#[test]
fn a_refusal_names_the_cause_and_the_line() {
    assert!(refusal(b"").contains("empty"));
    assert!(refusal(b"road,s,lane").contains("not XML"));
    assert!(refusal(b"<OpenDRIVE>\n<road>\n</lanes>").starts_with("line 3, column 1: the XML is not well formed"));
    assert!(refusal(b"<OpenDRIVE>\n<road>").contains("cut short"));
    assert!(refusal(b"\n<html/>").starts_with("line 2, column 1: the root element is <html>"));
    assert!(refusal(b"<\0O\0/\0>\0").contains("UTF-16 without a byte order mark"));
    assert!(refusal(&zip("map.xodr", b"<OpenDRIVE/>")[..60]).contains("cannot be unpacked"));
}

#[test]
fn each_way_of_breaking_xml_is_named_with_its_line() {
    let faults = [
        ("<road id='1' id='2'/>", "'id' is there twice"),
        ("<road id=1/>", "name=\"value\""),
        ("<road name='A & B'/>", "&amp;"),
        ("<road name='&nbsp;'/>", "&nbsp; is not a known entity"),
        ("<road name='A/><road name='B/>", "attributes are not all"),
        ("<road name='a<b'/>", "holds '<'"),
        ("<road>1 < 2</road>", "not"),
        ("<road></road></road>", "</road> is there twice"),
        ("<!-- open", "comment"),
        ("</OpenDRIVE><OpenDRIVE>", "second root"),
        ("</OpenDRIVE>text", "outside the root"),
        ("<?xml version='1.0'?>", "second XML declaration"),
    ];
    for (body, cause) in faults {
        let message = refusal(document(body).as_bytes());
        assert!(message.starts_with("line 3,") && message.contains(cause), "{body}: {message}");
    }
}

#[test]
fn other_formats_are_refused_by_name() {
    let scenario = refusal(b"<OpenSCENARIO><RoadNetwork><LogicFile filepath='a.xodr'/></RoadNetwork></OpenSCENARIO>");
    assert!(scenario.contains("OpenSCENARIO") && scenario.contains("a.xodr"), "{scenario}");
}

#[test]
fn a_nan_record_costs_only_itself() {
    let records = linear("elevation", 0.0, 2.0, 0.0) + &linear("elevation", 50.0, f64::NAN, 0.0);
    let text = Road::new("1").with(&format!("<elevationProfile>{records}</elevationProfile>")).document();
    assert_eq!(rules(&text), ["value.not-a-number"]);
    assert_eq!(Obj::of(&open(text)).heights("lane:", 75.0, -1.0), [2.0]);
}

#[test]
fn a_negative_width_costs_only_itself() {
    let road = Road::new("1").right(&(lane(-1, "driving", &linear("width", 0.0, -3.0, 0.0)) + &driving(-2, "")));
    assert_eq!(rules(road.clone().document()), ["lane.negative-width"]);
    let map = road.map();
    assert_eq!(id_at(&map, 50.0, -1.0), "1/0/-2");
    assert_near(Obj::of(&map).plan_area("lane:"), 400.0, 1e-6);
}

#[test]
fn an_id_cannot_write_lines_of_its_own_into_a_mesh() {
    let text = exported(&Road::new("a&#10;v 1 2 3 #").map(), ExportFormat::Obj);
    assert!(text.contains("\ng lane:a_v_1_2_3__/0/-1\n"));
}

#[test]
fn a_row_is_inspected_as_it_is_written_and_text_in_place_of_a_limit_is_reported() {
    let files: [(&str, &[u8]); 3] = [
        ("point.csv", b"PID,Bx,Ly\n1,0,0\n2,0,9"),
        ("lane.csv", b"Lanes\r\nLnID;BNID;FNID;LimitVel\r\n\r\n1;1;2;\"60; km/h\"\r\n"),
        ("node.csv", b"NID,PID\n1,1\n2,2"),
    ];
    let map = open_files(&files, Heights::Own).unwrap();
    let fields = [("LnID", "1"), ("BNID", "1"), ("FNID", "2"), ("LimitVel", "60; km/h")];
    assert_eq!(map.inspect("1").unwrap().tags, fields.map(|(name, text)| (name.to_owned(), text.to_owned())));
    assert!(map.damage.unwrap().starts_with("lane.csv, line 4: LimitVel is"));
}
