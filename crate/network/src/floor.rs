//! Heights that a junction gives its roads, in place of their own.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, polyline};
use serde::{Deserialize, Serialize};

/// A transition also covers this fraction of its joint's width on each side, where the junction flares.
const FLARE: f64 = 0.5;
const SLOPE_STEP: f64 = 1e-3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ElevationGrid {
    pub start: f64,
    pub spacing: f64,
    /// Each row has the count of its heights to the right of the line, and all its heights from right to left.
    pub rows: Vec<(usize, Vec<f64>)>,
}

/// Where the heights go over from a road's end to the grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridTransition {
    /// The corners are right and left, for one who looks into the junction.
    pub joint: [DVec3; 2],
    /// The road has this slope toward the junction.
    pub slope: f64,
    pub length: f64,
}

/// Gives the cubic through four values at -1, 0, 1 and 2. Where the outer ones are missing, the line through the inner
/// ones.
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
    /// Beyond the grid, the height is that of its edge.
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

impl GridTransition {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Floor {
    Grid {
        grid: ElevationGrid,
        /// The junction's reference line starts here.
        origin: DVec2,
        /// This rotation turns that line onto +x.
        turn: DVec2,
        transitions: Vec<GridTransition>,
    },
    /// A ramp runs straight from one point to the other, as a path across a junction does.
    Ramp([DVec3; 2]),
    Level(f64),
}

impl Floor {
    pub fn height(&self, point: DVec2) -> f64 {
        match self {
            Self::Grid { grid, origin, turn, transitions } => {
                let of_grid = |point: DVec2| grid.height(turn.rotate(point - origin));
                let of_transition = transitions.iter().find_map(|transition| transition.height(point, of_grid));
                of_transition.unwrap_or_else(|| of_grid(point))
            }
            Self::Level(height) => *height,
            Self::Ramp([from, to]) if from == to => from.z,
            Self::Ramp(ends) => polyline::foot(*ends, point.extend(ends[0].z)).z,
        }
    }

    /// The values that it is made from lie this far apart.
    pub fn spacing(&self) -> f64 {
        match self {
            Self::Grid { grid, .. } => grid.spacing,
            Self::Ramp(_) | Self::Level(_) => f64::MAX,
        }
    }
}
