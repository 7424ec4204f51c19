use glam::DVec3;
use roadlens_overlay::{Dataset, Node};
use roadlens_scene::Bounds;
use roadlens_tracks::Axes;

use crate::support::*;

/// PROJ gives these degrees for 10, 20 and 60, -30 on the map.
pub const IN_DEGREES: &str = "[[11.554215913, 48.140034506], [11.554865034, 48.139570173]]";

fn assert_ends(dataset: &Dataset) {
    let [Node::Lines(tile)] = &nodes(dataset)[..] else { panic!("it is not one node of lines") };
    let Bounds { min, max } =
        Bounds::around(tile.stripe_vertices.iter().map(|it| tile.origin + glam::Vec3::from(it.position).as_dvec3()))
            .unwrap();
    assert!(
        min.distance(DVec3::new(10.0, -30.0, 10.0)) + max.distance(DVec3::new(60.0, 20.0, 10.0)) < 0.01,
        "{min} {max}"
    );
}

fn line(coordinates: &str, more: &str) -> String {
    format!(r#"{{"type": "Feature", {more} "geometry": {{"type": "LineString", "coordinates": {coordinates}}}}}"#)
}

#[test]
fn lines_land_on_the_map_from_degrees_or_from_metres() {
    let (in_utm, named) = (
        "[[690010, 5335020, 7], [690060, 5334970, 7]]",
        r#""crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::25832"}},"#,
    );
    let in_utf_16: Vec<_> =
        format!("\u{feff}{}", line(IN_DEGREES, "")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        line(IN_DEGREES, "").into_bytes(),
        in_utf_16,
        line(in_utm, named).into_bytes(),
        line(in_utm, "").into_bytes(),
        line("[[10, 20], [60, -30]]", "").into_bytes(),
    ] {
        assert_ends(&load(&[&bytes]));
    }
}

#[test]
fn a_bad_feature_costs_only_itself_and_a_cut_file_says_where_it_ends() {
    let text = format!(
        r#"{{"type": "FeatureCollection", "features": [{}, {}]}}"#,
        line("[[1, 2], [3]]", ""),
        line(IN_DEGREES, "")
    );
    let mut dataset = load(&[text.as_bytes()]);
    assert_ends(&dataset);
    assert!(dataset.align(Default::default(), 0.0).warnings[0].ends_with("the first is number 1"));
    assert!(try_load(&street(), &[&text.as_bytes()[..120]]).err().unwrap().contains("line 1 column 120"));
}

#[test]
fn latitude_before_longitude_is_noticed() {
    let mut dataset = load(&[line("[[48.140034506, 11.554215913], [48.139570173, 11.554865034]]", "").as_bytes()]);
    let misfit = dataset.align(Default::default(), 0.0).misfit.unwrap();
    assert!(misfit.is_fitting && misfit.remedy.axes == Axes::Swapped, "{}", misfit.message);
    dataset.align(misfit.remedy, 0.0);
    assert_ends(&dataset);
}
