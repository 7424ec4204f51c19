use std::{
    collections::BTreeSet,
    io::{Cursor, Read},
};

use glam::DVec3;
use roadlens_drive::Drive;
use roadlens_engine::Map;
use roadlens_mesh::Tiling;
use roadlens_scene::{ActorInstance, Placement};
use roadlens_sensor::{CameraOptions, CameraRecording, LidarOptions, Pose, Scan, SensorInput, Sensors};
use roadlens_testing::{drive::*, xodr::*, *};
use serde_json::Value;

const FAR_OUT: f64 = 5e6;
const SOLID_LINE: &str = "<roadMark sOffset='0' type='solid' width='0.3'/>";

/// The yard is 80 m wide and far from the origin, with a wall across it whose near face is at s = 60.
fn yard(objects: &str) -> Map {
    let wide = |id| lane(id, "driving", &(linear("width", 0.0, 20.0, 0.0) + SOLID_LINE));
    let wall = "<object id='wall' type='building' s='61' t='0' length='2' width='60' height='20'/>";
    let lanes = section(0.0, &(wide(2) + &wide(1)), &(wide(-1) + &wide(-2)));
    Road::new("1").from(FAR_OUT, 0.0, 0.0).objects(&(wall.to_owned() + objects)).lanes(&lanes).map()
}

fn sense<T>(
    map: &Map,
    car: Placement,
    actors: &[ActorInstance],
    look: impl FnOnce(&mut Sensors, SensorInput) -> T,
) -> T {
    let tiling = &Tiling::new(map.network(), &|_| ());
    look(&mut Sensors::default(), SensorInput { network: map.network(), tiling, time: 0.0, car, actors })
}

fn scan(map: &Map, options: LidarOptions) -> Scan {
    sense(map, Placement::at(DVec3::new(FAR_OUT + 40.0, 0.0, 0.0)), &[], |sensors, input| {
        sensors.scan(input, &options).unwrap()
    })
}

#[test]
fn ranges_on_a_plane_and_a_wall_are_those_of_closed_forms() {
    let options =
        LidarOptions { range: 38.0, mount: Pose([0.0, 0.0, 2.0, 0.0, 0.0, 90.0]), ..LidarOptions::PRESETS[1] };
    let (scan, mut counts) = (scan(&yard(""), options), [0; 11]);
    for point in &scan.points {
        let elevation = (-30.0 + 40.0 * f64::from(point.ring) / 31.0).to_radians();
        let way = scan.pose.rotation * point.position.as_dvec3().normalize();
        assert_near(way.z, elevation.sin(), 1e-6);
        let to_wall = Some(20.0 / way.x).filter(|range| *range > 0.0 && (range * way.y).abs() < 30.0);
        let to_plane = Some(-2.0 / way.z).filter(|range| *range > 0.0);
        let is_wall = to_wall.unwrap_or(f64::MAX) < to_plane.unwrap_or(f64::MAX);
        assert_near(point.range.into(), if is_wall { to_wall } else { to_plane }.unwrap(), 0.01);
        assert_near(
            (scan.pose.rotation * point.normal.as_dvec3()).dot(if is_wall { DVec3::NEG_X } else { DVec3::Z }),
            1.0,
            1e-4,
        );
        let is_on_line = ((way.y * f64::from(point.range)).abs() - 20.0).abs() < 0.15;
        assert_eq!(
            point.class as u8,
            if is_wall {
                5
            } else if is_on_line {
                2
            } else {
                1
            },
            "{point:?}"
        );
        counts[point.class as usize] += 1;
    }
    // 21 channels look down steeply enough to meet the plane within range.
    assert!(counts[1] + counts[2] + counts[5] > 21 * 1800 && counts[2] > 10 && counts[5] > 2000, "{counts:?}");
}

#[test]
fn the_paint_of_an_object_is_a_marking() {
    let map = yard("<object id='zebra' type='crosswalk' s='46' t='0' length='4' width='10'/>");
    let scan = scan(&map, LidarOptions::PRESETS[1]);
    let on_zebra =
        scan.points.iter().filter(|point| (point.position.x - 6.0).abs() < 2.0 && point.position.y.abs() < 5.0);
    let classes: BTreeSet<_> = on_zebra.map(|point| point.class as u8).collect();
    assert_eq!(classes, [1, 2].into());
}

