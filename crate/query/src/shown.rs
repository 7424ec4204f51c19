//! What the user has chosen to see. The rest cannot be picked.

use roadlens_mesh::{feature, feature_count};
use roadlens_network::{IndexedNetwork, Item, LaneId};
use roadlens_scene::{Layer, Layers, Presence};

use crate::{Queries, queries::Shown};

/// Tells, for each feature, whether it is one of some items or belongs to one.
fn covered(network: &IndexedNetwork, names: &[String]) -> Vec<bool> {
    let mut covered = vec![false; feature_count(network)];
    let row = |item| feature(network, item).0 as usize;
    for item in names.iter().filter_map(|name| network.find_item(name)) {
        let own = network.details(item);
        let heads = own
            .members
            .iter()
            .map(|(_, member)| *member)
            .filter(|member| matches!((item, member), (Item::Signal(_), Item::Object(_))));
        heads.chain([item]).for_each(|item| covered[row(item)] = true);
    }
    for id in network.lane_ids() {
        let (road, junction) = (network[id].road.map(Item::Road), network[id].junction.map(Item::Junction));
        if let Some(road) = road.filter(|_| junction.is_some_and(|junction| covered[row(junction)])) {
            covered[row(road)] = true;
        }
        covered[row(Item::Lane(id))] |= road.into_iter().chain(junction).any(|whole| covered[row(whole)]);
    }
    let markings = network.marking_ids().map(|id| (Item::Marking(id), Item::Lane(network[id].lane)));
    let objects = network.object_ids().filter_map(|id| Some((Item::Object(id), Item::Road(network[id].road?))));
    markings.chain(objects).for_each(|(part, whole)| covered[row(part)] |= covered[row(whole)]);
    covered
}

impl Queries {
    /// Hides some items with all that belongs to them, and all but the `isolated` ones where there are such.
    pub fn show(&mut self, layers: Layers, hidden: &[String], isolated: &[String]) -> &[Presence] {
        let network = &self.network;
        let mut presences = Vec::new();
        if !hidden.is_empty() || !isolated.is_empty() {
            let states = covered(network, hidden).into_iter().zip(covered(network, isolated));
            let is_hidden = |(is_hidden, is_isolated): (bool, bool)| is_hidden || !(is_isolated || isolated.is_empty());
            presences = states.map(|state| if is_hidden(state) { Presence::Hidden } else { Presence::Shown }).collect();
            presences[0] = Presence::Shown;
            // A junction's one surface cannot lose a lane, so it gives way to the lanes that are left.
            let row = |item| feature(network, item).0 as usize;
            let members = || {
                network
                    .lane_ids()
                    .filter_map(|id| Some([row(Item::Lane(id)), row(Item::Junction(network[id].junction?))]))
            };
            for [lane, junction] in members() {
                if presences[lane] == Presence::Hidden {
                    presences[junction] = Presence::Hidden;
                }
            }
            for [lane, junction] in members() {
                if [presences[lane], presences[junction]] == [Presence::Shown, Presence::Hidden] {
                    presences[lane] = Presence::Apart;
                }
            }
        }
        self.shown = Shown { layers, presences };
        &self.shown.presences
    }

    pub(crate) fn shows(&self, item: Item, layer: Layer) -> bool {
        let presence = self.shown.presences.get(feature(&self.network, item).0 as usize);
        self.shown.layers.has(layer) && presence != Some(&Presence::Hidden)
    }

    pub(crate) fn shows_lane(&self, lane: LaneId) -> bool {
        let layer = if self.network[lane].junction.is_some() { Layer::Junctions } else { Layer::Lanes };
        self.shows(Item::Lane(lane), layer)
    }
}
