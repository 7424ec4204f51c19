//! Edits a Lanelet2 map by patching its text.

mod lights;
mod links;
mod refusal;

use glam::DVec3;
use roadlens_format::{EditError, Editor, LineStyle};
use roadlens_geo::Georeference;
use roadlens_network::{Item, LaneEnd, LaneId, Side, SignalId};
use roadlens_source::{Findings, Source, Span, TextPatch, read_record};

use self::refusal::Refusal;
use crate::{
    Lowered, Map, MapFrame,
    lower::Lanelet,
    model::Member,
    numbers::{degrees, metres},
    tags::set_tags,
};

pub const LANE_TYPES: &[&str] = &[
    "road",
    "highway",
    "play_street",
    "bus_lane",
    "emergency_lane",
    "bicycle_lane",
    "road_shoulder",
    "crosswalk",
    "walkway",
    "rail",
];
/// A position names the node that lies within this distance of it.
const SAME_POINT: f64 = 1e-3;

pub struct LaneletEditor<'a, 's> {
    source: &'s Source,
    lowered: &'a Lowered<'a>,
    georeference: Option<&'a Georeference>,
    patch: TextPatch<'s>,
}

impl<'a, 's> LaneletEditor<'a, 's> {
    /// Lowers the model again, to learn which elements became which items. Lanes have the ids that they had before.
    pub fn patch(
        source: &'s Source,
        map: &Map,
        frame: &MapFrame,
        change: &mut dyn FnMut(&mut dyn Editor) -> Result<(), EditError>,
    ) -> Result<TextPatch<'s>, EditError> {
        let (findings, georeference) = (Findings::default(), frame.georeference.as_ref());
        let lowered = crate::lower(map, frame, &findings);
        let mut editor = LaneletEditor { source, lowered: &lowered, georeference, patch: TextPatch::new(source) };
        change(&mut editor)?;
        Ok(editor.patch)
    }

    fn lanelet(&self, lane: LaneId) -> &'a Lanelet<'a> {
        &self.lowered.lanelets[lane.index()]
    }

    pub fn set_tags(&mut self, element: Span, tags: &[(&str, Option<String>)]) {
        set_tags(&mut self.patch, self.source, element, tags);
    }

    /// Returns the children of an element that have a name and refer to an id.
    fn references(&self, element: Span, name: &'static str, kind: Option<&str>, id: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        read_record(self.source, element, |record| {
            let is_kind = |own: Option<&str>| kind.zip(own).is_none_or(|(kind, own)| own.eq_ignore_ascii_case(kind));
            let found =
                record.children(name).filter(|child| child.text("ref") == Some(id) && is_kind(child.text("type")));
            spans.extend(found.map(|child| child.span()));
        });
        spans
    }

    /// Returns an id that no element of any kind has, deleted ones included.
    fn free_id(&self) -> i128 {
        let mut highest = 0;
        _ = roadlens_source::read_records(&roadlens_source::XmlPiece::whole(self.source), |record| {
            highest = record.text("id").and_then(|id| id.parse::<i64>().ok()).unwrap_or(0).max(highest);
        });
        i128::from(highest) + 1
    }
}

