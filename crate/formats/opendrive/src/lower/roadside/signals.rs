//! Lowers signals, with the lanes that they govern and the elements that refer to them.

use std::collections::HashMap;

use glam::DVec3;
use roadlens_geometry::SharedSort;
use roadlens_network::{
    Head, Item, JunctionId, Lane, LaneId, Look, Model, Network, ObjectKind, Participants, SignKind, Signal, SignalId,
    SignalKind,
};

use super::{
    Builder, Label, details,
    heads::Placement,
    kind::{Kind, Words},
};
use crate::{
    lower::{ground::Ground, lanes::Layout},
    model::{self, Controller, Map, PhysicalPosition, Sign, SignalBody},
    rules,
};

/// Returns the lanes that a signal's validity names, or without one the vehicle lanes whose traffic it faces. A
/// signal with a known meaning later gets the lanes that it is applied to.
fn governed_lanes(network: &Network, layout: &Layout, signal: &model::Signal) -> Vec<LaneId> {
    if signal.has_validity() {
        return layout.valid_lanes(signal.s, &signal.validity);
    }
    let is_faced = |lane: &Lane| {
        lane.access(signal.s).value.intersects(Participants::MOTOR_VEHICLES)
            && (lane.is_two_way() || signal.governs_from.is_none_or(|end| end == lane.entry))
    };
    layout.lanes_across(signal.s).into_iter().map(|(id, _)| id).filter(|id| is_faced(&network[*id])).collect()
}

/// Returns what a sign states that its drawn face does not show, so that a diff sees it.
fn stated_values(sign: &Sign) -> impl Iterator<Item = (String, String)> {
    let is_sign = !matches!(sign.head(), Head::Light(_));
    let is_speed = sign.known_code().is_some_and(|code| matches!(code.kind, SignKind::Speed(_)));
    let value = sign.value.filter(|_| !is_speed).map(|value| ("value", format!("{value} {}", sign.unit)));
    let values = value.into_iter().chain(sign.is_dynamic.then(|| ("dynamic", "yes".into())));
    values.filter(move |_| is_sign).map(|(key, value)| (key.into(), value.trim_end().into()))
}

/// Returns the s of a road's poles and gantries, in order.
fn supports(layout: &Layout) -> Vec<f64> {
    let objects = layout.road.roadside.objects.iter().filter(|_| !layout.road.signals.is_empty());
    let supports = objects.filter(|object| matches!(Words::of(object).kind(), Kind::Pole | Kind::Prop(Model::Gantry)));
    let mut stations: Vec<_> = supports.map(|object| object.dimensions.place.x).collect();
    roadlens_geometry::sort_numbers(&mut stations);
    stations
}

