//! Chooses a road's reference line.

use glam::DVec3;
use roadlens_geometry::{distinct, sort_by_number};
use roadlens_network::End;

use super::{
    borders::shift_end,
    cuts::Cut,
    frames::CrossSections,
    plan::{self, Geometry},
};
use crate::lines::end_point;

/// Corners are rounded over the first of these lengths at which no border folds.
const SMOOTHINGS: [f64; 3] = [1.0, 2.5, 6.0];
/// These are shares of the tolerance: for the reference line, and for what the borders may lose in a bend.
const PLAN_SHARE: f64 = 0.5;
const MISS_SHARE: f64 = 0.2;

/// The reference line follows the centre lane. Where the lanes would then fold, it is made smoother, follows an edge of
/// the road or becomes one arc, and the lane offset makes up for that.
pub fn choose(
    borders: &[Vec<DVec3>],
    cuts: &[Cut; 2],
    centre: usize,
    tolerance: f64,
) -> (Vec<Geometry>, CrossSections) {
    let width = cuts.iter().map(|cut| cut.corners[0].distance(cut.corners[borders.len() - 1])).fold(0.0, f64::max);
    let directions = [cuts[0].forward, cuts[1].forward];
    let shifts =
        |guide: usize| cuts.each_ref().map(|cut| cut.reference.map_or(DVec3::ZERO, |at| at - cut.corners[guide]));
    let guide_line = |guide: usize| {
        let mut line = borders[guide].clone();
        End::BOTH.into_iter().zip(shifts(guide)).for_each(|(end, shift)| shift_end(&mut line, end, shift));
        line
    };
    // The guide that has least to move to the neighbours' reference lines comes first.
    let met = (0..borders.len()).filter(|border| cuts.iter().any(|cut| cut.reference == Some(cut.corners[*border])));
    let mut guides = distinct(met.chain([0, centre, borders.len() - 1]));
    sort_by_number(&mut guides, |guide| {
        shifts(*guide).iter().map(|shift| shift.length()).sum::<f64>() + if *guide == centre { 0.0 } else { 0.5 }
    });
    let fitted = guides.iter().flat_map(|guide| SMOOTHINGS.map(|smoothing| (*guide, smoothing)));
    let fitted = fitted
        .map(|(guide, smoothing)| plan::fit(&guide_line(guide), directions, width, smoothing, PLAN_SHARE * tolerance));
    let ends = End::BOTH.map(|end| cuts[end as usize].reference.unwrap_or(end_point(&borders[centre], end)).truncate());
    let arc = plan::arc(ends, directions, cuts[1].reference.is_none())
        .filter(|_| cuts.iter().any(|cut| cut.reference.is_none()));
    let mut best = None::<(Vec<Geometry>, CrossSections)>;
    for plan in fitted.chain(arc.map(|arc| vec![arc])) {
        let sections = CrossSections::new(&plan, borders);
        let is_good = sections.miss <= MISS_SHARE * tolerance;
        best = best.filter(|(_, known)| known.miss <= sections.miss).or(Some((plan, sections)));
        if is_good {
            break;
        }
    }
    best.expect("the centre lane is always a guide")
}