#[test]
fn noise_has_its_deviation_and_follows_its_seed() {
    let (map, exact) = (yard(""), LidarOptions::PRESETS[0]);
    let ranges = |noise, seed| -> Vec<f64> {
        scan(&map, LidarOptions { noise, seed, ..exact }).points.iter().map(|point| point.range.into()).collect()
    };
    let (true_ranges, noisy) = (ranges(0.0, 1), ranges(0.05, 1));
    let variance = true_ranges.iter().zip(&noisy).map(|(a, b)| (a - b).powi(2)).sum::<f64>() / noisy.len() as f64;
    assert_near(variance.sqrt(), 0.05, 0.002);
    assert!(noisy == ranges(0.05, 1) && noisy != ranges(0.05, 2));
}

#[test]
fn other_cars_are_seen_where_they_are_and_the_own_is_not() {
    let map = Road::new("1").map();
    let drive = Drive::new(map.network(), &traffic(4)).unwrap();
    let (car, others) = (
        Placement::from_array(drive.ego(map.network()).unwrap().placement),
        drive.trace(map.network()).skip(1).collect::<Vec<_>>(),
    );
    let scan = sense(&map, car, &drive.actors(map.network(), false), |sensors, input| {
        sensors.scan(input, &LidarOptions::PRESETS[2]).unwrap()
    });
    let on_cars: Vec<_> = scan.points.iter().filter(|point| point.class as u8 == 9).collect();
    assert!(on_cars.len() > 20);
    for point in on_cars.iter().map(|point| scan.pose.position + scan.pose.rotation * point.position.as_dvec3()) {
        assert!(others.iter().any(|car| (point.x - car.x).abs() < 2.25 && (point.y - car.y).abs() < 1.1), "{point}");
    }
}

#[test]
fn options_beyond_their_limits_are_refused_by_name() {
    let usual = LidarOptions::PRESETS[1];
    let refusal = |options: LidarOptions| options.checked().unwrap_err().to_string();
    assert_eq!(refusal(LidarOptions { channels: 0, ..usual }), "channels must be from 1 to 512, not 0");
    assert_eq!(refusal(LidarOptions { range: f64::NAN, ..usual }), "the range must be from 1 to 500, not NaN");
    assert!(refusal(LidarOptions { highest: -40.0, ..usual }).starts_with("the highest angle"));
    assert!(CameraRecording::new(CameraOptions { width: 5000, ..CameraOptions::default() }).is_err());
}

#[test]
fn a_post_lands_on_the_pixel_that_the_intrinsics_predict() {
    let map = yard("<object id='post' type='pole' s='52' t='3' radius='0.05' height='2.5'/>");
    let options = CameraOptions { width: 640, height: 360, angle: 70.0, mount: Pose([2.0, 0.0, 1.5, 0.0, 0.0, 0.0]) };
    let file = sense(&map, Placement::at(DVec3::new(FAR_OUT + 40.0, 0.0, 0.0)), &[], |sensors, input| {
        let mut recording = CameraRecording::new(options).unwrap();
        recording.add(sensors, input, b"colour").unwrap();
        recording.finish().unwrap()
    });
    let mut zip = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let [index, depth, class] = ["camera.json", "depth/0000.png", "class/0000.png"].map(|name| {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    });
    let index: Value = serde_json::from_slice(&index).unwrap();
    let [fx, fy, cx, cy] = ["fx", "fy", "cx", "cy"].map(|key| index[key].as_f64().unwrap());
    assert_near(fx, 320.0 / 35_f64.to_radians().tan(), 1e-9);
    let (depth, class) =
        (image::load_from_memory(&depth).unwrap().into_luma16(), image::load_from_memory(&class).unwrap().into_rgb8());
    let post: Vec<_> =
        class.enumerate_pixels().filter(|(.., colour)| colour.0 == [230, 159, 0]).map(|(x, y, _)| (x, y)).collect();
    assert_near(post.iter().map(|(x, _)| f64::from(*x)).sum::<f64>() / post.len() as f64, cx - fx * 3.0 / 10.0, 0.5);
    assert_near(post[0].1.into(), cy - fy * 1.0 / 10.0, 1.0);
    assert_near(post[post.len() - 1].1.into(), cy + fy * 1.5 / 10.0, 1.0);
    post.iter().for_each(|pixel| assert_near(f64::from(depth[*pixel].0[0]) / 256.0, 10.0, 0.06));
    assert_near(f64::from(depth[(600, 20)].0[0]) / 256.0, 18.0, 0.004);
}
