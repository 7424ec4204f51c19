use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/maps/ring.xodr");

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
        assert_eq!(roadlens(&["sample", MAP], table), (0, expected.into(), String::new()));
    }
    let (status, _, error) = roadlens(&["sample", MAP], "road,s,lane\n1,0,-1\n1,far,-1\n");
    assert!(status == 2 && error.contains("line 3: s is \"far\""), "{error}");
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
fn text_from_a_map_does_not_steer_the_terminal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "<OpenDRIVE><header name='a\u{9b}2J&#10;b'/></OpenDRIVE>").unwrap();
    assert!(roadlens(&["info", file.path().to_str().unwrap()], "").1.contains(r"a\u{9b}2J\nb"));
}
