//! Hills, slopes, decks and piers. No file gives them; they keep raised roads from floating, and cover no other road.

mod lowest;
mod slopes;

use glam::DVec3;
use roadlens_geometry::{HeightField, Station, polyline};
use roadlens_network::{Finish, FixtureId, Item, Look, Model, Network, Part, Prop};
use roadlens_scene::{Bounds, Material};

use self::lowest::LowestRoads;
use crate::{Chunk, Owner, Patch, feature::fixture_layer, fixtures};

/// A map that rises no higher above the ground needs no earthworks.
const LEVEL: f64 = 0.4;
/// Hills stay this far below the roads, which stand on slopes of their own.
const EMBANKMENT: f64 = 1.5;
/// The same under a bridge, and under a thing beside the road.
const VALLEY: f64 = 7.0;
const FOOTING: f64 = 0.05;
/// How steeply hills fall away from a road, and how steeply at most from one road to a lower one.
const GRADIENTS: [f64; 2] = [0.08, 0.3];
const FINEST_SPACING: f64 = 6.0;
const MAX_NODES: f64 = 14_000.0;
/// What hangs higher above the land is not meant to stand on it.
const DEEPEST_FOUNDATION: f64 = 30.0;

pub struct Earthworks {
    lowest: LowestRoads,
    ground: f64,
    /// An elevation model's, or else our own.
    land: Option<HeightField>,
    has_own_land: bool,
}

fn feet(network: &Network) -> impl Iterator<Item = DVec3> {
    network.fixtures.iter().flat_map(|fixture| {
        let lines =
            fixture.lines.iter().filter(|_| fixture.parts().is_empty() && !matches!(fixture.look, Look::Unseen));
        lines.flatten().copied().chain(fixture.parts().iter().flat_map(Part::feet))
    })
}

fn hills(network: &Network, lowest: &LowestRoads, ground: f64) -> Option<HeightField> {
    let roads = lowest.points().map(|point| point - DVec3::Z * EMBANKMENT);
    let bounds = Bounds::around(roads.clone()).filter(|bounds| bounds.max.z > ground + LEVEL)?;
    let (rise, span) = (bounds.max.z - ground, (bounds.max - bounds.min).truncate().length());
    let margin = (rise / GRADIENTS[0]).min(span / 3.0 + 50.0);
    let area = [bounds.min.truncate() - margin, bounds.max.truncate() + margin];
    let apron = 0.2 * margin + 4.0 * FINEST_SPACING;
    let mut land =
        HeightField::sample([area[0] - apron, area[1] + apron], FINEST_SPACING, MAX_NODES, |_| Some(ground))?;
    let is_near =
        |foot: &DVec3| bounds.grown(margin).distance_to(*foot) == 0.0 && foot.z < bounds.max.z + DEEPEST_FOUNDATION;
    let feet: Vec<_> = feet(network).filter(is_near).map(|foot| foot - DVec3::Z * FOOTING).collect();
    land.heap_up_to(roads.clone(), rise / margin);
    land.smooth(1.5 * land.spacing());
    let spans = network.roads.iter().flat_map(|road| road.bridges.iter().map(move |range| (road, range)));
    let valleys = spans.flat_map(|(road, [from, to])| {
        let stations = polyline::densified(&[*from, *to].map(|s| DVec3::X * s), land.spacing());
        stations.into_iter().map(|s| road.spine.point(Station::At(s.x), 0.0) - DVec3::Z * VALLEY)
    });
    let valleys: Vec<_> = valleys.collect();
    let at_ground = |point: DVec3| point.with_z(point.z.max(ground));
    land.cut_down_to(feet.into_iter().map(at_ground));
    land.cap_at(roads.chain(valleys).map(at_ground), lowest.cell);
    land.wear_down_to(GRADIENTS[1].max(rise / margin));
    Some(land)
}

impl Earthworks {
    /// Nothing for a level map.
    pub fn new(network: &Network, ground: f64) -> Option<Self> {
        network.landmarks().find(|point| point.z > ground + LEVEL)?;
        let lowest = LowestRoads::new(network);
        let land = network.terrain.clone().or_else(|| hills(network, &lowest, ground));
        Some(Self { lowest, ground, land, has_own_land: network.terrain.is_none() })
    }

    /// The height of the land.
    fn floor(&self, point: DVec3) -> f64 {
        self.land.as_ref().map_or(self.ground, |land| land.height(point.truncate()).max(self.ground))
    }

    /// Where they rise above the ground.
    pub fn hills(&self) -> Option<Patch> {
        let mut patch = fixtures::terrain(self.land.as_ref().filter(|_| self.has_own_land)?);
        let is_raised = |corner: &u32| patch.points[*corner as usize].z > self.ground + FOOTING;
        let triangles = patch.triangles.iter().copied().filter(|corners| corners.iter().any(is_raised)).collect();
        patch.points.iter_mut().for_each(|point| point.z = point.z.max(self.ground) - FOOTING);
        Some(Patch { owner: Owner::Scenery, material: Material::Ground, triangles, ..patch })
    }

    /// How far it is down to the land from something that stands beside the roads, if it is any way.
    fn gap(&self, foot: DVec3) -> Option<f64> {
        let gap = foot.z - self.floor(foot) + 2.0 * FOOTING;
        Some(gap).filter(|gap| {
            (LEVEL / 2.0..DEEPEST_FOUNDATION).contains(gap)
                && self.lowest.at(foot).is_none_or(|road| road > foot.z - 1.0)
        })
    }

    /// Carries poles, trunks and walls on down to the land.
    pub fn underpin(&self, network: &Network, id: FixtureId, chunk: &mut Chunk) {
        let owner = Owner::Extra(Item::Fixture(id), fixture_layer(&network[id].look, false));
        for part in network[id].parts() {
            match part {
                Part::Prop(Prop { model, position, size, clearance, .. }) if *clearance < 1.0 => {
                    let (finish, thickness) = match model {
                        Model::Tree | Model::Conifer | Model::Bush => (Finish::Timber, 0.07 * size.x),
                        Model::Cylinder(finish) => (*finish, size.x),
                        Model::GuidePost => (Finish::Concrete, size.x),
                        Model::Lamp => (Finish::Steel, 0.14),
                        _ => continue,
                    };
                    let Some(gap) = self.gap(*position) else { continue };
                    let stem = Prop::standing(
                        Model::Cylinder(finish),
                        position - DVec3::Z * gap,
                        0.0,
                        DVec3::new(thickness, thickness, gap),
                    );
                    chunk.props.push((owner, stem));
                }
                Part::Prism { nodes, finish: Finish::Building, .. } => {
                    let Some(gaps) = nodes
                        .iter()
                        .map(|node| {
                            self.lowest.at(node.position).is_none().then(|| self.gap(node.position).unwrap_or(0.0))
                        })
                        .collect::<Option<Vec<_>>>()
                    else {
                        continue;
                    };
                    let (depth, mut walls) =
                        (DVec3::Z * gaps.into_iter().fold(0.0, f64::max), Patch::new(owner, Material::Concrete));
                    for (from, to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
                        walls.add_face(&[from.position - depth, to.position - depth, to.position, from.position]);
                    }
                    chunk.patches.push(walls);
                }
                _ => {}
            }
        }
    }
}
