use roadlens_render::{DrawError, DrawList, DrawOptions, ReadBackError, Scene, Shape, TextureTarget};
use roadlens_scene::Material;

use crate::support::{
    colours::exactly,
    gpu::{draw, renderer},
    picture::Picture,
    plan_view::{colour_of, place, plan_view, scene_of},
    tiles::square,
};

#[test]
fn an_empty_scene_is_opaque_ground() {
    let mut scene = Scene::new(0.0);
    scene.shows_grid = false;
    let picture = draw(&scene, &plan_view());
    assert_eq!(picture.rectangle(exactly(colour_of(Material::Ground))), [0.0, 0.0, 100.0, 80.0]);
    assert!(picture.0.pixels.iter().all(|pixel| pixel[3] == 255));
}

#[test]
fn a_target_follows_the_size_and_the_number_of_drawables_from_frame_to_frame() {
    let mut target = TextureTarget::new(renderer());
    for (scale, count) in [(1, 1), (2, 40), (1, 3)] {
        let squares =
            (0..count).map(|index| square(place(0.2 * f64::from(index) - 3.9, 0.1, 0.0), 0.2, Material::Navy));
        let (scene, options) =
            (scene_of(squares.map(Shape::mesh)), DrawOptions { size: [100 * scale, 80 * scale], ..plan_view() });
        target.draw(renderer(), &DrawList::new(&scene, &options)).unwrap();
        let (image, expected) =
            (target.read_back(renderer()).unwrap(), [10, 38, 10 + 2 * count, 40].map(|side| f64::from(side * scale)));
        assert_eq!(Picture(image).rectangle(exactly(colour_of(Material::Navy))), expected);
    }
}

#[test]
fn a_size_that_the_device_cannot_draw_is_refused() {
    let (scene, mut target, max_side) = (scene_of([]), TextureTarget::new(renderer()), renderer().max_side());
    for size in [[0, 80], [100, 0], [max_side + 1, 1]] {
        let list = DrawList::new(&scene, &DrawOptions { size, ..plan_view() });
        assert_eq!(target.draw(renderer(), &list), Err(DrawError::Size { max_side }));
    }
    assert!(matches!(target.read_back(renderer()), Err(ReadBackError::NothingDrawn)));
}
