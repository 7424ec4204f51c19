use std::collections::BTreeSet;

use roadlens_network::{Course, Item, LaneId, Network, Signal};

use super::Export;

/// What an export holds: everything, or some items with all that belongs to them.
pub struct Scope(Option<BTreeSet<Item>>);

impl Scope {
    pub fn new(network: &Network, chosen: Option<&[Item]>) -> Self {
        let Some(chosen) = chosen else { return Self(None) };
        let mut items: BTreeSet<_> = chosen.iter().copied().collect();
        for item in chosen {
            let lanes = match *item {
                Item::Marking(marking) => vec![network[marking].lane],
                Item::Signal(signal) => network[signal].lanes.clone(),
                _ => network.lanes_of(*item),
            };
            let roads =
                lanes.iter().filter_map(|lane| network[*lane].road).filter(|_| matches!(item, Item::Junction(_)));
            items.extend(roads.map(Item::Road).chain(lanes.iter().copied().map(Item::Lane)));
        }
        let has_lane = |lane: &LaneId| items.contains(&Item::Lane(*lane));
        let lanes: Vec<_> = network.lane_ids().filter(has_lane).collect();
        let signals = network
            .signal_ids()
            .filter(|id| network[*id].lanes.iter().any(has_lane) || items.contains(&Item::Signal(*id)));
        let owners: Vec<_> = lanes.iter().copied().map(Item::Lane).chain(signals.map(Item::Signal)).collect();
        let members = owners.iter().flat_map(|owner| network.details(*owner).into_owned().members);
        let members = members.map(|(_, member)| member).filter(|member| matches!(member, Item::Fixture(_)));
        let beside =
            network.fixture_ids().filter(|id| network[*id].road.is_some_and(|road| items.contains(&Item::Road(road))));
        let junctions = lanes.iter().filter_map(|lane| network[*lane].junction).map(Item::Junction);
        let belonging: Vec<_> =
            members.chain(beside.map(Item::Fixture)).chain(junctions).chain(owners.iter().copied()).collect();
        items.extend(belonging);
        Self(Some(items))
    }

    pub fn is_whole(&self) -> bool {
        self.0.is_none()
    }

    pub fn has(&self, item: Item) -> bool {
        self.0.as_ref().is_none_or(|items| items.contains(&item))
    }

    pub fn has_lane(&self, lane: LaneId) -> bool {
        self.has(Item::Lane(lane))
    }
}

impl<'a> Export<'a> {
    pub fn signals(&self) -> impl Iterator<Item = &'a Signal> {
        self.network.signal_ids().filter(|id| self.scope.has(Item::Signal(*id))).map(|id| &self.network[id])
    }

    /// For each lane, the ids of those that govern it.
    pub fn signals_by_lane(&self) -> Vec<Vec<&'a str>> {
        let mut signals = vec![Vec::new(); self.network.lanes.len()];
        for signal in self.signals() {
            signal.lanes.iter().for_each(|lane| signals[lane.index()].push(signal.id.as_str()));
        }
        signals
    }

    /// Of those that are exported.
    pub fn names(&self, lanes: &[LaneId]) -> Vec<&'a str> {
        lanes.iter().filter(|lane| self.scope.has_lane(**lane)).map(|lane| self.network[*lane].name.as_str()).collect()
    }

    /// Nothing for one that is not exported.
    pub fn course_name(&self, course: Course) -> Option<String> {
        self.scope.has_lane(course.lane).then(|| self.network.course_name(course))
    }
}
