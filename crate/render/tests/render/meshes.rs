//! Meshes, lines and highlights that belong to no map.

use glam::{DQuat, DVec3};
use roadlens_render::{Shape, Tint};
use roadlens_scene::{FeatureId, Instance, Layer, Material, Style};

use crate::support::{
    colours::{RED, exactly, mix, rgb},
    gpu::{draw, renderer},
    plan_view::{CENTRE, colour_of, place, plan_view, scene_of},
    tiles::{line, square},
};

fn instance(x: f64, y: f64, scale: f64) -> Instance {
    let style = Style::of_instance(FeatureId::default(), Layer::Always);
    Instance::new(DVec3::new(x, y, 0.0), DQuat::IDENTITY, DVec3::splat(scale), 0.0, style)
}

#[test]
fn a_mesh_is_drawn_at_each_of_its_latest_instances() {
    let mut tile = square(DVec3::ZERO, 1.0, Material::Navy);
    tile.set_instances(renderer(), place(0.0, 3.0, 0.0), &[vec![instance(0.0, 0.0, 1.0)]]);
    tile.set_instances(renderer(), CENTRE, &[vec![instance(-3.0, 1.0, 1.0), instance(2.0, -1.0, 2.0)]]);
    let picture = draw(&scene_of([Shape::mesh(tile)]), &plan_view());
    let half = |left| picture.cropped([left, 0], [50, 80]).rectangle(exactly(colour_of(Material::Navy)));
    assert_eq!([half(0), half(50)], [[15.0, 25.0, 25.0, 35.0], [10.0, 40.0, 30.0, 60.0]]);
}

#[test]
fn a_small_instance_is_enlarged_to_its_least_size() {
    let mut tile = square(DVec3::ZERO, 1.0, Material::Navy);
    tile.set_instances(renderer(), CENTRE, &[vec![instance(0.0, 0.0, 0.01)]]);
    let picture = draw(&scene_of([Shape::Mesh { tile, min_instance_pixels: 4.0 }]), &plan_view());
    assert_eq!(picture.rectangle(exactly(colour_of(Material::Navy))), [48.0, 38.0, 52.0, 42.0]);
}

#[test]
fn a_line_has_its_width_and_a_bold_one_at_least_four_pixels() {
    let lines = [line(place(0.0, 2.0, 0.0), 6.0, 0.8, Material::Navy), line(CENTRE, 4.0, 0.01, Material::Route)];
    let picture = draw(&scene_of(lines.map(Shape::lines)), &plan_view());
    assert_eq!(picture.rectangle(exactly(colour_of(Material::Navy))), [20.0, 16.0, 80.0, 24.0]);
    assert_eq!(picture.rectangle(exactly(colour_of(Material::Route))), [30.0, 38.0, 70.0, 42.0]);
}

#[test]
fn a_highlight_is_filled_at_its_strength_and_outlined_in_its_full_colour() {
    let tiles = [square(CENTRE, 2.0, Material::Navy), line(place(0.0, 2.0, 0.0), 2.0, 0.4, Material::Highlight)];
    let tint = Tint { colour: Some(RED), strength: 0.25 };
    let scene = scene_of(tiles.map(|tile| Shape::Highlight { tile, feature: FeatureId::default(), tint }));
    let picture = draw(&scene, &plan_view());
    assert_eq!(picture.rectangle(exactly(mix(colour_of(Material::Ground), rgb(RED), 0.25))), [40.0, 30.0, 60.0, 50.0]);
    assert_eq!(picture.rectangle(exactly(rgb(RED))), [40.0, 18.0, 60.0, 22.0]);
}
