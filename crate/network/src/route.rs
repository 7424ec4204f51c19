use pathfinding::directed::dijkstra::{build_path, dijkstra, dijkstra_all};
use roadlens_geometry::{Tolerance, polyline};

use crate::{Course, End, Network, Side};

const LANE_CHANGE_METRES: f64 = 10.0;
/// Costs are whole numbers, since they must have a total order.
const STEPS_PER_METRE: f64 = 1e4;
/// Chords this fine are within a ten-thousandth of their arcs' length.
const TOLERANCE: Tolerance = Tolerance { distance: 0.05, heading: 0.02 };

#[derive(Clone, Debug)]
pub struct Route {
    /// Both ends included.
    pub courses: Vec<Course>,
    /// From the start of the first lane to the end of the last. Lanes side by side count once, and a change 10 m.
    pub length: f64,
}

/// Finds shortest routes. A route keeps to lanes for cars if it starts on one, and off them if not.
pub struct Router {
    /// For each lane, the mean length of its edges in plan.
    lengths: Vec<f64>,
    /// Every move with its cost, in order of [`Course::index`]. A search touches nothing else, so it stays in cache.
    moves: Vec<(Course, u64)>,
    /// Where each course's moves start.
    firsts: Vec<u32>,
}

impl Router {
    pub fn new(network: &Network) -> Self {
        let length = |lane| {
            let rows = network.outline(lane, TOLERANCE);
            [0, 2]
                .map(|edge| polyline::length(&rows.iter().map(|row| row[edge]).collect::<Vec<_>>()))
                .iter()
                .sum::<f64>()
                / 2.0
        };
        let mut router = Self { lengths: network.lane_ids().map(length).collect(), moves: Vec::new(), firsts: vec![0] };
        let mut moves = Vec::new();
        for course in network.lane_ids().flat_map(|lane| End::BOTH.map(|entry| Course { lane, entry })) {
            moves.extend(router.find_moves(network, course));
            router.firsts.push(moves.len() as u32);
        }
        Self { moves, ..router }
    }

    /// From the middle of one lane to the middle of the next.
    fn mean_length(&self, from: Course, to: Course) -> f64 {
        self.lengths[from.lane.index()].midpoint(self.lengths[to.lane.index()])
    }

    fn find_moves<'a>(&'a self, network: &'a Network, from: Course) -> impl Iterator<Item = (Course, u64)> + 'a {
        let ahead = network.successors(from).map(move |to| (to, self.mean_length(from, to)));
        let beside =
            Side::BOTH.into_iter().filter_map(move |side| Some((network.change(from, side)?, LANE_CHANGE_METRES)));
        let moves = ahead
            .chain(beside)
            .filter(move |(to, _)| network[to.lane].is_drivable() == network[from.lane].is_drivable());
        moves.map(|(to, metres)| (to, (metres * STEPS_PER_METRE).round() as u64))
    }

    fn moves(&self, from: Course) -> impl Iterator<Item = (Course, u64)> + use<'_> {
        self.moves[self.firsts[from.index()] as usize..self.firsts[from.index() + 1] as usize].iter().copied()
    }

    fn finish(&self, courses: Vec<Course>, cost: u64) -> Route {
        let length = cost as f64 / STEPS_PER_METRE + self.mean_length(courses[0], courses[courses.len() - 1]);
        Route { courses, length }
    }

    pub fn route(&self, from: Course, to: Course) -> Option<Route> {
        let (courses, cost) = dijkstra(&from, |course| self.moves(*course), |course| *course == to)?;
        Some(self.finish(courses, cost))
    }

    /// The route to whichever lane within reach ends nearest to the start of `to`.
    pub fn approach(&self, network: &Network, from: Course, to: Course) -> Route {
        let reached = dijkstra_all(&from, |course| self.moves(*course));
        let goal = network.end_point(to.entrance());
        let costs = reached.iter().map(|(course, (_, cost))| (*course, *cost)).chain([(from, 0)]);
        let miss = |course: Course| (network.end_point(course.exit()).distance(goal) * STEPS_PER_METRE) as u64;
        let (nearest, cost) = costs.min_by_key(|(course, cost)| (miss(*course), *cost, *course)).unwrap_or((from, 0));
        self.finish(build_path(&nearest, &reached), cost)
    }
}
