//! Converts lights, stop signs and yield signs, each with its stop lines and the lanes that overlap it.

use std::collections::{HashMap, HashSet};

use glam::{DQuat, DVec2, DVec3};
use roadlens_geometry::{SharedSort, polyline};
use roadlens_network::{
    Control, ControlKind, ControlledLane, End, Face, Head, Inscription, Item, LaneId, Look, MapObject, Mount, ObjectId,
    ObjectKind, Paint, Participants, Signal, SignalKind, Stroke,
};

use super::{Lowered, details, objects::numbered};
use crate::{
    model::{Element, Kind, Role},
    rules,
};

const HEAD_SIZES: std::ops::Range<f64> = 0.2..3.0;
/// In a map whose lanes have no heights, a light may have its height above the sea. It then hangs at the usual one.
const CLEARANCES: std::ops::Range<f64> = 1.0..8.0;
const USUAL_CLEARANCE: f64 = 5.0;
/// A sign has no place in the file, and stands this far past the end of its stop line.
const ROADSIDE: f64 = 0.8;

/// Where the traffic that a signal faces meets it, and its direction there.
#[derive(Clone, Copy)]
struct Approach(DVec3, DVec2);

impl Lowered<'_> {
    pub(super) fn add_signals(&mut self, road_height: &dyn Fn(DVec3) -> f64) {
        let (mut names, mut known_lines) = (HashSet::new(), HashMap::new());
        for (index, element) in self.elements(Kind::stops_traffic) {
            let stop_lines = self.add_stop_lines(element, &mut known_lines, road_height);
            let lines: Vec<_> = stop_lines.iter().map(|line| self.network[*line].lines[0].clone()).collect();
            let places = self.places(index);
            let approach = places.first().map(|&(lane, s)| {
                let measure = self.network.measure(lane, s, 0.5);
                Approach(measure.centre, DVec2::from_angle(measure.centre_heading))
            });
            let (kind, head_kind, control_kind) = match element.kind {
                Kind::Signal => (SignalKind::Light, ObjectKind::Light, ControlKind::Light),
                Kind::StopSign => (SignalKind::Sign, ObjectKind::Sign, ControlKind::Stop),
                _ => (SignalKind::Sign, ObjectKind::Sign, ControlKind::GiveWay),
            };
            let head = head(element);
            let Some(mount) = self.mount(element, lines.first(), approach, road_height) else {
                let message = format!("{} has no place, stop line or lane, and is left out", element.title());
                self.findings.error(element.span, rules::MISSING, message);
                continue;
            };
            let (foot, mount, mut name) = (mount.position, mount.raised(&head), element.id.clone());
            // Lights and the two kinds of sign have separate ids.
            while !names.insert(name.clone()) {
                name = format!("{}-{name}", element.kind.name());
            }
            let (position, type_name) = (mount.position, element.kind.name().to_owned());
            let head = self.network.add_object(MapObject {
                kind: head_kind,
                id: name.clone(),
                type_name: type_name.clone(),
                lines: vec![vec![foot]],
                look: Look::Signal(mount.head_on_pole(&head)),
                road: None,
                details: details(element),
            });
            let mut details = details(element);
            details.members.push(("Head".into(), Item::Object(head)));
            details.members.extend(stop_lines.iter().map(|line| ("Stop line".into(), Item::Object(*line))));
            let (id, lanes) = (element.id.clone(), places.iter().map(|(lane, _)| *lane).collect());
            let signal = self.network.add_signal(Signal { id, name, type_name, kind, position, lanes, details });
            self.items[index] = Some(Item::Signal(signal));
            let (who, lanes) = (Participants::VEHICLES, self.controlled(&places));
            self.network.controls.controls.push(Control {
                signal,
                control_kind,
                who,
                lanes,
                lines,
                objects: vec![head],
            });
        }
    }

    /// Gives each lane that overlaps a signal, with the s at which it does.
    fn places(&self, signal: usize) -> Vec<(LaneId, f64)> {
        let place = |&(lane, range): &(LaneId, Option<[f64; 2]>)| {
            let own = &self.network[lane];
            let usual = if own.junction.is_some() { 0.0 } else { own.length() };
            (lane, range.map_or(usual, |[start, _]| start.clamp(0.0, own.length())))
        };
        let mut places: Vec<_> = self.overlapping[signal].iter().map(place).collect();
        places.order_by_key(|(lane, _)| *lane);
        places.dedup_by_key(|(lane, _)| *lane);
        places
    }

    /// A stop line at a joint overlaps the lanes on both its sides, but stops a car only once.
    fn controlled(&self, places: &[(LaneId, f64)]) -> Vec<ControlledLane> {
        let is_overlapping = |lane: LaneId| places.binary_search_by_key(&lane, |(own, _)| *own).is_ok();
        let is_stopped_before = |lane: LaneId| {
            let before = &self.network[lane].links[End::Start as usize];
            !before.is_empty() && before.iter().all(|end| end.lane != lane && is_overlapping(end.lane))
        };
        let first = places.iter().filter(|(lane, _)| !is_stopped_before(*lane));
        first.map(|&(lane, s)| ControlledLane { lane, s: Some(s), entry: None }).collect()
    }

    /// Signals repeat the line that they share. It becomes one object, named after the first.
    fn add_stop_lines(
        &mut self,
        signal: &Element,
        known: &mut HashMap<Vec<u64>, ObjectId>,
        road_height: &dyn Fn(DVec3) -> f64,
    ) -> Vec<ObjectId> {
        let object = |index: usize| if let Item::Object(line) = self.items[index]? { Some(line) } else { None };
        let mut lines: Vec<_> = signal.targets(Role::Member).filter_map(object).collect();
        for (at, curve) in signal.curves.iter().filter(|curve| curve.len() > 1).enumerate() {
            let key = curve.iter().flat_map(|point| [point.x.to_bits(), point.y.to_bits()]).collect();
            let (pattern, line) =
                ((signal.kind == Kind::Yield).then_some([0.5, 0.3]), self.on_roads(curve, road_height));
            let prefix = if signal.kind == Kind::Signal { String::new() } else { format!("{}-", signal.kind.name()) };
            let prefix = if signal.id.starts_with(signal.kind.name()) { "" } else { &prefix };
            lines.push(*known.entry(key).or_insert_with(|| {
                self.network.add_object(MapObject {
                    kind: ObjectKind::StopLine,
                    id: format!("{prefix}{}", numbered(&signal.id, at)),
                    type_name: "stop_line".into(),
                    lines: vec![line],
                    look: Look::Paint(vec![Stroke { pattern, ..Stroke::solid(Stroke::STOP_LINE_WIDTH, Paint::White) }]),
                    road: None,
                    details: details(signal),
                })
            }));
        }
        lines
    }

    /// A light's polygon is the outline of its face.
    fn mount(
        &self,
        signal: &Element,
        stop_line: Option<&Vec<DVec3>>,
        approach: Option<Approach>,
        road_height: &dyn Fn(DVec3) -> f64,
    ) -> Option<Mount> {
        let of_line = |line: &Vec<DVec3>| {
            Approach(polyline::middle(line), (line[0] - line[line.len() - 1]).truncate().perp().normalize_or(DVec2::X))
        };
        let approach = approach.or(stop_line.map(of_line));
        let ahead = approach.map_or(DVec2::X, |Approach(_, direction)| direction);
        let corners = if signal.polygon.is_empty() { &signal.lamps } else { &signal.polygon };
        let (position, facing, size) = if let Some(first) = corners.first() {
            let [low, high] = corners.iter().fold([*first; 2], |[low, high], it| [low.min(*it), high.max(*it)]);
            let edge =
                corners.iter().map(|it| (it - first).truncate()).max_by(|a, b| a.length().total_cmp(&b.length()))?;
            let size = [edge.length(), high.z - low.z].map(|size| HEAD_SIZES.contains(&size).then_some(size));
            let is_face = signal.polygon.len() > 2 && !size.contains(&None);
            let normal = if is_face { edge.perp() * -edge.perp().dot(ahead).signum() } else { -ahead };
            (low.midpoint(high).with_z(low.z), normal, if is_face { size } else { [None; 2] })
        } else {
            let keeps_left = self.network.lanes.iter().next().is_some_and(|lane| lane.rules.keeps_left);
            let (Approach(middle, _), outward) =
                (approach?, (ahead.perp() * if keeps_left { 1.0 } else { -1.0 }).extend(0.0));
            let ends = stop_line.into_iter().flatten().copied();
            let end = ends.max_by(|a, b| a.dot(outward).total_cmp(&b.dot(outward))).unwrap_or(middle + outward * 2.0);
            (end + outward * ROADSIDE, -ahead, [None; 2])
        };
        let ground = road_height(position);
        let clearance = match position.z - ground {
            _ if position.z == 0.0 => 0.0,
            own if self.is_flat && !CLEARANCES.contains(&own) => USUAL_CLEARANCE,
            own => own,
        };
        let rotation = DQuat::from_rotation_z(facing.to_angle());
        Some(Mount { position: position.with_z(ground + clearance), clearance, rotation, size, depth: None })
    }
}

fn head(signal: &Element) -> Head {
    match signal.kind {
        Kind::StopSign => Head::Sign(Face::Stop { is_chinese: false }),
        Kind::Yield => Head::Sign(Face::GiveWay(Inscription::None)),
        _ if signal.type_name.contains('2') => Head::Light(&[Paint::Red, Paint::Green]),
        _ if signal.type_name.eq_ignore_ascii_case("single") => Head::Light(&[Paint::Red]),
        _ => Head::THREE_LAMPS,
    }
}
