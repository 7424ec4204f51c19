use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};
use roadlens_render::{DrawOptions, Drawable, GpuRaster, Shape, UploadError};
use roadlens_scene::{Camera, Image, Material, Raster};

use crate::support::{
    close_up::{CloseUp, assert_about, camera},
    colours::{BLUE, GREEN, RED, asphalt, exactly, mix, near, rgb},
    gpu::{draw, renderer},
    plan_view::{CENTRE, colour_of, place, plan_view, scene_of},
};

fn opaque(colour: u32) -> [u8; 4] {
    (colour << 8 | 0xff).to_be_bytes()
}

fn image(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image { size, pixels: (0..size[0] * size[1]).map(|index| pixel(index % size[0], index / size[0])).collect() }
}

fn plain(colour: u32) -> Image {
    image([1, 1], |_, _| opaque(colour))
}

/// Takes the top left corner, and the top and left edges from there.
fn parallelogram(image: Image, top_left: DVec3, [right, down]: [DVec3; 2]) -> Raster {
    let corner = |[u, v]: [f64; 2]| (right * u + down * v).as_vec3().into();
    let corners = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].map(corner);
    Raster::grid(image, top_left + (right + down) / 2.0, &corners)
}

fn raster(image: Image, top_left: DVec3, edges: [DVec3; 2], opacity: f32) -> Shape {
    Shape::Raster {
        raster: GpuRaster::new(renderer(), &parallelogram(image, top_left, edges)).unwrap(),
        opacity,
        is_on_top: false,
    }
}

/// Returns the edges of a level raster that has north up.
fn north_up(width: f64, height: f64) -> [DVec3; 2] {
    [DVec3::X * width, DVec3::NEG_Y * height]
}

#[test]
fn each_pixel_of_a_raster_far_from_the_origin_lands_on_its_place() {
    let gradient = image([30, 20], |x, y| [8 * x as u8, 12 * y as u8, 200 * ((x + y) % 2) as u8, 255]);
    let scene = scene_of([raster(gradient, place(-1.3, 2.7, 0.0), north_up(3.0, 2.0), 1.0)]);
    let picture = draw(&scene, &plan_view());
    assert_eq!(picture.rectangle(|colour| !exactly(colour_of(Material::Ground))(colour)), [37.0, 13.0, 67.0, 33.0]);
    for (x, y) in (0..30).flat_map(|x| (0..20).map(move |y| (x, y))) {
        let colour = picture.at(DVec2::new(f64::from(37 + x), f64::from(13 + y)));
        assert!(exactly([8 * x, 12 * y, 200 * ((x + y) % 2)])(colour), "({x}, {y}) is {colour:?}");
    }
}

/// The camera looks north along a floor that is 2 m below it, and the image changes colour halfway along the floor.
#[test]
fn a_raster_is_mapped_with_perspective() {
    let camera = Camera { tilt: FRAC_PI_2, ..plan_view().camera };
    let (distance, halves) = (camera.distance, image([1, 256], |_, y| opaque(if y < 128 { GREEN } else { RED })));
    // From the eye, the floor reaches from 2/3 to 10/3 of the camera's distance, so its middle is at twice it.
    let floor = raster(halves, place(-1.0, distance * 7.0 / 3.0, -2.0), north_up(2.0, distance * 8.0 / 3.0), 1.0);
    let picture = draw(&scene_of([floor]), &DrawOptions { camera, ..plan_view() });
    let rows = |colour| picture.cropped([50, 0], [1, 80]).rectangle(colour);
    let mostly = |channel: usize| move |colour: [i32; 3]| colour[channel] > 128 && colour[2] < 20;
    assert_eq!(rows(mostly(1)), [0.0, 46.0, 1.0, 50.0]);
    assert_eq!(rows(mostly(0)), [0.0, 50.0, 1.0, 70.0]);
}

