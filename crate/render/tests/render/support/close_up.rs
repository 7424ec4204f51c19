//! Pictures of a map in which places are found by their coordinates.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};
use roadlens_scene::Camera;

use super::{
    colours::Rgb,
    gpu::options,
    map::{Maps, Picked},
    picture::Picture,
};

pub const VIEWPORT: DVec2 = DVec2::new(1000.0, 600.0);
/// The viewer flies to this distance from a point, and its keys zoom and orbit by these steps.
const DISTANCE: f64 = 45.0;
const ZOOM_STEP: f64 = 1.5;
pub const ORBIT_STEP: f64 = 0.12;
const SAMPLES: u32 = 2000;

/// Returns a camera that looks north at a place, zoomed in and tilted by a number of steps.
pub fn camera(target: [f64; 3], zoom: i32, tilt: i32) -> Camera {
    let (distance, tilt) = (DISTANCE / ZOOM_STEP.powi(zoom), f64::from(tilt) * ORBIT_STEP);
    Camera { target: target.into(), distance, tilt, heading: FRAC_PI_2, viewport: VIEWPORT, ..Camera::default() }
}

/// Returns a camera that has orbited clockwise by a number of steps.
pub fn turned(camera: Camera, steps: i32) -> Camera {
    Camera { heading: camera.heading - f64::from(steps) * ORBIT_STEP, ..camera }
}

#[track_caller]
pub fn assert_about(actual: &[f64], expected: &[f64], tolerance: f64) {
    let is_close =
        actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
    assert!(is_close, "{actual:?} is not within {tolerance} of {expected:?}");
}

pub struct CloseUp {
    pub maps: Maps,
    pub picture: Picture,
    camera: Camera,
}

impl CloseUp {
    /// The camera must look north.
    pub fn new(mut maps: Maps, camera: Camera) -> Self {
        assert_eq!(camera.heading, FRAC_PI_2);
        Self { picture: maps.picture(&options(camera)), maps, camera }
    }

    pub fn of(fixture: &str, camera: Camera) -> Self {
        Self::new(Maps::of_fixture(fixture), camera)
    }

    pub fn draw_again(&mut self) {
        self.picture = self.maps.picture(&options(self.camera));
    }

    /// Returns the scale at the target.
    pub fn pixels_per_metre(&self) -> f64 {
        self.camera.viewport.y / 2.0 / (self.camera.field_of_view / 2.0).tan() / self.camera.distance
    }

    /// Projects a place by a closed form, so that the camera's own projection is tested too.
    pub fn pixel(&self, place: [f64; 3]) -> DVec2 {
        let Camera { target, distance, tilt, viewport, .. } = self.camera;
        let (DVec3 { x: east, y: north, z: up }, (sin, cos)) = (DVec3::from(place) - target, tilt.sin_cos());
        // From straight above there is no perspective.
        let perspective = if tilt == 0.0 { 1.0 } else { distance / (distance + north * sin - up * cos) };
        viewport / 2.0 + DVec2::new(east, -(north * cos + up * sin)) * self.pixels_per_metre() * perspective
    }

    pub fn at(&self, place: [f64; 3]) -> Rgb {
        self.picture.at(self.pixel(place))
    }

    /// Returns where a colour starts and stops, in turn, as the parameter of a line runs through a range.
    pub fn edges(
        &self,
        colour: impl Fn(Rgb) -> bool,
        [from, to]: [f64; 2],
        line: impl Fn(f64) -> [f64; 3],
    ) -> Vec<f64> {
        let mut edges = Vec::new();
        for step in 0..=SAMPLES {
            let parameter = from + (to - from) * f64::from(step) / f64::from(SAMPLES);
            if colour(self.at(line(parameter))) != (edges.len() % 2 == 1) {
                edges.push(parameter);
            }
        }
        edges
    }

    /// Returns the pixels of a colour that are within a radius in metres of a place.
    pub fn around(&self, colour: impl Fn(Rgb) -> bool, place: [f64; 3], radius: f64) -> Vec<DVec2> {
        let mut found = self.picture.find(colour);
        found.retain(|pixel| pixel.distance(self.pixel(place)) < radius * self.pixels_per_metre());
        found
    }

    /// Returns the area of some pixels in square metres.
    pub fn area(&self, pixels: &[DVec2]) -> f64 {
        pixels.len() as f64 / self.pixels_per_metre().powi(2)
    }

    /// Returns what a pointer finds on the pixel of a place.
    pub fn pick(&self, place: [f64; 3]) -> Picked {
        self.maps.pick(self.camera.ray(self.pixel(place)))
    }
}
