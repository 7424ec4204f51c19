use std::ops::Range;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, Piecewise, Station};
use roadlens_network::{Dashes, LaneId, Marking, MarkingId, SampledSurface, Side};
use roadlens_scene::{Material, Pass};

use crate::{MeshPatch, Owner, materials, rows::is_joined};

/// Narrower lanes give no trustworthy slope across.
const NARROWEST_SLOPE: f64 = 0.05;
/// At a sharp corner, a line may jut out by this many times its width.
const LONGEST_MITRE: f64 = 2.0;
/// A line with more dashes, as toward a stray point, is exported solid.
const MAX_DASHES: f64 = 50_000.0;
const SWAY_STEP: f64 = 0.5;
const MAX_SWAY_STEPS: f64 = 2000.0;
const ZEBRA: Dashes = Dashes { origin: 0.25, length: 0.5, period: 1.0 };
/// This is the fraction of a crosswalk's width that its bars take.
const ZEBRA_FRACTION: f64 = 0.9;

/// A point on the middle of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knot {
    pub s: f64,
    pub centre: DVec3,
    /// This is the vector to the line's left edge.
    pub spread: DVec3,
}

/// An unbroken run of a painted line, before it is cut into dashes.
#[derive(Clone, Debug)]
pub(crate) struct Stripe {
    pub owner: Owner,
    pub material: Material,
    pub dashes: Option<Dashes>,
    pub knots: Vec<Knot>,
}

/// Returns the runs of a line along one edge of a lane. They follow the sampled surface's own chords, so that paint
/// never sinks.
pub(crate) fn edge_runs(
    surface: &SampledSurface,
    slot: usize,
    edge: Side,
    [offset, width]: [f64; 2],
    rows: Range<usize>,
) -> Vec<Vec<Knot>> {
    let point = |row: usize| surface.edges(row, slot)[edge as usize];
    let rows: Vec<_> = rows.collect();
    let is_smooth = |a: &usize, b: &usize| {
        is_joined(surface, *b) && (surface.rows[*a].s < surface.rows[*b].s || point(*a).distance(point(*b)) < width)
    };
    let run = |rows: &[usize]| {
        let knot = |(index, &row): (usize, &usize)| {
            let [right, left] = surface.edges(row, slot);
            let across = left - right;
            // Chords a few millimetres long, as at a seam, can point anywhere.
            let chords = [
                point(row) - point(rows[index.saturating_sub(1)]),
                point(rows[(index + 1).min(rows.len() - 1)]) - point(row),
            ];
            let along = chords.map(|chord| chord.truncate().clamp_length_max(0.2)).into_iter().sum::<DVec2>();
            let sideways = along.perp().try_normalize().unwrap_or(across.truncate().normalize_or_zero());
            let run = across.truncate().length();
            let leftward =
                sideways.extend(if run > NARROWEST_SLOPE { across.z / run } else { 0.0 }).normalize_or_zero();
            Knot { s: surface.rows[row].s, centre: point(row) + leftward * offset, spread: leftward * width / 2.0 }
        };
        rows.iter().enumerate().map(knot).collect()
    };
    rows.chunk_by(is_smooth).map(run).collect()
}

/// Returns the knots of a line beside a polyline, with s counted along it. A polyline without length gives none.
pub(crate) fn line_knots(points: &[DVec3], offset: f64, width: f64) -> Vec<Knot> {
    let mut points = points.to_vec();
    points.dedup_by(|a, b| a.truncate().abs_diff_eq(b.truncate(), 1e-3));
    let (mut s, last) = (0.0, points.len().saturating_sub(1));
    // The ends of a ring are mitred against each other.
    let [first_before, last_after] =
        if last > 2 && points[0].abs_diff_eq(points[last], 1e-3) { [last - 1, 1] } else { [0, last] };
    let knot = |index: usize| {
        let before = (points[index] - points[index.checked_sub(1).unwrap_or(first_before)]).truncate();
        let after = (points[if index < last { index + 1 } else { last_after }] - points[index]).truncate();
        let one = before.normalize_or(after.normalize_or_zero());
        let along = (one + after.normalize_or(one)).normalize_or(one);
        let leftward = along.perp().extend(0.0) / along.dot(one).max(1.0 / LONGEST_MITRE);
        s += if index > 0 { before.length() } else { 0.0 };
        Knot { s, centre: points[index] + leftward * offset, spread: leftward * width / 2.0 }
    };
    (0..points.len()).filter(|_| points.len() > 1).map(knot).collect()
}

fn clip(knots: &[Knot], [start, end]: [f64; 2]) -> Vec<Knot> {
    let (start, end) = (start.max(knots[0].s), end.min(knots[knots.len() - 1].s));
    if start >= end {
        return Vec::new();
    }
    let (first, last) = (knots.partition_point(|knot| knot.s <= start), knots.partition_point(|knot| knot.s < end));
    let between = |next: usize, s: f64| {
        let (a, b) = (knots[next - 1], knots[next]);
        let fraction = (s - a.s) / (b.s - a.s);
        Knot { s, centre: a.centre.lerp(b.centre, fraction), spread: a.spread.lerp(b.spread, fraction) }
    };
    [&[between(first, start)], &knots[first..last], &[between(last, end)]].concat()
}

