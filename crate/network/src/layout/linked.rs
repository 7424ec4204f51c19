//! A layout in which shared corners stand for links, and each run of a lane has one set of rules.

use std::collections::HashMap;

use glam::DVec3;
use roadlens_geometry::{Tolerance, polyline, sort_by_number};

use super::{
    Bound, LaneLosses, Layout, RunRules, joints::weld, merging::MIN_LENGTH, pieces::Cuts, widening::Widenings,
};
use crate::{DirectedLane, End, LaneId, Network, Side, StopLine};

/// A run that is shorter, and could not be merged with another, shrinks to nothing.
const SLIVER: f64 = 0.25;

/// Where a control stops cars, with the nearest s of the lane that it governs.
#[derive(Clone, Copy, Debug)]
pub struct StopPosition {
    pub place: StopLine,
    pub s: f64,
}

/// A range of s of one lane, in the lane's own direction.
#[derive(Clone, Copy, Debug)]
pub struct RunPart {
    pub directed_lane: DirectedLane,
    pub range: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunBound {
    pub index: usize,
    /// The bound's points run against the traffic.
    pub is_reversed: bool,
}

/// Parts of lanes that follow one another without a fork, between two bounds.
#[derive(Debug)]
pub struct Run {
    /// The parts are in the order of travel.
    pub parts: Vec<RunPart>,
    /// This is the lane of the run's longest part.
    pub lane: LaneId,
    /// There is a bound on each of the driver's sides.
    pub bounds: [RunBound; 2],
    pub rules: RunRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DirectedRun {
    pub run: usize,
    /// The run is taken against its own direction.
    pub is_inverted: bool,
}

#[derive(Debug, Default)]
pub struct LinkedLayout {
    pub bounds: Vec<Bound>,
    pub runs: Vec<Run>,
    /// Each lane has the s at which each of its runs starts, in order of s.
    by_lane: HashMap<LaneId, Vec<(f64, usize)>>,
    /// The knots on the driver's right and left lead to the runs that are entered there, and those that are left.
    joints: HashMap<[usize; 2], [Vec<DirectedRun>; 2]>,
}

impl RunPart {
    pub fn length(&self) -> f64 {
        self.range[1] - self.range[0]
    }
}

impl Run {
    pub fn length(&self) -> f64 {
        self.parts.iter().map(RunPart::length).sum()
    }
}

impl RunBound {
    fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self }
    }

    fn of(self, bounds: &[Bound]) -> Bound {
        let mut bound = bounds[self.index].clone();
        if self.is_reversed {
            bound.points.reverse();
            bound.lines.reverse();
            bound.lanes.reverse();
            bound.knots.reverse();
            bound.crossings.iter_mut().for_each(|crossings| crossings.reverse());
        }
        bound
    }
}

impl From<usize> for DirectedRun {
    fn from(run: usize) -> Self {
        Self { run, is_inverted: false }
    }
}

/// The result has the marking of its longest part.
fn concatenated(bounds: &[Bound], parts: &[RunBound]) -> Bound {
    let parts: Vec<_> = parts.iter().map(|part| part.of(bounds)).collect();
    let longest = parts.iter().max_by(|a, b| polyline::length(&a.points).total_cmp(&polyline::length(&b.points)));
    Bound {
        points: parts[0].points[..1].iter().chain(parts.iter().flat_map(|part| &part.points[1..])).copied().collect(),
        knots: [parts[0].knots[0], parts[parts.len() - 1].knots[1]],
        shift: parts.iter().map(|part| part.shift).fold(0.0, f64::max),
        ..longest.unwrap_or(&parts[0]).clone()
    }
}

