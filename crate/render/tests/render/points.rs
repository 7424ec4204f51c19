use std::f64::consts::FRAC_PI_2;

use glam::DVec3;
use roadlens_render::{DrawOptions, GpuPoints, PointSize, Shape};
use roadlens_scene::{Camera, Material, Points};

use crate::support::{
    colours::{BLUE, GREEN, RED, exactly, rgb},
    gpu::{draw, renderer},
    plan_view::{CENTRE, colour_of, place, plan_view, scene_of},
    tiles::square,
};

const ONE_METRE: PointSize = PointSize { metres: 1.0, min_pixels: 0.0 };
const SIX_PIXELS: PointSize = PointSize { metres: 0.0, min_pixels: 6.0 };

fn points(points: &[(DVec3, u32)], size: PointSize) -> Shape {
    let points = Points::new(place(7.77, -3.33, 1.0), points.iter().copied());
    Shape::Points { points: GpuPoints::new(renderer(), &points).unwrap(), size, heights: Default::default() }
}

#[test]
fn a_point_far_from_the_origin_is_a_square_of_its_colour_on_its_pixel() {
    let cloud = points(&[(place(1.2, 2.3, 0.0), 0x20c080), (place(-3.1, -0.7, 4.0), RED)], SIX_PIXELS);
    let picture = draw(&scene_of([cloud]), &plan_view());
    assert_eq!(picture.rectangle(exactly([0x20, 0xc0, 0x80])), [59.0, 14.0, 65.0, 20.0]);
    assert_eq!(picture.rectangle(exactly(rgb(RED))), [16.0, 44.0, 22.0, 50.0]);
}

#[test]
fn a_point_has_the_greater_of_its_sizes_in_metres_and_in_css_pixels() {
    for (metres, pixel_ratio, half) in [(1.0, 1, 5.0), (0.2, 1, 3.0), (1.0, 2, 10.0), (0.2, 2, 6.0)] {
        let scene = scene_of([points(&[(CENTRE, RED)], PointSize { metres, ..SIX_PIXELS })]);
        let picture = draw(&scene, &DrawOptions { size: [100 * pixel_ratio, 80 * pixel_ratio], ..plan_view() });
        let [x, y] = [50 * pixel_ratio, 40 * pixel_ratio].map(f64::from);
        assert_eq!(picture.rectangle(exactly(rgb(RED))), [x - half, y - half, x + half, y + half]);
    }
}

/// The camera looks north along the ground, so a point twice as far away has 5 pixels to the metre.
#[test]
fn in_perspective_a_size_in_metres_shrinks_with_distance_and_one_in_pixels_does_not() {
    let camera = Camera { tilt: FRAC_PI_2, ..plan_view().camera };
    let size = PointSize { metres: 2.0, min_pixels: 0.0 };
    let scene = scene_of([
        points(&[(place(-3.0, 0.0, 1.0), RED), (place(4.0, camera.distance, 2.0), GREEN)], size),
        points(
            &[(place(4.0, camera.distance, -4.0), BLUE), (place(0.0, -2.0 * camera.distance, 0.0), BLUE)],
            SIX_PIXELS,
        ),
    ]);
    let picture = draw(&scene, &DrawOptions { camera, ..plan_view() });
    assert_eq!(picture.rectangle(exactly(rgb(RED))), [10.0, 20.0, 30.0, 40.0]);
    assert_eq!(picture.rectangle(exactly(rgb(GREEN))), [65.0, 25.0, 75.0, 35.0]);
    assert_eq!(picture.rectangle(exactly(rgb(BLUE))), [67.0, 57.0, 73.0, 63.0]);
}

#[test]
fn points_and_meshes_hide_each_other_by_depth() {
    let cloud = [(place(2.0, 0.0, 2.0), RED), (place(-2.0, 0.0, -2.0), GREEN), (place(2.5, 0.0, 1.0), BLUE)];
    let scene = scene_of([points(&cloud, ONE_METRE), Shape::mesh(square(CENTRE, 4.0, Material::Sand))]);
    let picture = draw(&scene, &plan_view());
    assert_eq!(picture.rectangle(exactly(rgb(RED))), [65.0, 35.0, 75.0, 45.0]);
    assert_eq!(picture.rectangle(exactly(rgb(GREEN))), [25.0, 35.0, 30.0, 45.0]);
    assert_eq!(picture.rectangle(exactly(rgb(BLUE))), [75.0, 35.0, 80.0, 45.0]);
    assert_eq!(picture.find(exactly(colour_of(Material::Sand))).len(), 40 * 40 - 5 * 10);
}

#[test]
fn a_point_on_a_surface_is_whole_in_a_tilted_view() {
    let scene = scene_of([points(&[(CENTRE, RED)], ONE_METRE), Shape::mesh(square(CENTRE, 6.0, Material::Sand))]);
    let picture = draw(&scene, &DrawOptions { camera: Camera { tilt: 1.0, ..plan_view().camera }, ..plan_view() });
    assert_eq!(picture.rectangle(exactly(rgb(RED))), [45.0, 35.0, 55.0, 45.0]);
}

#[test]
fn a_point_whose_centre_is_just_out_of_view_is_drawn() {
    let scene = scene_of([points(&[(place(5.1, 0.0, 0.0), RED)], SIX_PIXELS), points(&[], SIX_PIXELS)]);
    assert_eq!(draw(&scene, &plan_view()).rectangle(exactly(rgb(RED))), [98.0, 37.0, 100.0, 43.0]);
}

#[test]
fn heights_clip_points_and_colour_them_on_a_scale() {
    let mut cloud = points(&[-1.0, 0.0, 2.0, 3.0].map(|z| (place(z, 0.0, z), RED)), SIX_PIXELS);
    if let Shape::Points { heights, .. } = &mut cloud {
        (heights.shown, heights.coloured) = ([-0.5, 2.5].map(|z| CENTRE.z + z), Some([0.0, 2.0].map(|z| CENTRE.z + z)));
    }
    let picture = draw(&scene_of([cloud]), &plan_view());
    assert_eq!(picture.rectangle(exactly(colour_of(Material::Step1))), [47.0, 37.0, 53.0, 43.0]);
    assert_eq!(picture.rectangle(exactly(colour_of(Material::Step6))), [67.0, 37.0, 73.0, 43.0]);
    assert!([40.0, 80.0].into_iter().all(|x| exactly(colour_of(Material::Ground))(picture.at([x, 40.0].into()))));
}
