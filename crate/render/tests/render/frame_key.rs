use glam::{DQuat, DVec3};
use roadlens_render::{DrawList, DrawOptions, Drawable, GpuPoints, PointSize, Scene, Shape};
use roadlens_scene::{Instance, Layer, Layers, Material, Points, Style, Theme};

use crate::support::{
    gpu::renderer,
    plan_view::{CENTRE, place, plan_view, scene_of},
    tiles::square,
};

type Change = fn(&mut Scene<u32>, &mut DrawOptions);

fn mesh() -> Shape {
    Shape::mesh(square(CENTRE, 1.0, Material::Navy))
}

fn place_instance(scene: &mut Scene<u32>, x: f64) {
    let Shape::Mesh { tile, .. } = &mut scene.groups[&0].drawables[&0].shape else { unreachable!() };
    let instance = Instance::new(DVec3::X * x, DQuat::IDENTITY, DVec3::ONE, 0.0, Style::plain(Material::Navy));
    tile.set_instances(renderer(), CENTRE, &[vec![instance]]);
}

fn add_point(scene: &mut Scene<u32>, position: DVec3) {
    let points = GpuPoints::new(renderer(), &Points::new(position, [(position, 0)])).unwrap();
    let shape = Shape::Points { points, size: PointSize { metres: 0.1, min_pixels: 2.0 }, heights: Default::default() };
    scene.groups[&0].drawables.insert(1, Drawable::annotation(shape));
}

fn changes_key(change: Change) -> bool {
    let (mut scene, mut options) = (scene_of([mesh()]), plan_view());
    place_instance(&mut scene, 0.0);
    let before = DrawList::new(&scene, &options).key();
    change(&mut scene, &mut options);
    DrawList::new(&scene, &options).key() != before
}

#[test]
fn whatever_may_change_the_picture_changes_the_key() {
    let changes: [(&str, Change); 12] = [
        ("camera", |_, options| options.camera.target.x += 0.01),
        ("theme", |_, options| options.theme = Theme::Dark),
        ("width", |_, options| options.size[0] += 1),
        ("grid", |scene, _| scene.shows_grid = true),
        ("layers", |scene, _| scene.groups[&0].layers = Layers::USUAL.with(Layer::Signals, false)),
        ("presences", |scene, _| scene.groups[&0].set_presences(renderer(), &[0, 1])),
        ("lane colours", |scene, _| scene.groups[&0].set_lane_colours(renderer(), &[0, 3, 4, 0])),
        ("instances", |scene, _| place_instance(scene, 1.0)),
        ("added", |scene, _| add_point(scene, CENTRE)),
        ("removed", |scene, _| drop(scene.groups[&0].drawables.remove(&0))),
        ("replaced", |scene, _| {
            scene.groups[&0].drawables.insert(0, Drawable::physical(mesh()));
            place_instance(scene, 0.0);
        }),
        ("style", |scene, _| {
            if let Shape::Mesh { min_instance_pixels, .. } = &mut scene.groups[&0].drawables[&0].shape {
                *min_instance_pixels = 3.0;
            }
        }),
    ];
    for (name, change) in changes {
        assert!(changes_key(change), "{name}");
    }
}

#[test]
fn the_key_stays_while_the_picture_does() {
    let changes: [(&str, Change); 3] = [
        ("a new frame", |scene, _| scene.start_frame()),
        ("instances that are put back", |scene, _| [1.0, 0.0].into_iter().for_each(|x| place_instance(scene, x))),
        ("points out of view", |scene, _| add_point(scene, place(100.0, 0.0, 0.0))),
    ];
    for (name, change) in changes {
        assert!(!changes_key(change), "{name}");
    }
}
