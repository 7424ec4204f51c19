use roadlens_geometry::{Cubic, Piecewise, Station};
use serde::{Deserialize, Serialize};

use crate::Side;

/// A height across a band of the road, as a cubic in t whose coefficients vary along s.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    pub coefficients: [Piecewise<Cubic>; 4],
    /// A strip that reaches as far as the road has no width.
    pub width: Option<Piecewise<Cubic>>,
    /// Its heights count from the edge of the strip inside it.
    pub is_relative: bool,
}

/// The ground across a road, in strips that are stacked outward.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strips {
    /// This is the t from which they are stacked.
    pub offset: Piecewise<Cubic>,
    /// Each [`Side`] has its strips, innermost first.
    pub sides: [Vec<Strip>; 2],
}

impl Strips {
    pub(crate) fn height(&self, station: Station, t: f64) -> f64 {
        let mut rest = t - self.offset.value(station);
        let side = if rest > 0.0 { Side::Left } else { Side::Right };
        let (strips, mut height) = (&self.sides[side as usize], 0.0);
        for (index, strip) in strips.iter().enumerate() {
            let width = strip.width.as_ref().filter(|_| index + 1 < strips.len());
            let within = width.map_or(rest, |width| side.sign() * rest.abs().min(width.value(station).max(0.0)));
            let own = Cubic(strip.coefficients.each_ref().map(|profile| profile.value(station))).value(within);
            height = own + if strip.is_relative { height } else { 0.0 };
            if within == rest {
                break;
            }
            rest -= within;
        }
        height
    }

    pub fn profiles(&self) -> impl Iterator<Item = &Piecewise<Cubic>> {
        let of_strips = self.sides.iter().flatten().flat_map(|strip| strip.coefficients.iter().chain(&strip.width));
        of_strips.chain([&self.offset])
    }
}
