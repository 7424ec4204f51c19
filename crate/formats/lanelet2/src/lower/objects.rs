//! Converts ways, areas and lone points into map objects.

use std::{cell::LazyCell, collections::HashSet};

use glam::{DQuat, DVec3};
use roadlens_geometry::polyline;
use roadlens_network::{Head, Item, Look, MapObject, Mount, ObjectKind, Paint, Part, Prop, SignCode, Stroke};
use roadlens_source::{Severity, unescaped};

use super::{Lowered, chain::Chain, details, lanelets::Lanelet, looks};
use crate::{
    model::{Member, Relation, RelationKind, Way},
    rules,
    tags::Tags,
};

/// A light whose lower edge is longer than this many metres has its lamps side by side.
const WIDEST_UPRIGHT_LIGHT: f64 = 0.7;
const SIGNAL_SIZES: std::ops::Range<f64> = 0.2..3.0;

fn type_name(tags: &Tags) -> String {
    let words: Vec<_> = ["type", "subtype"].iter().filter_map(|key| tags.text(key)).collect();
    unescaped(&words.join(" "))
}

/// The way runs along the lower edge, from left to right as a driver sees it.
fn signal(way: &Way, [left, right]: [DVec3; 2], road_height: f64) -> Look {
    let (edge, position, subtype) = ((right - left).truncate(), left.midpoint(right), way.tags.word("subtype"));
    let head = match (way.tags.is("type", "traffic_light"), subtype.as_str()) {
        (true, "red_green") => Head::Light(&[Paint::Red, Paint::Green]),
        (true, _) => Head::THREE_LAMPS,
        (false, code) => Head::of_sign(code, SignCode::read(code)),
    };
    let plausible = |size: f64| Some(size).filter(|size| SIGNAL_SIZES.contains(size));
    let (width, height) = (plausible(edge.length()), way.tags.number("height").and_then(plausible));
    let size = match (&head, width) {
        (Head::Light(lamps), Some(width)) if width > WIDEST_UPRIGHT_LIGHT => {
            [Some(width), height.or(Some(width / lamps.len() as f64))]
        }
        (Head::Light(_), _) => [width, height],
        // Signs are often drawn as a stroke of any length.
        _ => [width.filter(|width| *width < 1.2), None],
    };
    let rotation = DQuat::from_rotation_z((-edge.perp()).to_angle());
    let mount = Mount { position, clearance: position.z - road_height, rotation, size, depth: None }.raised(&head);
    Look::Signal(mount.head_on_pole(&head))
}

impl Lowered<'_> {
    pub(super) fn add_objects(&mut self, lanelets: &[Lanelet]) {
        let bounds: HashSet<_> = lanelets
            .iter()
            .flat_map(|lanelet| &lanelet.bounds)
            .flat_map(|bound| &bound.ways)
            .map(|(way, _)| *way)
            .collect();
        let road_height = LazyCell::new(|| self.network.road_heights());
        let ways = self.map.ways.iter().enumerate().filter_map(|(index, way)| {
            Some((Member::Way(index), self.way(way, bounds.contains(&index), &|point| road_height(point))?))
        });
        let areas = self.map.relations.iter().enumerate().filter(|(_, relation)| relation.kind == RelationKind::Area);
        let areas = areas.filter_map(|(index, area)| Some((Member::Relation(index), self.area(area)?)));
        let objects: Vec<_> = ways.chain(areas).chain(self.lone_points()).collect();
        for (member, object) in objects {
            self.items.insert(member, Item::Object(self.network.add_object(object)));
        }
    }

    fn way(&self, way: &Way, is_bound: bool, road_height: &dyn Fn(DVec3) -> f64) -> Option<MapObject> {
        let mut line = self.points(&way.nodes);
        let (first, last) = (*line.first()?, *line.last()?);
        let kind = way.tags.word("type");
        let look = if kind == "traffic_light" || kind == "traffic_sign" {
            line = vec![first.midpoint(last)];
            signal(way, [first, last], road_height(line[0]))
        } else if let Some(symbol) = looks::symbol(&way.tags, &line) {
            symbol
        } else if way.is_polygon() {
            line.extend((first != last).then_some(first));
            looks::area(&kind)
        } else {
            looks::line(&way.tags, is_bound)
        };
        let details = details(&way.tags, way.span);
        Some(MapObject {
            kind: ObjectKind::Other("way"),
            id: way.id.to_owned(),
            type_name: type_name(&way.tags),
            lines: vec![line],
            look,
            road: None,
            details,
        })
    }

    fn area(&self, area: &Relation) -> Option<MapObject> {
        let [outer, inner] = ["outer", "inner"].map(|role| Chain::join(self.map, area.ways(role)));
        let mut lines: Vec<_> = outer.iter().chain(&inner).map(|chain| self.points(&chain.nodes)).collect();
        lines.retain(|line| !line.is_empty());
        let is_inside = |hole: &Vec<DVec3>| hole.iter().any(|point| polyline::encloses(&lines[0], point.truncate()));
        let is_loadable = outer.len() == 1
            && outer.iter().chain(&inner).all(Chain::is_ring)
            && !lines.iter().any(|ring| polyline::crosses_itself(ring));
        let is_whole = is_loadable && lines.iter().skip(1).all(is_inside);
        if !is_whole {
            let (severity, effect) = match is_loadable {
                true => (Severity::Warning, "It is only outlined"),
                false => (Severity::Error, "Lanelet2 cannot load it, so Autoware refuses the map"),
            };
            let message = format!("area {} is not one simple, closed outer ring with closed holes. {effect}", area.id);
            self.findings.report(severity, area.span, rules::AREA_RINGS, message);
        }
        let look = if is_whole {
            looks::area(&area.tags.word("subtype"))
        } else {
            Look::Paint(vec![Stroke::solid(0.1, Paint::Faint)])
        };
        let (id, details) = (area.id.to_owned(), details(&area.tags, area.span));
        (!lines.is_empty()).then(|| MapObject {
            kind: ObjectKind::Area,
            id,
            type_name: type_name(&area.tags),
            lines,
            look,
            road: None,
            details,
        })
    }

    /// Returns objects for the nodes that are in no way and have a type, or that a relation names.
    fn lone_points(&self) -> impl Iterator<Item = (Member, MapObject)> {
        let mut is_shown: Vec<_> = self.map.nodes.iter().map(|node| node.tags.text("type").is_some()).collect();
        self.map.ways.iter().flat_map(|way| &way.nodes).for_each(|node| is_shown[*node] = false);
        for (_, member) in self.map.relations.iter().flat_map(|relation| &relation.members) {
            if let Member::Node(node) = member {
                is_shown[*node] = true;
            }
        }
        self.map.nodes.iter().enumerate().filter(move |(index, _)| is_shown[*index]).filter_map(|(index, node)| {
            let position = self.positions[index]?;
            let (lines, details) = (vec![vec![position]], details(&node.tags, node.span));
            let look = Look::Object(vec![Part::Prop(Prop::pole(position, 1.0, 0.11))]);
            let (id, type_name) = (node.id.to_owned(), type_name(&node.tags));
            Some((
                Member::Node(index),
                MapObject { kind: ObjectKind::Other("node"), id, type_name, lines, look, road: None, details },
            ))
        })
    }
}
