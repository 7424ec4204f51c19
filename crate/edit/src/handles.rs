//! What can be changed of an item, and where a point that is dragged lands.

use glam::DVec3;
use roadlens_geometry::{Tolerance, polyline};
use roadlens_network::{
    DirectedLane, Item, LaneEnd, LaneId, Layout, Look, MapObject, Paint, Painted, Side, SignalKind,
};
use roadlens_scene::Ray;
use serde::Serialize;

use crate::{Editing, MarkingStyle};

const MAX_XML_BYTES: usize = 2 << 20;
/// A handle lies this many metres inside its lane, or this fraction of the length if that is less.
const INSET: f64 = 2.5;
const INSET_FRACTION: f64 = 0.2;
/// Lines that are further above or below a point are on another level.
const SAME_LEVEL: f64 = 2.5;
/// A ray that is flatter meets the ground too far away to aim by.
const MIN_DESCENT: f64 = 0.02;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Editable {
    /// The XML is left out where it is too long to edit.
    pub xml: Option<String>,
    pub lane: Option<EditableLane>,
    /// These are the nodes that can be dragged.
    pub points: Vec<[f64; 3]>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EditableLane {
    pub types: Vec<String>,
    /// The markings are on the driver's left and right. One that is none of the styles is missing.
    pub markings: [Option<MarkingStyle>; 2],
    /// These are the entrance and the exit.
    pub ends: [EditableEnd; 2],
    pub lights: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EditableEnd {
    pub handle: [f64; 3],
    pub links: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Dragged {
    pub position: [f64; 3],
    pub is_snapped: bool,
}

fn style(lines: &[Painted]) -> Option<MarkingStyle> {
    use MarkingStyle as Style;
    let Some(first) = lines.first() else { return Some(Style::None) };
    let [white, yellow] = match lines {
        _ if first.paint == Paint::Kerb => return Some(Style::Kerb),
        [line] if line.is_dashed => [Style::Dashed, Style::DashedYellow],
        [_] => [Style::Solid, Style::SolidYellow],
        [left, right] if !left.is_dashed && !right.is_dashed => [Style::Double, Style::DoubleYellow],
        _ => return None,
    };
    [(Paint::White, white), (Paint::Yellow, yellow)]
        .into_iter()
        .find(|(paint, _)| *paint == first.paint)
        .map(|(_, style)| style)
}

/// Tells whether an object's lines are the file's own nodes.
fn has_nodes(object: &&MapObject) -> bool {
    !matches!(object.look, Look::Signal(_) | Look::Object(_))
}

impl Editing<'_> {
    pub fn editable(&self, name: &str) -> Option<Editable> {
        let (network, item) =
            (&self.network, self.network.find_item(name).filter(|_| self.format.capabilities.can_edit)?);
        let objects = match item {
            Item::Object(id) => vec![id],
            Item::Lane(lane) => network[lane].bounds.concat(),
            _ => Vec::new(),
        };
        let objects = if self.format.capabilities.can_move_points { objects } else { Vec::new() };
        let lines = objects.into_iter().map(|id| &network[id]).filter(has_nodes).flat_map(|object| &object.lines);
        let span = network.details(item).span;
        Some(Editable {
            xml: (span.byte_count() <= MAX_XML_BYTES).then(|| self.document.source().read(span).into()),
            lane: network.find_directed_lane(name).map(|directed_lane| self.editable_lane(directed_lane)),
            points: lines.flatten().map(|point| point.to_array()).collect(),
        })
    }

    /// Gives nothing where the marking changes along the lane.
    fn marking(&self, lane: LaneId, edge: Side) -> Option<MarkingStyle> {
        let network = &self.network;
        let mut styles: Vec<_> =
            network[lane].bounds[edge as usize].iter().map(|id| style(&network[*id].look.painted())).collect();
        if styles.is_empty() {
            let layout = Layout::new(network, Tolerance { distance: 1.0, heading: 1.0 }, |each| each == lane);
            styles.extend(layout.bounds_of(lane, edge).map(|bound| style(&bound.lines)));
        }
        styles.dedup();
        if let [style] = styles[..] { style } else { None }
    }

    fn editable_lane(&self, directed_lane: DirectedLane) -> EditableLane {
        let (network, lane) = (&self.network, &self.network[directed_lane.lane]);
        let usual = self.format.lane_types;
        let own = Some(lane.type_name.as_str()).filter(|own| !usual.contains(own));
        let inset = INSET.min(INSET_FRACTION * lane.length());
        let end = |LaneEnd { end, .. }| EditableEnd {
            handle: network
                .centre(directed_lane.lane, [lane.range[0] + inset, lane.range[1] - inset][end as usize])
                .into(),
            links: lane.links[end as usize].iter().map(|other| network[other.lane].name.clone()).collect(),
        };
        let signals = network.signals_of(Item::Lane(directed_lane.lane));
        let can_attach = self.format.capabilities.can_attach_lights;
        let lights = signals.filter(|signal| can_attach && network[*signal].kind == SignalKind::Light);
        EditableLane {
            types: usual.iter().copied().chain(own).map(Into::into).collect(),
            markings: [Side::Left, Side::Right].map(|side| self.marking(directed_lane.lane, directed_lane.side(side))),
            ends: [directed_lane.entrance(), directed_lane.exit()].map(end),
            lights: lights.map(|signal| network.item_name(Item::Signal(signal))).collect(),
        }
    }

    /// Places a point at its own height under a ray. A node within `reach`, or else a line within it, attracts the
    /// point.
    pub fn dragged(&self, from: DVec3, ray: Ray, reach: f64) -> Option<Dragged> {
        let distance = (from.z - ray.origin.z) / ray.direction.z;
        let free =
            (ray.direction.z.abs() > MIN_DESCENT && distance > 0.0).then(|| ray.origin + ray.direction * distance)?;
        let miss = |point: &DVec3| (point - free).truncate().length();
        let nearest = |points: &mut dyn Iterator<Item = DVec3>| {
            let in_reach = points.filter(|point| miss(point) < reach && (point.z - from.z).abs() <= SAME_LEVEL);
            in_reach.min_by(|a, b| miss(a).total_cmp(&miss(b)))
        };
        let lines = || self.network.objects.iter().filter(has_nodes).flat_map(|object| &object.lines);
        let segments = lines().flat_map(|line| line.windows(2)).filter(|segment| !segment.contains(&from));
        let snapped = nearest(&mut lines().flatten().copied().filter(|point| *point != from))
            .or_else(|| nearest(&mut segments.map(|segment| polyline::foot([segment[0], segment[1]], free))));
        Some(Dragged { position: snapped.unwrap_or(free).into(), is_snapped: snapped.is_some() })
    }
}
