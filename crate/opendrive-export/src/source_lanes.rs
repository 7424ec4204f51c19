//! The lanes that are exported, with their edges and the links that OpenDRIVE can hold.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Row, Tolerance, polyline};
use roadlens_network::{DirectedLane, End, Item, LaneEnd, LaneId, LaneKind, Network, Side};

use crate::{Conversion, Losses, lines};

/// A lane that is nowhere wider, or no longer, has no area.
const NO_SIZE: f64 = 0.01;
/// Linked lanes whose middles are further apart cannot be made to meet.
const MAX_GAP: f64 = 5.0;
/// This is the cosine of the sharpest corner that a road can take at a link.
const SHARPEST_CORNER: f64 = -0.7;

/// A range of s of one lane, taken from one end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub directed_lane: DirectedLane,
    /// The lower s comes first.
    pub range: [f64; 2],
}

impl Stretch {
    pub fn lane(self) -> LaneId {
        self.directed_lane.lane
    }

    pub fn length(self) -> f64 {
        self.range[1] - self.range[0]
    }

    pub fn reversed(self) -> Self {
        Self { directed_lane: self.directed_lane.reversed(), ..self }
    }

    /// Gives the s at a fraction of the way along it. The ends are exact.
    pub fn s_at(self, fraction: f64) -> f64 {
        let fraction = if self.directed_lane.entry == End::Start { fraction } else { 1.0 - fraction };
        self.range[0] * (1.0 - fraction) + self.range[1] * fraction
    }

    pub fn fraction_at(self, s: f64) -> f64 {
        (s - self.s_at(0.0)).abs() / self.length()
    }

    pub fn between(self, [a, b]: [f64; 2]) -> Self {
        Self { range: [a.min(b), a.max(b)], ..self }
    }
}

pub struct SourceLanes<'a> {
    pub network: &'a Network,
    pub tolerance: f64,
    /// A lane that is not exported has no rows.
    rows: Vec<Vec<Row>>,
    links: Vec<[Vec<LaneEnd>; 2]>,
}

impl<'a> SourceLanes<'a> {
    pub fn new(&Conversion { network, tolerance, is_wanted, .. }: &Conversion<'a>, losses: &mut Losses) -> Self {
        let mut rows_of = |lane: LaneId| {
            if !is_wanted(Item::Lane(lane)) {
                return Vec::new();
            }
            let rows = network.edge_rows(lane, Tolerance { distance: tolerance / 10.0, heading: 0.1 });
            let has_width = rows.iter().any(|row| row.points[0].distance(row.points[1]) > NO_SIZE);
            let has_links = network[lane].links.iter().any(|links| !links.is_empty());
            match network[lane].kind {
                LaneKind::Crosswalk => losses.crosswalks.push(lane),
                _ if rows.len() > 1 && (has_links || has_width && network[lane].length() > NO_SIZE) => return rows,
                _ => losses.without_area.push(lane),
            }
            Vec::new()
        };
        let rows = network.lane_ids().map(&mut rows_of).collect();
        let mut lanes = Self { network, tolerance, rows, links: Vec::new() };
        let mut links_of = |lane| End::BOTH.map(|end| lanes.kept_links(LaneEnd { lane, end }, losses));
        lanes.links = network.lane_ids().map(&mut links_of).collect();
        for from in network.directed_lanes().filter(|from| lanes.has(from.lane)) {
            let partway = network.branchings(from).filter(|transition| lanes.has(transition.to.lane));
            losses.lost_links.extend(partway.map(|transition| [from, transition.to]));
        }
        lanes
    }

