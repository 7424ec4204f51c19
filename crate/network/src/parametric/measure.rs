//! The heading, curvature, slope and banking of a parametric section's lanes.

use glam::{DVec2, DVec3};
use roadlens_geometry::Station;

use crate::{Measure, ParametricLanes};

const DIFFERENCE_STEP: f64 = 0.01;

impl ParametricLanes {
    pub(crate) fn measure(&self, slot: usize, station: Station, across: f64) -> Measure {
        let frame = self.reference_line.frame(station);
        let placed = self.place(&frame, slot);
        // Differences are taken in the frame, where numbers are small however far the map is from its origin.
        let (rate, acceleration) = self.derivatives(station, |station| {
            let frame = self.reference_line.frame(station);
            let placed = self.place(&frame, slot);
            let height = frame.world(placed.point(&frame, across)).z;
            DVec3::new(placed.point(&frame, 0.5).x, frame.pose.curvature, height)
        });
        let (point, curvature) = (placed.point(&frame, across), frame.pose.curvature);
        let centre = placed.point(&frame, 0.5).x;
        let tangent = DVec2::new(1.0 - curvature * centre, rate.x);
        let bend = DVec2::new(-rate.y * centre - 2.0 * curvature * rate.x, curvature * tangent.x + acceleration.x);
        let [right, left] = [-1e-4, 1e-4].map(|step: f64| placed.point(&frame, (across + step).clamp(0.0, 1.0)));
        Measure {
            position: frame.world(point),
            centre: frame.world(placed.point(&frame, 0.5)),
            s: station.s(),
            t: placed.t(across),
            width: (placed.t[1] - placed.t[0]).abs(),
            reference: Some(frame.pose),
            centre_heading: frame.pose.heading + tangent.to_angle(),
            centre_curvature: tangent.perp_dot(bend) / tangent.length().powi(3),
            slope: rate.z / (1.0 - curvature * point.x).hypot(rate.x),
            banking: (frame.world(left).z - frame.world(right).z).atan2(left.x - right.x),
        }
    }

    /// Gives first and second derivative along s, from the cubic through four points that cross no record's start.
    fn derivatives(&self, station: Station, value: impl Fn(Station) -> DVec3) -> (DVec3, DVec3) {
        let next = self.breaks.partition_point(|s| *s <= station.s()).clamp(1, self.breaks.len() - 1);
        let smooth = [self.breaks[next - 1], self.breaks[next]];
        let step = DIFFERENCE_STEP.min((smooth[1] - smooth[0]) / 3.0);
        if step < DIFFERENCE_STEP / 100.0 {
            return (DVec3::ZERO, DVec3::ZERO);
        }
        let first = (station.s() - 1.5 * step).min(smooth[1] - 3.0 * step).max(smooth[0]);
        let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|steps| value(Station::within(first + steps * step, smooth)));
        let (once, twice, thrice) = (b - a, c - 2.0 * b + a, d - 3.0 * (c - b) - a);
        let x = (station.s() - first) / step;
        let rate = once + twice * (x - 0.5) + thrice * (x * x / 2.0 - x + 1.0 / 3.0);
        (rate / step, (twice + thrice * (x - 1.0)) / (step * step))
    }
}
