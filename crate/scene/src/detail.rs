use crate::{Bounds, Camera, Layers};

const FINEST_TOLERANCE: f64 = 0.01;
const STEP: f64 = 4.0;

/// A level of detail. Each is four times as coarse as the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Detail(u8);

impl Detail {
    pub const FINEST: Self = Self(0);
    /// How far a tile may be from the true surface on the screen, in device pixels.
    pub const USUAL_PIXELS: f64 = 0.5;
    const COARSEST: Self = Self(4);

    pub fn new(level: u8) -> Self {
        Self(level).min(Self::COARSEST)
    }

    /// In metres.
    pub fn tolerance(self) -> f64 {
        FINEST_TOLERANCE * STEP.powi(self.0.into())
    }

    /// The coarsest that is not seen to differ from the true surface, where a pixel is so many metres.
    pub fn for_pixel(metres: f64) -> Self {
        Self::within(Self::USUAL_PIXELS * metres)
    }

    fn within(metres: f64) -> Self {
        Self::new((metres / FINEST_TOLERANCE).log(STEP) as u8)
    }

    /// What the nearest point of a box needs, for an error of a share of the canvas's height.
    pub fn needed(camera: &Camera, bounds: Bounds, share: f64) -> Self {
        Self::within(camera.height_seen_at(bounds) * share)
    }
}

/// How a tile is meshed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub detail: Detail,
    pub guides: Layers,
}

impl Recipe {
    pub fn satisfies(self, wanted: Self) -> bool {
        self.detail <= wanted.detail && self.guides.has_all(wanted.guides)
    }

    pub fn to_bits(self) -> u32 {
        u32::from(self.guides.0) << 8 | u32::from(self.detail.0)
    }

    pub fn from_bits(bits: u32) -> Self {
        Self { detail: Detail::new(bits as u8), guides: Layers((bits >> 8) as u16) }
    }
}

impl From<Detail> for Recipe {
    fn from(detail: Detail) -> Self {
        Self { detail, guides: Layers::NONE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_under_half_a_pixel_down_to_a_centimetre() {
        for (pixel, tolerance) in [(0.0, 0.01), (0.079, 0.01), (0.081, 0.04), (0.5, 0.16), (1e9, 2.56)] {
            assert_eq!(Detail::for_pixel(pixel).tolerance(), tolerance);
        }
    }
}
