use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Cubic, Pose, quadrature::integrate};

const RELATIVE_ACCURACY: f64 = 1e-11;
const MAX_HALVINGS: u32 = 12;
const MAX_ITERATIONS: usize = 40;

/// A plane curve with cubic coordinates, evaluated by arc length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CubicCurve {
    coordinates: [Cubic; 2],
    /// Each entry is a parameter and the arc length up to it.
    table: Vec<(f64, f64)>,
}

impl CubicCurve {
    pub fn new(coordinates: [Cubic; 2], last_parameter: f64) -> Self {
        let mut curve = Self { coordinates, table: vec![(0.0, 0.0)] };
        curve.tabulate(0.0, last_parameter, MAX_HALVINGS);
        curve
    }

    pub fn length(&self) -> f64 {
        self.table[self.table.len() - 1].1
    }

    fn velocity(&self, p: f64) -> DVec2 {
        self.coordinates.map(|cubic| cubic.derivative().value(p)).into()
    }

    fn length_between(&self, from: f64, to: f64) -> f64 {
        integrate(from, to, |p| self.velocity(p).length())
    }

    fn tabulate(&mut self, from: f64, to: f64, halvings_left: u32) {
        let middle = (from + to) / 2.0;
        let halves = self.length_between(from, middle) + self.length_between(middle, to);
        if halvings_left > 0 && (halves - self.length_between(from, to)).abs() > RELATIVE_ACCURACY * halves {
            self.tabulate(from, middle, halvings_left - 1);
            self.tabulate(middle, to, halvings_left - 1);
        } else {
            self.table.push((to, self.length() + halves));
        }
    }

    /// Finds the parameter at an arc length by Newton's method, with bisection where the curve nearly stops.
    fn parameter(&self, s: f64) -> f64 {
        let next = self.table.partition_point(|knot| knot.1 <= s).clamp(1, self.table.len() - 1);
        let ((start, start_s), (end, end_s)) = (self.table[next - 1], self.table[next]);
        if s <= start_s || s >= end_s {
            return if s <= start_s { start } else { end };
        }
        let (mut low, mut high) = (start, end);
        let mut p = start + (end - start) * (s - start_s) / (end_s - start_s);
        for _ in 0..MAX_ITERATIONS {
            let excess = start_s + self.length_between(start, p) - s;
            if excess.abs() <= RELATIVE_ACCURACY * (end_s - start_s) {
                break;
            }
            *(if excess > 0.0 { &mut high } else { &mut low }) = p;
            p -= excess / self.velocity(p).length();
            if !(low..=high).contains(&p) {
                p = (low + high) / 2.0;
            }
        }
        p
    }

    pub fn pose(&self, s: f64) -> Pose {
        let p = self.parameter(s);
        let position = self.coordinates.map(|cubic| cubic.value(p)).into();
        let velocity = self.velocity(p);
        let last_parameter = self.table[self.table.len() - 1].0;
        if velocity.length() * last_parameter <= 1e-9 * self.length() {
            // Where the parameter stands still, the direction is that of the curve just beside.
            let beside = p + (last_parameter / 2.0 - p).signum() * last_parameter * 1e-6;
            return Pose { position, heading: self.velocity(beside).to_angle(), curvature: 0.0 };
        }
        let acceleration: DVec2 = self.coordinates.map(|cubic| cubic.derivative().derivative().value(p)).into();
        let curvature = velocity.perp_dot(acceleration) / velocity.length().powi(3);
        Pose { position, heading: velocity.to_angle(), curvature }
    }
}
