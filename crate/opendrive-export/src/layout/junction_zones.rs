//! Decides which parts of the groups lie in junctions.
//!
//! A connecting road runs from one ordinary road to another, so each way through a junction gets its own copy of the
//! lanes that it shares with others. Where that would make many copies, a part of a lane stays an ordinary road.

use glam::DVec2;
use roadlens_geometry::sort_by_number;
use roadlens_network::{End, Side};

use super::{
    graph::{DirectedGroup, Graph, Group, Slot, Zone},
    overlaps::Overlaps,
};

use crate::lines::{TURNING_ROOM, end_direction};

/// A shorter range between overlaps stays in the junction.
const MIN_FREE: f64 = 10.0;
/// A lane that the map puts in a junction is there as a whole, unless it is longer.
const MAX_JUNCTION_LANE: f64 = 40.0;
/// This is the length of a road that only the topology calls for.
const SHORT_ROAD: f64 = 2.0;
/// The ways from one lane out of its junction may have this many lanes in all.
const MAX_STEPS: usize = 48;

/// Makes zones from the ranges of a group that are outside junctions, which are in metres and in order.
fn zones(group: &Group, ordinary: impl IntoIterator<Item = [f64; 2]>) -> Vec<Zone> {
    const SAME: f64 = 1e-6;
    let ends = ordinary.into_iter().flat_map(|[from, to]| [(from, true), (to, false)]).chain([(group.length(), true)]);
    let mut zones = Vec::<Zone>::new();
    for (end, in_junction) in ends.map(|(end, in_junction)| (end / group.length(), in_junction)) {
        if end > zones.last().map_or(0.0, |zone| zone.end) + SAME {
            zones.pop_if(|zone| zone.in_junction == in_junction);
            zones.push(Zone { end, in_junction });
        }
    }
    let in_junction = zones.pop().map_or(group.in_junction, |last| last.in_junction);
    zones.push(Zone { end: 1.0, in_junction });
    zones
}

fn whole(group: &Group) -> Vec<Zone> {
    vec![Zone { end: 1.0, in_junction: group.in_junction }]
}

fn short_length(group: &Group) -> f64 {
    SHORT_ROAD.min(group.length() / 3.0)
}

/// Tells how far the corners at one end of a group are spread along it.
fn stagger(graph: &Graph, of: DirectedGroup) -> f64 {
    let edges = graph.slots(of).flat_map(|slot| Side::BOTH.map(|side| graph.lanes.edge(graph.stretch(slot), side)));
    let (corners, directions): (Vec<_>, Vec<_>) = edges.map(|edge| (edge[0], end_direction(&edge, End::Start))).unzip();
    let along = directions.into_iter().sum::<DVec2>().normalize_or_zero();
    let ahead = corners.iter().map(|corner| (corner - corners[0]).truncate().dot(along));
    ahead.clone().fold(0.0, f64::max) - ahead.fold(0.0, f64::min)
}

/// In a junction, lanes stay together only where traffic may change between them, as each goes its own way there.
fn loosened<'a>(graph: &Graph<'a>) -> Graph<'a> {
    let mut groups = Vec::new();
    for group in &graph.groups {
        let mut first = 0;
        for part in group.stretches.chunk_by(|a, b| !group.in_junction || graph.lanes.has_change(a.lane(), b.lane())) {
            let right_count = group.right_count.saturating_sub(first).min(part.len());
            groups.push(Group { stretches: part.to_vec(), right_count, in_junction: group.in_junction });
            first += part.len();
        }
    }
    Graph::new(graph.lanes, groups)
}

fn by_overlaps<'a>(graph: &Graph<'a>, overlaps: &Overlaps) -> Graph<'a> {
    graph.divided(|index| {
        let (group, network) = (&graph.groups[index], graph.lanes.network);
        let is_stated = group.stretches.iter().any(|stretch| network[stretch.lane()].junction.is_some());
        if is_stated && group.length() <= MAX_JUNCTION_LANE {
            return vec![Zone { end: 1.0, in_junction: true }];
        }
        let is_kept = |[from, to]: &[f64; 2]| to - from >= MIN_FREE.min(0.999 * group.length());
        zones(group, overlaps.free_ranges(group).into_iter().filter(is_kept))
    })
}

/// Gives the groups along each way from a slot out of its junction, or nothing if they are too many.
fn ways_out(graph: &Graph, is_opened: &[bool], from: Slot) -> Option<Vec<Vec<DirectedGroup>>> {
    let (mut ways, mut waiting) = (Vec::new(), vec![(from, Vec::new())]);
    for _ in 0..MAX_STEPS {
        let Some((slot, way)) = waiting.pop() else { return Some(ways) };
        let is_inside = way.is_empty() || (graph.in_junction(slot.of) && !is_opened[slot.of.group]);
        let next = if is_inside { graph.after(slot) } else { Vec::new() };
        waiting.extend(next.iter().map(|next| (*next, [&way[..], &[next.of]].concat())));
        ways.extend(next.is_empty().then_some(way));
    }
    None
}

