//! A part lies where its whole map does, however that says where it is and however it is packed.

use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use roadlens_engine::Map;
use roadlens_terrain::Heights;
use roadlens_testing::{osm::Osm, xodr::*, *};

type Files = Vec<(&'static str, Vec<u8>)>;

const ORIGIN: &str = "map_origin: {latitude: 42.3, longitude: -83.7}";

/// Lanelets 1 to 9 in a bent row, each 60 m long.
fn row() -> Osm {
    (1..=9).fold(Osm::default(), |osm, id| {
        let bound = |y: f64| [id, id + 1].map(|n| [60.0 * n as f64, y + (n * n) as f64]);
        let members = format!("right={} left={}", 10 + id, 20 + id);
        osm.way(10 + id, &bound(0.0), "").way(20 + id, &bound(4.0), "").lanelet(&id.to_string(), &members, "")
    })
}

/// `coordinates` is 0 for degrees alone, 1 for both kinds, 2 for both with rough degrees, 3 for both with unusable
/// degrees, 4 for local ones alone, and 5 for local ones that start again in the next MGRS square.
fn lanelet2(coordinates: usize, projector: Option<String>) -> Files {
    let node = |[x, y]: [f64; 2]| {
        let error = [0.0, 0.0, 0.4, 9.0, 0.0, 0.0][coordinates] * (x * x / 3e4).sin();
        let degrees = format!("lat='{}' lon='{}'", 42.301 + (y + error) / 111_080.0, -83.699 + x / 82_460.0);
        let square = if x < 200.0 { "17TKG" } else { "17TLG" };
        let local = match coordinates {
            0 => String::new(),
            5 => format!("local_x={} local_y={y} mgrs_code={square}", (x + 99_800.0) % 1e5),
            _ => format!("local_x={x} local_y={y}"),
        };
        [if coordinates < 4 { degrees } else { String::new() }, format!("{local} ele={}", 260.0 + x / 20.0)]
    };
    let projector = projector.map(|text| ("map_projector_info.yaml", text.into_bytes()));
    [("map.osm", row().xml(node).into_bytes())].into_iter().chain(projector).collect()
}

fn opendrive(header: &str) -> Files {
    let road = |id: i32| Road::new(&id.to_string()).from(100.0 * f64::from(id), 0.0, 0.0).elevation(3.0, 0.01).xml();
    let text = format!("<OpenDRIVE><header>{header}</header>{}</OpenDRIVE>", (1..=9).map(road).collect::<String>());
    vec![("map.xodr", text.into_bytes())]
}

fn any_map() -> impl Strategy<Value = Files> {
    let projectors = prop::sample::select(vec![
        "projector_type: Local".into(),
        "projector_type: MGRS\nmgrs_grid: 17TKG".into(),
        format!("projector_type: LocalCartesianUTM\n{ORIGIN}"),
        format!("projector_type: LocalCartesian\n{ORIGIN}"),
        format!("projector_type: TransverseMercator\nscale_factor: 0.999\n{ORIGIN}"),
    ]);
    let headers = prop::sample::select(vec![
        "",
        "<geoReference>+proj=tmerc +lat_0=42.3 +lon_0=-83.7</geoReference>",
        "<geoReference>EPSG:32617</geoReference><offset x='277000' y='4686000' z='9' hdg='0.3'/>",
    ]);
    let lanelets = (0..6_usize, prop::option::weighted(0.6, projectors));
    prop_oneof![5 => lanelets.prop_map(|(kind, projector)| lanelet2(kind, projector)), 1 => headers.prop_map(opendrive)]
}

fn gzipped(mut files: Files) -> Files {
    let text = std::mem::take(&mut files[0].1);
    flate2::read::GzEncoder::new(&text[..], Default::default()).read_to_end(&mut files[0].1).unwrap();
    files
}

fn zipped(files: Files) -> Files {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(format!("folder/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    vec![("map.zip", archive.finish().unwrap().into_inner())]
}

fn assert_alike(part: &Map, whole: &Map, name: &str) {
    let [own, original] = [part, whole].map(|map| map.inspect(name).unwrap());
    (0..3).for_each(|axis| assert_near(own.position[axis], original.position[axis], 1e-5));
    assert_near(own.lane.unwrap().width, original.lane.unwrap().width, 1e-6);
    assert_eq!(own.geographic.is_some(), original.geographic.is_some());
    let angles = own.geographic.into_iter().flatten().zip(original.geographic.into_iter().flatten());
    angles.for_each(|(own, original)| assert_near(own, original, 1e-9));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_part_has_the_coordinates_widths_and_place_on_earth_of_the_whole(
        files in any_map(), is_gzipped: bool, is_zipped: bool, lane in 0..9_usize,
    ) {
        let files = if is_gzipped { gzipped(files) } else { files };
        let files = if is_zipped { zipped(files) } else { files };
        let files: Vec<_> = files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
        let whole = open_files(&files, Heights::Own).unwrap();
        let name = &whole.network().lanes[lane * whole.network().lanes.len() / 9].name;
        let part = open(whole.editing().cut_out(&[name]).unwrap().text);
        prop_assert!(part.network().lanes.len() < whole.network().lanes.len());
        assert_alike(&part, &whole, name);
        assert_alike(&open(part.editing().cut_out(&[name]).unwrap().text), &whole, name);
    }
}

#[test]
fn a_projector_file_that_does_not_apply_is_named() {
    let unused = |map: &[u8], origin: &str| {
        let projector = format!("projector_type: LocalCartesianUTM\n{origin}");
        open_files(&[("map", map), ("p.yaml", projector.as_bytes())], Heights::Own).unwrap().unused_files.join(" ")
    };
    let lanelets = &lanelet2(0, None)[0].1;
    assert_eq!(unused(lanelets, ORIGIN), "");
    assert!(
        unused(lanelets, "map_origin: {latitude: 20, longitude: -83}").starts_with("p.yaml is not used: its origin")
    );
    assert!(unused(&opendrive("")[0].1, ORIGIN).contains("only a Lanelet2 map"));
}
