//! Converts objects, signals, bridges, tunnels and platforms into map objects.

mod budget;
mod heads;
mod instance;
pub(super) mod kind;
mod object;
mod paint;
mod signals;
mod solid;
mod structures;

use std::{collections::HashMap, sync::Arc};

use glam::DVec3;
use roadlens_network::{
    Details, Floor, Item, JunctionId, Look, MapObject, Network, ObjectId, ObjectKind, Part, RoadId,
};
use roadlens_source::{Findings, Span};

use self::{budget::Budget, kind::Words};
use super::{Roads, UniqueNames, ground::Ground, lanes::Layout, workload};
use crate::{
    model::{Map, Object},
    rules,
};

/// The names and the source of a map object, apart from its look.
struct Label<'a> {
    kind: ObjectKind,
    id: &'a str,
    name: &'a str,
    type_name: String,
    road: Option<RoadId>,
    span: Span,
}

struct Builder<'a> {
    network: &'a mut Network,
    roads: &'a Roads<'a>,
    names: HashMap<&'static str, UniqueNames>,
    /// If several objects share an id, references mean the first.
    objects: HashMap<&'a str, ObjectId>,
    budget: Budget,
    findings: &'a Findings,
}

fn details(name: &str, span: Span) -> Details {
    let tags = (!name.is_empty()).then(|| ("name".to_owned(), name.to_owned()));
    Details { tags: tags.into_iter().collect(), ..Details::at(span) }
}

pub fn add<'a>(
    network: &'a mut Network,
    map: &'a Map,
    layouts: &'a [Layout<'a>],
    roads: &'a Roads<'a>,
    junctions: &HashMap<&String, JunctionId>,
    findings: &'a Findings,
) {
    // Paint and signals bear on traffic, so each has a budget that no number of posts and rails can use up.
    let road_bytes = workload::road_bytes(map);
    let [budget, for_paint, for_signals] = [(); 3].map(|()| Budget::full(road_bytes));
    let shape_of = |ground: Ground, object: &Object, for_others: &Budget| {
        object::shape(ground, object, if Words::of(object).kind().is_paint() { &for_paint } else { for_others })
    };
    let (names, objects) = (HashMap::new(), HashMap::new());
    let mut builder = Builder { network, roads, names, objects, budget, findings };
    for layout in layouts {
        for object in &layout.road.roadside.objects {
            let shape = shape_of(Ground::of(builder.network, layout), object, &builder.budget);
            let id = builder.add_object(object, Some(layout.id), shape);
            builder.list_valid_lanes(id, layout, object.dimensions.place.x, &object.validity);
        }
        builder.add_structures(layout);
    }
    for junction in &map.junctions {
        let Some((reference_line, length)) = &junction.reference_line else { continue };
        // The line has no heights of its own.
        let height = roads
            .in_junction(&junction.id)
            .first()
            .map_or(0.0, |layout| Ground::of(builder.network, layout).point(layout.road.length / 2.0, 0.0).z);
        reference_line.floor.get_or_init(|| Arc::new(Floor::Level(height)));
        for object in &junction.objects {
            let shape = shape_of(
                Ground { network: builder.network, reference_line, length: *length, layout: None },
                object,
                &builder.budget,
            );
            let id = builder.add_object(object, None, shape);
            builder.network[junctions[&junction.id]].members.push(("Objects".into(), Item::Object(id)));
        }
    }
    for (layout, (id, s, validity)) in
        layouts.iter().flat_map(|layout| layout.road.roadside.references.iter().map(move |each| (layout, each)))
    {
        if let Some(&id) = builder.objects.get(id.as_str()) {
            builder.network[id].details.members.push(("Also on".into(), Item::Road(layout.id)));
            builder.list_valid_lanes(id, layout, *s, validity);
        }
    }
    map.platforms.iter().for_each(|platform| builder.add_platform(platform));
    builder.budget = for_signals;
    builder.add_signals(map, layouts, junctions);
}

impl<'a> Builder<'a> {
    /// A `look` of `None` means that the budget had no room for its parts.
    fn add_labelled(&mut self, label: Label, origin: DVec3, mut look: Option<Look>) -> ObjectId {
        let Label { kind, id, name, type_name, road, span } = label;
        if let Some(Look::Object(parts) | Look::Signal(parts)) = &mut look {
            parts.shrink_to_fit();
        }
        if look.is_none() {
            let message =
                format!("{} {id} is not drawn: with others of its kind it needs too many points", kind.name());
            self.findings.error(span, rules::LIMIT, message);
        }
        let id = self.names.entry(kind.name()).or_default().claim(id.to_owned());
        let (lines, look, details) = (vec![vec![origin]], look.unwrap_or(Look::Unseen), details(name, span));
        self.network.add_object(MapObject { kind, id, type_name, lines, look, road, details })
    }

    fn add_object(
        &mut self,
        object: &'a Object,
        road: Option<RoadId>,
        (origin, parts): (DVec3, Option<Vec<Part>>),
    ) -> ObjectId {
        let type_name = format!("{} {}", object.type_name, object.subtype).trim().to_owned();
        let label = Label {
            kind: ObjectKind::Other("object"),
            id: &object.id,
            name: &object.name,
            type_name,
            road,
            span: object.span,
        };
        let id = self.add_labelled(label, origin, parts.map(Look::Object));
        self.objects.entry(&object.id).or_insert(id);
        self.network[id].details.members.extend(road.map(|road| ("Road".into(), Item::Road(road))));
        id
    }

    fn list_valid_lanes(&mut self, id: ObjectId, layout: &Layout, s: f64, validity: &[[i32; 2]]) {
        if !validity.is_empty() {
            let lanes = layout.valid_lanes(s, validity).into_iter().map(|lane| ("Valid for".into(), Item::Lane(lane)));
            self.network[id].details.members.extend(lanes);
        }
    }
}