fn swayed(knots: &[Knot], sway: &Piecewise<Cubic>) -> Vec<Knot> {
    let range = [knots[0].s, knots[knots.len() - 1].s];
    let steps = ((range[1] - range[0]) / SWAY_STEP).ceil().min(MAX_SWAY_STEPS);
    let even = (0..steps as usize).map(|step| range[0] + (range[1] - range[0]) * step as f64 / steps);
    let mut stations: Vec<_> = even.chain(knots.iter().map(|knot| knot.s)).chain(sway.starts_within(range)).collect();
    roadlens_geometry::sort_numbers(&mut stations);
    let moved = |knot: Knot| Knot {
        centre: knot.centre + knot.spread.normalize_or_zero() * sway.value(Station::within(knot.s, range)),
        ..knot
    };
    let starts = stations.windows(2).filter_map(|pair| clip(knots, [pair[0], pair[1]]).first().copied());
    starts.chain([knots[knots.len() - 1]]).map(moved).collect()
}

impl Stripe {
    /// Returns `None` if the line has no length.
    pub(crate) fn through(owner: Owner, material: Material, points: &[DVec3], width: f64) -> Option<Self> {
        let knots = line_knots(points, 0.0, width);
        (!knots.is_empty()).then_some(Self { owner, material, dashes: None, knots })
    }

    pub(crate) fn along(
        surface: &SampledSurface,
        slot: usize,
        id: MarkingId,
        marking: &Marking,
    ) -> impl Iterator<Item = Self> {
        // Only the rows that the marking reaches are read, since one lane can have thousands of markings.
        let first = surface.rows.partition_point(|row| row.s < marking.range[0]).saturating_sub(2);
        let last = (surface.rows.partition_point(|row| row.s <= marking.range[1]) + 2).min(surface.rows.len());
        let runs = edge_runs(surface, slot, marking.edge, [marking.offset, marking.width], first..last);
        let clipped = runs.into_iter().map(|run| clip(&run, marking.range)).filter(|knots| !knots.is_empty());
        clipped.map(move |knots| Self {
            owner: Owner::Marking(id),
            material: materials::of_paint(marking.paint),
            dashes: marking.dashes,
            knots: match &marking.sway {
                Some(sway) => swayed(&knots, sway),
                None => knots,
            },
        })
    }

    /// Returns the bars of a crosswalk. They all lean as its ends do, however the rows between lean.
    pub(crate) fn zebra(surface: &SampledSurface, slot: usize, lane: LaneId) -> Option<Self> {
        let mut rows: Vec<_> = (0..surface.rows.len()).map(|row| surface.edges(row, slot)).collect();
        let middle = |[right, left]: &[DVec3; 2]| right.midpoint(*left);
        rows.dedup_by(|a, b| middle(a).truncate().abs_diff_eq(middle(b).truncate(), 1e-3));
        let mut knots = line_knots(&rows.iter().map(middle).collect::<Vec<_>>(), 0.0, 2.0);
        // `reach` is the vector from the middle to the left edge, as its parts ahead and to the left.
        let reach = |knot: &Knot, [right, left]: &[DVec3; 2]| {
            let (leftward, half) = (knot.spread.truncate().normalize(), (left - right).truncate() / 2.0);
            DVec2::new(half.perp_dot(leftward), half.dot(leftward))
        };
        let reaches: Vec<_> = knots.iter().zip(&rows).map(|(knot, row)| reach(knot, row)).collect();
        let lean = |reach: &DVec2| (reach.x / reach.y.max(1e-6)).clamp(-1.0, 1.0);
        let lean = lean(reaches.first()?).midpoint(lean(reaches.last()?));
        for ((knot, reach), [right, left]) in knots.iter_mut().zip(reaches).zip(&rows) {
            let leftward = knot.spread.truncate().normalize();
            knot.spread =
                ((leftward - leftward.perp() * lean) * reach.y).extend((left.z - right.z) / 2.0) * ZEBRA_FRACTION;
        }
        Some(Self { owner: Owner::Zebra(lane), material: Material::White, dashes: Some(ZEBRA), knots })
    }

    /// Returns the stripe as triangles, with one patch for each dash.
    pub(crate) fn patches(&self) -> impl Iterator<Item = MeshPatch> {
        // Rails and sleepers are drawn as stripes, but are not paint.
        let pass = if matches!(self.owner, Owner::Extra(..)) { Pass::Solid } else { Pass::Decal };
        let (start, end) = (self.knots[0].s, self.knots[self.knots.len() - 1].s);
        let Dashes { origin, length, period } = self
            .dashes
            .filter(|dashes| (end - start) / dashes.period <= MAX_DASHES)
            .unwrap_or(Dashes { origin: start, length: end - start, period: end - start });
        let dashes = ((start - origin) / period).floor() as i64..((end - origin) / period).ceil() as i64;
        dashes.map(move |dash| {
            let from = origin + dash as f64 * period;
            let mut patch = MeshPatch::new(self.owner, self.material).in_pass(pass);
            for (index, Knot { centre, spread, .. }) in clip(&self.knots, [from, from + length]).into_iter().enumerate()
            {
                patch.add_row(&[centre - spread, centre + spread], index > 0);
            }
            patch
        })
    }
}
