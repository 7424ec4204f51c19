//! Compares where lights and signs stop cars. Formats tie signals to lanes so differently that only this can be compared.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_network::{ControlKind, Item, SignalKind};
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
    /// Cars give way by a rule, with no sign.
    is_rule: bool,
    middle: DVec3,
    ahead: DVec3,
}

fn stops(comparison: &Comparison, side: usize) -> Vec<Stop> {
    let network = comparison.networks[side];
    let stop = |position: roadlens_network::StopPosition| {
        let control = &network.controls.controls[position.place.control];
        let [middle, beyond] = position.place.line.map(|point| comparison.placed(side, point));
        let (kind, signal) = (control.control_kind, control.signal);
        let is_rule = kind == ControlKind::GiveWay && network[signal].kind == SignalKind::Regulation;
        Stop { signal: Item::Signal(signal), kind, is_rule, middle, ahead: beyond - middle }
    };
    roadlens_sim::stop_lines_of(network).into_iter().map(stop).collect()
}

pub fn compare(comparison: &Comparison) -> Vec<Change> {
    let (all, mut changes) = ([OLD, NEW].map(|side| stops(comparison, side)), BTreeMap::<_, Differences>::new());
    for side in [OLD, NEW] {
        let tree =
            RTree::bulk_load(all[1 - side].iter().map(|it| GeomWithData::new(it.middle.to_array(), it)).collect());
        // One format gives way by a rule that another does not need, so a rule only stands in for a sign.
        for own in all[side].iter().filter(|stop| !stop.is_rule) {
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
                None => changes.entry(items).or_default().position = Some(own.middle),
            }
        }
    }
    changes.into_iter().map(|(items, differences)| comparison.change(Subject::Signal, items, differences)).collect()
}
