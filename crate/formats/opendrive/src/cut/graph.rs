//! The dependencies between a map's elements. Elements that share an id are one node, so that they keep their suffixes
//! in a cut-out.

use roadlens_source::{Element, Span};
use rustc_hash::FxHashMap;

use super::references::{GROUPS, Kind, references};
use crate::vocabulary::junction_of;

/// An element with an id. It names other nodes by their indices.
#[derive(Default)]
pub struct Node {
    /// This is false if the id is only referred to.
    pub is_defined: bool,
    /// These are the `<road>` elements with its id.
    pub roads: Vec<Span>,
    /// These nodes are always taken with this one.
    pub needs: Vec<usize>,
    /// These nodes are taken with this one if it is selected.
    pub neighbours: Vec<usize>,
    /// A connecting road has its junction here.
    pub junction: Option<usize>,
    /// These are other roads, each with the junction that joins it to this one.
    pub junction_neighbours: Vec<(usize, usize)>,
    /// A junction has the roads of each of its connections here.
    pub connections: Vec<Vec<usize>>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// These are the children of the root. Those without a node, such as the header, are about the whole map.
    pub elements: Vec<(Span, Option<usize>)>,
    indices: FxHashMap<(Kind, String), usize>,
}

impl Graph {
    pub fn find(&self, kind: Kind, id: &str) -> Option<usize> {
        self.indices.get(&(kind, id.to_owned())).copied()
    }

    pub fn node_at(&self, span: Span) -> Option<usize> {
        let before = self.elements.partition_point(|(own, _)| own.start <= span.start);
        self.elements[..before].last().filter(|(own, _)| own.holds(span))?.1
    }

    /// Adds a child of the root.
    pub fn add(&mut self, element: Element) {
        let node = if element.is("road") {
            Some(self.add_road(element))
        } else if element.is("junction") {
            Some(self.add_junction(element))
        } else {
            GROUPS.iter().find(|(name, _)| element.is(name)).map(|(_, kind)| self.add_group(element, *kind))
        };
        self.elements.push((element.span(), node));
    }

    fn node(&mut self, kind: Kind, id: &str) -> usize {
        *self.indices.entry((kind, id.to_owned())).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    /// Returns an element's node, and whether the element is the first with its id.
    fn define(&mut self, kind: Kind, element: Element) -> (usize, bool) {
        let index = self.node(kind, element.text("id").unwrap_or_default());
        (index, !std::mem::replace(&mut self.nodes[index].is_defined, true))
    }

    fn named_by<'a>(&mut self, elements: impl IntoIterator<Item = Element<'a>>) -> Vec<usize> {
        elements.into_iter().flat_map(references).map(|(kind, id)| self.node(kind, id)).collect()
    }

    fn join(&mut self, a: usize, b: usize) {
        self.nodes[a].neighbours.push(b);
        self.nodes[b].neighbours.push(a);
    }

    fn add_road(&mut self, element: Element) -> usize {
        let (road, _) = self.define(Kind::Road, element);
        self.nodes[road].roads.push(element.span());
        for other in self.named_by(element.children("link").flat_map(Element::elements)) {
            self.join(road, other);
        }
        if let Some(id) = junction_of(element) {
            let junction = self.node(Kind::Junction, id);
            self.nodes[road].junction.get_or_insert(junction);
            self.join(road, junction);
        }
        let owned = [
            ("signals", "signal", Kind::Signal),
            ("objects", "object", Kind::Object),
            ("railroad", "switch", Kind::Switch),
        ];
        for (group, name, kind) in owned {
            for item in element.grandchildren(group, name) {
                // If several share an id, references mean the first.
                if let (index, true) = self.define(kind, item) {
                    self.nodes[road].needs.push(index);
                    self.nodes[index].needs.push(road);
                }
                let stands_on = self.named_by(item.children("positionRoad"));
                self.nodes[road].needs.extend(stands_on);
            }
        }
        let signals = self.named_by(element.grandchildren("signals", "signalReference"));
        self.nodes[road].needs.extend(signals);
        road
    }

    fn add_junction(&mut self, element: Element) -> usize {
        let (junction, _) = self.define(Kind::Junction, element);
        let crossing = self.named_by(element.children("roadSection"));
        let connections: Vec<_> = element.children("connection").map(|each| self.named_by([each])).collect();
        let paths: Vec<_> = element.children("crossPath").map(|each| self.named_by([each])).collect();
        for roads in connections.iter().chain(&paths).chain([&crossing]) {
            self.nodes[junction].neighbours.extend(roads);
            let Some((&first, others)) = roads.split_first() else { continue };
            for &other in others {
                self.join(first, other);
                self.nodes[first].junction_neighbours.push((other, junction));
                self.nodes[other].junction_neighbours.push((first, junction));
            }
        }
        // A boundary is a ring, and the heights of a grid depend on its joints.
        let bounding = self.named_by(element.grandchildren("boundary", "segment"));
        let main = element.text("mainRoad").map(|id| self.node(Kind::Road, id));
        self.nodes[junction].needs.extend(crossing.into_iter().chain(bounding).chain(main));
        self.nodes[junction].connections.extend(connections);
        junction
    }

    fn add_group(&mut self, element: Element, kind: Kind) -> usize {
        let (group, _) = self.define(kind, element);
        for member in self.named_by(element.elements().chain(element.grandchildren("platform", "segment"))) {
            self.nodes[member].needs.push(group);
            self.nodes[group].neighbours.push(member);
        }
        group
    }
}
