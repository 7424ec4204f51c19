//! A part of a map, as a map of its own.

use std::collections::BTreeSet;

use roadlens_format::{Cutter, EditError};
use roadlens_geometry::SharedSort;
use roadlens_network::{Item, LaneId};
use roadlens_source::Span;
use serde::Serialize;

use crate::{Editing, editing::Refusal};

/// Lanes that lie over one another all the way could draw the whole map into a part.
const MAX_RIM_STEPS: usize = 32;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CutOut {
    /// The part's file name ends in a dot and this.
    pub extension: &'static str,
    pub text: String,
    /// The part has this many roads or lanelets.
    pub count: usize,
}

impl Editing<'_> {
    /// Cuts out the named items with their roads or lanelets, and the neighbours of those. Lanes keep their names and places.
    pub fn cut_out(self, names: &[impl AsRef<str>]) -> Result<CutOut, EditError> {
        if !self.format.capabilities.can_cut {
            return Err(Refusal::NotCuttable(self.format.noun).into());
        }
        let (items, mut count, mut extension) = (self.network.require_items(names)?, 0, "");
        let text = self.document.cut(&mut |cutter| {
            self.gather(&items, cutter);
            (count, extension) = (cutter.roads().len(), cutter.extension());
            if count > 0 { Ok(()) } else { Err(Refusal::NoRoad.into()) }
        })?;
        Ok(CutOut { extension, text, count })
    }

    fn gather(self, items: &[Item], cutter: &mut dyn Cutter) {
        let network = &self.network;
        let span = |lane: LaneId| network[lane].details.span;
        let lanes: Vec<_> = items.iter().flat_map(|item| self.lanes_meant(*item)).collect();
        let own = items.iter().map(|item| network.details(*item).span);
        cutter.select(&own.chain(lanes.iter().copied().map(span)).collect::<Vec<_>>());
        cutter.take(&lanes.iter().flat_map(|lane| network.linked_lanes(*lane)).map(span).collect::<Vec<_>>());
        if cutter.carries_limits_on() {
            cutter.take(&network.lanes_to_speed_signs(&lanes).into_iter().map(span).collect::<Vec<_>>());
        }

        let mut in_order: Vec<_> = network.lane_ids().collect();
        in_order.order_by_key(|lane| span(*lane).start);
        let lanes_in = |road: Span| {
            let [first, end] = [road.start, road.end].map(|at| in_order.partition_point(|lane| span(*lane).start < at));
            in_order[first..end].iter().copied()
        };
        for _ in 0..MAX_RIM_STEPS {
            let part: BTreeSet<_> = cutter.roads().into_iter().flat_map(lanes_in).collect();
            let lacking = network.lanes_lacking(network.lane_index(), &part);
            if lacking.is_empty() {
                break;
            }
            cutter.take(&lacking.into_iter().map(span).collect::<Vec<_>>());
        }
    }

    /// Gives the lanes that an item is made of, governs or bounds. An item that belongs to no road has the nearest.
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
