//! Describes one end of a link in the file's own terms.

use roadlens_format::EditError;
use roadlens_network::{End, LaneEnd};
use roadlens_source::{Element, Span, escaped};

use super::{OpenDriveEditor, Refusal};
use crate::vocabulary::{end_name, junction_of, link_name};

/// A lane's end, in the file's terms.
pub struct LinkEnd {
    pub end: End,
    pub lane: Span,
    pub lane_id: i32,
    /// These are the ids of all lanes in its section.
    pub section_ids: Vec<f64>,
    pub s: f64,
    pub road: Span,
    pub road_id: String,
    pub junction: Option<String>,
    pub is_at_road_end: bool,
    /// This is the road's link at that end.
    pub road_link: Option<Span>,
    /// This is the id that the link leads to, and whether it is a junction's. It is `None` if the file lacks that
    /// element.
    pub onward: Option<(String, bool)>,
    /// This says whether traffic leaves the lane there.
    pub is_exit: bool,
}

/// A child for the `<link>` of a lane or road.
pub type NewLink = (Span, End, String);

impl LinkEnd {
    pub fn leads_to_junction(&self) -> Option<&str> {
        self.onward.as_ref().filter(|(_, is_junction)| *is_junction).map(|(id, _)| id.as_str())
    }

    pub fn follows_in_road(&self, other: &Self) -> bool {
        self.road == other.road && self.end != other.end && self.s == other.s && !self.is_at_road_end
    }

    /// Returns whether a lane link at this end would be read as one to the other's road.
    pub fn faces(&self, other: &Self) -> bool {
        self.follows_in_road(other) || (self.is_at_road_end && self.onward == Some((other.road_id.clone(), false)))
    }

    pub fn is_connection_to(&self, other: &Self, connection: Element) -> bool {
        let onward = connection.text("linkedRoad").or(connection.text("connectingRoad"));
        connection.text("incomingRoad") == Some(&self.road_id)
            && onward == Some(&other.road_id)
            && !connection.has("contactPoint", end_name(other.end.opposite()))
    }

    pub fn is_lane_link_to(&self, other: &Self, link: Element) -> bool {
        link.peek("from") == Some(self.lane_id.into()) && link.peek("to") == Some(other.lane_id.into())
    }

    /// Returns whether a link names one of the two lanes, and a lane that does not exist in place of the other.
    pub fn is_dangling_lane_link(&self, other: &Self, link: Element) -> bool {
        let ends = [(self, link.peek("from")), (other, link.peek("to"))];
        ends.iter().any(|(link_end, id)| *id == Some(link_end.lane_id.into()))
            && ends.iter().any(|(link_end, id)| !link_end.has_lane(*id))
    }

    pub fn has_lane(&self, id: Option<f64>) -> bool {
        id.is_some_and(|id| self.section_ids.contains(&id))
    }

    pub fn links_to<'a>(&self, other: &Self, lane: Element<'a>) -> impl Iterator<Item = Element<'a>> {
        let id = f64::from(other.lane_id);
        lane.grandchildren("link", link_name(self.end)).filter(move |link| link.peek("id") == Some(id))
    }

    /// Returns the link that this end's road needs in order to lead to a road or a junction.
    pub fn new_road_link(&self, other: &Self, junction: Option<&str>) -> Result<Option<NewLink>, EditError> {
        let (name, contact) = (link_name(self.end), end_name(other.end));
        let target = match junction {
            Some(id) => format!("elementType=\"junction\" elementId=\"{}\"", escaped(id)),
            None => {
                format!("elementType=\"road\" elementId=\"{}\" contactPoint=\"{contact}\"", escaped(&other.road_id))
            }
        };
        match &self.onward {
            None => Ok(Some((self.road, self.end, format!("<{name} {target}/>")))),
            _ if self.faces(other) || (junction.is_some() && self.leads_to_junction() == junction) => Ok(None),
            Some((id, is_junction)) => {
                let kind = if *is_junction { "junction" } else { "road" };
                Err(Refusal::EndTaken { end: end_name(self.end), road: self.road_id.clone(), kind, id: id.clone() }
                    .into())
            }
        }
    }
}

impl OpenDriveEditor<'_, '_> {
    pub(super) fn link_end(&mut self, LaneEnd { lane, end }: LaneEnd) -> Result<LinkEnd, EditError> {
        let own = &self.network[lane];
        if own.is_temporary() {
            return Err(Refusal::TemporaryLane.into());
        }
        let (s, length) = (own.range[end as usize], own.road.map_or(0.0, |road| self.network[road].length));
        let lane_id = self.with(own.details.span, |_, lane| lane.peek("id").unwrap_or_default() as i32)?;
        let mut link_end = self.with(self.road_span(lane), |_, road| {
            let link = road.grandchildren("link", link_name(end)).next();
            let sections = || road.grandchildren("lanes", "laneSection");
            let sides = sections().filter(|section| section.span().holds(own.details.span)).flat_map(Element::elements);
            let lanes = sides.flat_map(|side| side.children("lane"));
            let outermost = if end == End::Start { sections().next() } else { sections().last() };
            LinkEnd {
                end,
                lane: own.details.span,
                lane_id,
                section_ids: lanes.filter_map(|lane| lane.peek("id")).filter(|id| *id != 0.0).collect(),
                s,
                road: road.span(),
                road_id: road.text("id").unwrap_or_default().into(),
                junction: junction_of(road).map(Into::into),
                is_at_road_end: s == [0.0, length][end as usize]
                    || outermost.is_some_and(|section| section.span().holds(own.details.span)),
                road_link: link.map(Element::span),
                onward: link
                    .and_then(|link| Some((link.text("elementId")?.into(), link.has("elementType", "junction")))),
                is_exit: own.is_two_way() || own.entry != end,
            }
        })?;
        // Some writers call a junction a road, so an id of either kind is accepted.
        link_end.onward.take_if(|(id, _)| {
            self.junctions.iter().all(|(own, _)| own != id) && self.network.roads.iter().all(|road| road.id != *id)
        });
        Ok(link_end)
    }
}
