//! Disjoint sets of indices.

/// Each index has an earlier one of its set, or itself where it is the first.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn first(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    /// Gives false if the two were in one set already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|index| self.first(index));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
