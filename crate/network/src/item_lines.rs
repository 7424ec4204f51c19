//! Lines that stand for an item in a drawing.

use glam::DVec3;
use roadlens_geometry::Tolerance;

use crate::{Item, LaneId, Network, Part};

impl Part {
    /// Gives lines that move with any change of its place or size.
    pub fn lines(&self) -> Vec<Vec<DVec3>> {
        match self {
            Self::Prop(prop) => prop.corners().chunks(4).map(|ring| [ring, &ring[..1]].concat()).collect(),
            Self::Prism { nodes, .. } | Self::Tube { nodes, .. } | Self::Run { nodes, .. } => {
                vec![nodes.iter().map(|node| node.position).collect(), nodes.iter().map(|node| node.top()).collect()]
            }
            Self::Line { points, .. } | Self::Area { ring: points, .. } => vec![points.clone()],
        }
    }
}

impl Network {
    /// Gives the closed ring around a lane.
    pub fn ring(&self, lane: LaneId, tolerance: Tolerance) -> Vec<DVec3> {
        let rows = self.edge_rows(lane, tolerance);
        let back = rows.iter().rev().map(|row| row.points[1]).chain(rows.first().map(|row| row.points[0]));
        rows.iter().map(|row| row.points[0]).chain(back).collect()
    }

    /// A signal is given by the objects among its members, or else by its lanes.
    pub fn item_lines(&self, item: Item, tolerance: Tolerance) -> Vec<Vec<DVec3>> {
        let rings = |lanes: &[LaneId]| lanes.iter().map(|lane| self.ring(*lane, tolerance)).collect();
        match item {
            Item::Lane(_) | Item::Road(_) | Item::Junction(_) => rings(&self.lanes_of(item)),
            Item::Object(id) => {
                self[id].lines.iter().cloned().chain(self[id].parts().iter().flat_map(Part::lines)).collect()
            }
            Item::Signal(id) => {
                let is_drawn = |member: &Item| matches!(member, Item::Object(id) if self[*id].is_seen());
                let objects = self[id].details.members.iter().map(|(_, member)| *member).filter(is_drawn);
                let lines: Vec<_> = objects.flat_map(|object| self.item_lines(object, tolerance)).collect();
                if lines.is_empty() { rings(&self[id].lanes) } else { lines }
            }
            Item::Marking(id) => {
                let ([from, to], lane, edge) = (self[id].range, self[id].lane, self[id].edge as usize);
                let inner = self.edge_rows(lane, tolerance).into_iter().filter(|row| from < row.s && row.s < to);
                let [first, last] = [from, to].map(|s| self.edges(lane, s)[edge]);
                vec![[first].into_iter().chain(inner.map(|row| row.points[edge])).chain([last]).collect()]
            }
        }
    }
}
