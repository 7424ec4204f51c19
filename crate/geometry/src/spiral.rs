use glam::DVec2;

use crate::{Pose, quadrature::integrate};

/// Over this much turning, five-point quadrature is exact to rounding.
const TURN_PER_PIECE: f64 = 0.2;
const MAX_PIECES: f64 = 4096.0;

/// A clothoid from the origin along +x.
///
/// The heading is integrated directly, since the Fresnel form divides by the curvature's rate of change and
/// fails on spirals that are nearly arcs.
#[derive(Clone, Debug)]
pub struct Spiral {
    curvature: f64,
    rate: f64,
    piece_length: f64,
    piece_starts: Vec<DVec2>,
}

impl Spiral {
    pub fn new([from, to]: [f64; 2], length: f64) -> Self {
        let pieces = (from.abs().max(to.abs()) * length / TURN_PER_PIECE).ceil().clamp(2.0, MAX_PIECES);
        let piece_length = length / pieces;
        let mut spiral =
            Self { curvature: from, rate: (to - from) / length, piece_length, piece_starts: vec![DVec2::ZERO] };
        for piece in 1..pieces as usize {
            spiral.piece_starts.push(spiral.position(piece as f64 * piece_length));
        }
        spiral
    }

    fn heading(&self, s: f64) -> f64 {
        s * (self.curvature + 0.5 * self.rate * s)
    }

    fn position(&self, s: f64) -> DVec2 {
        let piece = ((s / self.piece_length) as usize).min(self.piece_starts.len() - 1);
        self.piece_starts[piece]
            + integrate(piece as f64 * self.piece_length, s, |s| DVec2::from_angle(self.heading(s)))
    }

    pub fn pose(&self, s: f64) -> Pose {
        Pose { position: self.position(s), heading: self.heading(s), curvature: self.curvature + self.rate * s }
    }
}