impl LinkedLayout {
    /// Lanes are also cut at `cuts`.
    pub fn new(
        network: &Network,
        tolerance: Tolerance,
        is_wanted: &dyn Fn(LaneId) -> bool,
        cuts: &[(LaneId, f64)],
    ) -> (Self, LaneLosses) {
        let (widenings, blend_ends) = Widenings::find(network, is_wanted);
        let branches = network.lane_ids().filter(|lane| is_wanted(*lane)).flat_map(|lane| {
            let own = network.branches(lane).iter().filter(move |branch| branch.end.lane == lane);
            own.map(|branch| (branch.main.lane, branch.s))
        });
        let mut fixed = HashMap::<_, Vec<_>>::new();
        branches
            .chain(blend_ends)
            .chain(cuts.iter().copied())
            .for_each(|(lane, s)| fixed.entry(lane).or_default().push(s));

        let cuts = Cuts::Exact { fixed: &fixed, is_wanted };
        let mut layout = Layout::with_cuts(network, tolerance, is_wanted, &cuts, &widenings);
        let with_common_edge = layout.share_between_neighbours(network, tolerance.distance);
        let meetings = layout.meetings(network, is_wanted);
        let mut is_gone = layout.join(network, &meetings);
        let (mut linked, mut known) = (Self::default(), HashMap::new());
        let mut losses = LaneLosses { with_common_edge, ..LaneLosses::default() };
        let chains = layout.chains(network, &is_gone);
        chains.iter().for_each(|chain| linked.add_run(network, &layout, chain, &mut known, &mut losses));

        let is_sliver = linked.slivers();
        let slivers = || (0..chains.len()).filter(|run| is_sliver[*run]);
        let ends = slivers().flat_map(|run| linked.runs[run].bounds).map(|bound| linked.bounds[bound.index].knots);
        let pairs: Vec<_> = ends.collect();
        let leaders = weld(network, &mut linked.bounds, &pairs, 2 * layout.bounds.len());
        layout.bounds.iter_mut().for_each(|bound| bound.knots = bound.knots.map(|knot| leaders[knot]));
        slivers().flat_map(|run| &chains[run]).for_each(|stretch| is_gone[*stretch] = true);
        linked.remove(&is_sliver);
        losses.add_links(network, &layout, &meetings, &is_gone);
        losses.add_left_out(network, &layout, &linked, is_wanted);
        (linked, losses)
    }

    /// `known` has the bounds that have been made, by their parts.
    fn add_run(
        &mut self,
        network: &Network,
        layout: &Layout,
        chain: &[usize],
        known: &mut HashMap<Vec<RunBound>, usize>,
        losses: &mut LaneLosses,
    ) {
        let stretches: Vec<_> = chain.iter().map(|stretch| &layout.stretches[*stretch]).collect();
        let parts: Vec<_> = stretches
            .iter()
            .map(|each| RunPart { directed_lane: network.directed_lane(each.lane), range: each.range })
            .collect();
        let bounds = Side::BOTH.map(|side| {
            let pieces = stretches.iter().zip(&parts).map(|(stretch, RunPart { directed_lane, .. })| RunBound {
                index: stretch.bounds[directed_lane.side(side) as usize],
                is_reversed: directed_lane.entry == End::End,
            });
            // Neighbours that run against each other must come to the same list.
            let [forth, back]: [Vec<_>; 2] = [pieces.clone().collect(), pieces.rev().map(RunBound::reversed).collect()];
            let is_reversed = back < forth;
            let index = *known.entry(forth.min(back)).or_insert_with_key(|pieces| {
                self.bounds.push(concatenated(&layout.bounds, pieces));
                self.bounds.len() - 1
            });
            RunBound { index, is_reversed }
        });
        let longest = stretches.iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(&stretches[0]);
        // A limit may start a little early or late, but not by a long row of short parts.
        let short: f64 = parts.iter().map(RunPart::length).filter(|length| *length < MIN_LENGTH).sum();
        let telling = stretches.iter().filter(|stretch| stretch.length() >= MIN_LENGTH || short > 2.0 * MIN_LENGTH);
        let own: Vec<_> = telling.map(|each| (each.lane, RunRules::at(network, each.lane, each.sample))).collect();
        let first = RunRules::at(network, longest.lane, longest.sample);
        let rules = own.iter().fold(first, |rules, (_, other)| rules.with_lower_limits(other));
        let slowed = own.iter().filter(|(_, own)| own.has_other_limit || !own.has_same_limits(&rules));
        losses.slowed.extend(slowed.map(|(lane, _)| *lane));
        self.runs.push(Run { parts, lane: longest.lane, bounds, rules });
    }

