//! The links between lane ends.

use crate::{End, LaneEnd, LaneId, MAX_LINKS, Network, SectionId};

impl Network {
    /// Gives both ends of every lane.
    pub fn lane_ends(&self) -> impl Iterator<Item = LaneEnd> + use<> {
        self.lane_ids().flat_map(|lane| End::BOTH.map(|end| LaneEnd { lane, end }))
    }

    /// Gives the ends that one is joined to.
    pub fn links(&self, LaneEnd { lane, end }: LaneEnd) -> &[LaneEnd] {
        &self[lane].links[end as usize]
    }

    pub fn linked_lanes(&self, lane: LaneId) -> impl Iterator<Item = LaneId> {
        let by_branch = self.branches(lane).iter().flat_map(|branch| [branch.end.lane, branch.main.lane]);
        self[lane].links.iter().flatten().map(|other| other.lane).chain(by_branch.filter(move |other| *other != lane))
    }

    /// Joins two lane ends, both ways round. Gives false where one of them has [`MAX_LINKS`] already.
    pub fn link(&mut self, a: LaneEnd, b: LaneEnd) -> bool {
        let is_done = a == b || self.links(a).contains(&b);
        if is_done || self.links(a).len().max(self.links(b).len()) == MAX_LINKS {
            return is_done;
        }
        self[a.lane].links[a.end as usize].push(b);
        self[b.lane].links[b.end as usize].push(a);
        self.abut(self.section_end(a), self.section_end(b));
        true
    }

    /// Gives the section in which a lane has one of its ends.
    pub(crate) fn section_end(&self, LaneEnd { lane, end }: LaneEnd) -> (SectionId, End) {
        let parts = &self[lane].parts;
        (parts[if end == End::Start { 0 } else { parts.len() - 1 }].0, end)
    }

    /// Parts the permanent lanes at every end that leads onto a temporary one.
    pub fn prefer_temporary_links(&mut self) {
        let is_temporary = |end: &LaneEnd| self[end.lane].is_temporary();
        let diverted = self.lane_ends().filter(|end| !is_temporary(end) && self.links(*end).iter().any(is_temporary));
        let parted: Vec<_> = diverted
            .flat_map(|end| self.links(end).iter().filter(|other| !is_temporary(other)).map(move |other| [end, *other]))
            .collect();
        for [end, other] in parted.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
            self[end.lane].links[end.end as usize].retain(|linked| *linked != other);
        }
    }

    /// Records that two section ends are meant to meet.
    pub fn abut(&mut self, a: (SectionId, End), b: (SectionId, End)) {
        for ((section, end), other) in [(a, b), (b, a)] {
            let abutting = &mut self[section].abutting[end as usize];
            if abutting.len() < MAX_LINKS && !abutting.contains(&other) {
                abutting.push(other);
            }
        }
    }
}
