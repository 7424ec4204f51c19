use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/maps/ring.xodr");

/// Exit status, standard output and standard error.
fn roadlens(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_roadlens"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

#[test]
fn info_counts_the_elements() {
    let info: serde_json::Value = serde_json::from_str(&roadlens(&["info", MAP, "--json"], "").1).unwrap();
    assert_eq!((&info["format"], &info["counts"]["roads"]), (&"opendrive".into(), &2.into()));
}

#[test]
fn sample_reads_tables_as_spreadsheets_save_them() {
    let expected = "road,s,lane,t,width,x,y,z,hdg,curvature\n\
                    1,0.0,-1,-4.0,8.0,0.0,-29.0,0.0,0.0,0.04\n\
                    7,1.5,-1,,,,,,,\n";
    for table in ["road,s,lane\n1,0,-1\n7,1.5,-1\n", "\u{feff}Lane;S;Road\r\n-1;0;1\r\n;;\r\n-1;1,5;7"] {
        let (status, out, error) = roadlens(&["sample", MAP], table);
        assert_eq!((status, out.as_str()), (0, expected));
        assert!(error.ends_with(": the map has no road \"7\"\n") && error.lines().count() == 1, "{error}");
    }
    let (status, _, error) = roadlens(&["sample", MAP], "road,s,lane\n1,0,-1\n1,far,-1\n");
    assert!(status == 2 && error.contains("line 3: s is \"far\""), "{error}");
}

#[test]
fn sample_finds_a_road_by_any_spelling_of_its_number_or_says_why_not() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(fs::read_to_string(MAP).unwrap().replace("id=\"2\"", "id=\"12.0\"").as_bytes()).unwrap();
    let rows = "road;s;lane\n1.00;0;0\n1,0;0;0\n12;0;0\n12.0;0;0\n1.5;0;0\n1;999;0\n1;0;-9\n";
    let (_, out, error) = roadlens(&["sample", file.path().to_str().unwrap()], rows);
    let found: Vec<_> = out.lines().skip(1).map(|row| !row.ends_with(',')).collect();
    assert_eq!(found, [true, true, true, true, false, false, false]);
    let ids: Vec<_> = out.lines().skip(1).take(4).filter_map(|row| row.split(',').next()).collect();
    assert_eq!(ids, ["1", "1", "12.0", "12.0"]);
    for cause in ["line 6: the map has no road", "line 7: s=999 is not on road 1", "line 8: road 1 has no lane -9"] {
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn drive_says_when_there_is_no_room_for_all_cars() {
    let warning = |count| roadlens(&["drive", MAP, "--seconds", "0", "--vehicles", count], "").2;
    assert!(warning("500").contains("of 500 cars"));
    assert_eq!(warning("2"), "");
}

#[test]
fn a_failed_export_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let [broken, output] = ["broken.xodr", "mesh.OBJ"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&broken, "<OpenDRIVE>\n<road").unwrap();
    assert_eq!(roadlens(&["export", MAP, "-o", &output], "").0, 0);
    let (status, _, error) = roadlens(&["export", &broken, "-o", &output], "");
    assert!(status == 2 && error.contains("line 2"), "{error}");
    assert!(fs::read_to_string(&output).unwrap().contains("\ng lane:1/0/-1\n"));
    assert!(roadlens(&["export", MAP, "-o", "mesh.stl"], "").2.contains("must end in"));
}

#[test]
fn an_output_that_is_no_regular_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, error) = roadlens(&["drive", MAP, "--report", "--lights", folder.path().to_str().unwrap()], "");
    assert!(status == 2 && error.contains("not a regular file"), "{error}");
}

#[test]
fn text_from_a_map_does_not_steer_the_terminal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "<OpenDRIVE><header name='a\u{9b}2J&#10;b'/></OpenDRIVE>").unwrap();
    assert!(roadlens(&["info", file.path().to_str().unwrap()], "").1.contains(r"a\u{9b}2J\nb"));
}

#[test]
fn locate_takes_negative_coordinates_and_route_tells_by_its_status() {
    assert!(roadlens(&["locate", MAP, "-29", "0"], "").1.contains("2/0/-1  s 39.270  t -4.000"));
    let fork = MAP.replace("ring.xodr", "fork.osm");
    let (status, out, _) = roadlens(&["route", &fork, "--json", "--", "101", "102"], "");
    assert_eq!((status, out.trim()), (0, r#"{"lanes":["101","102"],"length":80.0,"nearest":null}"#));
    let (status, out, _) = roadlens(&["route", &fork, "101", "104"], "");
    assert!(status == 1 && out.contains("ends 5.0 m from the goal"), "{out}");
    assert_eq!(roadlens(&["route", &fork, "101", "999"], "").0, 2);
}

#[test]
fn a_projector_file_beside_a_map_or_in_its_folder_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("lanelet2_map.osm");
    fs::copy(MAP.replace("ring.xodr", "fork.osm"), &map).unwrap();
    fs::write(folder.path().join("map_projector_info.yaml"), "projector_type: MGRS\nmgrs_grid: 54SUE\n").unwrap();
    fs::write(folder.path().join("pointcloud_map.pcd"), "VERSION 0.7").unwrap();
    for path in [&map, folder.path()] {
        assert!(roadlens(&["info", path.to_str().unwrap()], "").1.contains("MGRS 54SUE"));
    }
}

#[test]
fn check_takes_several_maps_and_tells_by_its_status() {
    let folder = tempfile::tempdir().unwrap();
    let [faulty, broken] = ["faulty.xodr", "broken.xodr"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&faulty, "<OpenDRIVE>\n <road id='a&#10;\u{9b}2J'/></OpenDRIVE>").unwrap();
    fs::write(&broken, "<OpenDRIVE>\n<road").unwrap();
    let (status, out, _) = roadlens(&["check", &faulty, &MAP.replace("ring.xodr", "fork.osm")], "");
    let expected = r":2:2: error: road a\n\u{9b}2J has no usable <geometry> and is left out [road.no-geometry]";
    assert!(status == 1 && out.contains(&(faulty.clone() + expected)) && out.contains("2 errors, 0 warnings"), "{out}");
    assert_eq!(roadlens(&["check", &faulty, "--ignore", "road.no-geometry,XML.fileheader_is_present"], "").0, 0);
    assert!(roadlens(&["check", &faulty, "--ignore", "road.typo"], "").2.contains("there is no rule \"road.typo\""));
    assert!(roadlens(&["check", &faulty, "--dem", &broken], "").2.contains("takes no --dem"));
    let (status, out, error) = roadlens(&["check", &broken, &faulty, "--json"], "");
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    let files: Vec<_> = report["findings"].as_array().unwrap().iter().map(|finding| &finding["file"]).collect();
    assert!(status == 2 && error.contains("line 2") && files == [&broken, &faulty, &faulty], "{out}");
}

#[test]
fn a_record_that_is_left_out_is_named_on_standard_error() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(fs::read_to_string(MAP).unwrap().replacen("a=\"8\"", "a=\"(8)\"", 1).as_bytes()).unwrap();
    let (status, _, error) = roadlens(&["info", file.path().to_str().unwrap()], "");
    assert!(status == 0 && error.contains("line 20: <width> has a=\"(8)\""), "{error}");
}
