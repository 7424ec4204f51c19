//! How a linked layout differs from the network.

use std::collections::{HashMap, HashSet};

use super::{
    LaneLosses, Layout, LinkedLayout,
    joints::{MAX_GAP, StretchEnd},
};
use crate::{DirectedLane, End, LaneId, MAX_LINKS, Network, Participants, Side};

impl LaneLosses {
    pub(super) fn add_links(
        &mut self,
        network: &Network,
        layout: &Layout,
        meetings: &[[StretchEnd; 2]],
        is_gone: &[bool],
    ) {
        let entering = |(stretch, entry): StretchEnd| network.legal(layout.stretches[stretch].lane, entry);
        let other_end = |(stretch, end): StretchEnd| (stretch, end.opposite());
        let shared = |[from, to]: [DirectedLane; 2]| network[from.lane].users() & network[to.lane].users();
        let is_joined = |from: StretchEnd, to: StretchEnd| layout.knots(from).iter().eq(layout.knots(to).iter().rev());
        let mut meant = HashMap::<StretchEnd, Vec<StretchEnd>>::new();
        for [from, to] in meetings.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            meant.entry(from).or_default().push(to);
            if let (Some(before), Some(after), false) = (entering(other_end(from)), entering(to), is_joined(from, to)) {
                self.lost_links.insert([before, after]);
            }
        }
        let kept = (0..is_gone.len()).filter(|stretch| !is_gone[*stretch]);
        let tips = kept.flat_map(|stretch| End::BOTH.map(|end| (stretch, end)));
        let entrances: Vec<_> = tips.filter_map(|tip| Some((tip, entering(tip)?))).collect();
        let mut by_knots = HashMap::<_, Vec<_>>::new();
        entrances.iter().for_each(|entrance| by_knots.entry(layout.knots(entrance.0)).or_default().push(*entrance));
        for &(entrance, from) in &entrances {
            let exit = other_end(entrance);
            let mut reached = meant.get(&exit).cloned().unwrap_or_default();
            for index in 0..4 * MAX_LINKS {
                let Some(&tip) = reached.get(index) else { break };
                reached.extend(meant.get(&other_end(tip)).filter(|_| is_gone[tip.0]).into_iter().flatten());
            }
            let [right, left] = layout.knots(exit);
            let unmeant = by_knots.get(&[left, right]).into_iter().flatten().filter(|(tip, _)| !reached.contains(tip));
            let links = unmeant.map(|(_, to)| [from, *to]);
            self.new_links.extend(links.filter(|link| shared(*link).intersects(Participants::VEHICLES)));
        }
    }

    pub(super) fn add_left_out(
        &mut self,
        network: &Network,
        layout: &Layout,
        linked: &LinkedLayout,
        is_wanted: &dyn Fn(LaneId) -> bool,
    ) {
        let lacking = network.lane_ids().filter(|lane| is_wanted(*lane) && linked.runs_of(*lane).next().is_none());
        (self.without_width, self.too_short) = lacking.partition(|lane| layout.of_lane(*lane).is_empty());
    }

    /// Adds what is lost by the bounds, once those are final.
    pub fn add_bounds(&mut self, network: &Network, layout: &LinkedLayout) {
        let mut beside = vec![[None; 2]; layout.bounds.len()];
        for (index, run) in layout.runs.iter().enumerate() {
            for (side, bound) in Side::BOTH.into_iter().zip(run.bounds) {
                beside[bound.index][if bound.is_reversed { side } else { side.opposite() } as usize] = Some(index);
                if layout.bounds[bound.index].shift > MAX_GAP {
                    self.moved.extend(run.parts.iter().map(|part| part.directed_lane.lane));
                }
            }
        }
        let crossable = layout.bounds.iter().zip(beside).flat_map(|(bound, [right, left])| {
            let [to_right, to_left] = bound.crossings.unwrap_or_default();
            [left.zip(right).filter(|_| to_right), right.zip(left).filter(|_| to_left)]
        });
        let mut reachable = HashMap::<_, Vec<_>>::new();
        crossable.flatten().for_each(|(from, to)| reachable.entry(from).or_default().push(to));
        for from in network.directed_lanes().filter(|directed_lane| layout.runs_of(directed_lane.lane).next().is_some())
        {
            for to in Side::BOTH.into_iter().filter_map(|side| network.change(from, side)) {
                let targets: HashSet<_> = layout.runs_of(to.lane).collect();
                let mut reached = layout.runs_of(from.lane).filter_map(|run| reachable.get(&run)).flatten();
                if !targets.is_empty() && !reached.any(|run| targets.contains(run)) {
                    self.lost_changes.push([from, to]);
                }
            }
        }
    }
}
