//! The tables of requests.

use std::fs;

use roadlens_engine::protocol::{EngineSession, ToolsSession, TrafficSession, typescript};
use roadlens_testing::{
    FORK, findings,
    stored::FakeFile,
    xodr::{Road, driving},
};
use serde_json::{Value, json};

use crate::{
    tiled,
    worker::{ask, ask_with, opened},
};

fn straight_road() -> String {
    let plan = "<planView><geometry s='0' x='0' y='0' hdg='0' length='&long;'><line/></geometry></planView>";
    let lane = "<lane id='-1' type='driving'><width sOffset='0' a='3' b='0' c='0' d='0'/></lane>";
    let lanes = format!("<lanes><laneSection s='0'><right>{lane}</right></laneSection></lanes>");
    let road = format!("<road id='1' length='&long;' junction='-1'>{plan}{lanes}</road>");
    format!(
        "<!DOCTYPE OpenDRIVE [<!ENTITY long '100'>]><OpenDRIVE><header revMajor='1' revMinor='7'/>{road}</OpenDRIVE>"
    )
}

/// Where `RENEW` is set, the file is written first.
#[test]
fn the_pages_types_are_those_of_the_tables() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/engine/protocol.ts");
    if std::env::var_os("RENEW").is_some() {
        fs::write(path, typescript()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == typescript(), "run scripts/protocol");
}

#[test]
fn a_request_out_of_turn_or_with_wrong_arguments_is_refused() {
    let engine = &mut EngineSession::default();
    assert_eq!(ask(engine, "inspect", json!(["1"]))["refusal"], "no map is open");
    let (engine, _) = &mut opened(&[("map", FakeFile::new(FORK))]);
    assert_eq!(ask(engine, "fly", json!([]))["refusal"], "there is no request called fly");
    assert!(ask(engine, "inspect", json!([7]))["refusal"].as_str().unwrap().contains("expected a string"));
}

#[test]
fn checking_in_steps_finds_what_the_command_finds() {
    // A wasm module has one thread.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(check_in_steps);
}

fn check_in_steps() {
    for text in [&straight_road(), FORK] {
        let (engine, _) = &mut opened(&[("map", FakeFile::new(text))]);
        let replies = std::iter::repeat_with(|| ask(engine, "checkOn", json!([])));
        let (steps, groups) = replies.enumerate().find(|(_, reply)| !reply.is_null()).unwrap();
        let listed = groups.as_array().unwrap().iter().flat_map(|group| group["findings"].as_array().unwrap());
        let mut listed: Vec<_> = listed.map(|pair| pair[0].to_string()).collect();
        let mut expected: Vec<_> = findings(text).iter().map(|finding| json!(finding).to_string()).collect();
        listed.sort();
        expected.sort();
        assert!(steps > 2 && !listed.is_empty());
        assert_eq!(listed, expected);
    }
}

#[test]
fn files_beside_a_map_are_named_and_not_read() {
    let files =
        [("cloud.pcd", "1 2 3\n".repeat(100_000)), ("map.xodr", straight_road()), ("projector.yaml", "".into())];
    let files = files.map(|(name, text)| (name, FakeFile::new(text)));
    let (_, facts) = opened(&files);
    assert!(files[0].1.longest_read() <= roadlens_format::SNIFFED_BYTES);
    assert_eq!(facts["format"]["capabilities"]["hasRoads"], true);
    assert_eq!(
        facts["unusedFiles"],
        json!(["projector.yaml is not used: only a Lanelet2 map takes a projector file."])
    );
}

fn padded_road(bytes: usize) -> String {
    Road::new("1").right(&driving(-1, "")).document() + &" ".repeat(bytes)
}

#[test]
fn a_smaller_map_can_be_inspected_after_its_file_has_gone() {
    let file = FakeFile::new(padded_road(9 << 20));
    let (engine, _) = &mut opened(&[("map", file.clone())]);
    ask(engine, "keepText", json!([]));
    ask(engine, "excerpt", json!([8_000_000, [0, 0]]));
    file.remove();
    assert_eq!(ask(engine, "inspect", json!(["1/0/-1"]))["tags"][0], json!(["id", "-1"]));
}

