//! Groups of lanes that lie side by side, and the links between them.

use roadlens_geometry::{distinct, sort_by_number};
use roadlens_network::{End, LaneEnd, LaneId};

use crate::source_lanes::{SourceLanes, Stretch};

/// Stretches that lie side by side and have the same ends. They make one lane section.
#[derive(Clone, Debug)]
pub struct Group {
    /// The stretches are from right to left, and all in the group's direction.
    pub stretches: Vec<Stretch>,
    /// This many of them lie to the right of the centre lane.
    pub right_count: usize,
    pub in_junction: bool,
}

/// A group, taken from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DirectedGroup {
    pub group: usize,
    pub entry: End,
}

/// One stretch of a directed group. Slots count from the right, for one who goes that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub of: DirectedGroup,
    pub index: usize,
}

/// A part of a group, as fractions of its length.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub end: f64,
    pub in_junction: bool,
}

pub struct Graph<'a> {
    pub lanes: &'a SourceLanes<'a>,
    pub groups: Vec<Group>,
    /// Each lane has its stretches in order of s, each in the direction of s.
    by_lane: Vec<Vec<Slot>>,
}

impl DirectedGroup {
    pub fn reversed(self) -> Self {
        Self { entry: self.entry.opposite(), ..self }
    }
}

impl Group {
    /// Lengths along the group are measured on this stretch.
    fn middle(&self) -> Stretch {
        self.stretches[self.stretches.len() / 2]
    }

    pub fn length(&self) -> f64 {
        self.middle().length()
    }
}

impl<'a> Graph<'a> {
    pub fn new(lanes: &'a SourceLanes<'a>, groups: Vec<Group>) -> Self {
        let (mut graph, mut by_lane) = (Self { lanes, groups, by_lane: Vec::new() }, Vec::new());
        by_lane.resize(lanes.network.lanes.len(), Vec::new());
        for slot in graph.directed_groups().flat_map(|of| graph.slots(of)) {
            let directed_lane = graph.stretch(slot).directed_lane;
            by_lane[directed_lane.lane.index()].extend((directed_lane.entry == End::Start).then_some(slot));
        }
        by_lane.iter_mut().for_each(|slots| sort_by_number(slots, |slot| graph.stretch(*slot).range[0]));
        graph.by_lane = by_lane;
        graph
    }

    pub fn directed_groups(&self) -> impl Iterator<Item = DirectedGroup> + use<> {
        (0..self.groups.len()).flat_map(|group| End::BOTH.map(|entry| DirectedGroup { group, entry }))
    }

    pub fn lane_count(&self, of: DirectedGroup) -> usize {
        self.groups[of.group].stretches.len()
    }

    pub fn right_count(&self, of: DirectedGroup) -> usize {
        let own = self.groups[of.group].right_count;
        if of.entry == End::Start { own } else { self.lane_count(of) - own }
    }

    pub fn in_junction(&self, of: DirectedGroup) -> bool {
        self.groups[of.group].in_junction
    }

    pub fn slots(&self, of: DirectedGroup) -> impl Iterator<Item = Slot> + use<> {
        (0..self.lane_count(of)).map(move |index| Slot { of, index })
    }

    pub fn reversed(&self, Slot { of, index }: Slot) -> Slot {
        Slot { of: of.reversed(), index: self.lane_count(of) - 1 - index }
    }

    pub fn stretch(&self, slot: Slot) -> Stretch {
        match slot.of.entry {
            End::Start => self.groups[slot.of.group].stretches[slot.index],
            End::End => self.stretch(self.reversed(slot)).reversed(),
        }
    }

    pub fn is_legal(&self, slot: Slot) -> bool {
        self.lanes.is_legal(self.stretch(slot).directed_lane)
    }

    fn position(&self, lane: LaneId, s: f64) -> usize {
        self.by_lane[lane.index()].partition_point(|slot| self.stretch(*slot).range[0] <= s).saturating_sub(1)
    }

