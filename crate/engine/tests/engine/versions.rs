//! An edited map that takes over from the version before is the map that its text gives when opened anew.

use std::{fs, sync::Arc};

use roadlens_engine::protocol::EngineSession;
use roadlens_scene::{Detail, Layers, TileRegion, TileSpec};
use roadlens_testing::stored::FakeFile;
use serde_json::{Value, json};

use crate::{
    tiled,
    worker::{ask, ask_with, opened},
};

const BYTES: usize = 3_500_000;

struct Editor {
    engine: EngineSession,
    version: u32,
    text: String,
    /// The next version is known to share these ends.
    shared: [usize; 2],
}

/// These are fractions of the smallest regions.
#[derive(Debug, PartialEq)]
struct Kept {
    finest: f64,
    from_afar: f64,
}

fn bytes(value: &Value) -> Vec<u8> {
    serde_json::from_value(value.clone()).unwrap()
}

fn files(text: &str) -> [(&'static str, Arc<FakeFile>); 1] {
    [("map", FakeFile::new(text))]
}

fn findings(engine: &mut EngineSession) -> Value {
    std::iter::repeat_with(|| ask(engine, "checkOn", json!([]))).find(|reply| !reply.is_null()).unwrap()
}

fn snapshot(engine: &mut EngineSession) -> Vec<u8> {
    ask_with(engine, "snapshot", json!([]), &[]).1
}

impl Editor {
    fn new(text: &str) -> Self {
        Self { engine: opened(&files(text)).0, version: 0, text: text.into(), shared: [0; 2] }
    }

    fn choose(&mut self, version: u32) -> &mut EngineSession {
        ask(&mut self.engine, "chooseVersion", json!([version]));
        &mut self.engine
    }

    /// Gives the reply to `open`, with the next version chosen.
    fn open_next(&mut self, text: &str) -> Value {
        let (next, [head, tail]) = (self.version + 1, self.shared);
        ask(self.choose(self.version), "addVersion", json!([next, head, tail]));
        ask_with(self.choose(next), "load", json!([[], false]), &files(text));
        ask(&mut self.engine, "open", json!([false]))
    }

    fn edit(&mut self, edit: Value) -> Kept {
        let reply = ask_with(&mut self.engine, "edited", json!([edit]), &files(&self.text)).0;
        let splices: Vec<(usize, usize, Vec<u8>)> = serde_json::from_value(reply["splices"].clone()).unwrap();
        let mut text = if splices.is_empty() { bytes(&reply["main"]["bytes"]) } else { self.text.clone().into() };
        for (start, end, new) in splices.into_iter().rev() {
            text.splice(start..end, new);
        }
        self.shared = serde_json::from_value(reply["shared"].clone()).unwrap();
        self.change_to(&String::from_utf8(text).unwrap())
    }

    fn replace(&mut self, old: &str, new: &str) -> Kept {
        assert!(self.text.contains(old), "{old}");
        self.change_to(&self.text.replacen(old, new, 1))
    }

    fn change_to(&mut self, text: &str) -> Kept {
        let (earlier, earlier_network) = (self.version, snapshot(&mut self.engine));
        let (fresh, facts) = &mut opened(&files(text));
        assert_eq!(self.open_next(text), *facts);
        assert!(snapshot(&mut self.engine) == snapshot(fresh));
        assert!(findings(&mut self.engine) == findings(fresh));
        let [first, expected] = [&mut self.engine, fresh].map(|engine| ask(engine, "firstTiles", json!([])));
        assert!(first["regions"] == expected["regions"] && first["ground"] == expected["ground"]);
        let (regions, mut levels) = (TileRegion::from_bytes(&bytes(&first["regions"])), bytes(&first["kept"]));
        levels.resize(regions.len(), 0);
        let smallest: Vec<_> = (0..regions.len()).filter(|region| regions[*region].parts.is_empty()).collect();
        // Of a large map, a sample is meshed, with the neighbours of what has changed.
        let is_near_change = |at: usize| levels[at.saturating_sub(2)..].iter().take(5).any(|it| *it != levels[at]);
        for &region in smallest.iter().filter(|at| *at % (1 + regions.len() / 50) == 0 || is_near_change(**at)) {
            let (version, level) = levels[region].checked_sub(1).map_or((earlier + 1, 0), |level| (earlier, level));
            for (level, guides) in [(level, Layers(u16::MAX)), (level.max(2), Layers::NONE)] {
                let spec = TileSpec { detail: Detail::new(level), guides: guides.guides() }.to_bits();
                let [own, expected] = [self.choose(version), fresh].map(|it| ask(it, "tile", json!([region, spec])));
                assert!(own.is_array() && own == expected, "region {region} at level {level}");
            }
        }
        assert!(snapshot(self.choose(earlier)) == earlier_network);
        ask(self.choose(earlier + 1), "closeVersion", json!([earlier]));
        (self.version, self.text, self.shared) = (earlier + 1, text.into(), [0; 2]);
        let fraction = |is_kept: fn(u8) -> bool| {
            smallest.iter().filter(|region| is_kept(levels[**region])).count() as f64 / smallest.len() as f64
        };
        Kept { finest: fraction(|level| level == 1), from_afar: fraction(|level| level > 0) }
    }
}

const ALL: Kept = Kept { finest: 1.0, from_afar: 1.0 };
const NOTHING: Kept = Kept { finest: 0.0, from_afar: 0.0 };

fn is_local(kept: Kept) -> bool {
    (0.9..1.0).contains(&kept.finest)
}

#[test]
fn roads_keep_the_tiles_that_an_edit_does_not_touch() {
    let map = &mut Editor::new(&tiled::roads(200_000));
    assert_eq!(map.edit(json!({ "speedLimit": { "lane": "7/0/-1", "limit": 30 } })), ALL);
    assert!(is_local(map.edit(json!({ "laneType": { "lane": "7/0/-2", "name": "biking" } }))));
    assert!(is_local(map.edit(json!({ "marking": { "lane": "7/0/-1", "isLeft": false, "style": "dashed" } }))));
    assert!(is_local(map.replace("y='1400'", "y='1400.5'")));
    // Road 70 is sealed to the end of road 69 once they are linked, and follows it.
    map.replace("x='0' y='1400.5'", "x='100.02' y='1380'");
    let link = json!({ "lane": "69/0/-1", "isExit": true, "other": "70/0/-1", "isLinked": true });
    assert!(is_local(map.edit(json!({ "link": link }))));
    assert!(is_local(map.replace("x='0' y='1380'", "x='0' y='1380.02'")));
    assert!(is_local(map.replace("id='30' s='40'", "id='30' s='45'")));
    // Later markings get other numbers, which only near tiles hold.
    let kept = map.edit(json!({ "marking": { "lane": "7/0/-1", "isLeft": false, "style": "double" } }));
    assert!(kept.finest < 0.2 && kept.from_afar > 0.9, "{kept:?}");
    assert_eq!(map.replace(&tiled::road(50), ""), NOTHING);
}

#[test]
fn earthworks_follow_a_road_that_is_moved_under_them() {
    let raised = "</planView><elevationProfile><elevation s='0' a='12' b='0' c='0' d='0'/></elevationProfile>";
    let mut text = tiled::roads(200_000);
    for number in [20, 100] {
        text = text.replace(&tiled::road(number), &tiled::road(number).replace("</planView>", raised));
    }
    let map = &mut Editor::new(&text);
    assert_eq!(map.edit(json!({ "speedLimit": { "lane": "20/0/-1", "limit": 30 } })), ALL);
    let kept = map.replace("y='420'", "y='412'");
    assert!((0.5..1.0).contains(&kept.finest), "{kept:?}");
    map.replace("a='12'", "a='9'");
}

#[test]
fn lanelets_keep_the_tiles_that_an_edit_does_not_touch() {
    let map = &mut Editor::new(&tiled::lanelets(BYTES));
    assert_eq!(map.edit(json!({ "tag": { "item": "7", "key": "note", "value": "x".repeat(300) } })), ALL);
    assert!(is_local(map.edit(json!({ "point": { "item": "12007", "from": [0, 24000, 0], "to": [0, 24001, 0] } }))));
    assert!(is_local(map.edit(json!({ "laneType": { "lane": "20007", "name": "walkway" } }))));
}

#[test]
fn pieces_before_and_after_a_splice_are_taken_over_in_both_directions() {
    let text = tiled::roads(8_500_000);
    let map = &mut Editor::new(&text);
    assert_eq!(map.edit(json!({ "speedLimit": { "lane": "4000/0/-1", "limit": 30 } })), ALL);
    let head = text.bytes().zip(map.text.bytes()).take_while(|(a, b)| a == b).count();
    assert!((1 << 20..text.len() - (1 << 20)).contains(&head));
    map.shared = [head, text.len() - head - 1000];
    assert_eq!(map.change_to(&text), ALL);
}

#[test]
fn any_change_of_a_text_in_pieces_is_read() {
    let text = tiled::roads(BYTES);
    let (map, last) = (&mut Editor::new(&text), text.matches("<road ").count() - 1);
    let longer = |text: &str, number| text.replace(&tiled::road(number), &(tiled::road(number) + "\n\n<!-- é -->"));
    assert_eq!(map.change_to(&longer(&longer(&text, 3), last - 3)), ALL);
    assert_eq!(ask(&mut map.engine, "inspect", json!(["road:1500"]))["line"], 1500 + 3 + 2);
    assert_eq!(map.change_to(&text), ALL);
    assert_eq!(map.change_to(&format!("<!DOCTYPE OpenDRIVE>{text}<!-- end -->")), ALL);
    let hidden = text.replace(&tiled::road(5), "<!--").replace(&tiled::road(last - 5), "-->");
    assert_eq!(map.change_to(&hidden), NOTHING);
    assert_eq!(ask(&mut map.engine, "inspect", json!(["road:1500"])), Value::Null);
}

#[test]
fn a_refused_version_leaves_the_earlier_one() {
    let text = tiled::roads(BYTES);
    let map = &mut Editor::new(&text);
    let broken = text.replace(&tiled::road(2001), &tiled::road(2001).replace("</lanes>", "</lane>"));
    assert!(map.open_next(&broken)["refusal"].as_str().unwrap().starts_with("line 2004, "));
    ask(map.choose(0), "closeVersion", json!([1]));
    assert_eq!(ask(&mut map.engine, "inspect", json!(["road:2001"]))["line"], 2004);
    assert_eq!(ask(map.choose(1), "inspect", json!(["road:2001"]))["refusal"], "no map is open");
}

/// Puts a map's records into a second piece, behind a first that can change.
fn padded(text: &str) -> String {
    let at = ["<road ", "<node "].iter().find_map(|tag| text.find(tag)).unwrap_or_else(|| text.rfind("</").unwrap());
    format!("{}<!-- first -->{}{}", &text[..at], " ".repeat(1 << 20), &text[at..])
}

#[test]
fn every_kind_of_record_moves_with_its_text() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/maps")).unwrap() {
        let path = entry.unwrap().path();
        // An Apollo map cannot be edited.
        if path.ends_with("base_map.txt") {
            continue;
        }
        let map = &mut Editor::new(&padded(&fs::read_to_string(path).unwrap()));
        assert_ne!(map.replace("<!-- first -->", "<!--\n second -->"), NOTHING);
    }
}

#[test]
fn a_junctions_grid_leaves_its_roads_with_the_junction() {
    let text = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/maps/plaza.xodr")).unwrap();
    let text = text.replacen("<junction ", &format!("{}<junction ", " ".repeat(1 << 20)), 1);
    let map = &mut Editor::new(&text);
    assert_ne!(map.change_to(&text.replace("elevationGrid", "userData")), ALL);
    assert_ne!(map.change_to(&text), ALL);
}