#[test]
fn pieces_that_helpers_read_in_any_order_give_the_same_map() {
    for text in [tiled::roads(9_000_000), tiled::lanelets(9_000_000)] {
        let files = [("map", FakeFile::new(text))];
        let mut sessions: [EngineSession; 3] = Default::default();
        let loaded = sessions.each_mut().map(|session| ask_with(session, "load", json!([[], true]), &files).0);
        let count = loaded[0]["pieceCount"].as_u64().unwrap() as usize;
        assert!(count > 7 && loaded[0]["sharedFile"] == "map");
        // The first piece is left for `open`.
        for index in (1..count).rev() {
            assert!(ask(&mut sessions[index % 3], "readPiece", json!([index, false])).is_object());
            if index % 3 > 0 {
                let piece = ask(&mut sessions[index % 3], "sendPiece", json!([index]));
                assert_eq!(ask(&mut sessions[0], "receivePiece", json!([index, piece])), Value::Null);
            }
        }
        let answers = |engine: &mut EngineSession| {
            let findings = std::iter::repeat_with(|| ask(engine, "checkOn", json!([]))).find(|reply| !reply.is_null());
            (findings, ask_with(engine, "snapshot", json!([]), &[]).1)
        };
        let (mut alone, facts) = opened(&files);
        assert_eq!(ask(&mut sessions[0], "open", json!([false])), facts);
        assert!(answers(&mut sessions[0]) == answers(&mut alone));
    }
}

#[test]
fn a_large_map_whose_file_has_gone_says_so_and_gives_no_answer_that_lacks_its_text() {
    let file = FakeFile::new(padded_road(64 << 20));
    let (engine, _) = &mut opened(&[("map", file.clone())]);
    ask(engine, "keepText", json!([]));
    // The latest read is kept, and this one lies far from the road.
    ask(engine, "excerpt", json!([30_000_000, [0, 0]]));
    file.remove();
    assert_eq!(ask(engine, "inspect", json!(["1/0/-1"]))["refusal"], "it is gone");
    assert_eq!(ask(engine, "excerpt", json!([200, [200, 210]]))["refusal"], "it is gone");
    assert_eq!(ask(engine, "cutOut", json!([["1/0/-1"]]))["refusal"], "it is gone");
    let mut checks = std::iter::repeat_with(|| ask(engine, "checkOn", json!([])));
    assert_eq!(checks.find(|reply| !reply.is_null()).unwrap()["refusal"], "it is gone");
    assert_eq!(ask(engine, "locate", json!([50, -1, null]))["lanes"][0]["id"], "1/0/-1");
}

#[test]
fn traffic_and_tools_work_on_the_engines_snapshot() {
    let (engine, _) = &mut opened(&[("map", FakeFile::new(straight_road()))]);
    let snapshot = [("", FakeFile::new(ask_with(engine, "snapshot", json!([]), &[]).1))];
    let (traffic, tools) = (&mut TrafficSession::default(), &mut ToolsSession::default());
    ask_with(traffic, "loadSnapshot", json!([]), &snapshot);
    ask_with(tools, "loadSnapshot", json!([]), &snapshot);

    let options = json!({ "seed": 1, "vehicles": 1, "pedestrians": 0, "from": "1/0/-1" });
    let start = ask(traffic, "startDrive", json!([options, false, { "tick": 20, "time": 7.0, "holds": [] }]));
    assert_eq!([&start["step"]["tick"], &start["step"]["time"]], [&json!(20), &json!(7.0)]);
    let steps = ask(traffic, "driveOn", json!([3, 20]));
    assert_eq!([&steps[2]["tick"], &steps[2]["car"]["placement"][1]], [&json!(23), &json!(-1.5)]);

    let options = json!({ "only": [], "rht": false });
    assert_eq!(ask(engine, "rewrite", json!(["json", options])), Value::Null);
    let graph: Value = serde_json::from_slice(&ask_with(tools, "exportAs", json!(["json", options]), &[]).1).unwrap();
    assert_eq!(graph["lanes"][0]["centre"], json!([[0.0, -1.5, 0.0], [100.0, -1.5, 0.0]]));
}
