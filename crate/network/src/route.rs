use pathfinding::directed::dijkstra::{build_path, dijkstra, dijkstra_all};
use roadlens_geometry::{Tolerance, polyline};
use serde::{Deserialize, Serialize};

use crate::{DirectedLane, End, Network, Participant, Participants, Side, Transition};

const LANE_CHANGE_METRES: f64 = 10.0;
/// Costs are whole numbers, since they must have a total order.
const STEPS_PER_METRE: f64 = 1e4;
/// Chords this fine are within a ten-thousandth of their arcs' length.
const TOLERANCE: Tolerance = Tolerance { distance: 0.05, heading: 0.02 };
/// The part of a lane before a branch is measured in this many chords.
const CHORDS_TO_BRANCH: usize = 256;

#[derive(Clone, Debug)]
pub struct Route {
    /// The route includes both ends.
    pub directed_lanes: Vec<DirectedLane>,
    /// The length runs from the start of the first lane to the end of the last. Lanes side by side count once, and a
    /// change 10 m.
    pub length: f64,
}

/// A directed lane, with how far along it the route came onto it. Distances are in steps.
type SearchState = (DirectedLane, i64);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Move {
    to: DirectedLane,
    /// These participants may go onto that lane.
    who: Participants,
    /// The move leaves the first lane and enters the second this far along them. A lane change has no distances.
    distances: Option<[i64; 2]>,
}

/// Finds shortest routes, each for one participant.
#[derive(Serialize, Deserialize)]
pub struct Router {
    /// Each lane has the mean length of its edges in plan.
    lengths: Vec<i64>,
    /// The users of each directed lane are found by [`DirectedLane::index`].
    users: Vec<Participants>,
    /// All moves are in order of [`DirectedLane::index`]. A search touches little else, so it stays in cache.
    moves: Vec<Move>,
    /// Each directed lane's moves start at this index.
    firsts: Vec<u32>,
    /// Costs run from the middle of one lane to the middle of the next, so that lanes side by side count as their
    /// mean. A branch may leave before a lane's middle, so on a map with any they run from where a lane is entered.
    counts_from_middle: bool,
}

fn steps(metres: f64) -> i64 {
    (metres * STEPS_PER_METRE).round() as i64
}

impl Router {
    pub fn new(network: &Network) -> Self {
        let length = |lane| {
            let rows = network.outline(lane, TOLERANCE);
            let [right, left] =
                [0, 2].map(|edge| polyline::length(&rows.iter().map(|row| row[edge]).collect::<Vec<_>>()));
            steps(right.midpoint(left))
        };
        let directed_lanes = || network.lane_ids().flat_map(|lane| End::BOTH.map(|entry| DirectedLane { lane, entry }));
        let mut router = Self {
            lengths: network.lane_ids().map(length).collect(),
            users: directed_lanes()
                .map(|directed_lane| network[directed_lane.lane].users_from(directed_lane.entry))
                .collect(),
            moves: Vec::new(),
            firsts: vec![0],
            counts_from_middle: !network.has_branches(),
        };
        let mut moves = Vec::new();
        for directed_lane in directed_lanes() {
            moves.extend(router.find_moves(network, directed_lane));
            router.firsts.push(moves.len() as u32);
        }
        Self { moves, ..router }
    }

    /// Measures from a directed lane's entrance to an s.
    fn distance(&self, network: &Network, directed_lane: DirectedLane, s: f64) -> i64 {
        let (start, length) = (network.s_at(directed_lane.entrance()), self.lengths[directed_lane.lane.index()]);
        if s == network.s_at(directed_lane.exit()) || s == start {
            return if s == start { 0 } else { length };
        }
        let point =
            |chord| network.centre(directed_lane.lane, start + (s - start) * chord as f64 / CHORDS_TO_BRANCH as f64);
        steps(polyline::length(&(0..=CHORDS_TO_BRANCH).map(point).collect::<Vec<_>>())).min(length)
    }

    fn find_moves<'a>(&'a self, network: &'a Network, from: DirectedLane) -> impl Iterator<Item = Move> + 'a {
        let ahead = network.transitions(from).map(move |Transition { to, leave, enter }| {
            (to, Some([self.distance(network, from, leave), self.distance(network, to, enter)]))
        });
        let beside = Side::BOTH.into_iter().filter_map(move |side| Some((network.neighbour(from, side)?, None)));
        ahead.chain(beside).map(|(to, distances)| Move { to, who: self.users[to.index()], distances })
    }

    /// Tells how far along its lane the cost of a place is counted to.
    fn counted(&self, (directed_lane, entered): SearchState) -> i64 {
        if self.counts_from_middle { self.lengths[directed_lane.lane.index()] / 2 } else { entered }
    }

    /// With nobody for a traveller, a route keeps to the lanes that are open to nobody, such as shoulders.
    fn moves(
        &self,
        from: SearchState,
        traveller: Option<Participant>,
    ) -> impl Iterator<Item = (SearchState, i64)> + use<'_> {
        let moves = &self.moves[self.firsts[from.0.index()] as usize..self.firsts[from.0.index() + 1] as usize];
        let is_open = move |each: &&Move| traveller.map_or(each.who.is_empty(), |who| each.who.contains(who));
        moves.iter().filter(is_open).filter_map(move |&Move { to, distances, .. }| {
            let Some([leave, enter]) = distances else { return Some(((to, from.1), steps(LANE_CHANGE_METRES))) };
            let cost = leave - self.counted(from) + self.counted((to, enter)) - enter;
            (from.1 <= leave || leave == self.lengths[from.0.lane.index()]).then_some(((to, enter), cost.max(0)))
        })
    }

    /// Gives the first participant that may use both lanes, or else the first that may use the start.
    fn traveller(&self, from: DirectedLane, to: DirectedLane) -> Option<Participant> {
        let start = self.users[from.index()];
        // A car's route does not become a bus's by ending on a bus lane.
        let shared = if start.contains(Participant::Car) { start } else { start & self.users[to.index()] };
        shared.first().or(start.first())
    }

    fn finish(&self, places: Vec<SearchState>, cost: i64) -> Route {
        let last = places[places.len() - 1];
        let ends = self.counted(places[0]) + self.lengths[last.0.lane.index()] - self.counted(last);
        let directed_lanes = places.into_iter().map(|(directed_lane, _)| directed_lane).collect();
        Route { directed_lanes, length: (cost + ends) as f64 / STEPS_PER_METRE }
    }

    pub fn route(&self, from: DirectedLane, to: DirectedLane) -> Option<Route> {
        let traveller = self.traveller(from, to);
        let (places, cost) = dijkstra(&(from, 0), |place| self.moves(*place, traveller), |place| place.0 == to)?;
        Some(self.finish(places, cost))
    }

    /// Gives the route to whichever lane within reach ends nearest to the start of `to`.
    pub fn approach(&self, network: &Network, from: DirectedLane, to: DirectedLane) -> Route {
        let (traveller, start) = (self.traveller(from, to), (from, 0));
        let reached = dijkstra_all(&start, |place| self.moves(*place, traveller));
        let goal = network.end_point(to.entrance());
        let costs = reached.iter().map(|(place, (_, cost))| (*place, *cost)).chain([(start, 0)]);
        let miss = |(directed_lane, _): SearchState| steps(network.end_point(directed_lane.exit()).distance(goal));
        let (nearest, cost) = costs.min_by_key(|(place, cost)| (miss(*place), *cost, *place)).unwrap_or((start, 0));
        self.finish(build_path(&nearest, &reached), cost)
    }
}
