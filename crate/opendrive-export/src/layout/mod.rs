//! Decides which lanes make up each road, and which roads each junction.

mod graph;
mod groups;
mod junction_zones;
mod neighbours;
mod overlaps;
mod roads;
mod stretches;

use std::collections::{BTreeMap, BTreeSet};

use roadlens_geometry::DisjointSets;
use roadlens_network::{End, Side};

use self::{graph::DirectedGroup, neighbours::Neighbours, overlaps::Overlaps};
pub use self::{
    graph::{Graph, Slot},
    roads::{Road, Track},
};
use crate::{
    Losses,
    source_lanes::{SourceLanes, Stretch},
};

/// A lane of an ordinary road, at one end of that.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub road: usize,
    pub end: End,
    /// The index counts the road's lanes from the right.
    pub index: usize,
}

pub struct Layout<'a> {
    pub graph: Graph<'a>,
    /// The ordinary roads come first.
    pub roads: Vec<Road>,
    pub keeps_left: bool,
    /// Each group in a junction has the index of that, which is the index of its first group.
    junction_of: Vec<usize>,
    /// An ordinary road is entered at one of its ends by each of these.
    entrances: BTreeMap<DirectedGroup, (usize, End)>,
}

/// Groups share a junction where they are linked, overlap, or meet the same end of a road.
fn junctions(graph: &Graph, overlaps: &Overlaps) -> Vec<usize> {
    let mut sets = DisjointSets::new(graph.groups.len());
    for of in graph.directed_groups() {
        let linked = graph.groups_after(of).into_iter().chain([of]);
        let inside: Vec<_> = linked.filter(|of| graph.in_junction(*of)).collect();
        inside.windows(2).for_each(|pair| _ = sets.join(pair[0].group, pair[1].group));
    }
    for lane in graph.lanes.ids() {
        for overlap in &overlaps.0[lane.index()] {
            let [own, other] = [(lane, overlap.s), overlap.other].map(|(lane, s)| graph.slot_at(lane, s).of);
            if graph.in_junction(own) && graph.in_junction(other) {
                sets.join(own.group, other.group);
            }
        }
    }
    (0..graph.groups.len()).map(|group| sets.first(group)).collect()
}

impl<'a> Layout<'a> {
    pub fn new(lanes: &'a SourceLanes<'a>, is_right_hand: bool) -> Self {
        let (neighbours, overlaps) = (Neighbours::new(lanes), Overlaps::new(lanes));
        let keeps_left = neighbours.keeps_left && !is_right_hand;
        let graph =
            junction_zones::divide(&Graph::new(lanes, groups::groups(lanes, &neighbours, keeps_left)), &overlaps);
        let (junction_of, mut roads, mut entrances) =
            (junctions(&graph, &overlaps), roads::ordinary(&graph, keeps_left), BTreeMap::new());
        for (index, Road { tracks, .. }) in roads.iter().enumerate() {
            entrances.insert(tracks[0].end_slot(End::Start).of, (index, End::Start));
            entrances.insert(tracks[0].end_slot(End::End).of.reversed(), (index, End::End));
        }
        roads.extend(roads::connecting(&graph, keeps_left, &junction_of));
        Self { graph, roads, keeps_left, junction_of, entrances }
    }

    /// Gives the lane of an ordinary road that a track meets at one of its ends.
    pub fn contact(&self, track: &Track, end: End) -> Option<Contact> {
        let beyond = track.beyond[end as usize]?;
        let entered = if end == End::End { beyond } else { self.graph.reversed(beyond) };
        let &(road, end) = self.entrances.get(&entered.of)?;
        Some(Contact { road, end, index: if end == End::Start { entered } else { self.graph.reversed(entered) }.index })
    }

    /// Gives the first lane of a road that meets an ordinary road at an end, by its index, with what it meets.
    pub fn first_contact(&self, road: &Road, end: End) -> Option<(usize, Contact)> {
        road.tracks.iter().enumerate().find_map(|(index, track)| Some((index, self.contact(track, end)?)))
    }

    /// Gives the junction that an ordinary road leads to at an end.
    pub fn junction_beyond(&self, road: &Road, end: End) -> Option<usize> {
        let beyond = road.tracks.iter().find_map(|track| track.beyond[end as usize])?;
        self.graph.in_junction(beyond.of).then(|| self.junction_of[beyond.of.group])
    }

    /// Adds the lanes that several roads have, and the lane changes between lanes that a road does not have side by side.
    pub fn add_losses(&self, losses: &mut Losses) {
        let (graph, lanes) = (&self.graph, self.graph.lanes);
        let (mut beside, mut parted, mut seen) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for Road { tracks, .. } in &self.roads {
            for (index, step) in
                (0..tracks.len()).flat_map(|index| (0..tracks[0].slots.len()).map(move |step| (index, step)))
            {
                let slot = tracks[index].slots[step];
                let Stretch { directed_lane, range } = graph.stretch(slot);
                let (lane, own) = (directed_lane.lane, lanes.network.directed_lane(directed_lane.lane));
                losses.copied.extend((!seen.insert(slot.min(graph.reversed(slot)))).then_some(lane));
                for side in Side::BOTH {
                    let track = index.checked_add_signed(side.sign() as isize).and_then(|index| tracks.get(index));
                    let (other, edge) =
                        (track.map(|track| graph.stretch(track.slots[step]).lane()), directed_lane.side(side));
                    beside.extend(other.map(|other| [lane, other]));
                    let is_open = lanes.network[lane].may_cross(edge, range[0].midpoint(range[1])) && other.is_none();
                    parted.extend(lanes.network.change(own, own.side(edge)).filter(|_| is_open).map(|to| [own, to]));
                }
            }
        }
        for from in lanes.network.directed_lanes().filter(|from| lanes.has(from.lane)) {
            let changes = Side::BOTH.into_iter().filter_map(|side| lanes.network.change(from, side));
            for to in changes.filter(|to| lanes.has(to.lane)) {
                if !beside.contains(&[from.lane, to.lane]) {
                    losses.lost_changes.insert([from, to]);
                } else if parted.contains(&[from, to]) {
                    losses.shortened_changes.insert([from, to]);
                }
            }
        }
    }
}
