mod records;

use std::sync::Arc;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, Piecewise, Row, Station, Tolerance, sample};

use crate::{Measure, Sheet, Side, Spine, spine::Frame};

/// Rows this close, either side of a record's start, are one row.
const SAME_POINT: f64 = 1e-4;
/// Whole turns can hide between the sampler's probes, so it is given no more than this at once.
const MAX_TURN: f64 = 1.0;
const MAX_TURN_PIECES: f64 = 2000.0;
const DIFFERENCE_STEP: f64 = 0.01;
/// The share of the tolerance that sampling along the lanes leaves for their curvature across.
const ACROSS_SHARE: f64 = 0.2;
const MAX_COLUMNS: usize = 32;

/// What places a lane's outer edge.
#[derive(Clone, Debug)]
pub enum Extent {
    Width(Piecewise<Cubic>),
    /// Its t.
    Border(Piecewise<Cubic>),
}

impl Extent {
    pub fn profile(&self) -> &Piecewise<Cubic> {
        let (Self::Width(profile) | Self::Border(profile)) = self;
        profile
    }
}

/// The shape of one lane of a sweep.
#[derive(Clone, Debug)]
pub struct Band {
    pub extent: Extent,
    /// Of the inner and the outer edge, above the ground.
    pub heights: Piecewise<[f64; 2]>,
    /// Horizontal, whatever the ground does.
    pub is_level: bool,
}

/// Lanes stacked outward from a spine and swept along it. Slots count them from right to left.
#[derive(Debug)]
pub struct Sweep {
    pub(crate) spine: Arc<Spine>,
    /// For each [`Side`], innermost first.
    bands: [Vec<Arc<Band>>; 2],
    /// The ends of the range, and between them the start of every record.
    breaks: Vec<f64>,
}

/// Where a lane's edge lies beyond the centre of the reference line's curve, and so runs backward.
#[derive(Clone, Copy)]
pub(crate) struct Fold {
    pub s: f64,
    pub radius: f64,
    /// Of the edge, toward that centre.
    pub offset: f64,
}

/// A band in a frame: t and ground point of its inner and outer edge.
#[derive(Clone, Copy)]
struct Placed<'a> {
    band: &'a Band,
    side: Side,
    t: [f64; 2],
    ground: [DVec2; 2],
}

impl Placed<'_> {
    fn outward(&self, across: f64) -> f64 {
        if self.side == Side::Left { across } else { 1.0 - across }
    }

    fn t(&self, across: f64) -> f64 {
        self.t[0] + (self.t[1] - self.t[0]) * self.outward(across)
    }

    fn point(&self, frame: &Frame, across: f64) -> DVec2 {
        let outward = self.outward(across);
        let ground = if self.band.is_level || outward == 0.0 || outward == 1.0 {
            self.ground[0].lerp(self.ground[1], outward)
        } else {
            self.ground[0] + frame.ground(self.t(across)) - frame.ground(self.t[0])
        };
        let height = self.band.heights.blend(frame.station, |[inner, outer]| inner + (outer - inner) * outward);
        ground + height.unwrap_or(0.0) * if self.band.is_level { DVec2::Y } else { frame.tilt.perp() }
    }
}

impl Sweep {
    pub fn new(spine: Arc<Spine>, range: [f64; 2], bands: [Vec<Arc<Band>>; 2]) -> Self {
        let mut breaks: Vec<f64> = spine.record_starts(range).collect();
        for band in bands.iter().flatten() {
            breaks.extend(band.extent.profile().starts_within(range).chain(band.heights.starts_within(range)));
        }
        breaks.sort_unstable_by(f64::total_cmp);
        breaks.dedup();
        breaks.insert(0, range[0]);
        breaks.push(range[1]);
        Self { spine, bands, breaks }
    }

    pub(crate) fn range(&self) -> [f64; 2] {
        [self.breaks[0], self.breaks[self.breaks.len() - 1]]
    }

    /// One for each record, and one for each `turn` of its arcs and spirals.
    pub(crate) fn rough_row_count(&self, turn: f64) -> f64 {
        let curves = self.spine.plan.spans_within(self.range());
        let turns = curves.map(|([from, to], curve, _)| curve.winding_rate().unwrap_or(0.0) * (to - from));
        self.breaks.len() as f64 + turns.sum::<f64>() / turn
    }

    pub(crate) fn sheet(&self, tolerance: Tolerance) -> Sheet {
        let columns = self.columns(tolerance);
        Sheet { columns, rows: self.sample(|station| self.cross_section(station, columns), tolerance) }
    }

    /// The row of the [`Self::sheet`] at one s, alone.
    pub(crate) fn row_sheet(&self, s: f64, tolerance: Tolerance) -> Sheet {
        let columns = self.columns(tolerance);
        Sheet { columns, rows: vec![Row { s, points: self.cross_section(Station::within(s, self.range()), columns) }] }
    }

