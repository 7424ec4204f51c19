//! Collects lane links as the file states them, before any repair.

use roadlens_network::{End, LaneEnd, LaneId};
use roadlens_source::Span;

use super::Checker;
use crate::{
    lower::Layout,
    model::{Connection, Junction, Lane, Road},
};

/// One end of a lane.
#[derive(Clone, Copy)]
pub struct StatedEnd<'a> {
    pub at: LaneEnd,
    pub lane: &'a Lane,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkKind {
    Sections,
    Roads {
        is_in_junction: bool,
    },
    /// The link joins an incoming road and a connecting road.
    Connection,
    /// The link joins the roads of a direct junction.
    Direct,
}

pub struct StatedLink<'a> {
    pub from: StatedEnd<'a>,
    pub to: StatedEnd<'a>,
    pub between: LinkKind,
    pub span: Span,
}

type LoweredLane<'a> = (LaneId, &'a Lane);

fn lane_ends<'a: 'b, 'b>(lanes: impl Iterator<Item = &'b LoweredLane<'a>>, end: End) -> Vec<StatedEnd<'a>> {
    lanes.map(|&(id, lane)| StatedEnd { at: LaneEnd { lane: id, end }, lane }).collect()
}

fn find<'a>(lane_ends: &[StatedEnd<'a>], id: i32) -> Option<StatedEnd<'a>> {
    lane_ends.iter().find(|lane_end| lane_end.lane.id == id).copied()
}

fn join<'a>(
    stated_links: &mut Vec<StatedLink<'a>>,
    own: &[StatedEnd<'a>],
    others: &[StatedEnd<'a>],
    between: LinkKind,
) {
    for &from in own {
        let stated = from.lane.links[from.at.end as usize].iter();
        stated_links
            .extend(stated.filter_map(|&(id, span)| Some(StatedLink { from, to: find(others, id)?, between, span })));
    }
}

impl<'a> Checker<'a> {
    /// Returns all stated links. Those that one lane states at one end are consecutive.
    pub(super) fn stated_links(&self) -> Vec<StatedLink<'a>> {
        let mut stated_links = Vec::new();
        for layout in self.layouts {
            for pair in layout.section_sides.iter().flat_map(|section_sides| section_sides.windows(2)) {
                for (end, section_side, section) in
                    [(End::End, &pair[0], pair[1].section), (End::Start, &pair[1], pair[1].section - 1)]
                {
                    let others =
                        layout.sides_at(section).into_iter().flatten().flat_map(|section_side| &section_side.lanes);
                    join(
                        &mut stated_links,
                        &lane_ends(section_side.lanes.iter(), end),
                        &lane_ends(others, end.opposite()),
                        LinkKind::Sections,
                    );
                }
            }
            for end in End::BOTH {
                if let Some((other, contact)) = self.linked_road(layout.road, end) {
                    let between = LinkKind::Roads { is_in_junction: layout.road.junction.is_some() };
                    join(
                        &mut stated_links,
                        &lane_ends(layout.lanes_at(end), end),
                        &lane_ends(other.lanes_at(contact), contact),
                        between,
                    );
                }
            }
        }
        for junction in self.junctions {
            stated_links
                .extend(junction.connections.iter().filter_map(|each| self.connection_links(junction, each)).flatten());
        }
        stated_links
    }

    fn linked_road(&self, road: &Road, end: End) -> Option<(&'a Layout<'a>, End)> {
        let link = road.links[end as usize].as_ref()?;
        Some((self.roads.get(link.id.as_str())?, link.contact?))
    }

    fn connection_links(&self, junction: &Junction, connection: &Connection) -> Option<Vec<StatedLink<'a>>> {
        let [incoming, onward] = [&connection.incoming, &connection.onward].map(|id| self.roads.get(id.as_str()));
        let (incoming, onward, contact) = (incoming?, onward?, connection.contact?);
        let stated = self.linked_road(onward.road, contact).filter(|(road, _)| road.id == incoming.id);
        let gap = |end: &End| incoming.road.end_pose(*end).position.distance(onward.road.end_pose(contact).position);
        let nearest = || incoming.road.ends_at(&junction.id).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let end = stated.map(|(_, end)| end).or_else(nearest)?;
        let (own, others) = (lane_ends(incoming.lanes_at(end), end), lane_ends(onward.lanes_at(contact), contact));
        let between = if connection.is_direct { LinkKind::Direct } else { LinkKind::Connection };
        let link = |&([from, to], span): &([i32; 2], Span)| {
            Some(StatedLink { from: find(&own, from)?, to: find(&others, to)?, between, span })
        };
        Some(connection.lane_links.iter().filter_map(link).collect())
    }
}
