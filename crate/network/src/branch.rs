//! Links from the end of one lane into the middle of another, as in a virtual junction.

use crate::{Branch, DirectedLane, LaneEnd, LaneId, MAX_LINKS, Network, Transition};

impl Network {
    /// Gives false where the end has [`MAX_LINKS`] already.
    pub fn add_branch(&mut self, branch: Branch) -> bool {
        let own = self.branches.entry(branch.end.lane).or_default();
        let (is_known, has_room) = (own.contains(&branch), own.len() < 2 * MAX_LINKS);
        if !is_known && has_room {
            own.push(branch);
            self.branches.entry(branch.main.lane).or_default().push(branch);
        }
        is_known || has_room
    }

    /// Gives the branches that leave from a lane's ends, and those that meet it partway.
    pub fn branches(&self, lane: LaneId) -> &[Branch] {
        self.branches.get(&lane).map_or(&[], Vec::as_slice)
    }

    pub fn has_branches(&self) -> bool {
        !self.branches.is_empty()
    }

    pub fn s_at(&self, LaneEnd { lane, end }: LaneEnd) -> f64 {
        self[lane].range[end as usize]
    }

    /// Gives the ways on by a branch: off the directed lane partway, or from its exit into the middle of another.
    pub fn branchings(&self, directed_lane: DirectedLane) -> impl Iterator<Item = Transition> {
        self.branches(directed_lane.lane).iter().filter_map(move |&Branch { end, main, s }| {
            if end == directed_lane.exit() {
                return Some(Transition { to: self.legal(main.lane, main.entry)?, leave: self.s_at(end), enter: s });
            }
            let to = self.legal(end.lane, end.end).filter(|_| directed_lane == main.reversed())?;
            Some(Transition { to, leave: s, enter: self.s_at(end) })
        })
    }

    /// Gives the lanes from which a branch leads onto a directed lane.
    pub fn branch_sources(&self, directed_lane: DirectedLane) -> impl Iterator<Item = DirectedLane> {
        self.branches(directed_lane.lane).iter().filter_map(move |&Branch { end, main, .. }| match () {
            () if main == directed_lane => self.legal(end.lane, end.end.opposite()),
            () if end == directed_lane.entrance() => self.legal(main.lane, main.entry.opposite()),
            () => None,
        })
    }

    /// Gives every way on: its successors, and then its branches.
    pub fn transitions(&self, directed_lane: DirectedLane) -> impl Iterator<Item = Transition> {
        let leave = self.s_at(directed_lane.exit());
        let ahead =
            self.successors(directed_lane).map(move |to| Transition { to, leave, enter: self.s_at(to.entrance()) });
        ahead.chain(self.branchings(directed_lane))
    }

    /// Gives nothing where the two are not linked, as where a route changes lanes.
    pub fn transition(&self, from: DirectedLane, to: DirectedLane) -> Option<Transition> {
        self.transitions(from).find(|transition| transition.to == to)
    }

    /// Gives, for each lane of a route, the s at which it is entered and left. Lanes side by side share these.
    pub fn driven_ranges(&self, route: &[DirectedLane]) -> Vec<[f64; 2]> {
        let whole =
            |directed_lane: &DirectedLane| [directed_lane.entrance(), directed_lane.exit()].map(|end| self.s_at(end));
        let mut ranges: Vec<_> = route.iter().map(whole).collect();
        let mut first = 0;
        for abreast in route.chunk_by(|a, b| self.transition(*a, *b).is_none()) {
            let past = first + abreast.len();
            let before = first.checked_sub(1).and_then(|before| self.transition(route[before], route[first]));
            let after = route.get(past).and_then(|next| self.transition(route[past - 1], *next));
            let enter = before.map(|it| it.enter).filter(|s| *s != ranges[first][0]);
            let leave = after.map(|it| it.leave).filter(|s| *s != ranges[past - 1][1]);
            for range in &mut ranges[first..past] {
                *range = [enter.unwrap_or(range[0]), leave.unwrap_or(range[1])];
            }
            first = past;
        }
        ranges
    }
}
