//! The model to the lane network.

mod lanes;
mod links;
mod markings;
mod meeting;
mod signals;

use std::collections::HashMap;

use roadlens_network::{Junction, LaneId, Network, Road, RoadId};
use roadlens_source::Findings;

use self::lanes::Layout;
use crate::model::Map;

pub fn lower(map: &Map, findings: &Findings) -> Network {
    let mut network = Network::default();
    let mut junctions = HashMap::new();
    for junction in &map.junctions {
        let new = Junction { id: junction.id.clone(), name: junction.name.clone(), span: junction.span };
        junctions.entry(&junction.id).or_insert_with(|| network.add_junction(new));
    }
    let mut road_ids = UniqueNames::default();
    let mut layouts = Vec::with_capacity(map.roads.len());
    for road in &map.roads {
        let id = road_ids.claim(road.id.clone());
        if id != road.id {
            findings.warning(
                road.span,
                "id.repeated",
                format!("road id {} is taken; this road is called {id}", road.id),
            );
        }
        // In a cut-out of a larger map, the roads of a missing junction still share a surface.
        let junction = road.junction.as_ref().map(|id| {
            *junctions.entry(id).or_insert_with(|| {
                findings.warning(road.span, "link.dangling", format!("junction {id} is not in the file"));
                network.add_junction(Junction { id: id.clone(), name: String::new(), span: road.span })
            })
        });
        let (name, spine, length) = (road.name.clone(), road.spine.clone(), road.length);
        let id = network.add_road(Road { id, name, spine, length, lanes: Vec::new(), span: road.span });
        let layout = Layout::new(&mut network, road, id, junction, findings);
        markings::add(&mut network, &layout);
        layouts.push(layout);
    }
    links::add(&mut network, &layouts, &map.junctions, findings);
    signals::add(&mut network, &layouts);
    network
}

/// The lane with an id at a place on a road. On a section's start, it is that section's.
pub fn lane_at(network: &Network, road: RoadId, s: f64, id: i32) -> Option<LaneId> {
    let ending = format!("/{id}");
    let covers = |[start, end]: [f64; 2]| start <= s && (s < end || (s == end && end == network[road].length));
    network[road]
        .lanes
        .iter()
        .copied()
        .rfind(|lane| covers(network[*lane].range) && network[*lane].name.ends_with(&ending))
}

/// Gives a name that is taken the suffix `~2`, `~3` and so on.
#[derive(Default)]
struct UniqueNames(HashMap<String, u32>);

impl UniqueNames {
    fn claim(&mut self, name: String) -> String {
        let uses = self.0.entry(name.clone()).or_default();
        *uses += 1;
        match *uses {
            1 => name,
            uses => self.claim(format!("{name}~{uses}")),
        }
    }
}
