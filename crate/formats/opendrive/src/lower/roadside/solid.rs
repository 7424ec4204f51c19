//! Builds the objects that stand on the ground: prisms, tubes, barriers and props.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{Barrier, Finish, Model, Node, Part, Prop};

use super::{
    instance::{ObjectInstance, SAME_CORNER},
    kind::Kind,
};
use crate::model::{Corner, EdgeLine, Outline};

const THINNEST: f64 = 0.05;
const LOWEST: f64 = 0.01;
/// A tree's radius may be its trunk's.
const NARROWEST_CROWN: f64 = 0.2;

impl ObjectInstance<'_> {
    /// A border stands a little above the fill.
    pub fn border(&self, border: &EdgeLine<f64>) -> Part {
        let mut nodes: Vec<_> = self.edge_corners(border).iter().map(|corner| self.node(corner)).collect();
        nodes.iter_mut().for_each(|node| (node.width, node.height) = (border.look, node.height + 2.0 * LOWEST));
        Part::Run { nodes, barrier: Barrier::Kerb }
    }

    pub fn tube(&self, corners: &[Corner], width: impl Fn(&Corner) -> f64, finish: Finish) -> Part {
        let node = |corner: &Corner| Node { width: width(corner).max(THINNEST), height: 0.0, ..self.node(corner) };
        Part::Tube { nodes: corners.iter().map(node).collect(), finish }
    }

    pub fn solid_outline(&self, outline: &Outline, holes: &[&Outline]) -> Part {
        let mut nodes: Vec<_> = outline.corners.iter().map(|corner| self.node(corner)).collect();
        let finish = outline
            .finish
            .filter(|_| !matches!(self.kind, Kind::Building | Kind::Prop(_)))
            .unwrap_or(self.kind.finish());
        // Surveyors trace a gantry or a pole as a line through the air.
        let heights = || nodes.iter().map(|node| node.clearance);
        if outline.is_flat() && heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min) > 2.0 {
            return self.tube(&outline.corners, |_| 0.3, Finish::Steel);
        }
        let returns = polyline::length(&[nodes[0].position, nodes[nodes.len() - 1].position]) < SAME_CORNER;
        let is_closed = returns || outline.is_closed.unwrap_or(!matches!(self.kind, Kind::Barrier(_)));
        if let (Kind::Barrier(barrier), false) = (self.kind, is_closed) {
            let [width, height] = barrier.usual_size();
            let sized =
                |node: Node| Node { width, height: if outline.is_flat() { height } else { node.height }, ..node };
            return Part::Run { nodes: nodes.into_iter().map(sized).collect(), barrier: *barrier };
        }
        nodes.pop_if(|_| returns);
        let ring = |hole: &&Outline| hole.ring().iter().map(|corner| self.node(corner)).collect();
        Part::Prism { nodes, holes: holes.iter().filter(|_| is_closed).map(ring).collect(), is_closed, finish }
    }

    pub fn solid_box(&self) -> Part {
        let (size, finish) = (self.size(), self.kind.finish());
        let or = |value: f64, usual: f64| if value > 0.0 { value } else { usual };
        let prop =
            |model, size: DVec3| Prop { model, position: self.origin, rotation: self.rotation, size, clearance: 0.0 };
        let sized = |model, usual: DVec3| {
            prop(model, DVec3::new(or(size.x, usual.x), or(size.y, usual.y), or(size.z, usual.z)))
        };
        let is_flat = size.z < LOWEST && size.x * size.y > 0.0;
        Part::Prop(match self.kind {
            Kind::Building | Kind::Island | Kind::Patch if size.x * size.y > 0.0 && (is_flat || !self.is_round()) => {
                let nodes = self.box_corners(&Self::AROUND).iter().map(|corner| self.node(corner)).collect();
                return Part::Prism { nodes, holes: Vec::new(), is_closed: true, finish };
            }
            Kind::Barrier(barrier) if size.max_element() > 0.0 && !self.is_round() => {
                let ends = if size.x >= size.y { [[-0.5, 0.0], [0.5, 0.0]] } else { [[0.0, -0.5], [0.0, 0.5]] };
                let [width, height] = barrier.usual_size();
                let node = |corner: &Corner| Node {
                    width: or(size.x.min(size.y), width),
                    height: or(size.z, height),
                    ..self.node(corner)
                };
                return Part::Run { nodes: self.box_corners(&ends).iter().map(node).collect(), barrier: *barrier };
            }
            Kind::Pole => {
                let thickness = size.x.min(size.y).max(THINNEST);
                prop(Model::Cylinder(finish), DVec3::new(thickness, thickness, or(size.z, 2.5)))
            }
            Kind::Prop(Model::Lamp) => {
                let (place, height) = (self.dimensions.place, or(size.z, 7.0));
                let toward_road = self.ground.heading(place.x) - FRAC_PI_2.copysign(place.y);
                Prop::standing(Model::Lamp, self.origin, toward_road, DVec3::new(0.5, 0.5, 1.0) * height)
            }
            Kind::Prop(model @ (Model::Tree | Model::Conifer)) => {
                let height = or(size.z, 8.0);
                prop(
                    model.clone(),
                    if size.x.min(size.y) < NARROWEST_CROWN * height {
                        DVec3::new(0.6, 0.6, 1.0) * height
                    } else {
                        size.with_z(height)
                    },
                )
            }
            Kind::Prop(Model::Gantry) => sized(Model::Gantry, DVec3::new(0.4, 12.0, 6.0)),
            Kind::Prop(Model::GuidePost) => {
                prop(Model::GuidePost, DVec3::new(size.x.max(0.1), size.y.max(0.1), or(size.z, 1.0)))
            }
            Kind::Prop(Model::Cone) => sized(Model::Cone, DVec3::new(0.35, 0.35, 0.55)),
            Kind::Prop(model) => sized(model.clone(), DVec3::splat(1.2)),
            _ if size == DVec3::ZERO => Prop::marker(self.origin),
            _ => {
                let model = if self.is_round() { Model::Cylinder(finish) } else { Model::Box(finish) };
                Prop { clearance: self.clearance(), ..prop(model, size.max(DVec3::new(THINNEST, THINNEST, LOWEST))) }
            }
        })
    }
}
