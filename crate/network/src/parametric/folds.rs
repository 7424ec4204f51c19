use roadlens_geometry::Station;

use super::Placed;
use crate::{ParametricLanes, Side};

/// This many probes lie between the starts of two records.
const PROBES: usize = 8;
/// A record or a fold of fewer metres than this is rounding.
const NEGLIGIBLE: f64 = 0.01;

/// Where a lane's edge lies beyond the centre of the reference line's curve, and so runs backward.
#[derive(Clone, Copy)]
pub(crate) struct Fold {
    pub s: f64,
    pub radius: f64,
    /// This is the edge's offset toward that centre.
    pub offset: f64,
}

impl ParametricLanes {
    /// Gives the deepest fold of each slot that has one.
    pub(crate) fn folds(&self) -> impl Iterator<Item = (usize, Fold)> + use<> {
        let right = self.bands[Side::Right as usize].len();
        let mut folds: Vec<Option<Fold>> = vec![None; right + self.bands[Side::Left as usize].len()];
        let extents = self.bands.iter().flatten().map(|band| band.extent.profile());
        let reach: f64 = extents
            .chain([&self.reference_line.lane_offset])
            .map(|profile| profile.magnitude_and_variation(self.range()).0)
            .sum();
        for pair in self.breaks.windows(2).filter(|pair| pair[1] - pair[0] > NEGLIGIBLE) {
            for probe in 0..=PROBES {
                let s = pair[0] + (pair[1] - pair[0]) * probe as f64 / PROBES as f64;
                let station = Station::within(s, [pair[0], pair[1]]);
                if self.reference_line.pose(station).curvature.abs() * reach < 1.0 {
                    continue;
                }
                let frame = self.reference_line.frame(station);
                let (inward, radius) = (frame.pose.curvature.signum(), frame.pose.curvature.recip().abs());
                for side in Side::BOTH {
                    for (depth, Placed { ground, t, .. }) in self.stack(&frame, side).enumerate() {
                        let offset = (ground[0].x * inward).max(ground[1].x * inward);
                        let fold = &mut folds[if side == Side::Right { right - 1 - depth } else { right + depth }];
                        if t[0] != t[1] && offset - radius > fold.map_or(NEGLIGIBLE, |fold| fold.offset - fold.radius) {
                            *fold = Some(Fold { s, radius, offset });
                        }
                    }
                }
            }
        }
        folds.into_iter().enumerate().filter_map(|(slot, fold)| Some((slot, fold?)))
    }
}
