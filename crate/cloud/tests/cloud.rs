use std::sync::Arc;

use glam::{DVec3, dvec3};
use roadlens_cloud::{CloudError, CloudPoint, CloudReader, CloudSystem, Octree, OctreeBuilder, is_cloud};
use roadlens_scene::Ray;
use roadlens_source::StoredFile;
use roadlens_testing::{assert_near, stored::FakeFile};

const COMPRESSED: &[u8] = include_bytes!("files/compressed.pcd");
const LAS: &[u8] = include_bytes!("files/keys.las");
const LAZ: &[u8] = include_bytes!("files/feet.laz");

fn expected() -> Vec<CloudPoint> {
    let point = |index: u16| CloudPoint {
        position: dvec3(f64::from(index % 50) / 2.0, -f64::from(index / 50), f64::from(index % 8) / 4.0),
        intensity: (index % 100).into(),
    };
    (0..2500).map(point).collect()
}

fn file(bytes: impl Into<Vec<u8>>) -> Arc<dyn StoredFile> {
    FakeFile::new(bytes)
}

/// Gives the points up to the end, or up to a fault.
fn read(bytes: impl Into<Vec<u8>>) -> (Vec<CloudPoint>, Result<CloudSystem, CloudError>) {
    let (mut all, mut batch) = (Vec::new(), Vec::new());
    let outcome = CloudReader::open(&file(bytes)).and_then(|mut reader| {
        loop {
            let outcome = reader.read(1200, &mut batch);
            all.extend(&batch);
            outcome?;
            if batch.is_empty() {
                return Ok(reader.system);
            }
        }
    });
    (all, outcome)
}

fn header(data: &str) -> String {
    format!(
        "# .PCD v0.7\nFIELDS x y z _ intensity\nSIZE 8 4 4 1 2\nTYPE F F F U U\nCOUNT 1 1 1 2 1\nWIDTH 50\nHEIGHT 50\nDATA {data}\n"
    )
}

fn text() -> String {
    let row = |CloudPoint { position: at, intensity }| format!("{} {} {} 0 0 {intensity}\n", at.x, at.y, at.z);
    header("ascii") + &expected().into_iter().map(row).collect::<String>()
}

fn binary() -> Vec<u8> {
    let record = |CloudPoint { position: at, intensity }| {
        let rest = [at.y as f32, at.z as f32].map(f32::to_le_bytes);
        [&at.x.to_le_bytes()[..], rest.as_flattened(), &[0, 0], &(intensity as u16).to_le_bytes()].concat()
    };
    header("binary").bytes().chain(expected().into_iter().flat_map(record)).collect()
}

#[test]
fn every_encoding_gives_the_same_points() {
    let untidy =
        format!("\u{feff}{}", text().to_uppercase().replace('\n', "\r\n\r\n").replace(' ', "\t").replace('.', ","));
    for bytes in [text().into_bytes(), untidy.into_bytes(), binary(), COMPRESSED.into(), LAS.into()] {
        assert!(is_cloud(&file(bytes.clone())));
        let (points, outcome) = read(bytes);
        assert!(outcome.is_ok() && points == expected(), "{outcome:?}");
    }
    assert!(!is_cloud(&file("x,y,z\n1,2,3\n")));
}

#[test]
fn las_names_its_system_and_gives_heights_in_metres() {
    let definition = |bytes: &[u8]| match read(bytes).1.unwrap() {
        CloudSystem::Stated(system) => system.definition(),
        other => panic!("{other:?}"),
    };
    assert!(definition(LAS).contains("+zone=32") && definition(LAZ).contains("+proj=lcc"));
    let points = read(LAZ).0;
    assert_eq!((points.len(), points[57].position.truncate()), (2500, [3.5, -1.0].into()));
    assert_near(points[57].position.z, 0.25 * 1200.0 / 3937.0, 1e-9);
}

#[test]
fn a_scan_is_placed_by_its_viewpoint() {
    let scan = "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nVIEWPOINT 10 20 2 1 0 0 1\nPOINTS 1\nDATA ascii\n3 0 -2\n";
    assert!(read(scan).0[0].position.distance(dvec3(10.0, 23.0, 0.0)) < 1e-12);
}

