use std::sync::OnceLock;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Pose, quadrature::integrate};

/// Over this much turning, five-point quadrature is exact to rounding.
const TURN_PER_PIECE: f64 = 0.2;
const MAX_PIECES: f64 = 4096.0;

/// A clothoid from the origin along +x.
///
/// The heading is integrated directly, since the Fresnel form divides by the curvature's rate of change and
/// fails on spirals that are nearly arcs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spiral {
    curvature: f64,
    rate: f64,
    pieces: usize,
    piece_length: f64,
    /// These are computed on first use, so that a spiral that is refused for its winding costs nothing.
    #[serde(skip)]
    piece_ends: OnceLock<Vec<DVec2>>,
}

impl PartialEq for Spiral {
    fn eq(&self, other: &Self) -> bool {
        let Self { curvature, rate, pieces, piece_length, piece_ends: _ } = *self;
        (curvature, rate, pieces, piece_length) == (other.curvature, other.rate, other.pieces, other.piece_length)
    }
}

impl Spiral {
    pub fn new([from, to]: [f64; 2], length: f64) -> Self {
        let pieces = (from.abs().max(to.abs()) * length / TURN_PER_PIECE).ceil().clamp(2.0, MAX_PIECES);
        let rate = (to - from) / length;
        Self {
            curvature: from,
            rate,
            pieces: pieces as usize,
            piece_length: length / pieces,
            piece_ends: OnceLock::new(),
        }
    }

    pub fn curvature(&self, s: f64) -> f64 {
        self.curvature + self.rate * s
    }

    fn heading(&self, s: f64) -> f64 {
        s * (self.curvature + 0.5 * self.rate * s)
    }

    /// Returns the chord from the start of a piece to `s`.
    fn chord(&self, piece: usize, s: f64) -> DVec2 {
        integrate(piece as f64 * self.piece_length, s, |s| DVec2::from_angle(self.heading(s)))
    }

    fn position(&self, s: f64) -> DVec2 {
        let ends = || {
            let advance = |end: &mut DVec2, piece: usize| {
                *end += self.chord(piece, (piece + 1) as f64 * self.piece_length);
                Some(*end)
            };
            (0..self.pieces - 1).scan(DVec2::ZERO, advance).collect()
        };
        let piece = ((s / self.piece_length) as usize).min(self.pieces - 1);
        piece.checked_sub(1).map_or(DVec2::ZERO, |before| self.piece_ends.get_or_init(ends)[before])
            + self.chord(piece, s)
    }

    pub fn pose(&self, s: f64) -> Pose {
        Pose { position: self.position(s), heading: self.heading(s), curvature: self.curvature(s) }
    }
}
