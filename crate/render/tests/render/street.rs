use std::f64::consts::PI;

use glam::DVec2;
use roadlens_scene::{CameraController, Layer};

use crate::support::{
    close_up::{CloseUp, VIEWPORT, assert_about, camera, turned},
    colours::{Rgb, asphalt, paint},
    gpu::options,
    map::Maps,
    picture::centroid,
};

fn leaves([red, green, blue]: Rgb) -> bool {
    green > red + 25 && green > blue + 45 && green < 185
}

fn sign_red([red, green, blue]: Rgb) -> bool {
    red > 150 && green < 70 && blue < 70 && blue > green - 15
}

#[test]
fn objects_paint_and_signs_are_drawn_and_picked_in_their_places() {
    let view = CloseUp::of("street.xodr", camera([42.0, -2.0, 0.0], 0, 0));
    for tree in [[40.0, 11.0, 0.0], [50.0, 11.0, 0.0]] {
        let crown = view.around(leaves, tree, 3.0);
        assert!(view.area(&crown) / (PI * 4.0) > 0.7);
        assert_about(&[centroid(&crown).x], &[view.pixel(tree).x], 0.4 * view.pixels_per_metre());
    }
    // Half of a crosswalk is paint.
    assert_about(&[view.area(&view.around(paint, [52.0, -2.0, 0.0], 1.5)) / (PI * 1.5 * 1.5)], &[0.5], 0.099);

    for (name, x, y) in [
        ("object:trees", 50.0, 11.0),
        ("object:house", 40.0, -12.0),
        ("object:zebra", 52.0, -2.0),
        ("object:arrow", 40.0, -2.0),
        ("signal:line", 48.5, -2.0),
        ("signal:stop", 48.0, -5.0),
        ("marking:1/0/0", 42.0, 0.3),
    ] {
        assert_eq!(view.pick([x, y, 0.0]).name, name);
    }
}

#[test]
fn a_sign_shows_its_face_only_to_the_traffic_that_it_is_for() {
    let mut maps = Maps::of_fixture("street.xodr");
    let [front, back] = [13, 39].map(|turn| {
        let picture = maps.picture(&options(turned(camera([48.0, -5.0, 0.0], 0, 11), turn)));
        picture.find(sign_red).iter().filter(|pixel| pixel.distance(DVec2::new(500.0, 280.0)) < 120.0).count()
    });
    assert!(front > 200, "{front}");
    assert_eq!(back, 0);
}

#[test]
fn a_tunnels_road_is_seen_from_above() {
    let view = CloseUp::of("street.xodr", camera([102.0, 42.0, 0.0], 0, 0));
    assert!(view.area(&view.around(asphalt, [102.0, 45.0, 0.0], 1.0)) / PI > 0.9);
    assert_eq!(view.pick([104.2, 45.0, 0.0]).name, "tunnel:t");
}

#[test]
fn a_bridge_hides_the_road_below() {
    let view = CloseUp::of("street.xodr", camera([90.0, -2.0, 0.0], 0, 0));
    assert_about(&[view.pick([102.0, -2.0, 0.0]).position.z], &[6.0], 5e-4);
}

#[test]
fn objects_have_a_layer_of_their_own() {
    let (mut maps, mut controller) = (Maps::of_fixture("street.xodr"), CameraController::default());
    controller.resize(VIEWPORT);
    controller.open(maps.scene.extent(), true);
    let [without_lanes, without_objects] = [Layer::Lanes, Layer::Objects].map(|layer| {
        let layers = &mut maps.scene.groups[&0].layers;
        *layers = layers.with(layer, false);
        maps.picture(&options(controller.camera)).find(leaves).len()
    });
    assert!(without_lanes > 300, "{without_lanes}");
    assert_eq!(without_objects, 0);
}
