//! Converts the model into the lane network.

mod branches;
mod ground;
mod junctions;
mod lanes;
mod layers;
mod links;
mod markings;
mod road_contact;
mod roads;
mod roadside;
mod traffic;
mod unique_names;
mod workload;

use std::collections::HashMap;

use roadlens_network::{Junction, Network, Road};
use roadlens_source::{Findings, ReadError};

use self::unique_names::UniqueNames;
pub(crate) use self::{
    lanes::{Layout, SectionSide},
    roads::Roads,
};
use crate::{model::Map, rules};

/// A road whose mesh needs more points is left out.
const MAX_POINTS_PER_ROAD: f64 = 4e6;

pub struct Lowered<'a> {
    pub network: Network,
    pub(crate) map: &'a Map,
    /// The layouts are in file order.
    pub(crate) layouts: Vec<Layout<'a>>,
    /// These are the roads' temporary lanes, if they were asked for.
    temporary: Vec<Layout<'a>>,
}

/// Any temporary lanes that the model holds are laid over the permanent ones, unless `is_permanent_only`.
pub fn lower<'a>(map: &'a Map, is_permanent_only: bool, findings: &Findings) -> Result<Lowered<'a>, ReadError> {
    let mut network = Network::default();
    let sections = || map.roads.iter().flat_map(|road| &road.sections);
    network.sections.reserve_exact(sections().count());
    network.lanes.reserve_exact(sections().flat_map(|section| &section.sides).flatten().map(Vec::len).sum());
    let mut junctions_by_id = HashMap::new();
    for junction in &map.junctions {
        let new = Junction {
            id: junction.id.clone(),
            name: junction.name.clone(),
            span: junction.span,
            ..Junction::default()
        };
        if junctions_by_id.contains_key(&junction.id) {
            let message = format!("junction id {} is taken; the two are treated as one", junction.id);
            findings.warning(junction.span, rules::REPEATED_ID, message);
        }
        junctions_by_id.entry(&junction.id).or_insert_with(|| network.add_junction(new));
    }
    let mut road_ids = UniqueNames::default();
    let mut layouts = Vec::with_capacity(map.roads.len());
    let mut workload = workload::Workload::new(map);
    for road in &map.roads {
        let layers = [road].into_iter().chain(road.temporary.as_deref().filter(|_| !is_permanent_only));
        let points: f64 = layers.map(|layer| workload::points(layer, MAX_POINTS_PER_ROAD)).sum();
        if points > MAX_POINTS_PER_ROAD || points.is_nan() {
            let message = format!("road {} needs over {MAX_POINTS_PER_ROAD} points to draw, and is left out", road.id);
            findings.error(road.span, rules::LIMIT, message);
            continue;
        }
        workload.add(road, points)?;
        let id = road_ids.claim(road.id.clone());
        if id != road.id {
            findings.warning(
                road.span,
                rules::REPEATED_ID,
                format!("road id {} is taken; this road is called {id}", road.id),
            );
        }
        // In a cut-out of a larger map, the roads of a missing junction still share a surface.
        let junction = road.junction.as_ref().map(|id| {
            *junctions_by_id.entry(id).or_insert_with(|| {
                findings.warning(road.span, rules::DANGLING, format!("junction {id} is not in the file"));
                network.add_junction(Junction { id: id.clone(), span: road.span, ..Junction::default() })
            })
        });
        let (name, reference_line, length) = (road.name.clone(), road.reference_line.clone(), road.length);
        let id = network.add_road(Road {
            id,
            name,
            reference_line,
            length,
            lanes: Vec::new(),
            bridges: Vec::new(),
            classes: Default::default(),
            span: road.span,
        });
        let layout = Layout::new(&mut network, road, id, junction, findings);
        markings::add(&mut network, &layout, findings);
        layouts.push(layout);
    }
    let roads = Roads::new(&layouts, findings);
    links::add(&mut network, &layouts, &roads, &map.junctions, findings);
    let temporary = if is_permanent_only { Vec::new() } else { layers::add_temporary(&mut network, &layouts, &roads) };
    for junction in &map.junctions {
        junctions::add(&mut network, junctions_by_id[&junction.id], junction, &roads, findings);
    }
    roadside::add(&mut network, map, &layouts, &roads, &junctions_by_id, findings);
    let mut lowered = Lowered { network, map, layouts, temporary };
    lowered.resolve_rules(findings);
    Ok(lowered)
}
