//! Tables by course that are filled and emptied in every step, laid out so that few reads wait for memory.

use roadlens_network::Course;
use smallvec::SmallVec;

use super::Claim;

/// Few courses have more cars, so most lists lie side by side in memory.
pub type List<T> = SmallVec<[T; 3]>;

/// Lists by course, which are quick to empty.
#[derive(Clone)]
pub struct Lists<T> {
    /// By [`Course::index`], one more than the index of its list.
    slots: Vec<u32>,
    lists: Vec<(Course, List<T>)>,
    used: usize,
}

impl<T> Lists<T> {
    pub fn new(courses: usize) -> Self {
        Self { slots: vec![0; courses], lists: Vec::new(), used: 0 }
    }

    pub fn clear(&mut self) {
        for (course, list) in &mut self.lists[..std::mem::take(&mut self.used)] {
            self.slots[course.index()] = 0;
            list.clear();
        }
    }

    pub fn get(&self, course: Course) -> &[T] {
        (self.slots[course.index()] as usize).checked_sub(1).map_or(&[], |slot| &self.lists[slot].1)
    }

    pub fn entry(&mut self, course: Course) -> &mut List<T> {
        if self.slots[course.index()] == 0 {
            match self.lists.get_mut(self.used) {
                Some((owner, _)) => *owner = course,
                None => self.lists.push((course, List::new())),
            }
            self.used += 1;
            self.slots[course.index()] = self.used as u32;
        }
        &mut self.lists[self.slots[course.index()] as usize - 1].1
    }
}

/// Claims by their own course. They lie in the order of their making, so a car's are side by side in memory.
#[derive(Clone)]
pub struct Claims {
    /// By [`Course::index`], the index of the last.
    last: Vec<u32>,
    /// Each with the index of the one before it on its course.
    all: Vec<(Claim, u32)>,
}

impl Claims {
    const NONE: u32 = u32::MAX;

    pub fn new(courses: usize) -> Self {
        Self { last: vec![Self::NONE; courses], all: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.all.drain(..).for_each(|(claim, _)| self.last[claim.course.index()] = Self::NONE);
    }

    pub fn add(&mut self, claim: Claim) {
        let before = std::mem::replace(&mut self.last[claim.course.index()], self.all.len() as u32);
        self.all.push((claim, before));
    }

    pub fn on(&self, course: Course) -> impl Iterator<Item = &Claim> {
        let at = |index: u32| self.all.get(index as usize);
        std::iter::successors(at(self.last[course.index()]), move |(_, before)| at(*before)).map(|(claim, _)| claim)
    }
}
