//! Fits a road's elevation, banking, lane offset, widths and lane heights to its cross-sections.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, Piecewise, Station, polyline};

use super::{
    MIN_WIDTH,
    frames::{CrossSections, Frame, Frames},
    profile,
};

/// These shares of the tolerance are for the plan and for heights. Together they stay below it.
const PLAN_SHARE: f64 = 0.78;
const HEIGHT_SHARE: f64 = 0.5;
/// This is the steepest cross slope. Anything more is left to the lanes' heights.
const MAX_CROSS_SLOPE: f64 = 0.3;
/// A cross-section that is much narrower than this many metres tells nothing of the banking.
const NARROW: f64 = 0.05;
/// A corner keeps its height to this many metres, so that linked lanes have no step between them.
const CORNER_STEP: f64 = 0.01;
/// A road whose corners would lean further has no banking, and its lanes have heights instead.
const MAX_LEAN: f64 = 0.003;

pub struct Surface {
    pub elevation: Piecewise<Cubic>,
    pub superelevation: Piecewise<Cubic>,
    pub lane_offset: Piecewise<Cubic>,
    /// The lanes and the borders are from right to left.
    pub widths: Vec<Piecewise<Cubic>>,
    /// A border that leaves the banked plane has its height above that, which is blended along s.
    pub heights: Vec<Piecewise<f64>>,
    /// Each border has its point at every frame.
    pub borders: Vec<Vec<DVec3>>,
}

/// Gives the slope of the line that is nearest to the points of a cross-section.
fn cross_slope(points: impl Iterator<Item = DVec2> + Clone) -> f64 {
    let middle = points.clone().sum::<DVec2>() / points.clone().count() as f64;
    let sums: DVec2 = points.map(|point| (point - middle) * (point.x - middle.x)).sum();
    (sums.y / (sums.x + NARROW * NARROW)).clamp(-MAX_CROSS_SLOPE, MAX_CROSS_SLOPE)
}

/// A lane's height leans with the banking. Tells how far that would move a corner aside.
fn lean(points: impl Iterator<Item = DVec2> + Clone) -> f64 {
    let (slope, middle) = (cross_slope(points.clone()), points.clone().sum::<DVec2>() / points.clone().count() as f64);
    points.map(|point| (DVec2::new(1.0, slope).perp_dot(point - middle) * slope).abs()).fold(0.0, f64::max)
}

/// Gives no records for a border that lies in the plane.
fn heights(stations: &[f64], rises: Vec<f64>, tolerance: f64) -> Piecewise<f64> {
    let is_level = [rises[0], rises[rises.len() - 1]].iter().all(|rise| rise.abs() <= CORNER_STEP.min(tolerance));
    if is_level && rises.iter().all(|rise| rise.abs() <= tolerance) {
        return Piecewise::default();
    }
    let mut rows: Vec<_> = stations.iter().copied().zip(rises).collect();
    polyline::simplify(&mut rows, 0.9 * tolerance, |(s, rise)| [DVec3::new(*s, *rise, 0.0)]);
    rows.into_iter().collect()
}

impl Surface {
    /// `centre` is the index of the border on the centre lane.
    pub fn new(CrossSections { frames, borders, .. }: &CrossSections, centre: usize, tolerance: f64) -> Self {
        let stations: Vec<_> = frames.all.iter().map(|frame| frame.s).collect();
        // Each profile is fitted to what those before it leave, so that their errors do not add up.
        let fit = |value: &dyn Fn(usize) -> f64, tolerance: f64, least: f64| {
            let records = profile::fit(&stations, &Vec::from_iter((0..stations.len()).map(value)), tolerance, least);
            let values: Vec<_> = stations.iter().map(|s| records.value(Station::At(*s))).collect();
            (records, values)
        };
        let across = |row: usize| borders.iter().map(move |border| border[row]);
        let width = borders[0].iter().zip(&borders[borders.len() - 1]).map(|(a, b)| b.x - a.x).fold(1.0, f64::max);
        let [in_plan, in_height] = [PLAN_SHARE, HEIGHT_SHARE].map(|share| share * tolerance);
        let is_banked = [0, stations.len() - 1].into_iter().all(|row| lean(across(row)) <= MAX_LEAN);
        let roll = |row: usize| if is_banked { cross_slope(across(row)).atan() } else { 0.0 };
        let (superelevation, rolls) = fit(&roll, 0.7 * in_height / width, f64::MIN);
        let level =
            |row: usize| across(row).map(|at| at.y - at.x * rolls[row].tan()).sum::<f64>() / borders.len() as f64;
        let (elevation, levels) = fit(&level, 0.6 * in_height, f64::MIN);

        let rise = |at: DVec2, row: usize| (at.y - levels[row]) * rolls[row].cos() - at.x * rolls[row].sin();
        let rises = |border: &Vec<DVec2>| border.iter().enumerate().map(|(row, at)| rise(*at, row)).collect();
        let heights: Vec<_> = borders.iter().map(|border| heights(&stations, rises(border), in_height)).collect();

        let t = |border: usize, row: usize| borders[border][row].x / rolls[row].cos();
        let (lane_offset, offsets) = fit(&|row| t(centre, row), in_plan, f64::MIN);
        let (mut widths, mut ts) = (vec![Piecewise::default(); borders.len() - 1], vec![offsets; borders.len()]);
        let leftward = (centre + 1..borders.len()).map(|outer| (outer - 1, outer, 1.0));
        for (inner, outer, sign) in leftward.chain((0..centre).rev().map(|outer| (outer + 1, outer, -1.0))) {
            let (records, values) =
                fit(&|row| ((t(outer, row) - ts[inner][row]) * sign).max(MIN_WIDTH), in_plan, MIN_WIDTH / 2.0);
            ts[outer] = ts[inner].iter().zip(values).map(|(t, width)| t + width * sign).collect();
            widths[inner.min(outer)] = records;
        }
        let borders = ts.iter().zip(&heights).map(|(ts, heights)| placed(frames, [ts, &rolls, &levels], heights));
        Self { borders: borders.collect(), elevation, superelevation, lane_offset, widths, heights }
    }
}

/// Gives the points that a reader will find for a border.
fn placed(frames: &Frames, [ts, rolls, levels]: [&[f64]; 3], heights: &Piecewise<f64>) -> Vec<DVec3> {
    let point = |(row, frame): (usize, &Frame)| {
        let height = heights.blend(Station::At(frame.s), |height| *height).unwrap_or(0.0);
        let at = DVec2::from_angle(rolls[row]).rotate(DVec2::new(ts[row], height));
        (frame.point + frame.forward.perp() * at.x).extend(levels[row] + at.y)
    };
    frames.all.iter().enumerate().map(point).collect()
}
