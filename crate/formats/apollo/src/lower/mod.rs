//! Converts the model into the lane network.

mod graph;
mod junctions;
mod lanes;
mod markings;
mod objects;
mod signals;

use glam::DVec3;
use roadlens_network::{Details, Item, LaneId, Network};
use roadlens_source::Findings;

use crate::model::{Element, Kind, Map, Role};

pub struct Lowered<'a> {
    pub network: Network,
    pub map: &'a Map,
    /// Each element that is not left out has its item.
    pub items: Vec<Option<Item>>,
    /// Each lane has the index of its element.
    pub lanes: Vec<(LaneId, usize)>,
    /// Each element has the lanes that overlap it, with the range of s.
    overlapping: Vec<Vec<(LaneId, Option<[f64; 2]>)>>,
    /// Most maps give their lanes no heights.
    is_flat: bool,
    findings: &'a Findings,
}

pub fn lower<'a>(map: &'a Map, findings: &'a Findings) -> Lowered<'a> {
    let (items, overlapping) = (vec![None; map.elements.len()], vec![Vec::new(); map.elements.len()]);
    let mut lowered =
        Lowered { network: Network::default(), map, items, lanes: Vec::new(), overlapping, is_flat: true, findings };
    let boundaries = lowered.add_lanes();
    for &(lane, index) in &lowered.lanes {
        map.overlapped(index).into_iter().for_each(|(other, range)| lowered.overlapping[other].push((lane, range)));
    }
    lowered.link();
    lowered.add_neighbours(&boundaries);
    lowered.add_markings(&boundaries);
    let road_height = lowered.network.road_heights();
    lowered.add_junctions(&road_height);
    lowered.add_objects(&road_height);
    lowered.add_carriageways();
    lowered.add_signals(&road_height);
    lowered.name_members();
    lowered
}

fn details(element: &Element) -> Details {
    Details { span: element.span, tags: element.tags.clone(), members: Vec::new() }
}

impl<'a> Lowered<'a> {
    pub fn lane(&self, element: usize) -> Option<LaneId> {
        if let Some(Item::Lane(lane)) = self.items[element] { Some(lane) } else { None }
    }

    /// Goes kind by kind, so that the order of a file's fields changes nothing.
    fn elements(&self, is_wanted: fn(Kind) -> bool) -> impl Iterator<Item = (usize, &'a Element)> + use<'a> {
        let all = self.map.elements.iter().enumerate();
        let kinds = Kind::NAMED.into_iter().filter(move |(kind, _)| is_wanted(*kind));
        let of_kinds = kinds.flat_map(|(kind, _)| all.clone().filter(move |(_, element)| element.kind == kind));
        of_kinds.collect::<Vec<_>>().into_iter()
    }

    /// Lays a line on the roads, where either has no heights.
    fn on_roads(&self, line: &[DVec3], road_height: &dyn Fn(DVec3) -> f64) -> Vec<DVec3> {
        let is_laid = self.is_flat || has_no_heights(line);
        line.iter().map(|point| if is_laid { point.with_z(road_height(*point)) } else { *point }).collect()
    }

    /// Lists with each lane its road, and the lanes and objects that it names.
    fn name_members(&mut self) {
        for (_, road) in self.elements(|kind| kind == Kind::Road) {
            for lane in road.targets(Role::Member).filter_map(|it| self.lane(it)).collect::<Vec<_>>() {
                self.network[lane].details.tags.push(("road".into(), road.id.clone()));
            }
        }
        for &(lane, index) in &self.lanes {
            let beside = self.map.elements[index].references.iter().filter_map(|it| match it.role {
                Role::Neighbour { is_forward: true, .. } => Some(("Neighbours", it.target?)),
                Role::Neighbour { .. } => Some(("Oncoming neighbours", it.target?)),
                Role::SelfReverse => Some(("The other way", it.target?)),
                _ => None,
            });
            let overlapped = self.map.overlapped(index).into_iter().map(|(other, _)| ("Overlaps", other));
            // The inspector lists a lane's signals and its junction by themselves.
            let member = |(label, other): (&str, usize)| {
                let item = self.items[other].filter(|item| matches!(item, Item::Lane(_) | Item::Object(_)))?;
                Some((label.to_owned(), item))
            };
            self.network[lane].details.members = beside.chain(overlapped).filter_map(member).collect();
        }
    }
}

fn has_no_heights(line: &[DVec3]) -> bool {
    line.iter().all(|point| point.z == 0.0)
}
