//! The ring has a yellow line 0.6 m wide on a circle of 25 m about the origin, and a lane out to 33 m.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use roadlens_render::Tint;

use crate::support::{
    close_up::{CloseUp, assert_about, camera},
    colours::{asphalt, yellow},
    gpu::options,
    map::{Maps, fixture},
    picture::centroid,
};

#[test]
fn a_ring_has_the_area_of_its_lanes_and_paint() {
    let mut view = CloseUp::of("ring.xodr", camera([0.0; 3], -2, 0));
    let road = view.picture.find(asphalt);
    assert_about(&[view.area(&road) / (PI * (33.0 * 33.0 - 25.3 * 25.3))], &[1.0], 0.05);
    assert!(view.area(&view.picture.find(yellow)) / (TAU * 25.0 * 0.6) > 0.75);

    view.maps.highlight(0, 0, "1/0/-1", Tint { colour: None, strength: 0.3 });
    view.draw_again();
    let tinted = view.picture.find(|[red, _, blue]| blue > red + 50);
    assert_about(&[tinted.len() as f64 / road.len() as f64], &[0.5], 0.1);
}

#[test]
fn a_map_10_000_km_from_its_origin_looks_the_same() {
    let ring = fixture("ring.xodr");
    let moved = (ring.replace(r#"x="0" y="-25""#, r#"x="1e7" y="-10000025""#))
        .replace(r#"x="0" y="25""#, r#"x="1e7" y="-9999975""#);
    let [near, far] = [(ring, DVec3::ZERO), (moved, DVec3::new(1e7, -1e7, 0.0))]
        .map(|(text, origin)| Maps::open(&[&text]).picture(&options(camera((origin + DVec3::X * 22.3).into(), 2, 0))));
    assert!(near.find(yellow).len() > 1000);
    assert!(far.differences(&near) < 50, "{}", far.differences(&near));
}

#[test]
fn a_map_that_opens_from_afar_is_exact_close_up() {
    let ring = fixture("ring.xodr");
    let east = &ring[ring.find("<road ").unwrap()..ring.find("</road>").unwrap()];
    let distant = east.replacen(r#"id="1""#, r#"id="3""#, 1).replacen(r#"x="0""#, r#"x="20000""#, 1);
    let mut maps = Maps::open(&[&ring.replace("</OpenDRIVE>", &format!("{distant}</road></OpenDRIVE>"))]);
    assert!(maps.scene.extent().iter().any(|point| point.x > 20_000.0));
    let line = maps.picture(&options(camera([0.0; 3], -2, 0))).find(yellow);
    let centre = centroid(&line);
    let radii = || line.iter().map(|pixel| pixel.distance(centre));
    let (inner, outer) = (radii().fold(f64::MAX, f64::min), radii().fold(0.0, f64::max));
    assert!(inner > 100.0 && outer - inner < outer * 0.6 / 25.3 + 1.5, "{inner} to {outer}");
}
