//! Cuts some roads out as a map of their own.

mod graph;
mod prune;
mod references;

use roadlens_format::Cutter;
use roadlens_geometry::SharedSort;
use roadlens_source::{Findings, ReadError, Source, Span, Xml, XmlExtract};

use self::{graph::Graph, references::Kind};

pub struct Cut<'a> {
    source: &'a Source,
    xml: Xml<'a>,
    root: Span,
    graph: Graph,
    /// This is indexed by the nodes of the graph.
    is_taken: Vec<bool>,
    roads: Vec<Span>,
}

impl<'a> Cut<'a> {
    pub fn new(source: &'a Source, findings: &'a Findings) -> Result<Self, ReadError> {
        let (xml, mut graph) = (Xml::new(source, findings), Graph::default());
        let root = xml.read(|element| {
            graph.add(element);
            Ok(())
        })?;
        Ok(Self { source, xml, root, is_taken: vec![false; graph.nodes.len()], graph, roads: Vec::new() })
    }

    fn take_nodes(&mut self, mut wanted: Vec<usize>) {
        let mut taken = Vec::new();
        loop {
            while let Some(index) = wanted.pop() {
                if std::mem::replace(&mut self.is_taken[index], true) {
                    continue;
                }
                let node = &self.graph.nodes[index];
                wanted.extend(&node.needs);
                // A connecting road is of no use without the roads that it connects.
                wanted.extend(node.junction.iter().flat_map(|junction| node.neighbours.iter().chain([junction])));
                wanted.extend(
                    node.junction_neighbours
                        .iter()
                        .filter(|(road, _)| self.is_taken[*road])
                        .map(|(_, junction)| junction),
                );
                self.roads.extend(&node.roads);
                taken.push(node);
            }
            // A junction must be left with a connection.
            let Some(node) = taken.pop() else { return };
            if !node.connections.iter().any(|roads| roads.iter().all(|road| self.is_taken[*road])) {
                wanted.extend(node.connections.first().into_iter().flatten());
            }
        }
    }

    /// An element that the whole map lacks too is not lost. A reference to it is a fault that the cut-out should show.
    fn is_lost(&self, kind: Kind, id: &str) -> bool {
        self.graph.find(kind, id).is_some_and(|index| self.graph.nodes[index].is_defined && !self.is_taken[index])
    }
}

impl Cutter for Cut<'_> {
    fn select(&mut self, spans: &[Span]) {
        let Graph { nodes, .. } = &self.graph;
        let owners = spans.iter().filter_map(|span| self.graph.node_at(*span));
        let mut selected: Vec<_> = owners.map(|index| nodes[index].junction.unwrap_or(index)).collect();
        selected.order();
        selected.dedup();
        let neighbours = selected.iter().flat_map(|index| &nodes[*index].neighbours);
        self.take_nodes(neighbours.chain(&selected).copied().collect());
    }

    fn take(&mut self, spans: &[Span]) {
        self.take_nodes(spans.iter().filter_map(|span| self.graph.node_at(*span)).collect());
    }

    fn roads(&self) -> Vec<Span> {
        self.roads.clone()
    }

    fn carries_limits_on(&self) -> bool {
        true
    }

    fn extension(&self) -> &'static str {
        "xodr"
    }
}

impl Cut<'_> {
    pub fn write(self) -> String {
        let mut extract = XmlExtract::new(self.source, self.root);
        for &(span, node) in &self.graph.elements {
            let mut dropped = Vec::new();
            if let Some(index) = node {
                let is_lost = |kind, id: &str| self.is_lost(kind, id);
                let prune = || self.xml.read_again(span, |element| prune::prune(element, &is_lost, &mut dropped));
                if self.is_taken[index].then(prune).flatten() != Some(true) {
                    continue;
                }
            }
            extract.copy(span, &mut dropped);
        }
        extract.finish()
    }
}
