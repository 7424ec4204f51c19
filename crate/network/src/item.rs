//! What every kind of item has: a name, a type, a position and details.

use std::borrow::Cow;

use glam::DVec3;
use roadlens_geometry::{SharedSort, Station};

use crate::{Details, Item, LaneId, Look, Marking, Network, SignalId, lookup::Key};

impl Network {
    pub fn item_name(&self, item: Item) -> String {
        match item {
            Item::Lane(lane) => self[lane].name.clone(),
            Item::Object(object) => format!("{}:{}", self[object].kind.name(), self[object].id),
            Item::Signal(signal) => format!("signal:{}", self[signal].name),
            Item::Road(road) => format!("road:{}", self[road].id),
            Item::Junction(junction) => format!("junction:{}", self[junction].id),
            Item::Marking(marking) => match &self[marking] {
                Marking { owner, ordinal: 0, .. } => format!("marking:{owner}"),
                Marking { owner, ordinal, .. } => format!("marking:{owner}#{}", ordinal + 1),
            },
        }
    }

    /// Gives the type as the file spells it. Some kinds of item have no types.
    pub fn type_name(&self, item: Item) -> Option<&str> {
        match item {
            Item::Lane(lane) => Some(&self[lane].type_name),
            Item::Object(object) => Some(&self[object].type_name),
            Item::Signal(signal) => Some(&self[signal].type_name),
            Item::Road(_) | Item::Junction(_) | Item::Marking(_) => None,
        }
    }

    /// Gives what the file calls an item, beside its id. It may be empty.
    pub fn given_name(&self, item: Item) -> &str {
        match item {
            Item::Road(road) => &self[road].name,
            Item::Junction(junction) => &self[junction].name,
            Item::Lane(lane) => self[lane].details.name().unwrap_or_default(),
            Item::Signal(signal) => self[signal].details.name().unwrap_or_default(),
            Item::Object(object) => self[object].details.name().unwrap_or_default(),
            Item::Marking(_) => "",
        }
    }

    /// Gives the item by which a lane is listed among the parts of its junction.
    pub fn road_or_lane(&self, lane: LaneId) -> Item {
        self[lane].road.map_or(Item::Lane(lane), Item::Road)
    }

    /// Gives the lanes of a road or junction, or a lane itself.
    pub fn lanes_of(&self, item: Item) -> Vec<LaneId> {
        match item {
            Item::Lane(lane) => vec![lane],
            Item::Road(road) => self[road].lanes.clone(),
            Item::Junction(junction) => {
                let candidates = self.candidates(&Key::LanesIn(junction), self.lanes.len()).map(LaneId);
                candidates.filter(|lane| self[*lane].junction == Some(junction)).collect()
            }
            Item::Object(_) | Item::Signal(_) | Item::Marking(_) => Vec::new(),
        }
    }

    /// Gives a point that stands for the item.
    pub fn position(&self, item: Item) -> DVec3 {
        match item {
            Item::Lane(lane) => self.centre(lane, self[lane].middle()),
            Item::Object(id) if matches!(self[id].look, Look::Object(_) | Look::Signal(_)) => self[id].lines[0][0],
            Item::Object(id) => self[id].middle(),
            Item::Signal(id) => self[id].position,
            Item::Road(id) => self[id].reference_line.point(Station::At(self[id].length / 2.0), 0.0),
            Item::Junction(id) => {
                let middles = self.lanes_of(item).into_iter().map(|lane| self.position(Item::Lane(lane)));
                let points: Vec<_> = middles.chain(self[id].outlines.iter().flatten().copied()).collect();
                points.iter().sum::<DVec3>() / points.len().max(1) as f64
            }
            Item::Marking(id) => {
                let marking = &self[id];
                self.edges(marking.lane, marking.range[0].midpoint(marking.range[1]))[marking.edge as usize]
            }
        }
    }

    pub fn details(&self, item: Item) -> Cow<'_, Details> {
        match item {
            Item::Lane(lane) => Cow::Borrowed(&self[lane].details),
            Item::Object(object) => Cow::Borrowed(&self[object].details),
            Item::Signal(signal) => Cow::Borrowed(&self[signal].details),
            Item::Road(road) => Cow::Owned(Details::at(self[road].span)),
            Item::Junction(junction) => {
                Cow::Owned(Details { members: self[junction].members.clone(), ..Details::at(self[junction].span) })
            }
            Item::Marking(marking) => Cow::Owned(Details::at(self[marking].span)),
        }
    }

    /// Gives the signals that govern a lane or that a map object is part of; a signal's is itself.
    pub fn signals_of(&self, item: Item) -> impl Iterator<Item = SignalId> {
        self.candidates(&Key::SignalsOf(item), self.signals.len()).map(SignalId).filter(move |signal| match item {
            Item::Lane(lane) => self[*signal].lanes.contains(&lane),
            Item::Object(_) => self[*signal].details.members.iter().any(|(_, member)| *member == item),
            Item::Signal(own) => own == *signal,
            Item::Road(_) | Item::Junction(_) | Item::Marking(_) => false,
        })
    }

    /// Gives the lanes that an item other than a lane rules over.
    pub fn governed_lanes(&self, item: Item) -> Vec<LaneId> {
        let signals = self.signals_of(item).filter(|_| !matches!(item, Item::Lane(_)));
        let mut lanes: Vec<_> = signals.flat_map(|signal| self[signal].lanes.iter().copied()).collect();
        lanes.order();
        lanes.dedup();
        lanes
    }
}
