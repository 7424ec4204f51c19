//! A spinning lidar. A scan is taken at one instant.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DQuat, DVec2, Vec3};

use crate::{Class, Surroundings};

#[derive(Clone, Copy, Debug)]
pub struct Lidar {
    pub channels: u16,
    pub columns: u32,
    /// These are the angles of the lowest and the highest channel.
    pub elevations: [f64; 2],
    /// This is the angle that the columns cover, about straight ahead.
    pub sweep: f64,
    pub range: f64,
    /// This is the standard deviation of a range.
    pub noise: f64,
}

/// A lidar return, in the sensor's frame.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: Vec3,
    pub range: f32,
    pub normal: Vec3,
    pub class: Class,
    /// This is the point's channel, counted from the lowest.
    pub ring: u16,
}

impl Point {
    /// Returns its class's reflectivity, times the cosine of the angle of incidence.
    pub fn intensity(&self) -> u8 {
        (f32::from(self.class.reflectivity()) * self.normal.dot(self.position.normalize_or_zero()).abs()).ceil() as u8
    }
}

/// Draws from the standard normal distribution by the Box–Muller transform.
fn gaussian(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos()
}

impl Lidar {
    /// Scans column by column, anticlockwise. A ray that meets nothing gives no point.
    pub fn scan(&self, surroundings: &Surroundings, rotation: DQuat, seed: u64) -> Vec<Point> {
        let ([low, high], rotation, mut rng) = (self.elevations, rotation.as_quat(), Rng::with_seed(seed));
        let fraction =
            |ring: u16| if self.channels == 1 { 0.5 } else { f64::from(ring) / f64::from(self.channels - 1) };
        let rings: Vec<_> =
            (0..self.channels).map(|ring| DVec2::from_angle(low + (high - low) * fraction(ring))).collect();
        let mut points = Vec::with_capacity(rings.len() * self.columns as usize);
        for column in 0..self.columns {
            let bearing = DVec2::from_angle(self.sweep * (f64::from(column) / f64::from(self.columns) - 0.5));
            for (ring, elevation) in (0..).zip(&rings) {
                let direction = (bearing * elevation.x).extend(elevation.y).as_vec3();
                let Some(hit) = surroundings.cast(rotation * direction, self.range as f32) else { continue };
                let error = if self.noise > 0.0 { self.noise * gaussian(&mut rng) } else { 0.0 };
                let (range, normal) = ((hit.range + error as f32).max(0.0), rotation.inverse() * hit.normal);
                points.push(Point { position: direction * range, range, normal, class: hit.class, ring });
            }
        }
        points
    }
}
