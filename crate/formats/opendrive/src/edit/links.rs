//! A link is written in up to five places: both lanes, both roads and a junction.

use roadlens_format::EditError;
use roadlens_geometry::{SharedSort, polyline};
use roadlens_network::{End, LaneEnd, Network};
use roadlens_source::{Element, TextPatch, escaped};

use super::{
    OpenDriveEditor, Refusal,
    link_end::{LinkEnd, NewLink},
};
use crate::vocabulary::{end_name, link_name};

/// Returns whether the middle of the narrower end lies on the wider one, as it does where a lane splits too.
fn touch(network: &Network, ends: [LaneEnd; 2]) -> bool {
    let mut edges = ends.map(|end| network.facing_edges(end));
    edges.order_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])));
    let middle = edges[0][0].midpoint(edges[0][1]);
    polyline::foot(edges[1], middle).distance(middle) <= Network::MAX_JUMP
}

/// The predecessors come first, as the schema has it.
fn insert_links(patch: &mut TextPatch, owner: Element, links: &[NewLink]) {
    let all: Vec<_> = links.iter().map(|(.., xml)| xml.clone()).collect();
    let Some(link) = owner.child("link") else {
        let link = format!("<link>{}</link>", all.concat());
        return match owner.elements().next() {
            Some(first) => patch.insert_before(first.span(), &link),
            None => patch.insert(owner.span(), None, &[link]),
        };
    };
    let Some(first) = link.elements().next() else { return patch.insert(link.span(), None, &all) };
    for (_, end, xml) in links {
        let earlier = link.elements().filter(|child| child.is(link_name(End::Start)) || child.is(link_name(*end)));
        match earlier.last() {
            Some(last) => patch.insert_after(last.span(), xml),
            None => patch.insert_before(first.span(), xml),
        }
    }
}

fn insert_lane_link(patch: &mut TextPatch, junction: Element, [from, to]: [&LinkEnd; 2]) {
    let link = format!("<laneLink from=\"{}\" to=\"{}\"/>", from.lane_id, to.lane_id);
    let connections = || junction.children("connection");
    if let Some(connection) = connections().find(|connection| from.is_connection_to(to, *connection)) {
        let last = connection.children("laneLink").last().map(Element::span);
        return patch.insert(connection.span(), last, &[link]);
    }
    let id = connections().filter_map(|connection| connection.peek("id")).fold(-1.0, f64::max) + 1.0;
    let role = if junction.has("type", "direct") { "linkedRoad" } else { "connectingRoad" };
    let roads = format!("incomingRoad=\"{}\" {role}=\"{}\"", escaped(&from.road_id), escaped(&to.road_id));
    let connection =
        format!("<connection id=\"{id}\" {roads} contactPoint=\"{}\">{link}</connection>", end_name(to.end));
    patch.insert(junction.span(), connections().last().map(Element::span), &[connection]);
}

impl OpenDriveEditor<'_, '_> {
    /// If the two ends meet, this removes links from either to a distant lane of the other's section, which were
    /// mistakes.
    fn remove_mistaken_links(&mut self, ends: [LaneEnd; 2], link_ends: &[LinkEnd; 2]) -> Result<(), EditError> {
        let network = self.network;
        if !touch(network, ends) {
            return Ok(());
        }
        for [own, other] in [ends, [ends[1], ends[0]]] {
            let is_beside = |third: &LaneEnd| {
                let [a, b] = [third, &other].map(|end| &network[end.lane]);
                *third != other && third.end == other.end && (a.road, a.range) == (b.road, b.range)
            };
            for third in network.links(own).iter().filter(|third| is_beside(third) && !touch(network, [own, **third])) {
                self.unlink([own, *third], Some(link_ends))?;
            }
        }
        Ok(())
    }

