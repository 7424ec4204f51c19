//! These references are our own output: they show that the look has not changed, not that it is right.
//! `UPDATE_PICTURES=1 cargo test -p roadlens-render look` writes them again.

use std::path::Path;

use roadlens_render::DrawOptions;
use roadlens_scene::{Camera, Theme};

use crate::support::{
    close_up::{camera, turned},
    gpu::options,
    map::Maps,
    picture::Picture,
};

/// Rasterisers differ in this fraction of the pixels, along edges.
const MAX_DIFFERENT: f64 = 0.003;

fn check(reference: &str, camera: Camera, theme: Theme) {
    let whole = Maps::of_fixture("street.xodr").picture(&DrawOptions { theme, ..options(camera) });
    let (picture, path) =
        (whole.cropped([250, 130], [500, 320]), Path::new(env!("CARGO_MANIFEST_DIR")).join(reference));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        picture.write(&path);
    }
    let actual = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path.file_name().unwrap());
    picture.write(&actual);
    let different = picture.differences(&Picture::read(&path)) as f64 / picture.0.pixels.len() as f64;
    assert!(different <= MAX_DIFFERENT, "{:.2} % of {} differs from {reference}", 100.0 * different, actual.display());
}

/// The browser's back ends are compared with the same file.
#[test]
fn the_street_keeps_its_look() {
    check("../../tests/pictures/street.png", turned(camera([44.0, -2.0, 0.0], 0, 9), 8), Theme::Light);
}

#[test]
fn the_street_keeps_its_look_in_the_dark_theme() {
    check("tests/pictures/street-dark.png", turned(camera([44.0, -2.0, 0.0], 0, 9), 8), Theme::Dark);
}

#[test]
fn the_bridge_keeps_its_look() {
    check("tests/pictures/bridge.png", turned(camera([94.0, 2.0, 0.0], 0, 10), 7), Theme::Light);
}
