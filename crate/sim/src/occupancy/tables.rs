//! Tables by directed lane that are filled and emptied in every step, laid out so that few reads wait for memory.

use roadlens_network::DirectedLane;
use smallvec::SmallVec;

use super::Claim;

/// Few directed lanes have more cars, so most lists lie side by side in memory.
pub type List<T> = SmallVec<[T; 3]>;

/// Lists by directed lane, which are quick to empty.
#[derive(Clone)]
pub struct Lists<T> {
    /// This is indexed by [`DirectedLane::index`], and holds one more than the index of the lane's list.
    slots: Vec<u32>,
    lists: Vec<(DirectedLane, List<T>)>,
    used: usize,
}

impl<T> Lists<T> {
    pub fn new(directed_lanes: usize) -> Self {
        Self { slots: vec![0; directed_lanes], lists: Vec::new(), used: 0 }
    }

    pub fn clear(&mut self) {
        for (directed_lane, list) in &mut self.lists[..std::mem::take(&mut self.used)] {
            self.slots[directed_lane.index()] = 0;
            list.clear();
        }
    }

    pub fn get(&self, directed_lane: DirectedLane) -> &[T] {
        (self.slots[directed_lane.index()] as usize).checked_sub(1).map_or(&[], |slot| &self.lists[slot].1)
    }

    pub fn entry(&mut self, directed_lane: DirectedLane) -> &mut List<T> {
        if self.slots[directed_lane.index()] == 0 {
            match self.lists.get_mut(self.used) {
                Some((owner, _)) => *owner = directed_lane,
                None => self.lists.push((directed_lane, List::new())),
            }
            self.used += 1;
            self.slots[directed_lane.index()] = self.used as u32;
        }
        &mut self.lists[self.slots[directed_lane.index()] as usize - 1].1
    }
}

/// Claims by their own directed lane. They are stored in the order in which they were made, so a car's claims are side
/// by side in memory.
#[derive(Clone)]
pub struct Claims {
    /// This is indexed by [`DirectedLane::index`], and holds the index of the lane's last claim.
    last: Vec<u32>,
    /// Each claim is paired with the index of the one before it on its directed lane.
    all: Vec<(Claim, u32)>,
}

impl Claims {
    const NONE: u32 = u32::MAX;

    pub fn new(directed_lanes: usize) -> Self {
        Self { last: vec![Self::NONE; directed_lanes], all: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.all.drain(..).for_each(|(claim, _)| self.last[claim.directed_lane.index()] = Self::NONE);
    }

    pub fn add(&mut self, claim: Claim) {
        let before = std::mem::replace(&mut self.last[claim.directed_lane.index()], self.all.len() as u32);
        self.all.push((claim, before));
    }

    pub fn on(&self, directed_lane: DirectedLane) -> impl Iterator<Item = &Claim> {
        let at = |index: u32| self.all.get(index as usize);
        std::iter::successors(at(self.last[directed_lane.index()]), move |(_, before)| at(*before))
            .map(|(claim, _)| claim)
    }
}
