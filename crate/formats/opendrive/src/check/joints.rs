//! Lane links as the file states them, before any repair.

use roadlens_network::{End, LaneEnd, LaneId};
use roadlens_source::Span;

use super::Checker;
use crate::{
    lower::Layout,
    model::{Connection, Junction, Lane, Road},
};

/// One end of a lane.
#[derive(Clone, Copy)]
pub struct Tip<'a> {
    pub at: LaneEnd,
    pub lane: &'a Lane,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Between {
    Sections,
    Roads {
        is_in_junction: bool,
    },
    /// An incoming and a connecting road.
    Connection,
    /// The roads of a direct junction.
    Direct,
}

pub struct Joint<'a> {
    pub from: Tip<'a>,
    pub to: Tip<'a>,
    pub between: Between,
    pub span: Span,
}

type Stacked<'a> = (LaneId, &'a Lane);

fn tips<'a: 'b, 'b>(lanes: impl Iterator<Item = &'b Stacked<'a>>, end: End) -> Vec<Tip<'a>> {
    lanes.map(|&(id, lane)| Tip { at: LaneEnd { lane: id, end }, lane }).collect()
}

fn find<'a>(tips: &[Tip<'a>], id: i32) -> Option<Tip<'a>> {
    tips.iter().find(|tip| tip.lane.id == id).copied()
}

fn join<'a>(joints: &mut Vec<Joint<'a>>, own: &[Tip<'a>], others: &[Tip<'a>], between: Between) {
    for &from in own {
        let stated = from.lane.links[from.at.end as usize].iter();
        joints.extend(stated.filter_map(|&(id, span)| Some(Joint { from, to: find(others, id)?, between, span })));
    }
}

impl<'a> Checker<'a> {
    /// Those that one lane states at one end follow each other.
    pub(super) fn joints(&self) -> Vec<Joint<'a>> {
        let mut joints = Vec::new();
        for layout in self.layouts {
            for pair in layout.stacks.iter().flat_map(|stacks| stacks.windows(2)) {
                for (end, stack, section) in
                    [(End::End, &pair[0], pair[1].section), (End::Start, &pair[1], pair[1].section - 1)]
                {
                    let others = layout.stacks_at(section).into_iter().flatten().flat_map(|stack| &stack.lanes);
                    join(&mut joints, &tips(stack.lanes.iter(), end), &tips(others, end.opposite()), Between::Sections);
                }
            }
            for end in End::BOTH {
                if let Some((other, contact)) = self.linked_road(layout.road, end) {
                    let between = Between::Roads { is_in_junction: layout.road.junction.is_some() };
                    join(
                        &mut joints,
                        &tips(layout.lanes_at(end), end),
                        &tips(other.lanes_at(contact), contact),
                        between,
                    );
                }
            }
        }
        for junction in self.junctions {
            joints.extend(
                junction.connections.iter().filter_map(|each| self.connection_joints(junction, each)).flatten(),
            );
        }
        joints
    }

    fn linked_road(&self, road: &Road, end: End) -> Option<(&'a Layout<'a>, End)> {
        let link = road.links[end as usize].as_ref()?;
        Some((self.roads.get(link.id.as_str())?, link.contact?))
    }

    fn connection_joints(&self, junction: &Junction, connection: &Connection) -> Option<Vec<Joint<'a>>> {
        let [incoming, onward] = [&connection.incoming, &connection.onward].map(|id| self.roads.get(id.as_str()));
        let (incoming, onward, contact) = (incoming?, onward?, connection.contact?);
        let stated = self.linked_road(onward.road, contact).filter(|(road, _)| road.id == incoming.id);
        let gap = |end: &End| incoming.road.end_pose(*end).position.distance(onward.road.end_pose(contact).position);
        let nearest = || incoming.road.ends_at(&junction.id).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let end = stated.map(|(_, end)| end).or_else(nearest)?;
        let (own, others) = (tips(incoming.lanes_at(end), end), tips(onward.lanes_at(contact), contact));
        let between = if connection.is_direct { Between::Direct } else { Between::Connection };
        let joint = |&([from, to], span): &([i32; 2], Span)| {
            Some(Joint { from: find(&own, from)?, to: find(&others, to)?, between, span })
        };
        Some(connection.lane_links.iter().filter_map(joint).collect())
    }
}
