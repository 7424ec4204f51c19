use roadlens_source::Element;

use super::values::contact;
use crate::model::{Connection, Junction};

pub fn read(junction: Element) -> Option<Junction> {
    // A virtual junction's connections lead into the middle of a road, not to an end.
    let connections = junction.children("connection").filter(|_| !junction.has("type", "virtual"));
    Some(Junction {
        id: junction.required("id")?.to_owned(),
        name: junction.text("name").unwrap_or_default().to_owned(),
        connections: connections.filter_map(connection).collect(),
        span: junction.span(),
    })
}

fn connection(element: Element) -> Option<Connection> {
    let is_permanent = |link: &Element| !link.has("fromLayer", "temporary") && !link.has("toLayer", "temporary");
    let lane_link = |link: Element| Some(([link.integer("from")?, link.integer("to")?], link.span()));
    Some(Connection {
        incoming: element.required("incomingRoad")?.to_owned(),
        onward: element.text("linkedRoad").or_else(|| element.required("connectingRoad"))?.to_owned(),
        is_direct: element.text("linkedRoad").is_some(),
        contact: contact(element),
        lane_links: element.children("laneLink").filter(is_permanent).filter_map(lane_link).collect(),
        span: element.span(),
    })
}
