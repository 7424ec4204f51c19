//! Lanes between polylines that neighbours share, as Lanelet2 and GIS formats have them.

mod joints;
mod pieces;
mod unfold;

use glam::{DVec2, DVec3};
use roadlens_geometry::Tolerance;

pub use self::joints::Mislink;
use self::pieces::{Piece, pieces};
use crate::{Barrier, LaneId, Look, Network, Paint, Section, Sheet, Side};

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

/// It runs with s.
#[derive(Debug)]
pub struct Bound {
    pub points: Vec<DVec3>,
    /// From left to right.
    pub lines: Vec<Painted>,
    /// On each [`Side`] of it.
    pub lanes: [Option<LaneId>; 2],
    /// Whether cars may cross it toward each [`Side`]. Nothing unless cars can run the same way on both.
    pub crossings: Option<[bool; 2]>,
    /// The direction of s at each point, until it is joined.
    forwards: Vec<DVec2>,
}

/// A part of a lane along which no marking or limit of its section changes.
#[derive(Debug)]
pub struct Stretch {
    pub lane: LaneId,
    /// For each [`Side`].
    pub bounds: [usize; 2],
    pub speed_limit: Option<f64>,
    /// The same for those that lie abreast.
    piece: usize,
    length: f64,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub bounds: Vec<Bound>,
    /// Lane by lane, and in order of s.
    pub stretches: Vec<Stretch>,
}

impl Painted {
    const KERB: Self = Self { paint: Paint::Kerb, width: 0.0, is_dashed: false };
}

impl Look {
    /// From left to right.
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

fn looks_crossable(lines: &[Painted], toward: Side) -> bool {
    (if toward == Side::Left { lines.last() } else { lines.first() }).is_none_or(|nearest| nearest.is_dashed)
}

/// The right and left edge of a slot.
fn edges(section: &Section, sheet: &Sheet, slot: usize, [start, end]: [f64; 2]) -> [Vec<DVec3>; 2] {
    let rows = sheet.rows.partition_point(|row| row.s <= start)..sheet.rows.partition_point(|row| row.s < end);
    let inner = rows.map(|row| sheet.edges(row, slot));
    let pairs = [section.edges(slot, start)].into_iter().chain(inner).chain([section.edges(slot, end)]);
    let (right, left) = pairs.map(|[right, left]| (right, left)).unzip();
    [right, left]
}

impl Network {
    /// From the right lane to the left one, and back, by the [`Side`] that is crossed toward.
    fn allowed_changes(&self, pair: [LaneId; 2]) -> Option<[bool; 2]> {
        let [right, left] = pair.map(|lane| &self[lane]);
        let run_alike = right.entry == left.entry || right.is_two_way() || left.is_two_way();
        let is_allowed = |toward: Side| {
            let courses = crate::End::BOTH.map(|entry| self.legal(pair[toward.opposite() as usize], entry));
            courses.into_iter().flatten().any(|course| self.change(course, course.side(toward)).is_some())
        };
        (right.is_drivable() && left.is_drivable() && run_alike).then(|| Side::BOTH.map(is_allowed))
    }
}

impl Layout {
    pub fn new(network: &Network, tolerance: Tolerance, is_wanted: impl Fn(LaneId) -> bool) -> Self {
        let (mut layout, mut markings) = (Self::default(), vec![Vec::new(); network.lanes.len()]);
        network.markings.iter().for_each(|marking| markings[marking.lane.index()].push(marking));
        for section in network.sections.iter().filter(|section| section.lanes.iter().any(|lane| is_wanted(*lane))) {
            let (sheet, pieces) = (section.sheet(tolerance), pieces(network, section, &markings));
            let is_ever_open = |edge: usize| {
                Side::BOTH.map(|toward| pieces.iter().any(|piece| looks_crossable(&piece.lines[edge], toward)))
            };
            let open: Vec<_> = (0..=section.lanes.len()).map(is_ever_open).collect();
            pieces.iter().for_each(|piece| layout.add(network, (section, &sheet), piece, &open, &is_wanted));
        }
        layout.stretches.sort_by_key(|stretch| stretch.lane);
        layout
    }

    /// `open` tells, for each edge, toward which sides any piece of the section looks crossable.
    fn add(
        &mut self,
        network: &Network,
        (section, sheet): (&Section, &Sheet),
        Piece { range, lines, speed_limits }: &Piece,
        open: &[[bool; 2]],
        is_wanted: &impl Fn(LaneId) -> bool,
    ) {
        let (piece, mut before) = (self.bounds.len(), None::<(usize, LaneId)>);
        for (slot, &lane) in section.lanes.iter().enumerate().filter(|(_, lane)| is_wanted(**lane)) {
            let [right, left] = edges(section, sheet, slot, *range);
            if right.iter().zip(&left).all(|(a, b)| a.distance(*b) < NO_WIDTH) {
                continue;
            }
            let mut own_lines = lines[slot].clone();
            let neighbour = before.filter(|(own, _)| own + 1 == slot).zip(self.bounds.last_mut());
            let shared = neighbour.and_then(|((_, other), bound)| {
                let step = bound
                    .points
                    .iter()
                    .zip(&right)
                    .map(|(a, b)| b.z - a.z)
                    .max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
                if step.abs() > LEVEL && !(network[lane].is_drivable() && network[other].is_drivable()) {
                    *(if step > 0.0 { &mut own_lines } else { &mut bound.lines }) = vec![Painted::KERB];
                    return None;
                }
                // The network knows only that a change is allowed somewhere along a lane. The paint tells where.
                let is_here = |toward: Side| looks_crossable(&lines[slot], toward) || !open[slot][toward as usize];
                let allowed = network.allowed_changes([other, lane]);
                bound.crossings =
                    allowed.map(|allowed| Side::BOTH.map(|toward| allowed[toward as usize] && is_here(toward)));
                bound.lanes[Side::Left as usize] = Some(lane);
                Some(())
            });
            let forwards = unfold::forwards(&right, &left);
            let bound =
                |points, lines, lanes| Bound { points, lines, lanes, crossings: None, forwards: forwards.clone() };
            if shared.is_none() {
                self.bounds.push(bound(right, own_lines, [None, Some(lane)]));
            }
            self.bounds.push(bound(left, lines[slot + 1].clone(), [Some(lane), None]));
            let (bounds, length) = ([self.bounds.len() - 2, self.bounds.len() - 1], range[1] - range[0]);
            self.stretches.push(Stretch { lane, bounds, speed_limit: speed_limits[slot], piece, length });
            before = Some((slot, lane));
        }
    }

    /// The indices of its stretches.
    pub fn of_lane(&self, lane: LaneId) -> std::ops::Range<usize> {
        self.stretches.partition_point(|each| each.lane < lane)
            ..self.stretches.partition_point(|each| each.lane <= lane)
    }
}
