use glam::{DVec2, DVec3, dvec3};
use roadlens_overlay::{Dataset, DatasetFacts, Node};
use roadlens_scene::Ray;
use roadlens_testing::{assert_near, open, osm::Osm};
use roadlens_tracks::Alignment;

use crate::support::*;

pub fn pcd(points: impl IntoIterator<Item = DVec3>) -> Vec<u8> {
    let rows: Vec<_> = points.into_iter().map(|at| format!("{} {} {}\n", at.x, at.y, at.z)).collect();
    format!("FIELDS x y z\nSIZE 8 8 8\nTYPE F F F\nPOINTS {}\nDATA ascii\n{}", rows.len(), rows.concat()).into()
}

/// The ground reaches 30 m along the road from a place, and 5 m to each side.
fn ground(start: DVec3) -> Vec<u8> {
    pcd((0..4800).map(|index| start + dvec3(f64::from(index / 40), f64::from(index % 40 - 20), 0.0) / 4.0))
}

fn gap(dataset: &mut Dataset, rise: f64) -> f64 {
    let DatasetFacts::Cloud(facts) = dataset.align(Default::default(), rise).facts else { panic!("it is no cloud") };
    facts.ground_gap.unwrap()
}

#[test]
fn tiles_are_one_cloud_and_the_lanes_are_coloured_by_their_height_above_it() {
    let tiles = [0.0, 30.0].map(|x| ground(dvec3(x, 0.0, 9.7)));
    let mut dataset = load(&[&tiles[0], b"FIELDS x\n", &tiles[1], &ground(dvec3(60.0, 0.0, 10.3))]);
    assert_eq!(dataset.align(Default::default(), 0.0).warnings, ["in file 2: its header ends before its DATA line"]);
    assert_near(gap(&mut dataset, 0.0), 0.3, 1e-9);
    let (colours, legend) = dataset.ground_gaps().unwrap();
    let [above, below, beyond] = [20, 75, 98].map(|metres| colours.lanes[0][metres].to_be_bytes());
    assert!(above[1] > above[3] + 50 && below[3] > below[1] + 50, "{above:?} {below:?}");
    assert_eq!(format!("#{:06x}", u32::from_be_bytes(beyond)), legend.swatches[0].1);
    assert_near(gap(&mut dataset, 0.3), 0.0, 1e-9);
}

#[test]
fn a_cloud_in_the_maps_projection_is_brought_into_its_frame() {
    let mut dataset = load(&[&ground(ORIGIN.extend(8.0))]);
    assert!(dataset.align(Default::default(), 0.0).warnings[0].ends_with("taken to be in the map's projection"));
    assert_near(gap(&mut dataset, 0.0), 2.0, 1e-9);
}

#[test]
fn a_pcd_for_a_map_in_degrees_is_in_autowares_frame() {
    let in_degrees = |[x, y]: [f64; 2]| {
        [format!("lat='{}' lon='{}'", 49.0 + y / 4.0 * 0.00003, 8.0 + x / 100.0 * 0.001), String::new()]
    };
    let map = open(Osm::straight().lanelet("7", "right=1 left=2", "").xml(in_degrees));
    // By PROJ, this is the lanelet's far left corner in the square 32UMV.
    let dataset = try_load(&map, &[&pcd([dvec3(26931.17259, 27939.89531, 0.0)])]).unwrap();
    let Some(Node::Points(points)) = dataset.node([0; 3], false, 0) else { panic!("it has no points") };
    let place = map.locate(points.origin.x, points.origin.y, None);
    assert_near(place.lat.unwrap(), 49.00003, 2e-8);
    assert_near(place.lon.unwrap(), 8.001, 2e-8);
}

#[test]
fn a_cloud_that_is_turned_and_shifted_is_drawn_and_picked_there() {
    let mut dataset = load(&[&pcd([dvec3(3.0, -500.0, 1.0), DVec3::NAN])]);
    let summary = dataset.align(Default::default(), 0.0);
    assert!(summary.misfit.unwrap().message.starts_with("it lies 496 m from the map"));
    assert_eq!(summary.warnings, ["1 of its points have no usable position, and are left out"]);
    dataset.align(Alignment { turn: DVec2::Y.to_angle(), shift: [-450.0, 0.0], ..Default::default() }, 9.0);
    let [Node::Points(points)] = &nodes(&dataset)[..] else { panic!("it is not one node of points") };
    let picked = dataset.pick(Ray::from_eye(dvec3(50.1, 3.0, 60.0), DVec3::NEG_Z), 0.006, [9.5, 10.5]).unwrap();
    assert!([points.origin, picked].iter().all(|at| at.distance(dvec3(50.0, 3.0, 10.0)) < 1e-6));
}
