use crate::{Bounds, Camera};

/// How far a tile may be from the true surface on the screen, in device pixels.
const PIXELS_OF_ERROR: f64 = 0.5;
const FINEST_TOLERANCE: f64 = 0.01;
const STEP: f64 = 4.0;

/// A level of detail. Each is four times as coarse as the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Detail(u8);

impl Detail {
    pub const FINEST: Self = Self(0);
    const COARSEST: Self = Self(4);

    pub fn new(level: u8) -> Self {
        Self(level).min(Self::COARSEST)
    }

    pub fn level(self) -> u8 {
        self.0
    }

    /// In metres.
    pub fn tolerance(self) -> f64 {
        FINEST_TOLERANCE * STEP.powi(self.0.into())
    }

    /// The coarsest that is not seen to differ from the true surface, where a pixel is so many metres.
    pub fn for_pixel(metres: f64) -> Self {
        Self::new((PIXELS_OF_ERROR * metres / FINEST_TOLERANCE).log(STEP) as u8)
    }

    /// What the nearest point of a box needs, on a canvas of so many rows.
    pub fn needed(camera: &Camera, bounds: Bounds, pixel_rows: u32) -> Self {
        let distance = bounds.distance_to(camera.eye());
        Self::for_pixel(2.0 * camera.half_extent().y * distance / f64::from(pixel_rows))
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
