//! The ring's east lane is feature 1 and its west lane feature 2. Their middles are 29 m from its centre.

use glam::DVec3;
use roadlens_render::{DrawOptions, Drawable, Shape, Tint};
use roadlens_scene::{LaneColours, Layer, Layers, Material, Presence};

use crate::support::{
    close_up::{CloseUp, assert_about, camera},
    colours::{BLUE, GREEN, RED, asphalt, mix, near, rgb, yellow},
    gpu::{options, renderer},
    map::{Maps, fixture},
    plan_view::colour_of,
    tiles::square,
};

/// The second ring has its centre at (80, 0).
fn two_rings() -> CloseUp {
    let maps = Maps::open(&[&fixture("ring.xodr"), &fixture("ring.xodr").replace(r#"x="0""#, r#"x="80""#)]);
    CloseUp::new(maps, camera([40.0, 0.0, 0.0], -3, 0))
}

/// These places are on features 1 and 2 of the first ring, and then of the second.
const LANES: [[f64; 3]; 4] = [[29.0, 0.0, 0.0], [-29.0, 0.0, 0.0], [109.0, 0.0, 0.0], [51.0, 0.0, 0.0]];

#[test]
fn two_maps_are_drawn_each_in_its_place() {
    let view = two_rings();
    let edges = [-33.0, -25.3, 25.3, 33.0, 47.0, 54.7, 105.3, 113.0];
    assert_about(&view.edges(asphalt, [-40.0, 120.0], |x| [x, 0.0, 0.0]), &edges, 0.3);
    let east = view.maps.scene.extent().iter().map(|point| point.x).fold(0.0, f64::max);
    assert_about(&[east], &[113.0], 0.3);
}

#[test]
fn each_map_has_its_own_layers_and_feature_tables() {
    let mut view = two_rings();
    let colours = LaneColours { step: 1000.0, lanes: vec![vec![RED], vec![GREEN]] };
    let groups = &mut view.maps.scene.groups;
    groups[&0].set_lane_colours(renderer(), &colours.to_words());
    groups[&0].layers = Layers::USUAL.with(Layer::Markings, false);
    groups[&1].set_presences(renderer(), &[Presence::Shown as u8, Presence::Hidden as u8]);
    view.draw_again();
    let expected = [rgb(RED), rgb(GREEN), colour_of(Material::Ground), colour_of(Material::Asphalt)];
    for (place, colour) in LANES.into_iter().zip(expected) {
        assert!(near(colour)(view.at(place)), "{place:?} is {:?}", view.at(place));
    }
    assert_eq!([[0.0, -25.0, 0.0], [80.0, -25.0, 0.0]].map(|place| yellow(view.at(place))), [false, true]);
}

#[test]
fn highlights_tint_only_their_own_maps_features_and_the_strongest_is_seen() {
    let mut view = two_rings();
    let tint = |colour, strength| Tint { colour: Some(colour), strength };
    view.maps.highlight(0, 0, "1/0/-1", tint(RED, 0.8));
    view.maps.highlight(0, 1, "1/0/-1", tint(GREEN, 0.3));
    view.maps.highlight(0, 2, "2/0/-1", tint(GREEN, 0.5));
    view.maps.highlight(1, 0, "2/0/-1", tint(BLUE, 0.6));
    view.draw_again();
    for (place, (colour, strength)) in LANES.into_iter().zip([(RED, 0.8), (GREEN, 0.5), (0, 0.0), (BLUE, 0.6)]) {
        let expected = mix(colour_of(Material::Asphalt), rgb(colour), strength);
        assert!(near(expected)(view.at(place)), "{place:?} is {:?}", view.at(place));
    }
}

#[test]
fn a_picture_without_annotations_shows_only_physical_things() {
    let (mut maps, annotated) = (Maps::of_fixture("ring.xodr"), options(camera([0.0; 3], -2, 5)));
    let block = |x, material| Shape::mesh(square(DVec3::new(x, 0.0, 1.0), 6.0, material));
    maps.scene.groups[&0].drawables.insert(0, Drawable::physical(block(-8.0, Material::Navy)));
    maps.scene.shows_grid = false;
    // The wireframe needs new tiles, which must have the same detail.
    maps.scene.max_error_pixels = 0.0;
    let plain = maps.picture(&annotated);
    assert!(plain.find(near(colour_of(Material::Navy))).len() > 1000);

    maps.scene.shows_grid = true;
    maps.highlight(0, 1, "1/0/-1", Tint::default());
    let group = &mut maps.scene.groups[&0];
    group.drawables.insert(2, Drawable::annotation(block(8.0, Material::Wine)));
    group.set_lane_colours(renderer(), &LaneColours { step: 1000.0, lanes: vec![vec![RED]; 2] }.to_words());
    group.set_presences(renderer(), &[Presence::Shown, Presence::Shown, Presence::Hidden].map(|each| each as u8));
    group.layers = Layers::USUAL.with(Layer::Markings, false).with(Layer::Wireframe, true);
    assert!(maps.picture(&annotated).differences(&plain) > 10_000);
    assert_eq!(maps.picture(&DrawOptions { is_annotated: false, ..annotated }).differences(&plain), 0);
}
