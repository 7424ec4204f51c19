//! A map that is read in pieces is the map that its text says, wherever the cuts fall.

use roadlens_engine::Map;
use roadlens_format::InputFile;
use roadlens_testing::{findings, id_at, open, refusal, stored::FakeFile, xodr::document};

use crate::{stored::open_stored, tiled};

const BYTES: usize = 3_500_000;

fn assert_has_roads(map: &Map, count: usize) {
    assert_eq!(
        [map.info().counts["roads"], map.info().counts["signals"], map.network().lanes.len()],
        [count, count, 2 * count]
    );
    for number in [0, count / 2, count - 1] {
        assert_eq!(id_at(map, 70.0, 20.0 * number as f64 - 6.0), format!("{number}/0/-2"));
    }
}

#[test]
fn every_record_is_read_once_and_knows_its_line() {
    let text = tiled::roads(BYTES);
    let (count, (map, file)) = (text.matches("<road ").count(), open_stored(text.as_bytes()));
    assert_has_roads(&map, count);
    assert!(file.longest_read() < BYTES / 2 && map.info().name == "Straße");
    for number in 0..count {
        assert_eq!(map.inspect(&format!("road:{number}")).unwrap().line as usize, number + 3);
    }
    let commas = findings(&text).into_iter().filter(|finding| finding.rule == "value.decimal-comma");
    assert!(commas.map(|finding| finding.line as usize).eq((3..count + 3).step_by(100)));
}

#[test]
fn a_lanelet_finds_its_nodes_in_any_piece() {
    let text = tiled::lanelets(BYTES);
    let (count, (map, file)) = (text.matches("<relation ").count(), open_stored(text.as_bytes()));
    assert_eq!([map.info().counts["points"], map.network().lanes.len()], [4 * count, count]);
    assert!(file.longest_read() < BYTES / 2);
    for number in 0..count {
        let found = map.inspect(&(10 * number + 7).to_string()).unwrap();
        assert_eq!((found.line as usize, found.position), (number + 2, [50.0, 20.0 * number as f64 + 2.0, 0.0]));
    }
}

#[test]
fn a_cut_that_would_fall_into_other_text_changes_nothing() {
    let (roads, decoys): (String, String) = ((0..9).map(tiled::road).collect(), (9..3000).map(tiled::road).collect());
    for (before, after) in [("<!--", "-->"), ("<userData>", "</userData>"), ("<userData><![CDATA[", "]]></userData>")] {
        assert_has_roads(&open_stored(document(&format!("{before}{decoys}{after}{roads}")).as_bytes()).0, 9);
    }
}

#[test]
fn a_large_map_may_be_spelt_as_any_small_one() {
    let text = tiled::roads(BYTES);
    let count = text.matches("<road ").count();
    let latin: Vec<_> = text.replace("Straße", "").bytes().chain(*b"<!-- \xdf -->").collect();
    let spellings = [
        text.replace("<road ", "<ROAD ").replace("</road>", "</ROAD>").into_bytes(),
        text.replace("OpenDRIVE>", "x:OpenDRIVE>").replace('\n', "\r\n").into_bytes(),
        format!("<!DOCTYPE OpenDRIVE [<!ENTITY four '4'>]>{}", text.replace("a='4'", "a='&four;'")).into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        latin,
    ];
    for bytes in spellings {
        let map = open_stored(&bytes).0;
        assert_has_roads(&map, count);
        assert_eq!(map.inspect(&format!("road:{}", count - 1)).unwrap().line as usize, count + 2);
    }
    assert_has_roads(&open(&text), count);
}

#[test]
fn a_fault_in_a_late_piece_is_told_with_its_line() {
    let text = tiled::roads(BYTES);
    let broken = text.replace(&tiled::road(2001), &tiled::road(2001).replace("</lanes>", "</lane>"));
    assert!(refusal(broken.as_bytes()).starts_with("line 2004, "));
    let cut = InputFile::left_in("map", FakeFile::new(&text[..BYTES - 9])).unwrap();
    assert!(roadlens_engine::check(vec![cut]).unwrap_err().cause.contains("cut short"));
}

#[test]
fn a_late_header_counts_only_if_it_is_the_first() {
    let late = "<header revMajor='1' revMinor='8' name='Late'/></OpenDRIVE>";
    let text = tiled::roads(BYTES).replace("</OpenDRIVE>", late);
    assert_eq!(open(&text).info().name, "Straße");
    assert_eq!(open(text.replacen("<header ", "<userData ", 1)).info().name, "Late");
}
