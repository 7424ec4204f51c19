use std::{collections::HashMap, f64::consts::PI};

use glam::DVec3;
use roadlens_geometry::Station;
use roadlens_network::{Details, End, Fixture, Head, Item, LaneId, Look, Mount, Network, Signal};

use super::lanes::Layout;
use crate::model;

/// The standard's own code for a light with three lamps.
const TRAFFIC_LIGHT: &str = "1000001";

pub fn add(network: &mut Network, layouts: &[Layout]) {
    let all = || layouts.iter().flat_map(|layout| layout.road.signals.iter().map(move |signal| (layout, signal)));
    let mut by_id = HashMap::new();
    for (layout, signal) in all() {
        let Some(body) = &signal.body else { continue };
        let (spine, station) = (&layout.road.spine, Station::within(signal.s, [0.0, layout.road.length]));
        let toward_traffic = if signal.governs_from == Some(End::End) { 0.0 } else { PI };
        by_id.entry(&signal.id).or_insert(network.signals.len());
        let (id, type_name) = (signal.id.clone(), body.type_name.clone());
        let position = spine.point(station, body.t) + DVec3::Z * body.z_offset;
        let mut details = Details::at(signal.span);
        if body.is_dynamic && type_name.replace('.', "") == TRAFFIC_LIGHT {
            let facing = spine.pose(station).heading + toward_traffic + body.heading_offset;
            let head = network.add_fixture(Fixture {
                namespace: "light",
                id: id.clone(),
                type_name: type_name.clone(),
                lines: vec![vec![position]],
                look: Look::Signal(
                    Mount {
                        position,
                        clearance: body.z_offset,
                        rotation: glam::DQuat::from_rotation_z(facing),
                        size: [None; 2],
                    }
                    .raised(&Head::THREE_LAMPS)
                    .head(&Head::THREE_LAMPS),
                ),
                road: Some(layout.id),
                details: details.clone(),
            });
            details.members.push(("head".into(), Item::Fixture(head)));
        }
        network.add_signal(Signal {
            name: id.clone(),
            id,
            type_name,
            position,
            lanes: governed_lanes(network, layout, signal),
            details,
        });
    }
    for (layout, reference) in all().filter(|(_, signal)| signal.body.is_none()) {
        if let Some(&index) = by_id.get(&reference.id) {
            let lanes = governed_lanes(network, layout, reference);
            network.signals[index].lanes.extend(lanes);
        }
    }
    for signal in &mut network.signals {
        signal.lanes.sort();
        signal.lanes.dedup();
    }
}

/// Those that its validity names, or without one the drivable lanes whose traffic it faces.
fn governed_lanes(network: &Network, layout: &Layout, signal: &model::Signal) -> Vec<LaneId> {
    let section = layout.road.sections.partition_point(|section| section.s <= signal.s).saturating_sub(1);
    let is_governed = |(id, stated): &&(LaneId, &model::Lane)| {
        let lane = &network[*id];
        if signal.validity.is_empty() {
            return lane.is_drivable() && (lane.is_two_way || signal.governs_from.is_none_or(|end| end == lane.entry));
        }
        signal.validity.iter().any(|[from, to]| (*from.min(to)..=*from.max(to)).contains(&stated.id))
    };
    let lanes = layout.stacks_at(section).into_iter().flatten().flat_map(|stack| &stack.lanes);
    lanes.filter(is_governed).map(|(id, _)| *id).collect()
}