    /// Tells for each run whether it can shrink to nothing, without taking a bound from one that stays.
    fn slivers(&self) -> Vec<bool> {
        let is_short = |bound: &RunBound| polyline::length(&self.bounds[bound.index].points) < 2.0 * SLIVER;
        let is_sliver = |run: &Run| run.length() < SLIVER && run.bounds.iter().all(is_short);
        let mut is_needed = vec![false; self.bounds.len()];
        let staying = self.runs.iter().filter(|run| !is_sliver(run));
        staying.flat_map(|run| run.bounds).for_each(|bound| is_needed[bound.index] = true);
        self.runs.iter().map(|run| is_sliver(run) && run.bounds.iter().all(|bound| !is_needed[bound.index])).collect()
    }

    /// The runs that stay get new indices.
    pub fn remove(&mut self, is_removed: &[bool]) {
        let mut is_removed = is_removed.iter();
        self.runs.retain(|_| is_removed.next() == Some(&false));
        (self.by_lane, self.joints) = Default::default();
        for (index, run) in self.runs.iter().enumerate() {
            for part in &run.parts {
                self.by_lane.entry(part.directed_lane.lane).or_default().push((part.range[0], index));
            }
            for way in self.directions(index) {
                for end in End::BOTH {
                    self.joints.entry(self.knots(way, end)).or_default()[end as usize].push(way);
                }
            }
        }
        self.by_lane.values_mut().for_each(|runs| sort_by_number(runs, |(s, _)| *s));
    }

    /// Gives the directions in which its main user may take a run.
    pub fn directions(&self, run: usize) -> impl Iterator<Item = DirectedRun> + use<> {
        let rules = &self.runs[run].rules;
        let count = 1 + usize::from(rules.two_way.contains(rules.main_user()));
        [false, true].into_iter().take(count).map(move |is_inverted| DirectedRun { run, is_inverted })
    }

    /// Gives the driver's right and left bound, each with its own end that lies at the given end of the journey.
    fn bound_ends(&self, way: DirectedRun, end: End) -> [(&Bound, End); 2] {
        Side::BOTH.map(|side| {
            let bound = self.runs[way.run].bounds[if way.is_inverted { side.opposite() } else { side } as usize];
            (&self.bounds[bound.index], if bound.is_reversed == way.is_inverted { end } else { end.opposite() })
        })
    }

    /// Gives the knots on the driver's right and left, at the start or the end of the journey.
    pub fn knots(&self, way: DirectedRun, end: End) -> [usize; 2] {
        self.bound_ends(way, end).map(|(bound, end)| bound.knots[end as usize])
    }

    /// Gives the positions of the [`Self::knots`].
    pub fn corners(&self, way: DirectedRun, end: End) -> [DVec3; 2] {
        self.bound_ends(way, end).map(|(bound, end)| bound.end(end))
    }

    /// Gives the runs before its start, or after its end.
    pub fn beyond(&self, way: DirectedRun, end: End) -> &[DirectedRun] {
        self.joints.get(&self.knots(way, end)).map_or(&[], |joint| &joint[end.opposite() as usize])
    }

    /// The points are in the run's own direction.
    pub fn points(&self, run: usize, side: Side) -> Vec<DVec3> {
        self.runs[run].bounds[side as usize].of(&self.bounds).points
    }

    /// The runs come in order of s, with repeats.
    pub fn runs_of(&self, lane: LaneId) -> impl Iterator<Item = usize> {
        self.by_lane.get(&lane).into_iter().flatten().map(|(_, run)| *run)
    }

    /// Gives the run at an s, or the nearest one, if the lane has any.
    pub fn run_at(&self, lane: LaneId, s: f64) -> Option<usize> {
        let runs = self.by_lane.get(&lane)?;
        Some(runs[runs.partition_point(|(start, _)| *start <= s).saturating_sub(1)].1)
    }
}
