use std::collections::BTreeSet;

use glam::DVec3;
use roadlens_geometry::Tolerance;
use roadlens_network::{DirectedLane, IndexedNetwork, Item, LaneId, Look, MapObject, Marking, Network, Side, Signal};

/// A line that belongs to no lane is on the edge of one that lies this far beside it, in metres.
const BESIDE_LINE: f64 = 0.75;
/// A lane that is no wider has both its edges in one place.
const NO_WIDTH: f64 = 0.01;

/// What an export holds: everything, or some items with all that belongs to them.
pub struct Scope(Option<BTreeSet<Item>>);

/// Gives the lanes across a marking from the one that it is given to: the next, and those past any that have no width.
fn lanes_across(network: &Network, marking: &Marking) -> Vec<LaneId> {
    let mut across = Vec::new();
    for &(section, slot) in &network[marking.lane].parts {
        let (lanes, [start, end]) = (&network[section].lanes, network[section].range());
        if marking.range[0] < end && start < marking.range[1] {
            let has_width = |lane| {
                [start, start.midpoint(end), end].iter().any(|s| network.measure(lane, *s, 0.5).width > NO_WIDTH)
            };
            let step = if marking.edge == Side::Left { 1 } else { -1 };
            let slots = std::iter::successors(slot.checked_add_signed(step), |slot| slot.checked_add_signed(step));
            for &lane in slots.map_while(|slot| lanes.get(slot)) {
                across.push(lane);
                if has_width(lane) {
                    break;
                }
            }
        }
    }
    across
}

/// Gives the paint on the edges of some lanes, whichever lane the file gives it to, or none.
fn edge_paint(network: &IndexedNetwork, lanes: &[LaneId]) -> Vec<Item> {
    let has_lane = |lane: &LaneId| lanes.binary_search(lane).is_ok();
    let roads: BTreeSet<_> = lanes.iter().map(|lane| network[*lane].road).collect();
    let is_on_edge = |marking: &Marking| {
        roads.contains(&network[marking.lane].road) && lanes_across(network, marking).iter().any(has_lane)
    };
    let mut paint: Vec<_> = network.marking_ids().filter(|id| is_on_edge(&network[*id])).map(Item::Marking).collect();
    // A Vector Map's lanes do not name their lines, so those are found by their place.
    if lanes.iter().any(|lane| network[*lane].road.is_none() && network[*lane].details.members.is_empty()) {
        let index = network.lane_index();
        let is_beside = |object: &MapObject| {
            let (Look::Paint(_), [from, to]) = (&object.look, &object.lines[0][..]) else { return false };
            let aside = (to - from).truncate().perp().normalize_or_zero().extend(0.0) * BESIDE_LINE;
            let probes = [aside, -aside].map(|aside| from.midpoint(*to) + aside + DVec3::Z * BESIDE_LINE);
            let mut hits = probes.into_iter().flat_map(|probe| index.beneath(network, probe));
            hits.any(|hit| has_lane(&hit.lane) && hit.distance <= 2.0 * BESIDE_LINE)
        };
        paint.extend(network.object_ids().filter(|id| is_beside(&network[*id])).map(Item::Object));
    }
    paint
}

impl Scope {
    pub fn new(network: &IndexedNetwork, chosen: Option<&[Item]>) -> Self {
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
        let members = members.map(|(_, member)| member).filter(|member| matches!(member, Item::Object(_)));
        let beside =
            network.object_ids().filter(|id| network[*id].road.is_some_and(|road| items.contains(&Item::Road(road))));
        let junctions = lanes.iter().filter_map(|lane| network[*lane].junction).map(Item::Junction);
        let belonging: Vec<_> =
            members.chain(beside.map(Item::Object)).chain(junctions).chain(owners.iter().copied()).collect();
        items.extend(belonging.into_iter().chain(edge_paint(network, &lanes)));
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

/// What every format is written from.
pub struct Export<'a> {
    pub network: &'a Network,
    pub scope: Scope,
    pub tolerance: Tolerance,
}

impl<'a> Export<'a> {
    pub fn signals(&self) -> impl Iterator<Item = &'a Signal> {
        self.network.signal_ids().filter(|id| self.scope.has(Item::Signal(*id))).map(|id| &self.network[id])
    }

    /// Gives, for each lane, the ids of the signals that govern it.
    pub fn signals_by_lane(&self) -> Vec<Vec<&'a str>> {
        let mut signals = vec![Vec::new(); self.network.lanes.len()];
        for signal in self.signals() {
            signal.lanes.iter().for_each(|lane| signals[lane.index()].push(signal.id.as_str()));
        }
        signals
    }

    /// Names those of the lanes that are exported.
    pub fn names(&self, lanes: &[LaneId]) -> Vec<&'a str> {
        lanes.iter().filter(|lane| self.scope.has_lane(**lane)).map(|lane| self.network[*lane].name.as_str()).collect()
    }

    /// Gives nothing for a lane that is not exported.
    pub fn directed_lane_name(&self, directed_lane: DirectedLane) -> Option<String> {
        self.scope.has_lane(directed_lane.lane).then(|| self.network.directed_lane_name(directed_lane))
    }
}