    pub(super) fn add_links(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        let (link_ends, mut new) = ([self.link_end(ends[0])?, self.link_end(ends[1])?], Vec::new());
        let is_in_road = link_ends[0].follows_in_road(&link_ends[1]);
        if !is_in_road && !link_ends.iter().all(|link_end| link_end.is_at_road_end) {
            return Err(Refusal::NotAtEnds.into());
        }
        let direct = link_ends[0].leads_to_junction().filter(|id| link_ends[1].leads_to_junction() == Some(id));
        let direct = direct.filter(|_| !is_in_road && link_ends.iter().all(|link_end| link_end.junction.is_none()));
        let (mut is_in_direct, mut is_written) = (false, false);
        self.remove_mistaken_links(ends, &link_ends)?;
        for [own, other] in [[&link_ends[0], &link_ends[1]], [&link_ends[1], &link_ends[0]]] {
            let junction = direct.or(other.junction.as_deref().filter(|_| other.junction != own.junction));
            if !is_in_road {
                new.extend(own.new_road_link(other, junction)?);
                own.road_link.iter().filter(|_| own.onward.is_none()).for_each(|link| self.patch.remove(*link));
            }
            if junction.is_none() || own.faces(other) {
                let is_there = self.with(own.lane, |patch, lane| {
                    let links = lane.grandchildren("link", link_name(own.end));
                    links.filter(|link| !other.has_lane(link.peek("id"))).for_each(|link| patch.remove(link.span()));
                    own.links_to(other, lane).next().is_some()
                })?;
                let link = format!("<{} id=\"{}\"/>", link_name(own.end), other.lane_id);
                new.extend((!is_there).then_some((own.lane, own.end, link)));
            } else if own.is_exit && !is_in_direct {
                let span = self.junctions.iter().find(|(id, _)| Some(id.as_str()) == junction).map(|(_, span)| *span);
                let span = span.ok_or_else(|| Refusal::NoJunction(junction.unwrap_or_default().into()))?;
                self.with(span, |patch, element| {
                    if direct.is_some() && !element.has("type", "direct") {
                        return Err(Refusal::NotBetweenRoads);
                    }
                    let connections = element.children("connection").filter(|each| own.is_connection_to(other, *each));
                    let links: Vec<_> = connections.flat_map(|connection| connection.children("laneLink")).collect();
                    let dangling = links.iter().filter(|link| own.is_dangling_lane_link(other, **link));
                    dangling.for_each(|link| patch.remove(link.span()));
                    if !links.iter().any(|link| own.is_lane_link_to(other, *link)) {
                        insert_lane_link(patch, element, [own, other]);
                    }
                    Ok(())
                })??;
                (is_in_direct, is_written) = (direct.is_some(), true);
            }
        }
        if direct.is_some() && !is_written {
            return Err(Refusal::NoTraffic.into());
        }
        new.order_by_key(|(owner, end, _)| (owner.start, *end));
        for links in new.chunk_by(|a, b| a.0 == b.0) {
            self.with(links[0].0, |patch, owner| insert_links(patch, owner, links))?;
        }
        Ok(())
    }

    /// Removes a link between two lanes. Their roads stay linked.
    pub(super) fn remove_links(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        self.unlink(ends, None)
    }

    /// A connection is removed with its last lane link, unless it is about to get one between the `new` ends.
    fn unlink(&mut self, ends: [LaneEnd; 2], new: Option<&[LinkEnd; 2]>) -> Result<(), EditError> {
        let link_ends = [self.link_end(ends[0])?, self.link_end(ends[1])?];
        let ways = [[&link_ends[0], &link_ends[1]], [&link_ends[1], &link_ends[0]]];
        for [own, other] in ways.into_iter().filter(|[own, other]| own.faces(other)) {
            self.with(own.lane, |patch, lane| own.links_to(other, lane).for_each(|link| patch.remove(link.span())))?;
        }
        let at_road_ends = link_ends.iter().all(|link_end| link_end.is_at_road_end);
        for (_, span) in self.junctions.clone().into_iter().filter(|_| at_road_ends) {
            self.with(span, |patch, junction| {
                for connection in junction.children("connection") {
                    let is_meant = |link: &Element| {
                        ways.iter()
                            .any(|[from, to]| from.is_connection_to(to, connection) && from.is_lane_link_to(to, *link))
                    };
                    let links: Vec<_> = connection.children("laneLink").filter(is_meant).collect();
                    let is_needed = new
                        .is_some_and(|[a, b]| a.is_connection_to(b, connection) || b.is_connection_to(a, connection));
                    let is_all = !links.is_empty() && links.len() == connection.elements().count() && !is_needed;
                    (if is_all { vec![connection] } else { links }).iter().for_each(|gone| patch.remove(gone.span()));
                }
            })?;
        }
        Ok(())
    }
}
