//! Lanes between polylines that neighbours share, as Lanelet2 and GIS formats have them.

mod joints;
mod lane_losses;
mod linked;
mod losses;
mod merging;
mod neighbours;
mod pieces;
mod rules;
mod unfold;
mod widening;

use glam::{DVec2, DVec3};
use roadlens_geometry::{SharedSort, Tolerance};

pub use self::{
    lane_losses::LaneLosses,
    linked::{DirectedRun, LinkedLayout, Run, RunBound, RunPart, StopPosition},
    rules::RunRules,
};
use self::{
    pieces::{Cuts, Piece, pieces},
    widening::Widenings,
};
use crate::{Barrier, LaneId, Look, Network, Paint, SampledSurface, Section, Side};

/// Edges of neighbours that are further apart in height have a kerb between them.
const LEVEL: f64 = 0.02;
/// A stretch that is nowhere wider has no area.
const NO_WIDTH: f64 = 0.01;

/// One line of a marking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Painted {
    pub paint: Paint,
    pub width: f64,
    pub is_dashed: bool,
}

/// Its sides go by the order of its points.
#[derive(Clone, Debug)]
pub struct Bound {
    pub points: Vec<DVec3>,
    /// The lines are from left to right.
    pub lines: Vec<Painted>,
    /// A lane may lie on each [`Side`] of the bound.
    pub lanes: [Option<LaneId>; 2],
    /// This says whether the bound may be crossed toward each [`Side`]. It is known only where vehicles run the same
    /// way on both.
    pub crossings: Option<[bool; 2]>,
    /// In a [`LinkedLayout`], each end has a number, which is the same where bounds meet.
    pub knots: [usize; 2],
    /// This is the furthest that it lies from the lane's own edge.
    pub shift: f64,
    /// This is the direction of s at each point, until it is joined.
    forwards: Vec<DVec2>,
}

/// A part of a lane along which no marking or rule of its section changes.
#[derive(Debug)]
struct Stretch {
    lane: LaneId,
    range: [f64; 2],
    /// This is the s at which its rules are read.
    sample: f64,
    /// There is a bound for each [`Side`]. Both run with s.
    bounds: [usize; 2],
    /// Stretches that lie abreast have the same number.
    piece: usize,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub bounds: Vec<Bound>,
    /// The stretches come lane by lane, and in order of s.
    stretches: Vec<Stretch>,
}

impl Painted {
    const KERB: Self = Self { paint: Paint::Kerb, width: 0.0, is_dashed: false };
}

impl Look {
    /// Gives the lines from left to right.
    pub fn painted(&self) -> Vec<Painted> {
        match self {
            Self::Paint(strokes) => (strokes.iter())
                .map(|stroke| Painted { paint: stroke.paint, width: stroke.width, is_dashed: stroke.pattern.is_some() })
                .collect(),
            Self::Barrier(Barrier::Kerb | Barrier::LowKerb) => vec![Painted::KERB],
            _ => Vec::new(),
        }
    }
}

impl Stretch {
    fn length(&self) -> f64 {
        self.range[1] - self.range[0]
    }
}

/// Gives the right and left edge of a slot.
fn edges(section: &Section, surface: &SampledSurface, slot: usize, [start, end]: [f64; 2]) -> [Vec<DVec3>; 2] {
    let rows = surface.rows.partition_point(|row| row.s <= start)..surface.rows.partition_point(|row| row.s < end);
    let inner = rows.map(|row| surface.edges(row, slot));
    let pairs = [section.edges(slot, start)].into_iter().chain(inner).chain([section.edges(slot, end)]);
    let (right, left) = pairs.map(|[right, left]| (right, left)).unzip();
    [right, left]
}

impl Layout {
    /// Takes the lanes as they are, and cuts them where a marking or a speed limit changes.
    pub fn new(network: &Network, tolerance: Tolerance, is_wanted: impl Fn(LaneId) -> bool) -> Self {
        Self::with_cuts(network, tolerance, &is_wanted, &Cuts::Coarse, &Widenings::default())
    }

