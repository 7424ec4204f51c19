use roadlens_drive::{Drive, LightColour};
use roadlens_terrain::Heights;

use super::*;

/// Lanes 1 and 2 run east along y = 0 and 4, and lane 3 west along y = -4. A line crosses all three at x = 100.
fn street(stop_line: &str) -> Map {
    let points = "PID,H,Bx,Ly\n1,0,0,0\n2,0,0,200\n3,0,4,0\n4,0,4,200\n5,0,-4,200\n6,0,-4,0\n7,0,-6,100\n8,0,6,100\n\
                  11,5,1.6,110\n12,5,2,110\n13,5,2.4,110\n14,0,7,110\n15,2,7,100\n";
    let tables = [
        ("point.csv", points),
        ("node.csv", "NID,PID\n1,1\n2,2\n3,3\n4,4\n5,5\n6,6\n"),
        ("lane.csv", "LnID,BNID,FNID\n1,1,2\n2,3,4\n3,5,6\n"),
        ("line.csv", "LID,BPID,FPID\n1,7,8\n"),
        ("vector.csv", "VID,PID,Hang,Vang\n1,11,270,90\n2,12,270,90\n3,13,270,90\n4,14,0,0\n5,15,270,90\n"),
        ("pole.csv", "PLID,VID,Length,Dim\n1,4,6,0.2\n"),
        ("signaldata.csv", "ID,VID,PLID,Type,LinkID\n1,1,1,1,1\n2,2,1,3,1\n3,3,1,2,1\n"),
        ("roadsign.csv", "ID,VID,PLID,Type,LinkID\n1,5,0,1,0\n"),
        ("stopline.csv", &format!("ID,LID,TLID,SignID,LinkID\n1,1,{stop_line},1\n")),
    ];
    open_files(&tables.map(|(name, text)| (name, text.as_bytes())), Heights::Own).unwrap()
}

#[test]
fn three_lamps_are_one_light_that_stops_the_lanes_under_its_line() {
    let map = street("2,0");
    assert_eq!(linked(&map, "signal:1", "Governs"), ["1", "2"]);
    assert_eq!(map.inspect("light:1").unwrap().position, [110.0, 2.0, 5.0]);
    let mut drive = Drive::new(map.network(), &DriveOptions { from: Some("2".into()), ..Default::default() }).unwrap();
    drive.set_light(map.network(), "1", Some(LightColour::Red)).unwrap();
    let places = drive::watch(&map, &mut drive, 30.0, |drive| drive.trace(map.network()).next().unwrap().x);
    // Its nose is 2.2 m ahead, and half a metre short of the line.
    assert_near(places[places.len() - 1], 97.3, 0.1);
}

#[test]
fn a_stop_sign_is_obeyed_and_a_pole_has_its_height() {
    let map = street("0,1");
    assert_eq!(slowest(&map, "2", [90.0, 100.0]), 0.0);
    assert!(slowest(&map, "3", [90.0, 110.0]) > 10.0);
    let pole = map.network().objects.iter().find(|object| object.kind.name() == "pole").unwrap();
    assert_eq!(pole.hull().map(|corner| corner.z).fold(0.0, f64::max), 6.0);
}