impl Editor for LaneletEditor<'_, '_> {
    /// Moves a node of a way, or of a relation's ways. It takes the height of a node that it is put on.
    fn move_point(&mut self, element: Span, [from, to]: [DVec3; 2]) -> Result<(), EditError> {
        let Lowered { map, positions, .. } = *self.lowered;
        let members = match map.element_at(element) {
            Some(Member::Relation(index)) => map.relations[index].members.iter().map(|(_, member)| *member).collect(),
            member => Vec::from_iter(member),
        };
        let ways =
            members.into_iter().filter_map(|member| if let Member::Way(way) = member { Some(way) } else { None });
        let at = |node: usize, point: DVec3| {
            Some((node, positions[node].filter(|own| (own - point).truncate().length() < SAME_POINT)?))
        };
        let found = ways.flat_map(|way| &map.ways[way].nodes).find_map(|node| at(*node, from));
        let (index, old) = found.ok_or(Refusal::NoNode)?;
        let (node, shift) = (&map.nodes[index], (to - old).truncate());
        let mut tags = Vec::new();
        if let Some(local) = node.local.map(|local| local + shift) {
            tags.extend([("local_x", Some(metres(local.x))), ("local_y", Some(metres(local.y)))]);
        }
        let under =
            (0..positions.len()).filter_map(|other| at(other, to)).find(|(_, own)| (own.z - to.z).abs() < SAME_POINT);
        let height = |(other, own): (usize, DVec3)| map.nodes[other].height.unwrap_or(own.z);
        tags.extend(under.filter(|(_, own)| own.z != old.z).map(|under| ("ele", Some(metres(height(under))))));
        let projected =
            self.georeference.zip(node.geographic).and_then(|(earth, at)| Some((earth, earth.map_point(at)?)));
        if let Some((georeference, point)) = projected {
            let place = georeference.place((point + shift).extend(0.0)).map_err(EditError::refused)?;
            self.patch.set_attribute(node.span, "lat", &degrees(place.y));
            self.patch.set_attribute(node.span, "lon", &degrees(place.x));
        }
        self.set_tags(node.span, &tags);
        Ok(())
    }

    fn set_tag(&mut self, element: Span, key: &str, value: Option<&str>) -> Result<(), EditError> {
        self.set_tags(element, &[(key, value.map(Into::into))]);
        Ok(())
    }

    fn set_light(&mut self, lane: LaneId, light: Item, is_attached: bool) -> Result<(), EditError> {
        self.attach_light(lane, light, is_attached)
    }

    fn set_speed_limit(&mut self, lane: LaneId, limit: Option<f64>) -> Result<(), EditError> {
        let (network, lanelet) = (&self.lowered.network, self.lanelet(lane).relation);
        let is_limit = |signal: &SignalId| network[*signal].type_name.to_ascii_lowercase().ends_with("speed_limit");
        if let Some(signal) = network.signals_of(Item::Lane(lane)).find(is_limit) {
            return Err(Refusal::RuleSetsLimit(network.item_name(Item::Signal(signal))).into());
        }
        let keys = ["speed_limit:vehicle", "speed_limit:vehicle:car"];
        let key = keys.into_iter().find(|key| lanelet.tags.text(key).is_some()).unwrap_or("speed_limit");
        self.set_tags(lanelet.span, &[(key, limit.map(|limit| limit.to_string()))]);
        Ok(())
    }

    fn set_type(&mut self, lane: LaneId, name: &str) -> Result<(), EditError> {
        self.set_tags(self.lanelet(lane).relation.span, &[("subtype", Some(name.into()))]);
        Ok(())
    }

    fn set_marking(&mut self, lane: LaneId, edge: Side, style: LineStyle, is_yellow: bool) -> Result<(), EditError> {
        for way in self.lanelet(lane).bounds[edge as usize].ways.iter().map(|(way, _)| &self.lowered.map.ways[*way]) {
            let line = if way.tags.is("type", "line_thick") { "line_thick" } else { "line_thin" };
            let (kind, subtype) = match style {
                LineStyle::None => ("virtual", None),
                LineStyle::Solid => (line, Some("solid")),
                LineStyle::Dashed => (line, Some("dashed")),
                LineStyle::Double => (line, Some("solid_solid")),
                LineStyle::Kerb => ("curbstone", Some("high")),
            };
            let colour = if is_yellow { Some("yellow") } else { way.tags.text("color").map(|_| "white") };
            // Autoware reads only the `lane_change` tag, so that tag is updated too.
            let change = way.tags.text("lane_change").map(|_| if style == LineStyle::Dashed { "yes" } else { "no" });
            let tags = [
                ("type", Some(kind)),
                ("subtype", subtype),
                ("color", colour),
                ("lane_change", change),
                ("lane_change:left", None),
                ("lane_change:right", None),
            ];
            self.set_tags(way.span, &tags.map(|(key, value)| (key, value.map(str::to_owned))));
        }
        Ok(())
    }

    fn connect(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        self.merge_nodes(ends)
    }

    fn disconnect(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError> {
        self.split_nodes(ends)
    }
}
