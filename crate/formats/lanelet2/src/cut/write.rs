//! Writes the text of a cut-out. The frame depends on all of a file's nodes, so a part needs extra elements to keep it.

use roadlens_geo::Projection;
use roadlens_geometry::SharedSort;
use roadlens_source::{Span, XmlExtract, read_record};
use rustc_hash::FxHashSet;

use super::Cut;
use crate::{
    Projector,
    heights::heights,
    mgrs_edge,
    model::{Member, Node, Relation},
    source_frame::{LOCAL_FRAME, NamedFrame, PROJECTOR_INFO},
};

impl Cut<'_> {
    fn nodes(&self, is_taken: bool) -> impl Iterator<Item = (usize, &Node<'_>)> {
        let nodes = self.map.nodes.iter().enumerate();
        nodes.filter(move |(index, _)| self.taken.contains(&Member::Node(*index)) == is_taken)
    }

    /// Takes the node that names the MGRS square, and enough others to choose the same source of coordinates.
    pub(super) fn take_frame_nodes(&mut self) {
        let square = self.map.nodes.iter().enumerate().find_map(|(index, node)| Some((index, node.mgrs_square()?)));
        let own_square = self.nodes(true).find_map(|(_, node)| node.mgrs_square());
        let first = square.filter(|(_, square)| own_square != Some(square)).map(|(index, _)| Member::Node(index));
        self.taken.extend(first);
        self.take_square_edge();

        let votes = |node: &Node| [node.local, node.geographic].map(|source| usize::from(source.is_some()));
        let add = |sum: [usize; 2], node: &Node| [0, 1].map(|source| sum[source] + votes(node)[source]);
        let is_local = self.basis.is_local(self.map.nodes.iter().fold([0; 2], add));
        let (mut sum, mut voters) = (self.nodes(true).map(|(_, node)| node).fold([0; 2], add), Vec::new());
        for (index, node) in self.nodes(false).filter(|(_, node)| votes(node) == [is_local, !is_local].map(usize::from))
        {
            if self.basis.is_local(sum) == is_local {
                break;
            }
            sum = add(sum, node);
            voters.push(Member::Node(index));
        }
        self.taken.extend(voters);
    }

    /// Where local coordinates start again in another MGRS square, takes a node of the first and a way that leaves it.
    fn take_square_edge(&mut self) {
        let Some(points) = mgrs_edge::unwrapped(self.map, self.basis.stated.and_then(Projector::square)) else {
            return;
        };
        let is_home = |node: usize| points[node].is_some() && points[node] == self.map.nodes[node].local;
        let crossing =
            self.map.ways.iter().position(|way| way.nodes.windows(2).any(|pair| is_home(pair[0]) != is_home(pair[1])));
        let first = (0..points.len()).find(|node| is_home(*node));
        self.take_members(first.map(Member::Node).into_iter().chain(crossing.map(Member::Way)).collect());
    }

    pub(super) fn text(&self) -> String {
        let mut extract = XmlExtract::new(self.source, self.map.header[0]);
        let is_kept = |span: &&Span| self.map.whole_frame_spans().all(|own| own != **span);
        self.map.others.iter().filter(is_kept).for_each(|span| extract.copy(*span, &mut []));
        if let Some(projector) = self.basis.stated {
            extract.add(&format!("<{PROJECTOR_INFO}>\n{}  </{PROJECTOR_INFO}>", projector.to_yaml()));
        }
        if self.basis.is_placed_by_nodes {
            let frame = self.georeference.and_then(|georeference| NamedFrame::xml(LOCAL_FRAME, georeference));
            extract.add(&frame.unwrap_or(format!("<{LOCAL_FRAME}/>")));
        }
        if let Some(origin) = self.basis.origin {
            let definition = Projection::transverse_mercator_definition(origin, 1.0);
            extract.add(&format!("<geoReference>{definition}</geoReference>"));
        }
        let (heights, _) = heights(self.map);
        let is_flat = self.nodes(true).all(|(index, _)| heights[index] == 0.0);
        let mut members: Vec<_> = self.taken.iter().map(|member| (self.map.span(*member), *member)).collect();
        members.order_by_key(|(span, _)| span.start);
        for (span, member) in members {
            match member {
                Member::Node(node) if !is_flat && self.map.nodes[node].tags.text("ele").is_none() => {
                    extract.copy_with(span, &format!("<tag k=\"ele\" v=\"{}\"/>", heights[node]));
                }
                Member::Relation(index) => extract.copy(span, &mut self.lost_members(&self.map.relations[index])),
                _ => extract.copy(span, &mut []),
            }
        }
        extract.finish()
    }

    fn lost_members(&self, relation: &Relation) -> Vec<Span> {
        let lost = relation.relations().filter(|index| !self.taken.contains(&Member::Relation(*index)));
        let ids: FxHashSet<_> = lost.map(|index| self.map.relations[index].id).collect();
        let mut spans = Vec::new();
        read_record(self.source, relation.span, |record| {
            let relations = record
                .children("member")
                .filter(|member| member.text("type").is_some_and(|kind| kind.eq_ignore_ascii_case("relation")));
            let lost = relations.filter(|member| member.text("ref").is_some_and(|id| ids.contains(id)));
            spans.extend(lost.map(|member| member.span()));
        });
        spans
    }
}