/// Tells whether a group in a junction would be copied too often, or would lose a lane change.
fn needs_ordinary_part(graph: &Graph, is_opened: &[bool], group: usize) -> bool {
    let slots: Vec<_> = graph.slots(DirectedGroup { group, entry: End::Start }).collect();
    let both_ways =
        |slot: &Slot| Some([ways_out(graph, is_opened, graph.reversed(*slot))?, ways_out(graph, is_opened, *slot)?]);
    let Some(ways) = slots.iter().map(both_ways).collect::<Option<Vec<_>>>() else { return true };
    let loses_change = |left: usize| {
        let stay_together = |end: usize| ways[left][end].iter().any(|way| ways[left - 1][end].contains(way));
        let [right, left] = [left - 1, left].map(|at| graph.stretch(slots[at]).lane());
        graph.lanes.has_change(right, left) && !(stay_together(0) && stay_together(1))
    };
    ways.iter().any(|ends| ends.iter().all(|ways| ways.len() > 1)) || (1..slots.len()).any(loses_change)
}

fn with_ordinary_parts<'a>(graph: &Graph<'a>, overlaps: &Overlaps) -> Graph<'a> {
    let freest = |group: &Group| {
        let longest = overlaps.free_ranges(group).into_iter().max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        longest.filter(|[from, to]| to - from >= short_length(group))
    };
    let free: Vec<_> = graph.groups.iter().map(|group| freest(group).filter(|_| group.in_junction)).collect();
    let mut order: Vec<_> = (0..graph.groups.len()).filter(|group| graph.groups[*group].in_junction).collect();
    sort_by_number(&mut order, |group| free[*group].map_or(0.0, |[from, to]| from - to));
    let mut is_opened = vec![false; graph.groups.len()];
    order.into_iter().for_each(|group| is_opened[group] = needs_ordinary_part(graph, &is_opened, group));
    graph.divided(|index| {
        let group = &graph.groups[index];
        let (length, short) = (group.length(), short_length(group));
        if !group.in_junction {
            return whole(group);
        }
        // A connecting road cannot begin or end in the open.
        let tip = |entry| {
            let of = DirectedGroup { group: index, entry };
            let is_open = |slot| graph.before(slot).is_empty();
            let is_driven = |slot: &Slot| graph.lanes.network[graph.stretch(*slot).lane()].is_drivable();
            let slots = || graph.slots(of);
            let reach = || (short + TURNING_ROOM * stagger(graph, of)).min(length / 3.0);
            (slots().all(is_open) || slots().filter(is_driven).any(is_open)).then(reach)
        };
        let middle = is_opened[index].then(|| free[index].unwrap_or([-0.5, 0.5].map(|it| length / 2.0 + it * short)));
        let ranges =
            [tip(End::Start).map(|reach| [0.0, reach]), middle, tip(End::End).map(|reach| [length - reach, length])];
        zones(group, ranges.into_iter().flatten())
    })
}

/// Where ordinary roads would meet with more than one choice, the ends of the branches become a junction.
fn with_forks<'a>(graph: &Graph<'a>) -> Graph<'a> {
    let mut is_cut = vec![[false; 2]; graph.groups.len()];
    let ordinary = graph.directed_groups().filter(|of| !graph.in_junction(*of));
    for from in ordinary.filter(|of| graph.sole_successor(*of).is_none()) {
        for to in graph.groups_after(from).into_iter().filter(|to| !graph.in_junction(*to)) {
            // Each end is that by which its group is entered from the other.
            let ends = [from.reversed(), to];
            if !ends.iter().any(|end| is_cut[end.group][end.entry as usize]) {
                let rank = |end: DirectedGroup| {
                    let has_open_lane = graph.slots(end).any(|slot| graph.before(slot).is_empty());
                    (graph.groups_after(end.reversed()).len(), has_open_lane)
                };
                let branch = if rank(ends[0]) < rank(ends[1]) { ends[0] } else { ends[1] };
                is_cut[branch.group][branch.entry as usize] = true;
            }
        }
    }
    graph.divided(|index| {
        let group = &graph.groups[index];
        let reach =
            |entry| (SHORT_ROAD + stagger(graph, DirectedGroup { group: index, entry })).min(group.length() / 3.0);
        let [head, tail] = End::BOTH.map(|end| if is_cut[index][end as usize] { reach(end) } else { 0.0 });
        if head + tail > 0.0 { zones(group, [[head, group.length() - tail]]) } else { whole(group) }
    })
}

/// Afterward, an ordinary group is linked either to groups in junctions or to its sole successor.
pub fn divide<'a>(graph: &Graph<'a>, overlaps: &Overlaps) -> Graph<'a> {
    with_forks(&with_ordinary_parts(&loosened(&by_overlaps(graph, overlaps)), overlaps))
}
