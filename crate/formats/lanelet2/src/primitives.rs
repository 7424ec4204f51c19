//! The map as the Lanelet2 library holds it, for checks that do not have the file.

use std::collections::HashMap;

use glam::DVec3;
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use crate::{
    Lowered,
    model::{self, RelationKind},
    tags::Tags,
};

/// What every primitive has.
#[derive(Serialize, Deserialize)]
pub struct Primitive {
    pub id: String,
    pub tags: Vec<(String, String)>,
    pub span: Span,
}

/// A line or a polygon. Its points all have positions.
#[derive(Serialize, Deserialize)]
pub struct Way {
    pub own: Primitive,
    pub points: Vec<usize>,
    pub is_polygon: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Bound {
    pub way: usize,
    /// The points run in the lanelet's direction, and there is at least one.
    pub points: Vec<usize>,
    pub is_reversed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Lanelet {
    pub own: Primitive,
    /// The right bound comes first.
    pub bounds: [Bound; 2],
    pub centerline: Option<usize>,
    pub elements: Vec<usize>,
}

/// A regulatory element. Each member has its role.
#[derive(Serialize, Deserialize)]
pub struct Element {
    pub own: Primitive,
    pub ways: Vec<(String, usize)>,
    pub lanelets: Vec<(String, usize)>,
}

/// Primitives refer to one another by their indices in these tables.
#[derive(Serialize, Deserialize)]
pub struct Primitives {
    pub points: Vec<(Primitive, Option<DVec3>)>,
    pub ways: Vec<Way>,
    pub lanelets: Vec<Lanelet>,
    pub elements: Vec<Element>,
}

impl Primitive {
    fn new(id: &str, tags: &Tags, span: Span) -> Self {
        Self { id: id.into(), tags: tags.to_owned(), span }
    }

    /// The key must match letter for letter, as in the library.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    pub fn is(&self, key: &str, value: &str) -> bool {
        self.tag(key) == Some(value)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        Tags::as_flag(self.tag(key)?)
    }
}

impl Lowered<'_> {
    pub fn primitives(&self) -> Primitives {
        let (map, mut elements, mut rows) = (self.map, Vec::new(), HashMap::new());
        let placed = |nodes: &[usize]| nodes.iter().copied().filter(|node| self.positions[*node].is_some()).collect();
        for (index, rule) in map.relations.iter().enumerate().filter(|(_, it)| it.kind == RelationKind::Rule) {
            let (mut ways, mut lanelets) = (Vec::new(), Vec::new());
            for (role, member) in &rule.members {
                match (member, self.items.get(member)) {
                    (model::Member::Way(way), _) => ways.push((role.to_string(), *way)),
                    (_, Some(roadlens_network::Item::Lane(lane))) => lanelets.push((role.to_string(), lane.index())),
                    _ => {}
                }
            }
            rows.insert(index, elements.len());
            elements.push(Element { own: Primitive::new(rule.id, &rule.tags, rule.span), ways, lanelets });
        }
        let lanelet = |crate::lower::Lanelet { relation, bounds, .. }: &_| Lanelet {
            own: Primitive::new(relation.id, &relation.tags, relation.span),
            bounds: bounds.each_ref().map(|chain| Bound {
                way: chain.ways[0].0,
                points: placed(&chain.nodes),
                is_reversed: chain.ways[0].1,
            }),
            centerline: relation.ways("centerline").next(),
            elements: relation.relations().filter_map(|index| rows.get(&index).copied()).collect(),
        };
        let way = |way: &model::Way| Way {
            own: Primitive::new(way.id, &way.tags, way.span),
            points: placed(&way.nodes),
            is_polygon: way.is_polygon(),
        };
        let points = map.nodes.iter().map(|node| Primitive::new(node.id, &node.tags, node.span));
        Primitives {
            points: points.zip(self.positions.iter().copied()).collect(),
            ways: map.ways.iter().map(way).collect(),
            lanelets: self.lanelets.iter().map(lanelet).collect(),
            elements,
        }
    }
}
