//! A small scene with no map, seen from above at a round scale.

use glam::{DVec2, DVec3};
use roadlens_render::{DrawOptions, Drawable, Group, Scene, Shape};
use roadlens_scene::{Camera, Material, Theme};

use super::{
    colours::{Rgb, rgb},
    gpu::{options, renderer},
};

/// Here an f32 steps by half a metre, which is 5 pixels.
pub const CENTRE: DVec3 = DVec3::new(5_000_000.123, -7_000_000.377, 300.0);

/// The picture is 100 by 80 pixels, with 10 to the metre. A place (x, y) lies at (50 + 10x, 40 - 10y).
pub fn plan_view() -> DrawOptions {
    let camera = Camera { target: CENTRE, viewport: DVec2::new(100.0, 80.0), ..Camera::default() };
    options(Camera { distance: 4.0 / (camera.field_of_view / 2.0).tan(), ..camera })
}

pub fn place(x: f64, y: f64, z: f64) -> DVec3 {
    CENTRE + DVec3::new(x, y, z)
}

pub fn colour_of(material: Material) -> Rgb {
    rgb(material.colour(Theme::Light))
}

/// Returns a scene without a grid. Its one group has the key 0, and the shapes are keyed by their indices.
pub fn scene_of(shapes: impl IntoIterator<Item = Shape>) -> Scene<u32> {
    let (mut scene, mut group) = (Scene::new(CENTRE.z), Group::new(renderer(), Vec::new()));
    (0..).zip(shapes).for_each(|(key, shape)| group.drawables.insert(key, Drawable::physical(shape)));
    scene.groups.insert(0, group);
    scene.shows_grid = false;
    scene
}
