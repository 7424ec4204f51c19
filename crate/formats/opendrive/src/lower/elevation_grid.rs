//! The heights that an elevation grid gives a junction.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, Pose};
use roadlens_network::Floor;

use crate::model::ElevationGrid;

/// A transition also covers this fraction of its joint's width on each side, where the junction flares.
const FLARE: f64 = 0.5;
const SLOPE_STEP: f64 = 1e-3;

/// Where the heights go over from a road's end to the grid.
pub struct Transition {
    /// Right and left, for one who looks into the junction.
    pub joint: [DVec3; 2],
    /// Of the road, toward the junction.
    pub slope: f64,
    pub length: f64,
}

/// The cubic through four values at -1, 0, 1 and 2. Where the outer ones are missing, the line through the inner ones.
fn interpolated(values: [Option<f64>; 4], x: f64) -> Option<f64> {
    Some(match values {
        [Some(a), Some(b), Some(c), Some(d)] => {
            Cubic([b, c - a / 3.0 - b / 2.0 - d / 6.0, (a + c) / 2.0 - b, (d - a) / 6.0 + (b - c) / 2.0]).value(x)
        }
        [_, Some(b), Some(c), _] => b + (c - b) * x,
        [_, b, c, _] => b.or(c)?,
    })
}

impl ElevationGrid {
    /// Beyond the grid, its edge holds.
    fn height(&self, place: DVec2) -> f64 {
        let along = ((place.x - self.start) / self.spacing).clamp(0.0, (self.rows.len() - 1) as f64);
        let around = |x: f64| [-1, 0, 1, 2].map(|step| (x as usize).checked_add_signed(step));
        let across = |(centre, heights): &(usize, Vec<f64>)| {
            let x = (*centre as f64 + place.y / self.spacing).clamp(0.0, (heights.len() - 1) as f64);
            interpolated(around(x).map(|column| heights.get(column?).copied()), x.fract())
        };
        interpolated(around(along).map(|row| across(self.rows.get(row?)?)), along.fract()).unwrap_or(0.0)
    }
}

impl Transition {
    fn height(&self, point: DVec2, grid: impl Fn(DVec2) -> f64) -> Option<f64> {
        let (span, offset) = ((self.joint[1] - self.joint[0]).truncate(), point - self.joint[0].truncate());
        let inward = -span.try_normalize()?.perp();
        let (across, depth) = (offset.dot(span) / span.length_squared(), offset.dot(inward));
        // Lanes start on the joint, give or take their rounding.
        ((-FLARE..=1.0 + FLARE).contains(&across) && (-0.05..self.length).contains(&depth)).then(|| {
            let (near, end) = (self.joint[0].lerp(self.joint[1], across).z, point + inward * (self.length - depth));
            let far = grid(end);
            let [from, to] =
                [self.slope, (grid(end + inward * SLOPE_STEP) - far) / SLOPE_STEP].map(|slope| slope * self.length);
            Cubic([near, from, 3.0 * (far - near) - 2.0 * from - to, 2.0 * (near - far) + from + to])
                .value(depth.max(0.0) / self.length)
        })
    }
}

/// `origin` is the start of the junction's reference line.
pub fn floor(grid: ElevationGrid, origin: Pose, transitions: Vec<Transition>) -> Floor {
    let (spacing, turn) = (grid.spacing, DVec2::from_angle(-origin.heading));
    let height = move |point: DVec2| {
        let of_grid = |point: DVec2| grid.height(turn.rotate(point - origin.position));
        transitions.iter().find_map(|transition| transition.height(point, of_grid)).unwrap_or_else(|| of_grid(point))
    };
    Floor { height: Box::new(height), spacing }
}