    pub fn slot_at(&self, lane: LaneId, s: f64) -> Slot {
        self.by_lane[lane.index()][self.position(lane, s)]
    }

    /// Gives the slots that are linked to the far end of one, whether or not traffic may go that way.
    pub fn after(&self, slot: Slot) -> Vec<Slot> {
        let Stretch { directed_lane, range } = self.stretch(slot);
        let turned = |slot: &Slot, entry| if entry == End::Start { *slot } else { self.reversed(*slot) };
        let next = self.position(directed_lane.lane, range[0]).checked_add_signed(directed_lane.sign() as isize);
        if let Some(own) = next.and_then(|next| self.by_lane[directed_lane.lane.index()].get(next)) {
            return vec![turned(own, directed_lane.entry)];
        }
        let entered = |&LaneEnd { lane, end }: &LaneEnd| {
            let slots = &self.by_lane[lane.index()];
            turned(&slots[if end == End::Start { 0 } else { slots.len() - 1 }], end)
        };
        self.lanes.links(directed_lane.exit()).iter().map(entered).collect()
    }

    pub fn before(&self, slot: Slot) -> Vec<Slot> {
        self.after(self.reversed(slot)).into_iter().map(|other| self.reversed(other)).collect()
    }

    pub fn groups_after(&self, of: DirectedGroup) -> Vec<DirectedGroup> {
        distinct(self.slots(of).flat_map(|slot| self.after(slot)).map(|slot| slot.of))
    }

    /// Gives the group that follows one without a junction, with how much higher each lane's slot is there.
    pub fn sole_successor(&self, of: DirectedGroup) -> Option<(DirectedGroup, isize)> {
        let links = self.slots(of).flat_map(|from| self.after(from).into_iter().map(move |to| [from, to]));
        let [(next, shift)] = distinct(links.map(|[from, to]| (to.of, to.index as isize - from.index as isize)))[..]
        else {
            return None;
        };
        (next != of.reversed() && self.groups_after(next.reversed()) == [of.reversed()]).then_some((next, shift))
    }

    /// Cuts each group into the zones that are given for it, of which the last ends at 1.
    pub fn divided(&self, zones_of: impl Fn(usize) -> Vec<Zone>) -> Self {
        let mut groups = Vec::with_capacity(self.groups.len());
        for (index, group) in self.groups.iter().enumerate() {
            let zones = zones_of(index);
            let cuts: Vec<_> = group.stretches.iter().map(|stretch| self.cuts(group, *stretch, &zones)).collect();
            groups.extend(zones.iter().enumerate().map(|(at, zone)| {
                let parts = group.stretches.iter().zip(&cuts).map(|(whole, s)| whole.between([s[at], s[at + 1]]));
                Group { stretches: parts.collect(), right_count: group.right_count, in_junction: zone.in_junction }
            }));
        }
        Self::new(self.lanes, groups)
    }

    /// Gives the s at the ends of the zones. They lie abreast on all stretches, unless a slanted end is in the way.
    fn cuts(&self, group: &Group, stretch: Stretch, zones: &[Zone]) -> Vec<f64> {
        let (network, middle) = (self.lanes.network, group.middle());
        let ends = || [0.0].into_iter().chain(zones.iter().map(|zone| zone.end));
        let abreast = |fraction: f64| match fraction {
            0.0 | 1.0 => stretch.s_at(fraction),
            _ => {
                let point = network.centre(middle.lane(), middle.s_at(fraction)).truncate();
                network.abreast(stretch.lane(), stretch.s_at(fraction), point).s
            }
        };
        let (square, even): (Vec<_>, Vec<_>) =
            ends().map(|fraction| (abreast(fraction), stretch.s_at(fraction))).unzip();
        let keeps_room = |(own, usual): (&[f64], &[f64])| (own[1] - own[0]) / (usual[1] - usual[0]) > 0.3;
        if square.windows(2).zip(even.windows(2)).all(keeps_room) { square } else { even }
    }
}