#[test]
fn a_cut_file_gives_its_start_and_says_so() {
    for bytes in [text().as_bytes(), &binary(), LAS] {
        let (points, outcome) = read(&bytes[..bytes.len() * 3 / 4]);
        assert!(points.len() >= 1200 && points[..1200] == expected()[..1200]);
        assert!(outcome.unwrap_err().to_string().ends_with("of its 2500 points"));
    }
    assert!(matches!(read(&COMPRESSED[..COMPRESSED.len() - 9]).1, Err(CloudError::Compressed)));
    assert_eq!(read(text().replace("x y z", "a b c")).1.unwrap_err().to_string(), "its header names no x, y and z");
}

fn tree_of(positions: impl IntoIterator<Item = DVec3>) -> Octree {
    let mut builder = OctreeBuilder::default();
    positions.into_iter().for_each(|position| assert!(builder.add(CloudPoint { position, intensity: 0.0 }).unwrap()));
    builder.finish().unwrap()
}

/// The square is 100 m wide, with a point every 20 cm.
fn plane(corner: DVec3) -> impl Iterator<Item = DVec3> {
    (0..250_000).map(move |index| corner + dvec3(f64::from(index % 500), f64::from(index / 500), 0.0) / 5.0)
}

#[test]
fn each_point_is_drawn_once_to_the_millimetre_however_far_out() {
    let mut random = fastrand::Rng::with_seed(1);
    let strewn = (0..60_000)
        .map(|_| dvec3(690_000.0, -5_335_000.0, -40.0) + DVec3::from([(); 3].map(|()| 300.0 * random.f64().powi(4))));
    let positions: Vec<_> = strewn.chain([DVec3::ZERO; 30_000]).collect();
    let tree = tree_of(positions.iter().copied());
    let sorted = |points: &mut dyn Iterator<Item = DVec3>| {
        let mut cells: Vec<_> = points.map(|point| (point * 1000.0).round().as_i64vec3().to_array()).collect();
        cells.sort_unstable();
        cells
    };
    let mut drawn = tree.wanted(usize::MAX, |_| Some(1e-9)).into_iter().flat_map(|node| tree.points_of(node));
    assert!(sorted(&mut drawn.by_ref().map(|point| point.position)) == sorted(&mut positions.into_iter()));
}

#[test]
fn a_far_view_gets_an_even_sample_and_a_near_one_keeps_to_its_budget() {
    let tree = tree_of(plane(DVec3::ZERO));
    let drawn = |budget, pixel| {
        tree.wanted(budget, |_| Some(pixel)).into_iter().flat_map(|node| tree.points_of(node)).collect::<Vec<_>>()
    };
    // The root is 131 m wide, and has a point in each cube of 1.024 m.
    assert_eq!(drawn(usize::MAX, 1.0).len(), 98 * 98);
    assert_eq!(drawn(usize::MAX, 0.01).len(), 250_000);
    assert!((50_000..70_000).contains(&drawn(50_000, 0.01).len()));
    assert!(tree.wanted(usize::MAX, |_| None).is_empty());
}

#[test]
fn a_ray_picks_the_point_in_front_within_the_heights_that_are_shown() {
    let tree = tree_of(plane(DVec3::ZERO).chain([dvec3(40.1, 40.0, 6.0)]));
    let pick = |x: f64, top| tree.pick(Ray::from_eye(dvec3(x, 40.03, 50.0), DVec3::NEG_Z), 0.006, [-1.0, top]);
    assert!(pick(40.02, 10.0).unwrap().distance(dvec3(40.1, 40.0, 6.0)) < 1e-9);
    assert!(pick(40.02, 5.0).unwrap().distance(dvec3(40.0, 40.0, 0.0)) < 1e-9);
    assert_eq!(pick(140.0, 10.0), None);
}

#[test]
fn the_ground_of_a_lane_is_its_own_level_or_else_the_lowest() {
    let strays = [dvec3(10.0, 10.0, -7.0), dvec3(10.1, 10.0, 3.0)];
    let tree = tree_of(plane(DVec3::Z * 0.25).chain(plane(DVec3::Z * 6.0)).chain(strays));
    let ground = |x, z| tree.ground(dvec3(x, 10.0, z)).map(|z| (z * 1000.0).round());
    assert_eq!([0.0, 5.5, 3.0, 40.0, -7.0].map(|z| ground(10.0, z)), [250.0, 6000.0, 250.0, 250.0, 250.0].map(Some));
    assert_eq!(ground(-5.0, 0.0), None);
}
