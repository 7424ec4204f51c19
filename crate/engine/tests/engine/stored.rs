//! A map whose text is left in its file gives the same answers as one that holds it.

use std::sync::Arc;

use futures_lite::future::block_on;
use roadlens_edit::{Edit, MarkingStyle};
use roadlens_engine::Map;
use roadlens_format::InputFile;
use roadlens_terrain::Heights;
use roadlens_testing::{SAMPLE_TOWN, open, stored::FakeFile};
use serde_json::{Value, json};

/// Its roads lie megabytes apart, among characters of several bytes.
fn long_town() -> String {
    let comment = format!("<!--{}-->", "é🚗\r\n".repeat(8_000));
    SAMPLE_TOWN.replace("<road ", &format!("{comment}<road "))
}

pub fn open_stored(bytes: &[u8]) -> (Map, Arc<FakeFile>) {
    let file = FakeFile::new(bytes);
    let input = InputFile::left_in("map", file.clone()).unwrap();
    (Map::open(vec![input], Heights::Own, &|_| ()).unwrap(), file)
}

pub fn answers(map: &Map) -> Value {
    let lanes = map.network().lanes.iter().step_by(7).map(|lane| {
        let span = lane.details.span;
        let excerpt = map.excerpt(span.start, [span.start, span.end]);
        json!([map.inspect(&lane.name), excerpt, map.editing().editable(&lane.name)])
    });
    json!([lanes.collect::<Vec<_>>(), map.summary(), block_on(map.check()).unwrap()])
}

#[test]
fn inspecting_and_checking_read_only_pieces_of_the_file() {
    for text in [long_town(), format!("\u{feff}{}", long_town())] {
        let (map, file) = open_stored(text.as_bytes());
        assert!(answers(&map) == answers(&open(&text)));
        assert!((1..text.len() / 2).contains(&file.longest_read()), "{} of {}", file.longest_read(), text.len());
    }
}

#[test]
fn a_text_that_is_not_the_files_own_bytes_stays_in_memory() {
    let text = format!("\u{feff}{}", SAMPLE_TOWN.replace("UTF-8", "UTF-16"));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (map, file) = open_stored(&bytes);
    file.remove();
    assert!(answers(&map) == answers(&open(&bytes)));
}

#[test]
fn parts_and_edits_are_the_same() {
    let text = long_town();
    let edit = Edit::LaneType { lane: "3/2/-1".into(), name: "bus".into() };
    let [stored, held] = [open_stored(text.as_bytes()).0, open(&text)].map(|map| {
        let edited = map.edited(&edit, vec![InputFile::new("map", &*text)]).unwrap().unwrap().main.bytes;
        (edited, map.editing().cut_out(&["junction:100".to_owned()]).unwrap().text, answers(&map))
    });
    assert!(stored == held);
}

#[test]
fn an_edit_splices_a_stored_file_and_does_not_read_it_whole() {
    let edits = [
        Edit::LaneType { lane: "3/2/-1".into(), name: "bus".into() },
        Edit::Link { lane: "3/2/-1".into(), is_exit: false, other: "3/1/-1".into(), is_linked: false },
        Edit::Marking { lane: "3/2/-1".into(), is_left: false, style: MarkingStyle::Double },
    ];
    let text = format!("\u{feff}{}", long_town());
    let ((stored, file), held) = (open_stored(text.as_bytes()), open(&text));
    let spliced = edits
        .each_ref()
        .map(|edit| stored.edited(edit, vec![InputFile::left_in("map", file.clone()).unwrap()]).unwrap().unwrap());
    assert!(file.longest_read() < text.len() / 2);
    for (edit, spliced) in edits.iter().zip(spliced) {
        let expected = held.edited(edit, vec![InputFile::new("map", &*text)]).unwrap().unwrap().main.bytes;
        assert!(!spliced.splices.is_empty() && spliced.into_files().unwrap()[0].bytes == expected);
    }
}
