//! Chooses the nodes that a view needs.

use std::collections::BinaryHeap;

use ordered_float::OrderedFloat;
use roadlens_scene::Bounds;

use crate::Octree;

/// A node is refined while its points lie more CSS pixels apart than this.
const MAX_SPACING: f64 = 2.5;
/// Each node is a draw call.
const MAX_NODES: usize = 400;

impl Octree {
    /// Lists nodes with at most `budget` points, those that look coarsest first. `pixel` gives the size of a pixel at a
    /// box, or nothing if that is out of view.
    pub fn wanted(&self, budget: usize, pixel: impl Fn(Bounds) -> Option<f64>) -> Vec<usize> {
        let entry =
            |index: usize| Some((OrderedFloat(self.nodes[index].spacing() / pixel(self.nodes[index].bounds)?), index));
        let (mut queue, mut wanted, mut count) = (BinaryHeap::from_iter(entry(self.root())), Vec::new(), 0);
        while let Some((spacing, index)) = queue.pop().filter(|_| count < budget && wanted.len() < MAX_NODES) {
            let node = &self.nodes[index];
            count += node.count;
            wanted.extend((node.count > 0).then_some(index));
            queue.extend(node.children.iter().filter(|_| *spacing > MAX_SPACING).filter_map(|child| entry(*child)));
        }
        wanted
    }
}