    fn with_cuts(
        network: &Network,
        tolerance: Tolerance,
        is_wanted: &dyn Fn(LaneId) -> bool,
        cuts: &Cuts,
        widenings: &Widenings,
    ) -> Self {
        let (mut layout, mut markings) = (Self::default(), vec![Vec::new(); network.lanes.len()]);
        network.markings.iter().for_each(|marking| markings[marking.lane.index()].push(marking));
        for section in network.sections.iter().filter(|section| section.lanes.iter().any(|lane| is_wanted(*lane))) {
            let surface = section.surface(tolerance);
            for piece in pieces(network, section, &markings, cuts) {
                layout.add(network, (section, &surface), &piece, is_wanted, widenings);
            }
        }
        layout.stretches.order_by_key(|stretch| stretch.lane);
        layout
    }

    fn add(
        &mut self,
        network: &Network,
        (section, surface): (&Section, &SampledSurface),
        &Piece { range, sample, ref lines }: &Piece,
        is_wanted: &dyn Fn(LaneId) -> bool,
        widenings: &Widenings,
    ) {
        let (piece, mut before) = (self.bounds.len(), None::<(usize, LaneId)>);
        for (slot, &lane) in section.lanes.iter().enumerate().filter(|(_, lane)| is_wanted(**lane)) {
            let mut sides = edges(section, surface, slot, range);
            let shifts = widenings.apply(network, lane, range, &mut sides);
            let [right, left] = sides;
            if right.iter().zip(&left).all(|(a, b)| a.distance(*b) < NO_WIDTH) {
                continue;
            }
            // An edge that was moved lies off its marking, and off its neighbour.
            let [mut right_lines, left_lines] =
                [0, 1].map(|side| if shifts[side] > 0.0 { Vec::new() } else { lines[slot + side].clone() });
            let neighbour = before.filter(|(own, _)| own + 1 == slot && shifts[0] == 0.0).zip(self.bounds.last_mut());
            let shared = neighbour.and_then(|((_, other), bound)| {
                let steps = bound.points.iter().zip(&right).map(|(a, b)| b.z - a.z);
                let step = steps.max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
                if step.abs() > LEVEL && !(network[lane].is_drivable() && network[other].is_drivable()) {
                    *(if step > 0.0 { &mut right_lines } else { &mut bound.lines }) = vec![Painted::KERB];
                    return None;
                }
                bound.crossings = network.crossings([other, lane], [sample; 2]);
                bound.lanes[Side::Left as usize] = Some(lane);
                Some(())
            });
            let forwards = unfold::forwards(&right, &left);
            let bound = |points, lines, lanes, shift| Bound {
                points,
                lines,
                lanes,
                crossings: None,
                knots: [0; 2],
                shift,
                forwards: forwards.clone(),
            };
            if shared.is_none() {
                self.bounds.push(bound(right, right_lines, [None, Some(lane)], shifts[0]));
            }
            self.bounds.push(bound(left, left_lines, [Some(lane), None], shifts[1]));
            let bounds = [self.bounds.len() - 2, self.bounds.len() - 1];
            self.stretches.push(Stretch { lane, range, sample, bounds, piece });
            before = (shifts[1] == 0.0).then_some((slot, lane));
        }
    }

    /// Gives the bounds along one edge of a lane, in order of s.
    pub fn bounds_of(&self, lane: LaneId, edge: Side) -> impl Iterator<Item = &Bound> {
        self.stretches[self.of_lane(lane)].iter().map(move |stretch| &self.bounds[stretch.bounds[edge as usize]])
    }

    /// Gives the indices of a lane's stretches.
    fn of_lane(&self, lane: LaneId) -> std::ops::Range<usize> {
        self.stretches.partition_point(|each| each.lane < lane)
            ..self.stretches.partition_point(|each| each.lane <= lane)
    }
}