#[test]
fn rasters_blend_by_opacity_and_alpha_in_the_order_of_their_keys() {
    let half_clear = image([1, 1], |_, _| [0, 0, 255, 128]);
    let scene = scene_of([
        raster(plain(RED), place(-4.0, 1.0, 0.0), north_up(4.0, 2.0), 0.25),
        raster(half_clear, place(-2.0, 1.0, 0.0), north_up(4.0, 2.0), 0.8),
    ]);
    let (picture, ground) = (draw(&scene, &plan_view()), colour_of(Material::Ground));
    let reddened = mix(ground, rgb(RED), 0.25);
    assert_eq!(picture.rectangle(exactly(reddened)), [10.0, 30.0, 30.0, 50.0]);
    assert_eq!(picture.rectangle(exactly(mix(reddened, rgb(BLUE), 0.4))), [30.0, 30.0, 50.0, 50.0]);
    assert_eq!(picture.rectangle(exactly(mix(ground, rgb(BLUE), 0.4))), [50.0, 30.0, 70.0, 50.0]);
}

#[test]
fn the_colour_of_transparent_pixels_does_not_bleed() {
    let green_and_clear = image([2, 1], |x, _| if x == 0 { opaque(GREEN) } else { [255, 0, 0, 0] });
    let picture =
        draw(&scene_of([raster(green_and_clear, place(-2.0, 1.0, 0.0), north_up(4.0, 2.0), 1.0)]), &plan_view());
    // The two pixels' centres are at x = 40 and x = 60, and the image fades linearly in between.
    for x in [42.5, 50.5, 57.5] {
        let expected = mix(rgb(GREEN), colour_of(Material::Ground), (x - 40.0) / 20.0);
        assert!(exactly(expected)(picture.at(DVec2::new(x, 40.0))), "at {x}");
    }
}

#[test]
fn a_pattern_finer_than_a_pixel_becomes_its_mean() {
    let every_fourth = image([260, 132], |x, _| opaque(if x % 4 == 0 { 0xffffff } else { 0 }));
    let picture = draw(&scene_of([raster(every_fourth, place(-1.5, 1.0, 0.0), north_up(3.0, 2.0), 1.0)]), &plan_view());
    assert_eq!(picture.rectangle(exactly([64; 3])), [35.0, 30.0, 65.0, 50.0]);
}

/// The ring's lane reaches from 25.3 m to 33 m, and its yellow line from 24.7 m.
#[test]
fn a_raster_lies_under_a_road_in_its_own_plane_and_covers_a_lower_one() {
    let mut view = CloseUp::of("ring.xodr", camera([29.0, 0.0, 0.0], 1, 6));
    for (height, red, road) in [(0.0, &[20.0, 24.7, 33.0, 38.0][..], &[25.3, 33.0][..]), (1.0, &[20.0, 38.0], &[])] {
        let shape = raster(plain(RED), DVec3::new(20.0, 5.0, height), north_up(18.0, 10.0), 1.0);
        view.maps.scene.groups[&0].drawables.insert(0, Drawable::annotation(shape));
        view.draw_again();
        let mut edges = view.edges(near(rgb(RED)), [18.0, 40.0], |x| [x, 0.0, height]);
        // Paint is drawn over any raster.
        edges.retain(|x| height == 0.0 || !(24.0..26.0).contains(x));
        assert_about(&edges, red, 0.08);
        assert_about(&view.edges(asphalt, [18.0, 40.0], |x| [x, 0.0, height]), road, 0.08);
    }
}

#[test]
fn an_image_that_is_malformed_or_too_large_is_refused() {
    let refusal = |size: [u32; 2], count: u32| {
        let image = Image { size, pixels: vec![[0; 4]; count as usize] };
        GpuRaster::new(renderer(), &parallelogram(image, CENTRE, north_up(1.0, 1.0))).err()
    };
    let too_wide = renderer().max_side() + 1;
    assert_eq!(refusal([0, 4], 0), Some(UploadError::ImageSize));
    assert_eq!(refusal([2, 2], 3), Some(UploadError::ImageSize));
    assert_eq!(refusal([too_wide, 1], too_wide), Some(UploadError::TooLarge));
    assert_eq!(refusal([3, 5], 15), None);
}
