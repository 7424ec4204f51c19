use std::io::Write;

use proptest::prelude::*;
use roadlens_testing::seeded;
use roadlens_tracks::{Quantity, TrackOptions};

use crate::{read, refusal, try_read};

const CLEAN: &str = "time,track,x,y,heading\n0.5,a,1.5,-2,0.25\n0.5,b,3,4.25,1\n1,a,2.5,-2,0.25\n";

#[test]
fn a_table_as_people_save_it_gives_the_same_poses() {
    let clean = read(CLEAN);
    assert_eq!((clean.points(), clean.times()), (vec![[1.5, -2.0], [3.0, 4.25], [2.5, -2.0]], vec![0.5, 0.5, 1.0]));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(CLEAN.as_bytes()).unwrap();
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,,,\n"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace('-', "−"),
        CLEAN.trim_end().into(),
        CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
        CLEAN.replace("time,track,x,y,heading", "Time [s],Track ID,X (m),Y_m,YAW [rad]"),
        CLEAN.replace("heading\n", "heading,note\n").replace("4.25,1", "4.25,1,\"two\nlines, and \"\"more\"\"\""),
        CLEAN.replace("1,a", "time,track,x,y,heading\n1,a"),
        format!("\u{feff}Drive of Monday, with rain\n\n# {CLEAN}")
            .replace("# time", "#time")
            .replace("\n1,a", "\n1e0,a"),
    ];
    let utf_16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in texts.map(String::into_bytes).into_iter().chain([utf_16, gzip.finish().unwrap()]) {
        let own = read(&file);
        assert_eq!(
            (&own.poses, own.ids(), own.warnings.len()),
            (&clean.poses, vec!["a", "b", "a"], 0),
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn a_bad_row_costs_only_itself() {
    let own = read("x,y,note\n1.5,1\nabc,2\n3,\n\"4,4\n5,5,\"open\n6,6,a,b\n\"1,234\",7\n1e99,8\n9.5,9\n");
    assert_eq!(own.points(), [[1.5, 1.0], [5.0, 5.0], [9.5, 9.0]]);
    let expected = [
        "line 3: x is \"abc\", not a number",
        "line 4: y is empty",
        "line 5: x is \"4,4\", not a number",
        "line 7: there are more fields than in the header; is a decimal comma unquoted?",
        "line 8: x is \"1,234\", not a number",
        "line 9: the position is not a usable number",
    ];
    assert_eq!(own.warnings, expected.map(|cause| format!("{cause}. It is left out")));
    let warnings = read(format!("x,y\n1,1\n{}", "a,b\n".repeat(25))).warnings;
    assert_eq!((warnings.len(), &*warnings[10]), (11, "15 more are left out"));
}

#[test]
fn what_cannot_be_read_is_named() {
    for (file, cause) in [
        (" \n", "it is empty"),
        ("x,y\n", "it holds no pose"),
        ("t,x,y\nnoon,1,2\n", "it holds no pose: line 2: t is \"noon\", not a number or a time"),
        ("A title\nt,a,b\n1,2,3\n", "no header names x and y, or lat and lon; its columns are t, a, b"),
        ("pos_x,pos_y,x_center,y_center\n1,2,3,4\n", "\"pos_x\" and \"x_center\" may both be x"),
        (
            "<?xml version='1.0'?><OpenSCENARIO/>",
            "it is a scenario, which has to be run first. Record it with \"esmini",
        ),
        ("t,x,y\n01/02/2026 10:00:00,1,2\n", "\"01/02/2026 10:00:00\" may start with the day or with the month"),
        ("<OpenDRIVE/>", "it is not a table"),
    ] {
        assert!(refusal(file).starts_with(cause), "{}", refusal(file));
    }
}

#[test]
fn whole_ids_lose_their_zeros_and_stray_text_is_reported() {
    assert_eq!(read("id,x,y\n7.0,0,0\n8,0,0\n").ids(), ["7", "8"]);
    assert_eq!(read("id,x,y\n7.0,0,0\n7.1,0,0\n").ids(), ["7.0", "7.1"]);
    assert_eq!(["NaN", "(1.5)"].map(|yaw| read(format!("x,y,yaw\n0,0,{yaw}\n")).warnings.len()), [0, 1]);
}

#[test]
fn options_name_the_columns() {
    let with = |columns: &[(Quantity, &str)]| TrackOptions {
        columns: columns.iter().map(|(quantity, name)| (*quantity, (*name).into())).collect(),
        ..TrackOptions::default()
    };
    let file = "id,A,b,x,y\n7,1,2,3,4\n";
    let own = try_read(file, &with(&[(Quantity::X, "a"), (Quantity::Y, "x"), (Quantity::Track, "")])).unwrap();
    assert_eq!((own.points(), own.ids()), (vec![[1.0, 3.0]], vec![""]));
    assert_eq!(try_read(file, &with(&[(Quantity::X, "c")])).err().unwrap().to_string(), "it has no column \"c\"");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_changed_byte_costs_at_most_its_row_or_the_header(at in 0..CLEAN.len(), byte: u8) {
        let mut file = CLEAN.as_bytes().to_vec();
        file[at] = byte;
        let is_in_header = at <= CLEAN.find('\n').unwrap();
        match try_read(&file, &TrackOptions::default()) {
            Ok(own) => prop_assert!(is_in_header || own.poses.len() >= 2 - usize::from(CLEAN.as_bytes()[at] == b'\n')),
            Err(error) => prop_assert!(is_in_header, "{error}"),
        }
    }
}

#[test]
fn a_row_with_a_bad_date_is_left_out() {
    let own = read("date,time,x,y\n1970-01-02,00:00:09,0,0\n,00:00:10,1,0\n1970-02-31,00:00:11,2,0\n");
    assert_eq!(own.times(), [86_409.0]);
    assert!(own.warnings[0].contains("date is empty"), "{:?}", own.warnings);
    assert_eq!(read("date,time,x,y\nday one,00:00:09,0,0\n").times(), [9.0]);
    // A spreadsheet counts 40,000 days up to 2009-07-06.
    assert_eq!(read("date,time,x,y\n40000,00:00:09,0,0\n").times(), [1_246_838_409.0]);
}

#[test]
fn units_in_brackets_are_applied_or_named() {
    let own = read("time [min],x [in],y [mi],speed [km/hr]\n2,100,1,36\n");
    let found = [own.times()[0], own.points()[0][0], own.points()[0][1], own.poses[0].speed.unwrap()];
    assert!(found.iter().zip([120.0, 2.54, 1609.344, 10.0]).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
    assert!(read("x [furlong],y\n1,2\n").warnings[0].contains("\"x [furlong]\" names no known unit"));
}

#[test]
fn one_column_may_be_given_twice() {
    let columns = [Quantity::X, Quantity::Y].map(|quantity| (quantity, "a".into())).into();
    let own = try_read("a\n1\na\n2\n", &TrackOptions { columns, ..TrackOptions::default() }).unwrap();
    assert_eq!(own.points(), [[1.0; 2], [2.0; 2]]);
}
