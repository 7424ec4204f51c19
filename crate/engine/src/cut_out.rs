//! A part of a map, as a map of its own.

use std::collections::{BTreeSet, HashSet};

use roadlens_network::{Item, LaneId};
use roadlens_source::{Cutter, Findings, Span};

use crate::{Map, read::Format};

/// Lanes that lie over one another all the way could draw the whole map into a part.
const MAX_RIM_STEPS: usize = 32;

#[derive(Clone, Debug)]
pub struct CutOut {
    /// Of its file name, without the dot.
    pub extension: &'static str,
    pub text: String,
    /// Of its roads or lanelets.
    pub count: usize,
}

impl Map {
    /// The named items with their roads or lanelets, and the neighbours of those. Lanes keep their names and places.
    pub fn cut_out(&self, names: &[&str]) -> Result<CutOut, String> {
        match self.format {
            Format::OpenDrive => {
                let findings = Findings::default();
                let (items, cut) = (self.items(names)?, roadlens_opendrive::Cut::new(&self.source, &findings));
                self.cut(&items, cut.map_err(|error| error.to_string())?, "xodr")
            }
            Format::Lanelet2(basis) => {
                let items = self.items(names)?;
                let cut = roadlens_lanelet2::Cut::new(&self.source, basis, self.georeference.as_ref());
                self.cut(&items, cut.map_err(|error| error.to_string())?, "osm")
            }
            Format::VectorMap => Err("a part cannot be cut out of a Vector Map; share the whole map".into()),
        }
    }

    pub(crate) fn items(&self, names: &[&str]) -> Result<Vec<Item>, String> {
        if names.is_empty() {
            return Err("nothing is selected; select a lane, a road or a junction".into());
        }
        // A route has many lanes, so they are found in one pass.
        let (network, mut unknown) = (&self.network, names.iter().copied().collect::<HashSet<_>>());
        let named = network
            .directed_lanes()
            .filter(|directed_lane| unknown.remove(network.directed_lane_name(*directed_lane).as_str()));
        let mut items: Vec<_> = named.map(|directed_lane| Item::Lane(directed_lane.lane)).collect();
        for name in names.iter().filter(|name| unknown.remove(**name)) {
            items.push(network.find_item(name).ok_or_else(|| format!("the map has nothing called \"{name}\""))?);
        }
        Ok(items)
    }

    fn cut(&self, items: &[Item], mut cutter: impl Cutter, extension: &'static str) -> Result<CutOut, String> {
        let network = &self.network;
        let span = |lane: LaneId| network[lane].details.span;
        let lanes: Vec<_> = items.iter().flat_map(|item| self.lanes_meant(*item)).collect();
        let own = items.iter().map(|item| network.details(*item).span);
        cutter.select(&own.chain(lanes.iter().copied().map(span)).collect::<Vec<_>>());
        cutter.take(&lanes.iter().flat_map(|lane| network.linked_lanes(*lane)).map(span).collect::<Vec<_>>());
        if matches!(self.format, Format::OpenDrive) {
            cutter.take(&network.lanes_to_speed_signs(&lanes).into_iter().map(span).collect::<Vec<_>>());
        }

        let mut in_order: Vec<_> = network.lane_ids().collect();
        in_order.sort_by_key(|lane| span(*lane).start);
        let lanes_in = |road: Span| {
            let [first, end] = [road.start, road.end].map(|at| in_order.partition_point(|lane| span(*lane).start < at));
            in_order[first..end].iter().copied()
        };
        for _ in 0..MAX_RIM_STEPS {
            let part: BTreeSet<_> = cutter.roads().into_iter().flat_map(lanes_in).collect();
            let lacking = network.lanes_lacking(self.index(), &part);
            if lacking.is_empty() {
                break;
            }
            cutter.take(&lacking.into_iter().map(span).collect::<Vec<_>>());
        }
        match cutter.roads().len() {
            0 => Err("no road or lanelet belongs to the selection; select a lane".into()),
            count => Ok(CutOut { extension, count, text: cutter.write() }),
        }
    }

    /// Those that an item is made of, governs or bounds. One that belongs to no road has the nearest.
    fn lanes_meant(&self, item: Item) -> Vec<LaneId> {
        let network = &self.network;
        let is_on_road = match item {
            Item::Object(object) => network[object].road.is_some(),
            Item::Signal(signal) => {
                network[signal].details.members.iter().any(|(_, each)| matches!(each, Item::Road(_)))
            }
            _ => return network.lanes_of(item),
        };
        let is_bounded = |lane: &LaneId| network[*lane].details.members.iter().any(|(_, member)| *member == item);
        let mut lanes = network.governed_lanes(item);
        lanes.extend(network.lane_ids().filter(is_bounded));
        if lanes.is_empty() && !is_on_road {
            let place = network.position(item);
            let distances = network.lane_ids().map(|lane| (network.position(Item::Lane(lane)).distance(place), lane));
            lanes.extend(distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, lane)| lane));
        }
        lanes
    }
}
