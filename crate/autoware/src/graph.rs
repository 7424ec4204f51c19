//! Which lanelets follow one another or lie side by side, as the Lanelet2 library's routing graph has it.

use std::collections::HashMap;

use roadlens_lanelet2::primitives::{Lanelet, Primitive, Primitives};
use roadlens_network::MAX_LINKS;

const FOR_VEHICLES: [&str; 5] = ["", "road", "highway", "play_street", "exit"];
/// The checks of neighbours take in these subtypes too.
const BESIDE_ROADS: [&str; 8] = [
    "road_shoulder",
    "pedestrian_lane",
    "bicycle_lane",
    "emergency_lane",
    "walkway",
    "crosswalk",
    "stairs",
    "shared_walkway",
];

/// Each list is indexed by lanelet.
pub struct Graph {
    pub successors: Vec<Vec<usize>>,
    pub predecessors: Vec<Vec<usize>>,
    /// These share the right and the left bound, and may be taken in the same direction.
    pub neighbours: Vec<[Vec<usize>; 2]>,
}

/// Any tag for a participant takes the place of what the subtype says.
fn by_participant_tags(lanelet: &Primitive) -> Option<bool> {
    let has_any = lanelet.tags.iter().any(|(key, _)| key.starts_with("participant"));
    has_any.then(|| lanelet.flag("participant").or(lanelet.flag("participant:vehicle")) == Some(true))
}

pub fn is_for_vehicles(lanelet: &Primitive) -> bool {
    by_participant_tags(lanelet).unwrap_or(FOR_VEHICLES.contains(&lanelet.tag("subtype").unwrap_or_default()))
}

/// Tells whether the validator's checks of neighbours see a lanelet.
pub fn counts_as_neighbour(lanelet: &Primitive) -> bool {
    let by_subtype = || is_for_vehicles(lanelet) || BESIDE_ROADS.contains(&lanelet.tag("subtype").unwrap_or_default());
    by_participant_tags(lanelet).unwrap_or_else(by_subtype)
}

fn is_two_way(lanelet: &Lanelet) -> bool {
    lanelet.own.flag("one_way") == Some(false)
}

/// Gives the right and left point at the start and at the end, for each direction that a lanelet may be taken in.
fn directions(lanelet: &Lanelet) -> impl Iterator<Item = [[usize; 2]; 2]> {
    let [[right_start, right_end], [left_start, left_end]] =
        lanelet.bounds.each_ref().map(|bound| [bound.points[0], bound.points[bound.points.len() - 1]]);
    let back = is_two_way(lanelet).then_some([[left_end, right_end], [left_start, right_start]]);
    [[[right_start, left_start], [right_end, left_end]]].into_iter().chain(back)
}

impl Graph {
    pub fn new(Primitives { lanelets, .. }: &Primitives) -> Self {
        let (mut starts, mut users) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, lanelet) in lanelets.iter().enumerate() {
            directions(lanelet).for_each(|[start, _]| starts.entry(start).or_default().push(index));
            for (side, bound) in lanelet.bounds.iter().enumerate() {
                users.entry(bound.way).or_default().push((index, side));
            }
        }
        let (mut successors, mut neighbours) = (Vec::new(), Vec::new());
        let mut predecessors = vec![Vec::new(); lanelets.len()];
        for (index, lanelet) in lanelets.iter().enumerate() {
            let next = directions(lanelet).take(1).filter_map(|[_, end]| starts.get(&end)).flatten().take(MAX_LINKS);
            let next: Vec<usize> = next.copied().filter(|other| *other != index).collect();
            next.iter().for_each(|other| predecessors[*other].push(index));
            successors.push(next);
            neighbours.push([0, 1].map(|side| {
                let bound = &lanelet.bounds[side];
                let is_beside = |&&(other, other_side): &&(usize, usize)| {
                    let runs_alike = lanelets[other].bounds[other_side].is_reversed == bound.is_reversed;
                    if runs_alike { other_side != side } else { other_side == side && is_two_way(&lanelets[other]) }
                };
                users[&bound.way].iter().take(MAX_LINKS).filter(is_beside).map(|(other, _)| *other).collect()
            }));
        }
        Self { successors, predecessors, neighbours }
    }

    /// Tells whether two lanelets follow one another or lie side by side.
    pub fn relates(&self, own: usize, other: usize) -> bool {
        let lists = self.neighbours[own].iter().chain([&self.successors[own], &self.predecessors[own]]);
        lists.flatten().any(|related| *related == other)
    }
}
