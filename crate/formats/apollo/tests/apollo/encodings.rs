use roadlens_export::ExportFormat;
use roadlens_terrain::Heights;
use roadlens_testing::*;

/// Google's protobuf library wrote this from the text, with Apollo's own schema.
const BINARY: &[u8] = include_bytes!("../../../../tools/fuzz/seeds/apollo/base_map.bin");

fn graph(contents: impl AsRef<[u8]>) -> String {
    exported(&open(contents), ExportFormat::LaneGraph)
}

fn refusal_of(name: &str, bytes: &[u8]) -> String {
    open_files(&[(name, bytes)], Heights::Own).err().expect("the map is refused")
}

#[test]
fn a_binary_map_is_the_same_map_and_shows_as_text() {
    assert_eq!(graph(BINARY), graph(APOLLO_CROSSING));
    let map = open(BINARY);
    let element = map.source().slice(map.network().lanes[0].details.span);
    assert!(
        element.starts_with("lane {\n  id { id: \"in\" }\n") && element.contains("type: CITY_DRIVING"),
        "{element}"
    );
    assert_eq!(graph(map.source().text()), graph(APOLLO_CROSSING));
}

#[test]
fn every_spelling_of_the_text_format_gives_the_same_map() {
    let text = APOLLO_CROSSING;
    let spellings = [
        text.replace(" {", ": {"),
        text.replace('{', "<").replace('}', ">"),
        text.replace('\n', "\r\n").replace('"', "'"),
        text.replace("}\n", "}, # a comment\n").replace(" y:", "; y:"),
        text.replace("CITY_DRIVING", "2").replace("DOTTED_WHITE", "[dotted_white]").replace("limit: 10", "limit: 1e1f"),
        text.replace("successor_id { id: \"ahead\" }", r#"successor_id: [{ id: "\141" "\x68e\u0061d" }]"#),
        format!("\u{feff}{text}"),
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')).map(str::trim)).join(" "),
    ];
    for spelling in spellings {
        assert_eq!(rules(&spelling), [""; 0], "{spelling}");
        assert_eq!(graph(&spelling), graph(text), "{spelling}");
    }
    let utf_16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(graph(utf_16), graph(text));
}

#[test]
fn a_cut_file_says_that_it_is_cut() {
    for end in [1, 40, 700, BINARY.len() - 1] {
        let message = refusal_of("base_map.bin", &BINARY[..end]);
        assert!(message.contains("cut off"), "{end}: {message}");
    }
    let text = &APOLLO_CROSSING[..APOLLO_CROSSING.find("speed_limit").unwrap()];
    let message = refusal(text.as_bytes());
    assert!(
        message.starts_with(&format!("line {},", text.lines().count())) && message.contains("cut off"),
        "{message}"
    );
}

#[test]
fn a_decimal_comma_is_named() {
    assert!(refusal(APOLLO_CROSSING.replace("12.5", "12,5").as_bytes()).contains("decimal comma"));
}

#[test]
fn a_damaged_record_costs_only_itself_and_a_newer_field_is_counted() {
    // The first is a crosswalk whose id claims more bytes than it has. The second is field 17 of the map.
    let bytes = [BINARY, &[0x12, 2, 0x0a, 9], &[0x8a, 1, 0]].concat();
    assert_eq!((rules(&bytes), graph(&bytes)), (vec!["protobuf.malformed"], graph(BINARY)));
    assert_eq!(open(bytes).info().undrawn["field 17 of map"], 1);
}

#[test]
fn a_routing_map_is_refused_by_name_whatever_it_is_called() {
    let node = [&[0x0a, 2][..], b"in", &[0x11], &60_f64.to_le_bytes()].concat();
    let binary = [&[0x0a, 1, b'1', 0x12, 1, b'0', 0x1a, node.len() as u8][..], &node].concat();
    for graph in [&binary[..], b"hdmap_version: \"1\"\nnode { lane_id: \"in\" }"] {
        assert!(refusal(graph).contains("routing_map"));
    }
}

#[test]
fn the_files_of_a_map_folder_open_together() {
    let files = [("routing_map.bin", &b"x"[..]), ("sim_map.txt", b"x"), ("base_map.bin", BINARY), ("notes.txt", b"x")];
    assert_eq!(open_files(&files, Heights::Own).unwrap().info().counts["lanes"], 6);
}
