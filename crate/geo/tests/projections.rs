//! Expected latitudes, longitudes and distances are PROJ's.

use roadlens_engine::Map;
use roadlens_ros::ExternalObservation;
use roadlens_scene::Placement;
use roadlens_terrain::Heights;
use roadlens_testing::{osm::Osm, xodr::*, *};

#[track_caller]
fn assert_geographic(map: &Map, [x, y]: [f64; 2], [lat, lon]: [f64; 2]) {
    let location = map.locate(x, y, None);
    assert_near(location.lat.unwrap(), lat, 1e-8);
    assert_near(location.lon.unwrap(), lon, 1e-8);
}

fn with_header(inside: &str) -> String {
    format!("<OpenDRIVE><header revMajor='1' revMinor='8'>{inside}</header>{}</OpenDRIVE>", Road::new("1").xml())
}

fn lanelet() -> Osm {
    Osm::straight().lanelet("7", "right=1 left=2", "")
}

/// The lanelet is 73.172 m long and 3.336 m wide on the ground.
fn in_degrees([x, y]: [f64; 2]) -> String {
    format!("lat='{}' lon='{}'", 49.0 + y / 4.0 * 0.00003, 8.0 + x / 100.0 * 0.001)
}

#[test]
fn the_header_offset_turns_and_then_shifts() {
    let offset = format!("<offset x='500000' y='5400000' z='0' hdg='{}'/>", std::f64::consts::FRAC_PI_2);
    for system in ["<![CDATA[+proj=utm +zone=32 +datum=WGS84 +geoidgrids=egm96_15.gtx]]>", "epsg:32632"] {
        let map = open(with_header(&format!("<geoReference>{system}</geoReference>{offset}")));
        assert_geographic(&map, [50.0, -1.0], [48.75346280449682, 9.000013604916136]);
    }
}

#[test]
fn a_bare_origin_is_transverse_mercator_and_nonsense_is_reported() {
    let map = open(with_header("<geoReference>+lat_0=4.9e+1 +lon_0=8</geoReference>"));
    assert_geographic(&map, [50.0, -1.0], [48.999991005958286, 8.00068332329586]);
    let text = with_header("<geoReference>+proj=moon</geoReference>");
    assert_eq!((open(&text).locate(0.0, 0.0, None).lat, rules(text)), (None, vec!["georeference.unusable"]));
}

#[test]
fn degrees_give_ground_lengths_and_stale_local_tags_on_some_nodes_are_ignored() {
    let stale = |[x, _]: [f64; 2]| if x == 0.0 { "local_x=500 local_y=500" } else { "" };
    let map = open(lanelet().xml(|point| [in_degrees(point), stale(point).into()]));
    assert_near(map.route("7", "7").unwrap().length.unwrap(), 73.17179, 1e-3);
    assert_near(lane_named(&map, "7").width, 3.33629, 1e-4);
    assert!(map.info().coordinates.starts_with("From lat and lon"));
}

#[test]
fn a_local_map_is_placed_by_its_nodes() {
    // The local frame is turned by a right angle.
    let local = |[x, y]: [f64; 2]| format!("local_x={} local_y={} ele=7", 900.0 - y / 4.0 * 3.33629, x * 0.7317179);
    let map = open(lanelet().xml(|point| [in_degrees(point), local(point)]));
    assert_geographic(&map, [900.0, 73.17179], [49.0, 8.001]);
    assert_eq!(pick(&map, 899.0, 30.0).unwrap().position[2], 7.0);
}

#[test]
fn a_projector_file_or_an_mgrs_code_places_a_map() {
    let with_projector =
        |yaml: &str| open_files(&[("a.osm", lanelet().local().as_bytes()), ("p.yaml", yaml.as_bytes())], Heights::Own);
    let in_square = [35.22313594518346, 138.80256790871493];
    assert_geographic(&with_projector("projector_type: MGRS\r\nmgrs_grid: 54SUE").unwrap(), [10.0, 1.0], in_square);
    let coded = lanelet().xml(|[x, y]| [String::new(), format!("local_x={x} local_y={y} mgrs_code=54SUE000000")]);
    assert_geographic(&open(coded), [10.0, 1.0], in_square);
    let utm = "projector_type: LocalCartesianUTM\nmap_origin:\n  latitude: 42.3\n  longitude: -83.7 # west";
    assert_geographic(&with_projector(utm).unwrap(), [10.0, 1.0], [42.300011851375146, -83.69987920078923]);
    for square in ["99XXX", "0AAA", "54SÜE", "61CAA", "54IOO"] {
        let refusal = with_projector(&format!("projector_type: MGRS\nmgrs_grid: {square}")).err();
        assert!(refusal.unwrap().contains("not an MGRS square"));
    }
}

#[test]
fn a_projector_file_of_another_continent_is_not_used() {
    let text = lanelet().xml(|point| [in_degrees(point), String::new()]);
    let files = [("a.osm", text.as_bytes()), ("p.yaml", b"projector_type: MGRS\nmgrs_grid: 54SUE")];
    let map = open_files(&files, Heights::Own).unwrap();
    assert_eq!(faults(check_files(&files)), ["georeference.unusable"]);
    assert_near(lane_named(&map, "7").width, 3.33629, 1e-4);
}

#[test]
fn a_lanelet_map_may_declare_its_projection() {
    let definition = "+proj=tmerc +lat_0=49 +lon_0=8 +datum=WGS84";
    for element in [
        format!("<geoReference v='{definition}'/>"),
        format!("<geoReference>\n <![CDATA[{definition}]]>\n</geoReference>"),
    ] {
        let map = open(lanelet().local().replace("<osm>", &format!("<osm>{element}")));
        assert_geographic(&map, [50.0, -1.0], [48.999991005958286, 8.00068332329586]);
    }
}

#[test]
fn what_autoware_sends_for_a_map_in_degrees_is_in_its_mgrs_square() {
    let map = open(lanelet().xml(|point| [in_degrees(point), String::new()]));
    // This is the lanelet's far left corner, in the square 32UMV.
    let corner = [26931.17259, 27939.89531, 0.0].map(f64::to_le_bytes);
    let cloud = ExternalObservation::Cloud {
        width: 1,
        height: 1,
        point_step: 24,
        row_step: 24,
        axes: [(0, 8), (8, 8), (16, 8)],
        is_big_endian: false,
        data: corner.as_flattened(),
    };
    let tile = cloud.tile(&map.snapshot().ros_to_map(), Placement::at([0.0; 3].into())).unwrap().unwrap();
    assert_geographic(&map, tile.origin.truncate().into(), [49.00003, 8.001]);
}
