use glam::DVec3;
use roadlens_source::Span;

use crate::{FixtureId, LaneId, Look, Network, SignalId};

/// Anything in a map that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Lane(LaneId),
    Fixture(FixtureId),
    Signal(SignalId),
}

/// What the file says of an item, whether or not it is understood.
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub span: Span,
    pub tags: Vec<(String, String)>,
    /// Other items that it names, each with its role.
    pub members: Vec<(String, Item)>,
}

impl Details {
    pub fn at(span: Span) -> Self {
        Self { span, ..Self::default() }
    }
}

impl Network {
    pub fn item_name(&self, item: Item) -> String {
        match item {
            Item::Lane(lane) => self[lane].name.clone(),
            Item::Fixture(fixture) => format!("{}:{}", self[fixture].namespace, self[fixture].id),
            Item::Signal(signal) => format!("signal:{}", self[signal].id),
        }
    }

    pub fn find_item(&self, name: &str) -> Option<Item> {
        self.find_course(name).map(|course| Item::Lane(course.lane)).or_else(|| {
            let (namespace, id) = name.split_once(':')?;
            let signal = self.signal_ids().find(|signal| namespace == "signal" && self[*signal].id == id);
            let is_named = |fixture: &FixtureId| self[*fixture].namespace == namespace && self[*fixture].id == id;
            signal.map(Item::Signal).or_else(|| self.fixture_ids().find(is_named).map(Item::Fixture))
        })
    }

    /// A point that stands for the item.
    pub fn position(&self, item: Item) -> DVec3 {
        match item {
            Item::Lane(lane) => self.centre(lane, self[lane].middle()),
            Item::Fixture(id) if matches!(self[id].look, Look::Light(_) | Look::Sign(_)) => self[id].lines[0][0],
            Item::Fixture(id) => self[id].middle(),
            Item::Signal(id) => self[id].position,
        }
    }

    pub fn details(&self, item: Item) -> &Details {
        match item {
            Item::Lane(lane) => &self[lane].details,
            Item::Fixture(fixture) => &self[fixture].details,
            Item::Signal(signal) => &self[signal].details,
        }
    }

    /// The signals that govern a lane or that a fixture is part of; a signal's is itself.
    pub fn signals_of(&self, item: Item) -> impl Iterator<Item = SignalId> {
        self.signal_ids().filter(move |signal| match item {
            Item::Lane(lane) => self[*signal].lanes.contains(&lane),
            Item::Fixture(_) => self[*signal].details.members.iter().any(|(_, member)| *member == item),
            Item::Signal(own) => own == *signal,
        })
    }

    /// The lanes that an item other than a lane rules over.
    pub fn governed_lanes(&self, item: Item) -> Vec<LaneId> {
        let signals = self.signals_of(item).filter(|_| !matches!(item, Item::Lane(_)));
        let mut lanes: Vec<_> = signals.flat_map(|signal| self[signal].lanes.iter().copied()).collect();
        lanes.sort();
        lanes.dedup();
        lanes
    }
}