    fn columns(&self, tolerance: Tolerance) -> usize {
        const PROBES: usize = 4;
        let is_too_coarse = |s: f64, columns: usize| {
            let points = self.cross_section(Station::within(s, self.range()), columns * PROBES);
            let mut cells =
                points.chunks(columns * PROBES + 1).flat_map(|lane| lane.windows(PROBES + 1).step_by(PROBES));
            cells.any(|cell| {
                let chord = |probe| cell[0].lerp(cell[PROBES], probe as f64 / PROBES as f64);
                (1..PROBES).any(|probe| cell[probe].distance(chord(probe)) > ACROSS_SHARE * tolerance.distance)
            })
        };
        let mut columns = 1;
        for pair in self.breaks.windows(2).filter(|_| self.spine.has_relief()) {
            // A floor's bumps can lie anywhere.
            let parts = if self.spine.floor.get().is_some() { 16 } else { 2 };
            for s in (0..=parts).map(|part| pair[0] + (pair[1] - pair[0]) * f64::from(part) / f64::from(parts)) {
                while columns < MAX_COLUMNS && is_too_coarse(s, columns) {
                    columns *= 2;
                }
            }
        }
        columns
    }

    fn stack<'a>(&'a self, frame: &Frame, side: Side) -> impl Iterator<Item = Placed<'a>> {
        let start = frame.lane_offset();
        self.bands[side as usize].iter().scan((start, frame.ground(start)), move |(t, ground), band| {
            let width = match &band.extent {
                Extent::Width(width) => width.held_value(frame.station),
                Extent::Border(border) => (border.held_value(frame.station) - *t) * side.sign(),
            };
            let step = width.max(0.0) * side.sign();
            let shift = if band.is_level { DVec2::X * step } else { frame.ground(*t + step) - frame.ground(*t) };
            let placed = Placed { band, side, t: [*t, *t + step], ground: [*ground, *ground + shift] };
            (*t, *ground) = (placed.t[1], placed.ground[1]);
            Some(placed)
        })
    }

    fn place(&self, frame: &Frame, slot: usize) -> Placed<'_> {
        let right = self.bands[Side::Right as usize].len();
        let (side, depth) = if slot < right { (Side::Right, right - 1 - slot) } else { (Side::Left, slot - right) };
        self.stack(frame, side).nth(depth).expect("a lane's slot is one of its section's")
    }

    pub(crate) fn points<const N: usize>(&self, slot: usize, station: Station, across: [f64; N]) -> [DVec3; N] {
        let frame = self.spine.frame(station);
        let placed = self.place(&frame, slot);
        across.map(|across| frame.world(placed.point(&frame, across)))
    }

    /// `columns + 1` points on every lane, from right to left.
    fn cross_section(&self, station: Station, columns: usize) -> Vec<DVec3> {
        let frame = &self.spine.frame(station);
        let mut points = Vec::with_capacity((self.bands[0].len() + self.bands[1].len()) * (columns + 1));
        for side in Side::BOTH {
            for placed in self.stack(frame, side) {
                let across = (0..=columns).map(|column| placed.outward(column as f64 / columns as f64));
                points.extend(across.map(|across| frame.world(placed.point(frame, across))));
            }
            if side == Side::Right {
                points.reverse();
            }
        }
        points
    }

    /// Samples lines on this sweep. Where they jump, two rows share an s.
    pub(crate) fn sample(&self, lines: impl Fn(Station) -> Vec<DVec3>, tolerance: Tolerance) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for pair in self.breaks.windows(2) {
            let (start, end) = (pair[0], pair[1]);
            let bend =
                [Station::At(start), Station::Before(end)].map(|station| self.spine.pose(station).curvature.abs());
            // So can hills.
            let hills = self.spine.ground.get().map_or(0.0, |ground| 0.5 / ground.spacing());
            let hills = hills.max(self.spine.floor.get().map_or(0.0, |floor| floor.spacing.recip()));
            let pieces = ((bend[0].max(bend[1]) / MAX_TURN).max(hills) * (end - start))
                .ceil()
                .clamp(1.0, MAX_TURN_PIECES) as usize;
            let s = |piece| if piece == pieces { end } else { start + (end - start) * piece as f64 / pieces as f64 };
            for piece in 0..pieces {
                let more = sample(&lines, [s(piece), s(piece + 1)], tolerance);
                let continues = rows.last().is_some_and(|last| {
                    last.points.iter().zip(&more[0].points).all(|(a, b)| a.abs_diff_eq(*b, SAME_POINT))
                });
                rows.extend(more.into_iter().skip(continues.into()));
            }
        }
        rows
    }

    /// The deepest fold of each slot that has one.
    pub(crate) fn folds(&self) -> impl Iterator<Item = (usize, Fold)> + use<> {
        const PROBES: usize = 8;
        let right = self.bands[Side::Right as usize].len();
        let mut folds: Vec<Option<Fold>> = vec![None; right + self.bands[Side::Left as usize].len()];
        let extents = self.bands.iter().flatten().map(|band| band.extent.profile());
        let reach: f64 = extents.chain([&self.spine.lane_offset]).map(|profile| profile.swing(self.range()).0).sum();
        for pair in self.breaks.windows(2).filter(|pair| pair[1] - pair[0] > DIFFERENCE_STEP) {
            for probe in 0..=PROBES {
                let s = pair[0] + (pair[1] - pair[0]) * probe as f64 / PROBES as f64;
                let station = Station::within(s, [pair[0], pair[1]]);
                if self.spine.pose(station).curvature.abs() * reach < 1.0 {
                    continue;
                }
                let frame = self.spine.frame(station);
                let (inward, radius) = (frame.pose.curvature.signum(), frame.pose.curvature.recip().abs());
                for side in Side::BOTH {
                    for (depth, Placed { ground, t, .. }) in self.stack(&frame, side).enumerate() {
                        let offset = (ground[0].x * inward).max(ground[1].x * inward);
                        let fold = &mut folds[if side == Side::Right { right - 1 - depth } else { right + depth }];
                        if t[0] != t[1]
                            && offset - radius > fold.map_or(DIFFERENCE_STEP, |fold| fold.offset - fold.radius)
                        {
                            *fold = Some(Fold { s, radius, offset });
                        }
                    }
                }
            }
        }
        folds.into_iter().enumerate().filter_map(|(slot, fold)| Some((slot, fold?)))
    }

    pub(crate) fn t(&self, slot: usize, station: Station, across: f64) -> f64 {
        self.place(&self.spine.frame(station), slot).t(across)
    }

    pub(crate) fn measure(&self, slot: usize, station: Station, across: f64) -> Measure {
        let frame = self.spine.frame(station);
        let placed = self.place(&frame, slot);
        // Differences are taken in the frame, where numbers are small however far the map is from its origin.
        let (rate, acceleration) = self.derivatives(station, |station| {
            let frame = self.spine.frame(station);
            let placed = self.place(&frame, slot);
            let height = frame.world(placed.point(&frame, across)).z;
            DVec3::new(placed.point(&frame, 0.5).x, frame.pose.curvature, height)
        });
        let (point, curvature) = (placed.point(&frame, across), frame.pose.curvature);
        let centre = placed.point(&frame, 0.5).x;
        let tangent = DVec2::new(1.0 - curvature * centre, rate.x);
        let bend = DVec2::new(-rate.y * centre - 2.0 * curvature * rate.x, curvature * tangent.x + acceleration.x);
        let [right, left] = [-1e-4, 1e-4].map(|step: f64| placed.point(&frame, (across + step).clamp(0.0, 1.0)));
        Measure {
            position: frame.world(point),
            centre: frame.world(placed.point(&frame, 0.5)),
            s: station.s(),
            t: placed.t(across),
            width: (placed.t[1] - placed.t[0]).abs(),
            reference: Some(frame.pose),
            centre_heading: frame.pose.heading + tangent.to_angle(),
            centre_curvature: tangent.perp_dot(bend) / tangent.length().powi(3),
            slope: rate.z / (1.0 - curvature * point.x).hypot(rate.x),
            banking: (frame.world(left).z - frame.world(right).z).atan2(left.x - right.x),
        }
    }

    /// First and second derivative along s, from the cubic through four points that cross no record's start.
    fn derivatives(&self, station: Station, value: impl Fn(Station) -> DVec3) -> (DVec3, DVec3) {
        let next = self.breaks.partition_point(|s| *s <= station.s()).clamp(1, self.breaks.len() - 1);
        let smooth = [self.breaks[next - 1], self.breaks[next]];
        let step = DIFFERENCE_STEP.min((smooth[1] - smooth[0]) / 3.0);
        if step < DIFFERENCE_STEP / 100.0 {
            return (DVec3::ZERO, DVec3::ZERO);
        }
        let first = (station.s() - 1.5 * step).min(smooth[1] - 3.0 * step).max(smooth[0]);
        let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|steps| value(Station::within(first + steps * step, smooth)));
        let (once, twice, thrice) = (b - a, c - 2.0 * b + a, d - 3.0 * (c - b) - a);
        let x = (station.s() - first) / step;
        let rate = once + twice * (x - 0.5) + thrice * (x * x / 2.0 - x + 1.0 / 3.0);
        (rate / step, (twice + thrice * (x - 1.0)) / (step * step))
    }
}
