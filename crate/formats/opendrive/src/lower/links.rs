use roadlens_network::{End, LaneEnd, LaneId, MAX_LINKS, Network};
use roadlens_source::{Findings, Span};

use super::{
    Roads,
    branches::{MidRoadContact, report_missing_lane},
    lanes::Layout,
    road_contact::RoadContact,
};
use crate::{
    model::{self, Connection, Junction},
    rules,
};

type RoadEnd<'a> = (&'a Layout<'a>, End);

struct Linker<'a> {
    network: &'a mut Network,
    roads: &'a Roads<'a>,
    findings: &'a Findings,
}

pub fn add<'a>(
    network: &'a mut Network,
    layouts: &[Layout],
    roads: &'a Roads<'a>,
    junctions: &[Junction],
    findings: &'a Findings,
) {
    let mut linker = Linker { network, roads, findings };
    for layout in layouts {
        linker.link_sections(layout);
        for end in End::BOTH {
            linker.link_road((layout, end));
        }
    }
    for junction in junctions {
        for connection in &junction.connections {
            linker.link_connection(junction, connection);
        }
        junction.virtual_connections.iter().for_each(|connection| linker.link_virtual(junction, connection));
        for span in &junction.pathless_connections {
            let message =
                "a virtual <connection> has no road to drive on, so no route takes it; expected a connecting road";
            findings.warning(*span, rules::MID_ROAD, message.into());
        }
    }
}

impl<'a> Linker<'a> {
    fn lane<'b>(
        &self,
        road: &Layout,
        mut lanes: impl Iterator<Item = &'b (LaneId, &'b model::Lane)>,
        id: i32,
        span: Span,
    ) -> Option<LaneId> {
        let lane = lanes.find(|(_, lane)| lane.id == id).map(|(lane, _)| *lane);
        if lane.is_none() && id != 0 {
            report_missing_lane(road, id, span, self.findings);
        }
        lane
    }

    fn link(&mut self, [a, b]: [LaneEnd; 2], span: Span) {
        if !self.network.link(a, b) {
            self.findings.error(
                span,
                rules::LIMIT,
                format!("over {MAX_LINKS} links meet at one end; this one is left out"),
            );
        }
    }

    fn link_sections(&mut self, layout: &Layout) {
        for (side, section_sides) in layout.section_sides.iter().enumerate() {
            for pair in section_sides.windows(2) {
                for (end, section_side, other) in [(End::End, &pair[0], &pair[1]), (End::Start, &pair[1], &pair[0])] {
                    // A lane may carry on across the centre, where that side changes in the same place.
                    let section = if end == End::End { pair[1].section } else { pair[1].section - 1 };
                    let opposite = layout.sides_at(section)[1 - side];
                    let opposite = opposite
                        .filter(|opposite| opposite.range[end.opposite() as usize] == section_side.range[end as usize]);
                    let candidates =
                        || other.lanes.iter().chain(opposite.into_iter().flat_map(|section_side| &section_side.lanes));
                    self.link_lanes(section_side.lanes.iter(), end, candidates, (layout, end.opposite()));
                }
            }
        }
    }

    fn link_lanes<'b, Candidates: Iterator<Item = &'b (LaneId, &'b model::Lane)>>(
        &mut self,
        lanes: impl Iterator<Item = &'b (LaneId, &'b model::Lane)>,
        end: End,
        candidates: impl Fn() -> Candidates,
        (their_road, their_end): RoadEnd,
    ) {
        for (lane, stated) in lanes {
            for (id, span) in &stated.links[end as usize] {
                if let Some(other) = self.lane(their_road, candidates(), *id, *span) {
                    self.link([LaneEnd { lane: *lane, end }, LaneEnd { lane: other, end: their_end }], *span);
                }
            }
        }
    }

    fn abut(&mut self, ends: [RoadEnd; 2]) {
        let section = |(layout, end): RoadEnd| {
            Some((*if end == End::Start { layout.sections.first() } else { layout.sections.last() }?, end))
        };
        if let [Some(a), Some(b)] = ends.map(section) {
            self.network.abut(a, b);
        }
    }

    fn link_road(&mut self, (layout, end): RoadEnd) {
        let Some(link) = layout.road.links[end as usize].as_ref().filter(|link| !link.is_junction) else { return };
        let Some(other) = self.roads.require(&link.id, "the link", link.span) else { return };
        let stated =
            layout.lanes_at(end).flat_map(|(_, lane)| lane.links[end as usize].iter().map(|(to, _)| [lane.id, *to]));
        let road_contact = RoadContact { network: self.network, roads: [layout, other], lanes: stated.collect() };
        if let (None, Some(s)) = (link.contact, link.contact_s)
            && !road_contact.touches([end, road_contact.nearest(&[end], &End::BOTH)[1]])
        {
            let contact = MidRoadContact { side_road: (layout, end), main_road: other, s };
            return road_contact
                .lanes
                .into_iter()
                .for_each(|ids| contact.link(self.network, ids, link.span, self.findings));
        }
        let [_, contact] = road_contact.ends(&[end], link.contact, link.span, self.findings);
        self.abut([(layout, end), (other, contact)]);
        self.link_lanes(layout.lanes_at(end), end, || other.lanes_at(contact), (other, contact));
    }

    /// The connecting road's own link says whether it meets the incoming road partway, and where.
    fn link_virtual(&mut self, junction: &Junction, connection: &Connection) {
        let roads = [&connection.incoming, &connection.onward].map(|id| self.roads.get(id));
        let partway = roads[0].zip(roads[1]).and_then(|(main_road, onward)| {
            let mut ends = End::BOTH.into_iter().filter(|end| connection.contact.is_none_or(|own| own == *end));
            ends.find_map(|end| {
                let link = onward.road.links[end as usize].as_ref().filter(|link| link.id == connection.incoming)?;
                let s = link.contact_s.filter(|s| link.contact.is_none() && 0.0 < *s && *s < main_road.road.length)?;
                Some(MidRoadContact { side_road: (onward, end), main_road, s })
            })
        });
        let Some(contact) = partway else { return self.link_connection(junction, connection) };
        for ([from, to], span) in &connection.lane_links {
            contact.link(self.network, [*to, *from], *span, self.findings);
        }
    }

    fn link_connection(&mut self, junction: &Junction, connection: &Connection) {
        let roads =
            [&connection.incoming, &connection.onward].map(|id| self.roads.require(id, "the link", connection.span));
        let [Some(incoming), Some(onward)] = roads else { return };
        // A connection does not say which end of the incoming road it means, and both may lead to this junction.
        let ends: Vec<_> = incoming.road.ends_at(&junction.id).collect();
        let ends = if ends.is_empty() { &End::BOTH[..] } else { &ends };
        let lanes = connection.lane_links.iter().map(|(ids, _)| *ids).collect();
        let road_contact = RoadContact { network: self.network, roads: [incoming, onward], lanes };
        let [end, contact] = road_contact.ends(ends, connection.contact, connection.span, self.findings);
        self.abut([(incoming, end), (onward, contact)]);
        for ([from, to], span) in &connection.lane_links {
            let lanes = (
                self.lane(incoming, incoming.lanes_at(end), *from, *span),
                self.lane(onward, onward.lanes_at(contact), *to, *span),
            );
            if let (Some(from), Some(to)) = lanes {
                self.link([LaneEnd { lane: from, end }, LaneEnd { lane: to, end: contact }], *span);
            }
        }
    }
}