impl<'a> Builder<'a> {
    pub(super) fn add_signals(
        &mut self,
        map: &Map,
        layouts: &'a [Layout<'a>],
        junctions: &HashMap<&String, JunctionId>,
    ) {
        let (mut by_id, mut bodies) = (HashMap::new(), Vec::new());
        let mut signals = layouts.iter().flat_map(|layout| &layout.road.signals);
        let is_any_elsewhere = signals.any(|it| it.body.as_ref().is_some_and(|body| body.physical_position.is_some()));
        let heights = is_any_elsewhere.then(|| self.network.road_heights());
        let road_height = |point: DVec3| heights.as_ref().map_or(point.z, |heights| heights(point));
        for layout in layouts {
            let supports = supports(layout);
            for (signal, body) in
                layout.road.signals.iter().filter_map(|signal| Some((signal, signal.body.as_deref()?)))
            {
                let id = self.add_signal(layout, signal, body, &supports, &road_height);
                by_id.entry(signal.id.as_str()).or_insert(id);
                bodies.push((id, body));
            }
        }
        for layout in layouts {
            for reference in layout.road.signals.iter().filter(|signal| signal.body.is_none()) {
                if let Some(&id) = by_id.get(reference.id.as_str()) {
                    let lanes = governed_lanes(self.network, layout, reference);
                    self.network[id].lanes.extend(lanes);
                }
            }
        }
        for (id, body) in bodies {
            let dependencies = body.dependencies.iter().map(|other| ("Depends on", false, other));
            let references = body.references.iter().map(|(is_object, other)| ("Refers to", *is_object, other));
            let references = dependencies.chain(references).filter_map(|(role, is_object, other)| {
                let object = self.objects.get(other.as_str()).map(|id| Item::Object(*id));
                Some((role.to_owned(), if is_object { object? } else { Item::Signal(*by_id.get(other.as_str())?) }))
            });
            let signal = &mut self.network[id];
            signal.details.members.extend(references);
            if body.sign.is_invalidated {
                signal.lanes.clear();
            }
            signal.lanes.order();
            signal.lanes.dedup();
        }
        let controllers: HashMap<_, _> =
            map.controllers.iter().filter_map(|each| Some((&each.id, self.add_controller(each, &by_id)?))).collect();
        for junction in &map.junctions {
            let own = junction.controllers.iter().filter_map(|id| Some(("Controllers".into(), *controllers.get(id)?)));
            self.network[junctions[&junction.id]].members.extend(own);
        }
    }

    fn add_signal(
        &mut self,
        layout: &Layout,
        signal: &model::Signal,
        body: &SignalBody,
        supports: &[f64],
        road_height: &dyn Fn(DVec3) -> f64,
    ) -> SignalId {
        let (sign, lanes, ground) =
            (&body.sign, governed_lanes(self.network, layout, signal), Ground::of(self.network, layout));
        let in_effect = Placement::on(ground, signal, DVec3::new(signal.s, body.t, body.z_offset), body.turn);
        let elsewhere =
            body.physical_position.as_ref().and_then(|&PhysicalPosition { ref road, place, turn }| match road {
                Some(road) => {
                    let other = self.roads.require(road, "the <positionRoad>", signal.span)?;
                    Some(Placement::on(Ground::of(self.network, other), signal, place, turn))
                }
                None => Some(Placement { road: None, position: place, clearance: place.z - road_height(place), turn }),
            });
        let (position, placement) = (in_effect.position, elsewhere.unwrap_or(in_effect));
        let parts = self.budget.pay_for(
            placement.paint(sign, &lanes).map_or_else(|| placement.parts(body, supports), |paint| vec![paint]),
        );
        let is_light = matches!(sign.head(), Head::Light(_));
        let label = Label {
            kind: if is_light { ObjectKind::Light } else { ObjectKind::Sign },
            id: &signal.id,
            name: &sign.name,
            type_name: sign.type_name.clone(),
            road: Some(layout.id),
            span: signal.span,
        };
        let head = self.add_labelled(label, placement.position, parts.map(Look::Signal));
        let mut details = details(&sign.name, signal.span);
        details.tags.extend(stated_values(sign));
        details.members = vec![("Head".into(), Item::Object(head)), ("Road".into(), Item::Road(layout.id))];
        let name = self.names.entry("signal").or_default().claim(signal.id.clone());
        self.network.add_signal(Signal {
            id: signal.id.clone(),
            name,
            type_name: sign.type_name.clone(),
            position,
            kind: if is_light { SignalKind::Light } else { SignalKind::Sign },
            lanes,
            details,
        })
    }

    /// Returns `None` for a controller that controls no signal of the map.
    fn add_controller(&mut self, controller: &Controller, by_id: &HashMap<&str, SignalId>) -> Option<Item> {
        let find = |id: &String| {
            let signal = by_id.get(id.as_str()).copied();
            if signal.is_none() {
                self.findings.warning(
                    controller.span,
                    rules::DANGLING,
                    format!("signal {id} is not in the file; it is not controlled"),
                );
            }
            signal
        };
        let signals: Vec<_> = controller.signals.iter().filter_map(find).collect();
        let origin = self.network[*signals.first()?].position;
        let label = Label {
            kind: ObjectKind::Controller,
            id: &controller.id,
            name: &controller.name,
            type_name: "controller".into(),
            road: None,
            span: controller.span,
        };
        let item = Item::Object(self.add_labelled(label, origin, Some(Look::Unseen)));
        signals.into_iter().for_each(|signal| self.network[signal].details.members.push(("Controller".into(), item)));
        Some(item)
    }
}
