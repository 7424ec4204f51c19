//! Strings groups together into ordinary roads and connecting roads.

use std::collections::BTreeSet;

use roadlens_network::{End, Participant};

use super::graph::{DirectedGroup, Graph, Slot};

/// A road may take over a wedge of the lanes beyond it, of up to this many metres and this many slots.
const EXTENSION: f64 = 15.0;
const MAX_EXTENSION_SLOTS: usize = 4;

/// The slots that one lane of a road passes, all in the road's direction.
#[derive(Clone, Debug)]
pub struct Track {
    pub slots: Vec<Slot>,
    /// The lane goes on in these slots of other roads, before its start and after its end.
    pub beyond: [Option<Slot>; 2],
}

#[derive(Debug)]
pub struct Road {
    /// The tracks are from right to left, and pass the same groups.
    pub tracks: Vec<Track>,
    pub right_count: usize,
    /// This is the index of the junction that it is a connecting road of.
    pub junction: Option<usize>,
}

impl Track {
    pub fn end_slot(&self, end: End) -> Slot {
        self.slots[if end == End::Start { 0 } else { self.slots.len() - 1 }]
    }

    /// Gives the slots that follow one end, outward from it. At a fork it takes the first.
    pub fn extension(&self, graph: &Graph, end: End) -> Vec<Slot> {
        let mut length = 0.0;
        let onward = |slot: &Slot| {
            length += graph.stretch(*slot).length();
            let next = if end == End::Start { graph.before(*slot) } else { graph.after(*slot) };
            next.first().copied().filter(|_| length < EXTENSION)
        };
        std::iter::successors(self.beyond[end as usize], onward).take(MAX_EXTENSION_SLOTS).collect()
    }

    fn groups(&self) -> (Vec<DirectedGroup>, [Option<DirectedGroup>; 2]) {
        (self.slots.iter().map(|slot| slot.of).collect(), self.beyond.map(|slot| Some(slot?.of)))
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().chain(self.beyond.iter().flatten()).map(|slot| slot.index)
    }
}

impl Road {
    /// Gives the id of the lane with an index from the right.
    pub fn lane_id(&self, index: usize) -> isize {
        index as isize - self.right_count as isize + isize::from(index >= self.right_count)
    }
}

/// A road goes on for as long as it keeps its lanes.
pub fn ordinary(graph: &Graph, keeps_left: bool) -> Vec<Road> {
    let continuation = |of: DirectedGroup| {
        let (next, _) = graph.sole_successor(of).filter(|(next, shift)| *shift == 0 && !graph.in_junction(*next))?;
        let [own, other] = [of, next].map(|of| (graph.lane_count(of), graph.right_count(of)));
        (own == other && graph.slots(of).all(|slot| !graph.after(slot).is_empty())).then_some(next)
    };
    let (mut roads, mut is_taken) = (Vec::new(), vec![false; graph.groups.len()]);
    for seed in graph.directed_groups().filter(|of| of.entry == End::Start && !graph.in_junction(*of)) {
        // A one-way road runs with its traffic.
        let is_against = graph.right_count(seed) == if keeps_left { graph.lane_count(seed) } else { 0 };
        let seed = if is_against { seed.reversed() } else { seed };
        let mut take = |of: &DirectedGroup| !std::mem::replace(&mut is_taken[of.group], true);
        if !take(&seed) {
            continue;
        }
        let [ahead, behind] = [seed, seed.reversed()]
            .map(|first| Vec::from_iter(std::iter::successors(Some(first), |of| continuation(*of).filter(&mut take))));
        let groups: Vec<_> = behind[1..].iter().rev().map(|of| of.reversed()).chain(ahead).collect();
        let track = |index| {
            let slots: Vec<_> = groups.iter().map(|of| Slot { of: *of, index }).collect();
            let beyond = [graph.before(slots[0]), graph.after(slots[slots.len() - 1])].map(|all| all.first().copied());
            Track { slots, beyond }
        };
        let tracks = (0..graph.lane_count(seed)).map(track).collect();
        roads.push(Road { tracks, right_count: graph.right_count(seed), junction: None });
    }
    roads
}

/// Gives every way through the junctions that traffic may take, lane by lane.
fn ways(graph: &Graph) -> Vec<Track> {
    let legal = |slots: Vec<Slot>| Vec::from_iter(slots.into_iter().filter(|slot| graph.is_legal(*slot)));
    let (mut waiting, mut ways) = (Vec::new(), Vec::new());
    let inside = graph.directed_groups().filter(|of| graph.in_junction(*of)).flat_map(|of| graph.slots(of));
    for slot in legal(inside.collect()) {
        let before = legal(graph.before(slot));
        let entries = before.iter().filter(|other| !graph.in_junction(other.of)).map(|other| Some(*other));
        let entries = entries.chain(before.is_empty().then_some(None));
        waiting.extend(entries.map(|entry| Track { slots: vec![slot], beyond: [entry, None] }));
    }
    while let Some(way) = waiting.pop() {
        let after = legal(graph.after(way.end_slot(End::End)));
        for &next in after.iter().filter(|next| !way.slots.contains(next)) {
            match graph.in_junction(next.of) {
                true => waiting.push(Track { slots: [&way.slots[..], &[next]].concat(), ..way }),
                false => ways.push(Track { beyond: [way.beyond[0], Some(next)], ..way.clone() }),
            }
        }
        ways.extend(after.is_empty().then_some(way));
    }
    ways
}

/// Leaves out the ways that add nothing: a dead end on lanes that other ways have, and a pavement's second direction.
fn needed(graph: &Graph, mut ways: Vec<Track>) -> Vec<Track> {
    let undirected = |slot: &Slot| graph.reversed(*slot).min(*slot);
    let is_walked =
        |slot: &Slot| graph.lanes.network[graph.stretch(*slot).lane()].main_user() == Participant::Pedestrian;
    ways.sort_by_cached_key(|way| {
        (way.beyond.iter().filter(|end| end.is_none()).count(), way.slots.clone(), way.beyond)
    });
    let mut covered = BTreeSet::new();
    ways.retain(|way| {
        let slots = Vec::from_iter(way.beyond[0].iter().chain(&way.slots).chain(&way.beyond[1]).map(undirected));
        let links = slots.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]);
        let new = links.chain(slots.iter().map(|slot| [*slot; 2])).filter(|link| covered.insert(*link)).count();
        new > 0 || (way.beyond.iter().all(Option::is_some) && !way.slots.iter().all(is_walked))
    });
    ways
}

/// Ways that lie side by side all along make one road. Each has one direction, as OpenDRIVE 1.7 gives it one
/// connection.
pub fn connecting(graph: &Graph, keeps_left: bool, junction_of: &[usize]) -> Vec<Road> {
    let mut ways = needed(graph, ways(graph));
    let shifts = |way: &Track| Vec::from_iter(way.indices().map(|index| index as isize - way.slots[0].index as isize));
    ways.sort_by_cached_key(|way| (way.groups(), shifts(way), way.slots[0].index));
    let are_beside =
        |a: &Track, b: &Track| a.groups() == b.groups() && a.indices().map(|index| index + 1).eq(b.indices());
    let road = |tracks: &[Track]| Road {
        tracks: tracks.to_vec(),
        right_count: if keeps_left { 0 } else { tracks.len() },
        junction: tracks[0].beyond.iter().any(Option::is_some).then(|| junction_of[tracks[0].slots[0].of.group]),
    };
    ways.chunk_by(are_beside).map(road).collect()
}
