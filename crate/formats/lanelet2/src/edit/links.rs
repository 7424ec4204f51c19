//! Lanelets are linked by the nodes that their ends share, so a link is made or broken by changing those.

use roadlens_format::EditError;
use roadlens_network::{End, LaneEnd, Side};
use roadlens_source::{Span, TextPatch};

use super::{LaneletEditor, Refusal};

impl LaneletEditor<'_, '_> {
    /// Every way that has one of the first end's nodes gets the second's, so that neighbours stay joined.
    pub(super) fn merge_nodes(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        let map = self.lowered.map;
        let [[right, left], other] = ends.map(|LaneEnd { lane, end }| self.lanelet(lane).facing_nodes(end));
        let pairs = [[right, other[1]], [left, other[0]]];
        let is_collapsed = |nodes: &[usize]| {
            pairs.iter().any(|pair| pair[0] != pair[1] && pair.iter().all(|node| nodes.contains(node)))
        };
        let is_ring = ends[0].lane == ends[1].lane;
        let is_degenerate = right == other[0] || left == other[1] || (right == left && other[0] != other[1]);
        if is_degenerate || map.ways.iter().any(|way| is_collapsed(&way.nodes) && (!is_ring || way.nodes.len() < 4)) {
            return Err(Refusal::SideBySide.into());
        }
        for [old, new] in pairs.into_iter().filter(|[old, new]| old != new) {
            for way in map.ways.iter().filter(|way| way.nodes.contains(&old)) {
                for reference in self.references(way.span, "nd", None, map.nodes[old].id) {
                    self.patch.set_attribute(reference, "ref", map.nodes[new].id);
                }
            }
        }
        Ok(())
    }

    /// Returns the way in which a bound ends, its node there, and whether that node is the way's first.
    fn bound_end(&self, LaneEnd { lane, end }: LaneEnd, side: Side) -> (usize, usize, bool) {
        let bound = &self.lanelet(lane).bounds[side as usize];
        let (way, is_reversed) = bound.ways[if end == End::Start { 0 } else { bound.ways.len() - 1 }];
        (way, bound.ends()[end as usize], (end == End::Start) != is_reversed)
    }

    /// Returns an element's text with another id, and optionally with one child's reference changed.
    fn copy(&self, element: Span, id: &str, reference: Option<(Span, &str)>) -> String {
        let mut patch = TextPatch::new(self.source);
        patch.set_attribute(element, "id", id);
        reference.into_iter().for_each(|(child, id)| patch.set_attribute(child, "ref", id));
        patch.text_of(element)
    }

    /// Gives an end that has no other link a copy of one of its nodes. Its way is copied too if a neighbour's links
    /// need it.
    pub(super) fn split_nodes(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        let (map, network) = (self.lowered.map, &self.lowered.network);
        let links = |end: &LaneEnd| network.links(*end).len();
        let linked: Vec<_> = network.lane_ends().filter(|end| links(end) > 0).collect();
        let is_shared = |(own, side): &(LaneEnd, Side)| {
            let shares_end = |other: &LaneEnd| {
                Side::BOTH.iter().any(|each| self.bound_end(*other, *each) == self.bound_end(*own, *side))
            };
            linked.iter().any(|other| other != own && shares_end(other))
        };
        let choices = ends.into_iter().filter(|end| links(end) == 1).flat_map(|end| Side::BOTH.map(|side| (end, side)));
        let (end, side) = choices.min_by_key(is_shared).ok_or(Refusal::OtherLinks)?;
        let (needs_way, (way, node, is_first)) = (is_shared(&(end, side)), self.bound_end(end, side));
        let (way, node, free) = (&map.ways[way], &map.nodes[node], self.free_id());
        let [node_id, way_id] = [free, free + 1].map(|id| id.to_string());
        let references = self.references(way.span, "nd", None, node.id);
        let reference = *if is_first { references.first() } else { references.last() }.ok_or(Refusal::OtherLinks)?;
        self.patch.insert_after(node.span, &self.copy(node.span, &node_id, None));
        if !needs_way {
            self.patch.set_attribute(reference, "ref", &node_id);
            return Ok(());
        }
        self.patch.insert_after(way.span, &self.copy(way.span, &way_id, Some((reference, &node_id))));
        for member in self.references(self.lanelet(end.lane).relation.span, "member", Some("way"), way.id) {
            self.patch.set_attribute(member, "ref", &way_id);
        }
        Ok(())
    }
}
