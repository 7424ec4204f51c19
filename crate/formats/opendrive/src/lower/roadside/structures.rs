//! Builds bridges, tunnels and platforms.

use glam::DVec3;
use roadlens_geometry::sort_by_number;
use roadlens_network::{Barrier, Finish, Item, LaneKind, Look, Model, Node, ObjectKind, Part, Prop, Side};

use super::{Builder, Label};
use crate::{
    lower::{ground::Ground, lanes::Layout},
    model::{Platform, Structure},
};

const TUNNEL_HEIGHT: f64 = 5.6;
/// A tunnel's wall is solid this far up and see-through above, and it has ribs in place of a roof.
const PLINTH: f64 = 1.0;
const RIB_SPACING: f64 = 12.0;
const MAX_RIBS: f64 = 1000.0;
/// A platform starts this far from the middle of its track.
const PLATFORM_GAP: f64 = 1.5;

fn run(line: &[DVec3], barrier: Barrier) -> Part {
    Part::Run { nodes: Node::along(line, barrier.usual_size(), 0.0), barrier }
}

fn parts(ground: Ground, layout: &Layout, structure: &Structure, range @ [from, to]: [f64; 2]) -> Vec<Part> {
    let span = |s: f64| {
        let mut lanes = layout.valid_lanes(s, &structure.validity);
        if lanes.is_empty() {
            lanes = ground.lanes(s);
            // Wide verges lie outside a tunnel.
            lanes.retain(|lane| !structure.is_tunnel || ground.network[*lane].kind <= LaneKind::Kerb);
        }
        ground.span(s, &lanes)
    };
    let edge = |side: Side, outset: f64| ground.line(range, |s| span(s)[side as usize] + side.sign() * outset);
    if !structure.is_tunnel {
        let parapet = |line: Vec<DVec3>| {
            [
                Part::Run { nodes: Node::along(&line, [0.3, 0.45], 0.0), barrier: Barrier::Wall },
                run(&line, Barrier::Fence),
            ]
        };
        return Side::BOTH.into_iter().flat_map(|side| parapet(edge(side, 0.15))).collect();
    }
    let wall = |line: Vec<DVec3>| {
        let veil = Part::Prism {
            nodes: Node::along(&line, [0.0, 0.75 * TUNNEL_HEIGHT - PLINTH], PLINTH),
            holes: Vec::new(),
            is_closed: false,
            finish: Finish::SeeThrough,
        };
        [Part::Run { nodes: Node::along(&line, [0.4, PLINTH], 0.0), barrier: Barrier::Wall }, veil]
    };
    let bays = ((to - from) / RIB_SPACING).round().clamp(1.0, MAX_RIBS);
    let ribs = (0..=bays as usize).map(|rib| {
        let (s, is_portal) = (from + (to - from) * rib as f64 / bays, rib == 0 || rib == bays as usize);
        let [right, left] = span(s);
        let size = DVec3::new(if is_portal { 1.6 } else { 0.35 }, (left - right).abs() / 0.94 + 0.05, TUNNEL_HEIGHT);
        let place = DVec3::new(s, right.midpoint(left), 0.0);
        let rotation = ground.lying(place, ground.heading(s));
        Part::Prop(Prop { model: Model::Arch, position: ground.point(s, place.y), rotation, size, clearance: 0.0 })
    });
    Side::BOTH.into_iter().flat_map(|side| wall(edge(side, 0.2))).chain(ribs).collect()
}

impl Builder<'_> {
    pub(super) fn add_structures(&mut self, layout: &Layout) {
        for structure in &layout.road.roadside.structures {
            let (ground, range) =
                (Ground::of(self.network, layout), structure.range.map(|s| s.clamp(0.0, layout.road.length)));
            let parts =
                self.budget.if_any_left().and_then(|()| self.budget.pay_for(parts(ground, layout, structure, range)));
            let (origin, kind_name) =
                (ground.point(range[0].midpoint(range[1]), 0.0), if structure.is_tunnel { "tunnel" } else { "bridge" });
            let label = Label {
                kind: ObjectKind::Other(kind_name),
                id: &structure.id,
                name: &structure.name,
                type_name: kind_name.into(),
                road: Some(layout.id),
                span: structure.span,
            };
            let id = self.add_labelled(label, origin, parts.map(Look::Object));
            self.network[id].details.members.push(("Road".into(), Item::Road(layout.id)));
            self.list_valid_lanes(id, layout, range[0], &structure.validity);
            self.network[layout.id].bridges.extend(Some(range).filter(|[from, to]| !structure.is_tunnel && from < to));
        }
        sort_by_number(&mut self.network[layout.id].bridges, |[from, _]| *from);
    }

    pub(super) fn add_platform(&mut self, platform: &Platform) {
        let segments: Vec<_> = platform
            .segments
            .iter()
            .filter_map(|(stretch, side)| {
                Some((self.roads.require(&stretch.road, "this", stretch.span)?, stretch.range, *side))
            })
            .collect();
        let Some(origin) = segments.first().map(|(layout, range, _)| {
            Ground::of(self.network, layout).point(range[0].clamp(0.0, layout.road.length), 0.0)
        }) else {
            return;
        };
        let part = |(layout, range, side): &(&Layout, [f64; 2], Side)| {
            let (ground, outset) = (Ground::of(self.network, layout), Barrier::Platform.usual_size()[0] / 2.0);
            let line = ground.line(*range, |s| {
                side.sign() * ((side.sign() * ground.full_span(s)[*side as usize]).max(PLATFORM_GAP) + outset)
            });
            self.budget.pay_for(vec![run(&line, Barrier::Platform)])?.pop()
        };
        let parts = self.budget.if_any_left().and_then(|()| segments.iter().map(part).collect());
        let label = Label {
            kind: ObjectKind::Other("platform"),
            id: &platform.id,
            name: &platform.name,
            type_name: "platform".into(),
            road: None,
            span: platform.span,
        };
        let id = self.add_labelled(label, origin, parts.map(Look::Object));
        self.network[id]
            .details
            .members
            .extend(segments.iter().map(|(layout, ..)| ("Beside".into(), Item::Road(layout.id))));
    }
}
