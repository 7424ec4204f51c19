use serde::{Deserialize, Serialize};

use crate::{Bounds, Camera, Layers};

/// The tolerances of the first levels, in metres. Each later level is twice as coarse as the one before.
const NEAR_TOLERANCES: [f64; 3] = [0.01, 0.04, 0.16];

/// A level of detail. A greater level is coarser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Detail(u8);

impl Detail {
    pub const FINEST: Self = Self(0);
    /// From this level on, tiles leave out what is too small to see.
    pub const FAR: Self = Self(2);
    /// By default a tile may be this many device pixels from the true surface.
    pub const USUAL_PIXELS: f64 = 0.5;
    const COARSEST: Self = Self(30);

    pub fn new(level: u8) -> Self {
        Self(level).min(Self::COARSEST)
    }

    pub fn level(self) -> u8 {
        self.0
    }

    /// Returns the tolerance in metres.
    pub fn tolerance(self) -> f64 {
        NEAR_TOLERANCES[usize::from(self.min(Self::FAR).0)] * f64::from(1 << self.0.saturating_sub(Self::FAR.0))
    }

    /// Returns the coarsest level whose tolerance is at most `metres`, or else the finest level.
    pub fn within(metres: f64) -> Self {
        let coarser = (1..=Self::COARSEST.0).take_while(|level| Self(*level).tolerance() <= metres);
        Self(coarser.last().unwrap_or(0))
    }

    /// Returns the level that the nearest point of a box needs. The error is a fraction of the viewport's height.
    pub fn needed(camera: &Camera, bounds: Bounds, fraction: f64) -> Self {
        Self::within(camera.height_seen_at(bounds) * fraction)
    }
}

/// How a tile is meshed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileSpec {
    pub detail: Detail,
    pub guides: Layers,
}

impl TileSpec {
    /// The guides lie above these bits.
    pub const DETAIL_BITS: u32 = u8::BITS;

    pub fn satisfies(self, wanted: Self) -> bool {
        self.detail <= wanted.detail && self.guides.has_all(wanted.guides)
    }

    pub fn to_bits(self) -> u32 {
        u32::from(self.guides.0) << Self::DETAIL_BITS | u32::from(self.detail.0)
    }

    pub fn from_bits(bits: u32) -> Self {
        Self { detail: Detail::new(bits as u8), guides: Layers((bits >> Self::DETAIL_BITS) as u16) }
    }
}

impl From<Detail> for TileSpec {
    fn from(detail: Detail) -> Self {
        Self { detail, guides: Layers::NONE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_under_half_a_pixel_down_to_a_centimetre() {
        for (pixel, tolerance) in [(0.0, 0.01), (0.079, 0.01), (0.081, 0.04), (0.5, 0.16), (6.0, 2.56)] {
            assert_eq!(Detail::within(Detail::USUAL_PIXELS * pixel).tolerance(), tolerance);
        }
    }
}
