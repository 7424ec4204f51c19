//! Compares where lights and signs stop cars. Formats tie signals to lanes so differently that only this can be compared.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_network::{ControlKind, Item};
use rstar::{RTree, primitives::GeomWithData};

use crate::{Change, NEW, OLD, Subject, change::Differences, comparison::Comparison};

/// A stop is looked for this far along the lane, and this far aside.
const AHEAD: f64 = 10.0;
const ASIDE: f64 = 1.5;
/// Lanes side by side may share one straight line, so a stop may move this far.
const SAME_LINE: f64 = 0.5;
const SAME_WAY: f64 = 0.8;

struct Stop {
    signal: Item,
    kind: ControlKind,
    middle: DVec3,
    ahead: DVec3,
}

fn stops(comparison: &Comparison, side: usize) -> Vec<Stop> {
    let network = comparison.networks[side];
    let stop = |position: roadlens_network::StopPosition| {
        let control = &network.controls.controls[position.place.control];
        let [middle, beyond] = position.place.line.map(|point| comparison.placed(side, point));
        Stop { signal: Item::Signal(control.signal), kind: control.control_kind, middle, ahead: beyond - middle }
    };
    roadlens_sim::stop_lines_of(network).into_iter().map(stop).collect()
}

pub fn compare(comparison: &Comparison) -> Vec<Change> {
    let (all, mut changes) = ([OLD, NEW].map(|side| stops(comparison, side)), BTreeMap::<_, Differences>::new());
    for side in [OLD, NEW] {
        let tree =
            RTree::bulk_load(all[1 - side].iter().map(|it| GeomWithData::new(it.middle.to_array(), it)).collect());
        for own in &all[side] {
            let near = tree.nearest_neighbor_iter(own.middle.to_array()).map(|leaf| leaf.data);
            let other = near.take_while(|other| other.middle.distance(own.middle) <= AHEAD).find(|other| {
                let aside = own.ahead.truncate().perp_dot((other.middle - own.middle).truncate());
                other.kind == own.kind && other.ahead.dot(own.ahead) >= SAME_WAY && aside.abs() <= ASIDE
            });
            let mut items = [Some(own.signal), other.map(|other| other.signal)];
            items.rotate_left(side);
            match other.map(|other| own.ahead.dot(other.middle - own.middle).abs()) {
                Some(distance) if distance <= comparison.tolerance.max(SAME_LINE) => {}
                Some(distance) => changes.entry(items).or_default().add_move(distance, own.middle),
                // Where a format has no sign, it gives way by a rule that another format does not need.
                None if own.kind == ControlKind::GiveWay && side == NEW => {}
                None => changes.entry(items).or_default().position = Some(own.middle),
            }
        }
    }
    changes.into_iter().map(|(items, differences)| comparison.change(Subject::Signal, items, differences)).collect()
}
