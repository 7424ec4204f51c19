//! Edits an OpenDRIVE map by patching its text.

mod link_end;
mod links;
mod refusal;

use roadlens_format::{EditError, Editor, LineStyle};
use roadlens_network::{LaneEnd, LaneId, Network, RuleSource, Side};
use roadlens_source::{Element, Findings, Source, Span, TextPatch, Xml};

use self::refusal::Refusal;
use crate::model::Map;

pub const LANE_TYPES: &[&str] = &[
    "driving",
    "entry",
    "exit",
    "onRamp",
    "offRamp",
    "connectingRamp",
    "bidirectional",
    "bus",
    "biking",
    "parking",
    "stop",
    "shoulder",
    "restricted",
    "sidewalk",
    "curb",
    "median",
    "border",
    "none",
];
/// The schema puts a lane's first children in this order.
const ORDER: [&str; 7] = ["link", "border", "width", "roadMark", "material", "visibility", "speed"];
const LINE_WIDTH: &str = "0.12";

pub struct OpenDriveEditor<'a, 's> {
    xml: &'a Xml<'a>,
    network: &'a Network,
    /// Each junction is paired with its id.
    junctions: Vec<(String, Span)>,
    patch: TextPatch<'s>,
}

/// Replaces a lane's records of one kind with a single record that applies from its start.
fn set_record(patch: &mut TextPatch, lane: Element, name: &'static str, attributes: &[(&str, &str)]) {
    let Some(first) = lane.child(name) else {
        let earlier = || ORDER.iter().take_while(|earlier| **earlier != name);
        let after = lane.elements().filter(|child| earlier().any(|name| child.is(name))).last();
        let attributes: String = attributes.iter().map(|(key, value)| format!(" {key}=\"{value}\"")).collect();
        return patch.insert(lane.span(), after.map(Element::span), &[format!("<{name} sOffset=\"0\"{attributes}/>")]);
    };
    lane.children(name).skip(1).for_each(|later| patch.remove(later.span()));
    let start = (first.peek("sOffset") != Some(0.0)).then_some(&("sOffset", "0"));
    start.into_iter().chain(attributes).for_each(|(key, value)| patch.set_attribute(first.span(), key, value));
}

/// Returns the lane whose `<roadMark>` lies on an edge of a lane: the lane itself, or the next toward the centre.
fn marked_lane(road: Element<'_>, lane: Span, edge: Side) -> Option<Element<'_>> {
    let sections = road.grandchildren("lanes", "laneSection");
    let section = sections.into_iter().find(|section| section.span().holds(lane))?;
    let side = section.elements().find(|side| side.span().holds(lane))?;
    let own = side.children("lane").find(|each| each.span() == lane)?;
    if side.is("left") == (edge == Side::Left) {
        return Some(own);
    }
    let depth = |lane: &Element| lane.peek("id").map_or(0, |id| id.abs() as u32);
    let inner = side.children("lane").filter(|each| depth(each) < depth(&own)).max_by_key(depth);
    inner.or_else(|| section.grandchildren("center", "lane").next())
}

impl<'s> OpenDriveEditor<'_, 's> {
    /// The network is the one that the map was lowered into.
    pub fn patch(
        source: &'s Source,
        map: &Map,
        network: &Network,
        change: &mut dyn FnMut(&mut dyn Editor) -> Result<(), EditError>,
    ) -> Result<TextPatch<'s>, EditError> {
        let findings = Findings::default();
        let xml = Xml::resumed(source, &findings, map.text.root);
        let junctions = map.junctions.iter().map(|junction| (junction.id.clone(), junction.span)).collect();
        let mut editor = OpenDriveEditor { xml: &xml, network, junctions, patch: TextPatch::new(source) };
        change(&mut editor)?;
        Ok(editor.patch)
    }

    fn with<T>(&mut self, span: Span, mut visit: impl FnMut(&mut TextPatch, Element) -> T) -> Result<T, EditError> {
        self.xml.read_again(span, |element| visit(&mut self.patch, element)).ok_or(Refusal::Unreadable.into())
    }

    fn road_span(&self, lane: LaneId) -> Span {
        self.network[lane].road.map(|road| self.network[road].span).unwrap_or_default()
    }
}

impl Editor for OpenDriveEditor<'_, '_> {
    fn set_speed_limit(&mut self, lane: LaneId, limit: Option<f64>) -> Result<(), EditError> {
        let own = &self.network[lane];
        let mut sources = own.speed_zones(own.entry).into_iter().filter_map(|(_, limit)| Some(limit?.source));
        if let Some(source) = sources.find(|source| matches!(source, RuleSource::Signal(_))) {
            return Err(Refusal::PostedLimit(self.network.describe_source(source)).into());
        }
        self.with(own.details.span, |patch, lane| {
            match limit {
                Some(limit) => set_record(patch, lane, "speed", &[("max", &limit.to_string()), ("unit", "km/h")]),
                None if lane.child("speed").is_none() => {
                    return Err(Refusal::RoadLimit.into());
                }
                None => lane.children("speed").for_each(|record| patch.remove(record.span())),
            }
            Ok(())
        })?
    }

    fn set_type(&mut self, lane: LaneId, name: &str) -> Result<(), EditError> {
        self.patch.set_attribute(self.network[lane].details.span, "type", name);
        Ok(())
    }

    fn set_marking(&mut self, lane: LaneId, edge: Side, style: LineStyle, is_yellow: bool) -> Result<(), EditError> {
        let (kind, change) = match style {
            LineStyle::None => ("none", None),
            LineStyle::Solid => ("solid", Some("none")),
            LineStyle::Dashed => ("broken", Some("both")),
            LineStyle::Double => ("solid solid", Some("none")),
            LineStyle::Kerb => ("curb", Some("none")),
        };
        let span = self.network[lane].details.span;
        self.with(self.road_span(lane), |patch, road| {
            let lane = marked_lane(road, span, edge).ok_or(Refusal::NoCentreLane)?;
            let old = lane.child("roadMark");
            let is_white = old.is_some_and(|old| old.has("color", "white"));
            let mut attributes = vec![
                ("type", kind),
                (
                    "color",
                    if is_yellow {
                        "yellow"
                    } else if is_white {
                        "white"
                    } else {
                        "standard"
                    },
                ),
            ];
            attributes.extend(change.map(|change| ("laneChange", change)));
            attributes.extend(
                old.and_then(|old| old.peek("width")).filter(|width| *width <= 0.0).map(|_| ("width", LINE_WIDTH)),
            );
            // These children would be drawn in place of the type.
            let lines =
                old.into_iter().flat_map(Element::elements).filter(|child| child.is("type") || child.is("explicit"));
            lines.for_each(|child| patch.remove(child.span()));
            set_record(patch, lane, "roadMark", &attributes);
            Ok(())
        })?
    }

    fn connect(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        self.add_links(ends)
    }

    fn disconnect(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        self.remove_links(ends)
    }
}