    fn kept_links(&self, own: LaneEnd, losses: &mut Losses) -> Vec<LaneEnd> {
        let entering = |LaneEnd { lane, end }| DirectedLane { lane, entry: end };
        let may_go = |from, to| self.is_legal(entering(from).reversed()) && self.is_legal(entering(to));
        let is_kept = |other: &LaneEnd| {
            if !self.has(own.lane) || !self.has(other.lane) {
                return false;
            }
            if !may_go(own, *other) && !may_go(*other, own) {
                losses.unusable_links.insert([own.lane.min(other.lane), own.lane.max(other.lane)]);
                return false;
            }
            let [(here, inward), (there, onward)] = [own, *other].map(|end| self.tip(end));
            let meets = here.distance(there) <= MAX_GAP && -inward.dot(onward) >= SHARPEST_CORNER;
            if !meets && may_go(own, *other) {
                losses.lost_links.insert([entering(own).reversed(), entering(*other)]);
            }
            meets
        };
        self.network.links(own).iter().copied().filter(is_kept).collect()
    }

    /// Gives the middle of an end, and the direction into the lane.
    fn tip(&self, LaneEnd { lane, end }: LaneEnd) -> (DVec3, DVec2) {
        let whole = self.whole(DirectedLane { lane, entry: end });
        let share = (1.0 / whole.length()).min(1.0);
        let [tip, inside] = [0.0, share].map(|fraction| self.network.centre(lane, whole.s_at(fraction)));
        (tip, (inside - tip).truncate().normalize_or_zero())
    }

    pub fn has(&self, lane: LaneId) -> bool {
        !self.rows[lane.index()].is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = LaneId> {
        self.network.lane_ids().filter(|lane| self.has(*lane))
    }

    pub fn links(&self, LaneEnd { lane, end }: LaneEnd) -> &[LaneEnd] {
        &self.links[lane.index()][end as usize]
    }

    pub fn is_legal(&self, DirectedLane { lane, entry }: DirectedLane) -> bool {
        self.network[lane].entry == entry || self.network[lane].is_two_way()
    }

    pub fn whole(&self, directed_lane: DirectedLane) -> Stretch {
        Stretch { directed_lane, range: self.network[directed_lane.lane].range }
    }

    /// Tells whether traffic may change from either of two lanes to the other.
    pub fn has_change(&self, a: LaneId, b: LaneId) -> bool {
        self.changes(a).any(|to| to == b) || self.changes(b).any(|to| to == a)
    }

    pub fn changes(&self, lane: LaneId) -> impl Iterator<Item = LaneId> {
        let from = self.network.directed_lane(lane);
        let changes = Side::BOTH.into_iter().filter_map(move |side| self.network.change(from, side));
        changes.map(|to| to.lane).filter(|to| self.has(*to))
    }

    /// The side and the order of the points go by the stretch's direction. There are at least two.
    pub fn edge(&self, Stretch { directed_lane, range: [from, to] }: Stretch, side: Side) -> Vec<DVec3> {
        let (rows, edge) = (&self.rows[directed_lane.lane.index()], directed_lane.side(side) as usize);
        let inner = rows[rows.partition_point(|row| row.s <= from)..].iter().take_while(|row| row.s < to);
        let [first, last] = [from, to].map(|s| self.network.edges(directed_lane.lane, s)[edge]);
        let mut points: Vec<_> = [first].into_iter().chain(inner.map(|row| row.points[edge])).chain([last]).collect();
        polyline::simplify(&mut points, self.tolerance / 100.0, |point| [*point]);
        if directed_lane.entry == End::End {
            points.reverse();
        }
        points
    }

    /// Gives the s in the middle of each of the even steps along a stretch, and the length of a step.
    pub fn steps(&self, stretch: Stretch, step: f64) -> (impl Iterator<Item = f64> + use<>, f64) {
        let rows = &self.rows[stretch.lane().index()];
        let [first, past] = stretch.range.map(|s| rows.partition_point(|row| row.s < s));
        let count = lines::step_count(stretch.length(), past - first, step);
        (
            (0..count).map(move |index| stretch.s_at((index as f64 + 0.5) / count as f64)),
            stretch.length() / count as f64,
        )
    }
}
