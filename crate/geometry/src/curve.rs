use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Cubic, Pose, cubic_curve::CubicCurve, spiral::Spiral};

/// Roads are often a little longer than the sum of their curves. This is a fraction of the curve's length.
const OVERRUN: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveKind {
    Line,
    Arc,
    Spiral,
    Cubic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Form {
    Arc { curvature: f64 },
    Spiral(Spiral),
    Cubic { curve: CubicCurve, stretch: f64 },
}

/// A plane curve parametrised by arc length. It starts at the origin along +x until it is placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    form: Form,
    length: f64,
    /// The form applies up to this length.
    reach: f64,
    origin: DVec2,
    heading: f64,
    direction: DVec2,
}

impl Curve {
    fn new(form: Form, length: f64) -> Self {
        Self { form, length, reach: length * (1.0 + OVERRUN), origin: DVec2::ZERO, heading: 0.0, direction: DVec2::X }
    }

    /// Makes an arc, which is a line if the curvature is zero.
    pub fn arc(curvature: f64, length: f64) -> Self {
        Self::new(Form::Arc { curvature }, length)
    }

    pub fn spiral(curvatures: [f64; 2], length: f64) -> Self {
        Self::new(Form::Spiral(Spiral::new(curvatures, length)), length)
    }

    /// Makes the graph of a cubic, as far as `length` along it.
    pub fn graph(cubic: Cubic, length: f64) -> Self {
        let curve = CubicCurve::new([Cubic([0.0, 1.0, 0.0, 0.0]), cubic], length * (1.0 + OVERRUN));
        Self::new(Form::Cubic { curve, stretch: 1.0 }, length)
    }

    /// Arc length is scaled so that `length` falls on `last_parameter`.
    pub fn parametric(coordinates: [Cubic; 2], last_parameter: f64, length: f64) -> Self {
        let curve = CubicCurve::new(coordinates, last_parameter);
        Self { reach: length, ..Self::new(Form::Cubic { stretch: curve.length() / length, curve }, length) }
    }

    pub fn placed(self, origin: DVec2, heading: f64) -> Self {
        Self { origin, heading, direction: DVec2::from_angle(heading), ..self }
    }

    pub fn kind(&self) -> CurveKind {
        match self.form {
            Form::Arc { curvature: 0.0 } => CurveKind::Line,
            Form::Arc { .. } => CurveKind::Arc,
            Form::Spiral(_) => CurveKind::Spiral,
            Form::Cubic { .. } => CurveKind::Cubic,
        }
    }

    pub fn length(&self) -> f64 {
        self.length
    }

    /// Returns the length on the ground, which differs from [`Self::length`] for a scaled curve.
    pub fn true_length(&self) -> f64 {
        match self.form {
            Form::Cubic { stretch, .. } => stretch * self.length,
            _ => self.length,
        }
    }

    /// Returns the greatest curvature of an arc or spiral. Returns `None` for a cubic, which cannot wind.
    pub fn winding_rate(&self) -> Option<f64> {
        match &self.form {
            Form::Arc { curvature } => Some(curvature.abs()),
            Form::Spiral(spiral) => Some(spiral.curvature(0.0).abs().max(spiral.curvature(self.length).abs())),
            Form::Cubic { .. } => None,
        }
    }

    /// Beyond its ends the curve keeps its form a little way, unless it is parametric, and then runs straight on.
    pub fn pose(&self, s: f64) -> Pose {
        let inside = s.clamp(0.0, self.reach);
        let mut local = match &self.form {
            Form::Arc { curvature } => arc_pose(*curvature, inside),
            Form::Spiral(spiral) => spiral.pose(inside),
            Form::Cubic { curve, stretch } => curve.pose(inside * stretch),
        };
        if s != inside {
            local.position += DVec2::from_angle(local.heading) * (s - inside);
        }
        Pose {
            position: self.origin + self.direction.rotate(local.position),
            heading: self.heading + local.heading,
            curvature: local.curvature,
        }
    }
}

fn arc_pose(curvature: f64, s: f64) -> Pose {
    let half_turn = curvature * s / 2.0;
    // Going along the chord keeps full precision as the curvature tends to zero.
    let position = if half_turn == 0.0 {
        DVec2::new(s, 0.0)
    } else {
        let chord = DVec2::from_angle(half_turn);
        chord * (s * chord.y / half_turn)
    };
    Pose { position, heading: curvature * s, curvature }
}
