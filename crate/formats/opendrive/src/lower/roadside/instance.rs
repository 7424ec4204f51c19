//! One copy of an object: its box, or its outlines and skeleton, with their markings and borders.

use std::collections::HashMap;

use glam::{DQuat, DVec2, DVec3};
use roadlens_network::{Finish, Node, Part};

use super::{
    budget::Budget,
    kind::{Kind, Words},
};
use crate::{
    lower::ground::Ground,
    model::{Corner, Dimensions, EdgeLine, Object, Outline},
};

/// Corners this close count as one.
pub const SAME_CORNER: f64 = 0.02;

/// A hole may reach this far above or below the outline that it is cut out of.
const HOLE_REACH: f64 = 0.5;

pub struct ObjectInstance<'a> {
    pub ground: Ground<'a>,
    pub object: &'a Object,
    pub words: &'a Words,
    pub kind: &'a Kind,
    pub dimensions: Dimensions,
    pub origin: DVec3,
    pub rotation: DQuat,
}

impl ObjectInstance<'_> {
    pub fn parts(&self, budget: &Budget) -> Option<Vec<Part>> {
        let Object { outlines, skeleton, markings, borders, .. } = self.object;
        let mut parts = Vec::new();
        let mut add = |more: Vec<Part>| budget.pay_for(more).map(|more| parts.extend(more));
        let outer = outlines.iter().find(|outline| !outline.is_inner && outline.corners.len() > 2);
        let outer_heights =
            outer.filter(|_| outlines.iter().any(|outline| outline.is_inner)).map(|outer| self.heights(outer));
        let (holes, others): (Vec<_>, Vec<_>) = (outlines.iter().filter(|outline| outline.corners.len() > 1))
            .partition(|outline| outer_heights.is_some_and(|heights| self.is_hole(outline, heights)));
        let filled = holes.iter().filter(|hole| hole.finish.is_some() || hole.is_painted);
        for outline in others.iter().chain(filled) {
            let holes = if outer.is_some_and(|outer| std::ptr::eq(outer, *outline)) { &holes[..] } else { &[] };
            // The time to fill an outline that crosses itself grows with the square of its corners.
            let corners: f64 = holes.iter().chain([outline]).map(|outline| outline.corners.len() as f64).sum();
            budget.spend(corners.powi(2) / 20.0)?;
            add(if self.is_painted(outline) {
                self.painted_outline(outline, holes)
            } else {
                vec![self.solid_outline(outline, holes)]
            })?;
        }
        for line in skeleton {
            let is_thin = line.iter().all(|corner| corner.size < 0.6);
            let finish =
                if self.kind.finish() == Finish::Leaves && is_thin { Finish::Timber } else { self.kind.finish() };
            add(vec![self.tube(line, |corner| 2.0 * corner.size, finish)])?;
        }
        if skeleton.is_empty() && outlines.iter().all(|outline| outline.corners.len() < 2) {
            add(if self.kind.is_paint() { self.painted_box() } else { vec![self.solid_box()] })?;
        }
        // Finding the corners of a marking or border costs as much as an outline.
        let search = outlines.iter().map(|outline| outline.corners.len() as f64).sum::<f64>();
        budget.spend(search * (markings.len() + borders.len()) as f64)?;
        for marking in markings {
            add(self.marking(marking).into_iter().collect())?;
        }
        for border in borders {
            add(vec![self.border(border)])?;
        }
        Some(parts)
    }

    /// Returns the lowest and the highest z of an outline.
    fn heights(&self, outline: &Outline) -> [f64; 2] {
        let nodes = outline.corners.iter().map(|corner| self.node(corner));
        nodes.fold([f64::MAX, f64::MIN], |[low, high], node| [low.min(node.position.z), high.max(node.top().z)])
    }

    /// An inner outline is cut out of the outer one, unless it is a detail above or below it, as a tree's trunk is.
    fn is_hole(&self, outline: &Outline, [floor, top]: [f64; 2]) -> bool {
        let [own_floor, own_top] = self.heights(outline);
        let stands_on_it = own_floor > top - SAME_CORNER && top - floor > SAME_CORNER && !outline.is_flat();
        let is_within = own_floor > floor - HOLE_REACH && own_top < top + HOLE_REACH;
        outline.is_inner && outline.corners.len() > 2 && is_within && !stands_on_it
    }

    /// Corners in the road's coordinates move with a repeat.
    pub fn road_place(&self, corner: &Corner) -> DVec3 {
        corner.place + (self.dimensions.place - self.object.dimensions.place).with_z(0.0)
    }

    /// Returns the height of its origin above the bare surface.
    pub fn clearance(&self) -> f64 {
        self.ground.clearance(self.dimensions.place)
    }

    pub fn node(&self, corner: &Corner) -> Node {
        let (position, clearance) = if corner.is_local {
            (self.origin + self.rotation * corner.place, self.clearance().min(0.0) + corner.place.z)
        } else {
            (self.ground.above(self.road_place(corner)), self.ground.clearance(self.road_place(corner)))
        };
        Node { position, width: 0.0, height: corner.size, clearance }
    }

    /// Returns corners on the floor of its box, at fractions of its length and width.
    pub fn box_corners(&self, fractions: &[[f64; 2]]) -> Vec<Corner> {
        let size = self.size();
        fractions
            .iter()
            .map(|fraction| Corner {
                id: None,
                is_local: true,
                place: (DVec2::from(*fraction) * size.truncate()).extend(0.0),
                size: size.z,
            })
            .collect()
    }

    pub const AROUND: [[f64; 2]; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

    pub fn size(&self) -> DVec3 {
        let Dimensions { size, radius, .. } = self.dimensions;
        if self.is_round() { DVec2::splat(2.0 * radius).extend(size.z) } else { size }
    }

    pub fn is_round(&self) -> bool {
        self.dimensions.radius > 0.0 && self.dimensions.size.x * self.dimensions.size.y == 0.0
    }

    /// Returns the corners that a marking or border runs through.
    pub fn edge_corners<Look>(&self, edge_line: &EdgeLine<Look>) -> Vec<Corner> {
        let all = &self.object.outlines[..];
        let outlines = edge_line.outline.map_or(all, |index| &all[index..=index]);
        if !edge_line.corners.is_empty() {
            let by_id: HashMap<_, _> = outlines
                .iter()
                .flat_map(|outline| &outline.corners)
                .rev()
                .filter_map(|corner| Some((corner.id.as_ref()?, corner)))
                .collect();
            return edge_line.corners.iter().filter_map(|id| by_id.get(id).copied().cloned()).collect();
        }
        let mut corners = match (edge_line.side, outlines.first()) {
            (Some(side), _) => return self.box_corners(&side),
            (None, Some(outline)) => outline.corners.clone(),
            (None, None) => self.box_corners(&Self::AROUND),
        };
        corners.extend(corners.first().cloned());
        corners
    }
}
