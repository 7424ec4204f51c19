use std::collections::{HashMap, HashSet};

use crate::Map;

/// Ways joined end to end.
#[derive(Clone, Debug)]
pub struct Chain {
    pub nodes: Vec<usize>,
    /// Each way is paired with whether it runs against the chain.
    pub ways: Vec<(usize, bool)>,
}

impl Chain {
    /// Joins ways where they share an end, in whatever order and direction they are listed.
    pub fn join(map: &Map, ways: impl Iterator<Item = usize>) -> Vec<Self> {
        let mut unused = HashSet::new();
        let ways: Vec<_> = ways.filter(|way| !map.ways[*way].nodes.is_empty() && unused.insert(*way)).collect();
        let mut by_end: HashMap<usize, Vec<usize>> = HashMap::new();
        for &way in ways.iter().filter(|_| ways.len() > 1) {
            let nodes = &map.ways[way].nodes;
            [nodes[0], nodes[nodes.len() - 1]].into_iter().for_each(|end| by_end.entry(end).or_default().push(way));
        }
        let mut chains = Vec::new();
        for way in ways {
            if !unused.remove(&way) {
                continue;
            }
            let mut chain = Self { nodes: map.ways[way].nodes.clone(), ways: vec![(way, false)] };
            for _both_ends in 0..2 {
                while let Some(next) = by_end.get_mut(&chain.ends()[1]).filter(|_| !chain.is_ring()).and_then(Vec::pop)
                {
                    if unused.remove(&next) {
                        chain.append(next, &map.ways[next].nodes);
                    }
                }
                chain.reverse();
            }
            chains.push(chain);
        }
        chains
    }

    fn append(&mut self, way: usize, nodes: &[usize]) {
        let is_reversed = nodes[0] != self.ends()[1];
        if is_reversed {
            self.nodes.extend(nodes.iter().rev().skip(1));
        } else {
            self.nodes.extend(&nodes[1..]);
        }
        self.ways.push((way, is_reversed));
    }

    pub fn reverse(&mut self) {
        self.nodes.reverse();
        self.ways.reverse();
        self.ways.iter_mut().for_each(|(_, is_reversed)| *is_reversed ^= true);
    }

    pub fn ends(&self) -> [usize; 2] {
        [self.nodes[0], self.nodes[self.nodes.len() - 1]]
    }

    pub fn is_ring(&self) -> bool {
        self.nodes.len() > 3 && self.ends()[0] == self.ends()[1]
    }
}
