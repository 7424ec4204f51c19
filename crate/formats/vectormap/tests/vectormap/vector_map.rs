use std::io::{Cursor, Write};

use roadlens_check::{Finding, Severity};
use roadlens_engine::Map;
use roadlens_terrain::Heights;
use roadlens_testing::{obj::Obj, *};
use serde_json::json;

/// Two pieces run north and then fork: one piece goes on north, and one north-east.
const TABLES: [(&str, &str); 8] = [
    (
        "point.csv",
        "PID,H,Bx,Ly,ReF\n1,5,-86000,-16000,7\n2,5,-85990,-16000,7\n3,5,-85980,-16000,7\n4,5,-85970,-16000,7\n\
         5,5,-85970,-15998,7\n6,5,-86000,-15990,7\n7,5,-85990,-15990,7\n",
    ),
    ("node.csv", "NID,PID\n11,1\n12,2\n13,3\n14,4\n15,5\n"),
    (
        "lane.csv",
        "LnID,DID,BLID,FLID,FLID2,BNID,FNID,LimitVel\n21,1,0,22,0,11,12,36\n22,1,21,23,24,12,13,36\n\
         23,1,22,0,0,13,14,36\n24,1,22,0,0,13,15,18\n",
    ),
    ("dtlane.csv", "DID,LW,RW\n1,1.5,2.5\n"),
    ("line.csv", "LID,BPID,FPID,BLID,FLID\n1,1,6,0,7\n7,6,7,1,0\n"),
    ("area.csv", "AID,SLID,ELID\n1,1,7\n"),
    ("wayarea.csv", "WAID,AID\n4,1\n"),
    ("whiteline.csv", "ID,LID,Width,Color\n9,7,0.2,W\n"),
];

fn open_tables(rewrite: impl Fn(&str) -> String) -> Result<Map, String> {
    let texts = TABLES.map(|(name, text)| (name, rewrite(text)));
    open_files(&texts.each_ref().map(|(name, text)| (*name, text.as_bytes())), Heights::Own)
}

fn check_tables(rewrite: impl Fn(&str) -> String) -> Vec<Finding> {
    let texts = TABLES.map(|(name, text)| (name, rewrite(text)));
    check_files(&texts.each_ref().map(|(name, text)| (*name, text.as_bytes())))
}

#[test]
fn a_table_without_its_columns_or_with_a_long_row_is_reported() {
    assert_eq!(faults(check_tables(|text| text.replace("WAID", "Other"))), ["table.header"]);
    assert_eq!(faults(check_tables(|text| text.replace("9,7,0.2,W", "9,7,0,2,W"))), ["table.fields"]);
}

#[test]
fn pieces_become_linked_lanes_with_x_east() {
    let map = open_tables(str::to_owned).unwrap();
    let lane = graph_lane(&map, "21");
    assert_eq!((&lane["next"], &lane["speed_limit"]), (&json!(["23", "24"]), &json!(10.0)));
    assert_eq!(
        (&lane["left"][0], &lane["right"][0]),
        (&json!([-16001.5, -86000.0, 5.0]), &json!([-15997.5, -86000.0, 5.0]))
    );
    assert_eq!(graph_lane(&map, "24")["left"][0], json!([-16001.5, -85980.0, 5.0]));
    let location = map.locate(-15999.0, -85995.0, None);
    assert_eq!((location.lanes[0].s, location.lanes[0].t), (5.0, -1.0));
    // The expected values are PROJ's, for EPSG:6675.
    assert_near(location.lat.unwrap(), 35.22472887446481, 1e-8);
    assert_near(location.lon.unwrap(), 136.99090915504235, 1e-8);
    let mesh = Obj::of(&map);
    assert_near(mesh.plan_area("object:4"), 50.0, 1e-3);
    assert_near(mesh.plan_area("marking:9"), 2.0, 1e-3);
}

#[test]
fn tables_from_a_spreadsheet_or_a_zip_give_the_same_lanes() {
    let expected = graph_lane(&open_tables(str::to_owned).unwrap(), "21");
    let resaved = |text: &str| {
        format!("\u{feff}{}", text.to_lowercase().replace(',', ";").replace('.', ",").replace('\n', "\r\n;;\r\n"))
    };
    assert_eq!(graph_lane(&open_tables(resaved).unwrap(), "21"), expected);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in TABLES.into_iter().chain([("._point.csv", "junk"), ("notes.txt", "junk")]) {
        archive.start_file(format!("town/{}", name.to_uppercase()), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    assert_eq!(graph_lane(&open(archive.finish().unwrap().into_inner()), "21"), expected);
}

#[test]
fn a_bad_row_costs_only_itself_and_is_reported_in_its_file() {
    let damaged = |text: &str| text.replace("13,15,18", "13,99,18").replace('\n', "\r\n");
    let map = open_tables(damaged).unwrap();
    let finding = check_tables(damaged).into_iter().find(|finding| finding.severity == Severity::Error).unwrap();
    assert_eq!((finding.file.as_deref(), finding.line), (Some("lane.csv"), 5));
    assert_near(map.route("21", "21").unwrap().length.unwrap(), 30.0, 1e-9);
    let alone = open_files(&[("lane.csv", TABLES[2].1.as_bytes())], Heights::Own);
    assert!(alone.err().unwrap().contains("needs point.csv"));
}

#[test]
fn numbered_neighbours_allow_a_change_unless_it_is_flagged() {
    let lanes = "LnID,DID,BNID,FNID,Lno,LaneChgFG\n21,1,11,12,1,0\n31,1,16,17,2,1\n";
    let rewrite = |text: &str| match &text[..3] {
        "LnI" => lanes.into(),
        "NID" => format!("{text}16,6\n17,7\n"),
        _ => text.replace(",-15990,", ",-15996,"),
    };
    let map = open_tables(rewrite).unwrap();
    assert_eq!(
        (&graph_lane(&map, "21")["change_right"], &graph_lane(&map, "31")["change_left"]),
        (&json!("31"), &json!(null))
    );
    assert_eq!(open_tables(str::to_owned).unwrap().inspect("22").unwrap().id, "21");
}

#[test]
fn areas_that_all_follow_one_long_chain_are_refused() {
    let chain: String = (100..3000).map(|line| format!("{line},1,6,0,{}\n", line + 1)).collect();
    let areas: String = (10..2000).map(|area| format!("{area},2\n")).collect();
    let refusal = open_tables(|text| match text.split_once(',') {
        Some(("LID", _)) => format!("{text}{chain}"),
        Some(("AID", _)) => format!("{text}2,100,2999\n"),
        Some(("WAID", _)) => format!("{text}{areas}"),
        _ => text.to_owned(),
    });
    assert!(refusal.is_err_and(|message| message.contains("points in its areas")));
}

#[test]
fn a_part_cannot_be_cut_out() {
    assert!(
        open_tables(str::to_owned).unwrap().editing().cut_out(&["21"]).unwrap_err().to_string().contains("Vector Map")
    );
}
