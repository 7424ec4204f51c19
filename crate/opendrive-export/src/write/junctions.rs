//! Writes junctions, with their connections and priorities.

use std::collections::{BTreeMap, BTreeSet};

use roadlens_network::{End, LaneId};

use super::{
    Document,
    xml::{Element, end_name},
};
use crate::Losses;

/// One rule gives at most this many roads priority, as each makes a pair with each that gives way.
const MAX_FIRST: usize = 200;

impl Document<'_> {
    fn connection(&self, index: usize, end: End, id: usize) -> Option<Element> {
        let (layout, road) = (self.layout, &self.layout.roads[index]);
        let (_, incoming) = layout.first_contact(road, end)?;
        let lane_link = |(lane, track)| {
            let from = layout.roads[incoming.road].lane_id(layout.contact(track, end)?.index);
            Some(Element::new("laneLink").with("from", from).with("to", road.lane_id(lane)))
        };
        let connection = Element::new("connection").with("id", id).with("incomingRoad", self.road_id(incoming.road));
        let connection = connection.with("connectingRoad", self.road_id(index)).with("contactPoint", end_name(end));
        Some(connection.children(road.tracks.iter().enumerate().filter_map(lane_link)))
    }

    /// Gives, for each junction, the pairs of a connecting road and one that gives way to it.
    fn priorities(&self, losses: &mut Losses) -> BTreeMap<usize, BTreeSet<[usize; 2]>> {
        let (graph, mut pairs) = (&self.layout.graph, BTreeMap::<_, BTreeSet<_>>::new());
        // A rule may name a lane in the junction, or the one that leads into it.
        let mut roads_of = vec![Vec::new(); graph.lanes.network.lanes.len()];
        for (junction, &index) in
            self.junctions.iter().flat_map(|(junction, roads)| roads.iter().map(move |it| (*junction, it)))
        {
            let slots =
                self.layout.roads[index].tracks.iter().flat_map(|track| track.slots.iter().chain(&track.beyond[0]));
            slots.for_each(|slot| roads_of[graph.stretch(*slot).lane().index()].push((junction, index)));
        }
        let roads =
            |lanes: &[LaneId]| BTreeSet::from_iter(lanes.iter().flat_map(|lane| &roads_of[lane.index()]).copied());
        for priority in &graph.lanes.network.controls.priorities {
            let first = roads(&priority.first);
            let has_first = priority.first.iter().any(|lane| graph.lanes.has(*lane));
            for &lane in priority.yielding.iter().filter(|lane| has_first && graph.lanes.has(**lane)) {
                let mut is_kept = false;
                for (junction, low) in roads(&[lane]) {
                    let others = first.range((junction, 0)..=(junction, usize::MAX));
                    for &(_, high) in others.filter(|(_, high)| *high != low).take(MAX_FIRST) {
                        pairs.entry(junction).or_default().insert([high, low]);
                        is_kept = true;
                    }
                }
                losses.without_priority.extend((!is_kept).then_some(lane));
            }
        }
        pairs
    }

    /// `controllers` has the ids of each junction's.
    pub fn junction_elements(&self, controllers: &BTreeMap<usize, Vec<usize>>, losses: &mut Losses) -> Vec<Element> {
        let priorities = self.priorities(losses);
        let junction = |(key, roads): (&usize, &Vec<usize>)| {
            let connections = |end| {
                let linked =
                    roads.iter().filter(|index| self.layout.first_contact(&self.layout.roads[**index], end).is_some());
                Vec::from_iter(linked.enumerate().filter_map(|(id, index)| self.connection(*index, end, id)))
            };
            // A junction must have a connection, even if no road leads into it.
            let connections =
                Some(connections(End::Start)).filter(|all| !all.is_empty()).unwrap_or_else(|| connections(End::End));
            let priority = |&[high, low]: &[usize; 2]| {
                Element::new("priority").with("high", self.road_id(high)).with("low", self.road_id(low))
            };
            let controller = |id| Element::new("controller").with("id", id);
            let element =
                Element::new("junction").with("name", "").with("id", self.junction_id(*key)?).children(connections);
            let element = element.children(priorities.get(key).into_iter().flatten().map(priority));
            Some(element.children(controllers.get(key).into_iter().flatten().map(controller)))
        };
        self.junctions.iter().filter_map(junction).collect()
    }
}
