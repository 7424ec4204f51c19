//! Hills, slopes, decks and piers. No file gives them; they keep raised roads from floating, and cover no other road.

mod hills;
mod lowest;
mod slopes;

use glam::DVec3;
use roadlens_geometry::HeightField;
use roadlens_network::{Finish, Item, Model, Network, ObjectId, Part, Prop, SampledSurface};
use roadlens_scene::{Bounds, Material};
use serde::{Deserialize, Serialize};

use self::{hills::Hills, lowest::LowestRoads};
use crate::{Chunk, MeshPatch, Owner, feature::object_layer, lod::LodFilter, rows::outer_edges};

/// A map that rises no higher than this above the ground needs no earthworks.
const LEVEL: f64 = 0.4;
/// The land stays this far below an object beside the road.
const FOOTING: f64 = 0.05;
/// An object that is higher above the land is not meant to stand on it.
const DEEPEST_FOUNDATION: f64 = 30.0;

#[derive(Serialize, Deserialize)]
pub struct Earthworks {
    lowest: LowestRoads,
    ground: f64,
    /// A map has either hills or terrain, or neither.
    hills: Option<Hills>,
    terrain: Option<HeightField>,
}

/// Builds the earthworks of one tile.
pub struct EarthworksBuilder<'a> {
    works: &'a Earthworks,
    network: &'a Network,
    lod: LodFilter,
}

impl Earthworks {
    /// Returns `None` for a level map. `surfaces` holds each section's surface, to within a metre.
    pub fn new(network: &Network, surfaces: &[SampledSurface], ground: f64) -> Option<Self> {
        let points = surfaces.iter().flat_map(|surface| &surface.rows).flat_map(|row| &row.points);
        let bounds = Bounds::around(points.copied()).filter(|bounds| bounds.max.z > ground + LEVEL)?;
        let hills = network.terrain.is_none().then(|| Hills::new(network, surfaces, bounds, ground)).flatten();
        Some(Self { lowest: LowestRoads::new(network, surfaces), ground, hills, terrain: network.terrain.clone() })
    }

    /// Returns the height of the land.
    fn floor(&self, point: DVec3) -> f64 {
        let land = self.terrain.as_ref().or(self.hills.as_ref().map(Hills::field));
        land.map_or(self.ground, |land| land.height(point.truncate()).max(self.ground))
    }

    /// Returns whether the land lies more than a depth below some of a sampled surface.
    pub fn is_below(&self, surface: &SampledSurface, depth: f64) -> bool {
        let mut edges = surface.rows.iter().flat_map(outer_edges);
        edges.any(|point| point.z > self.ground + depth && point.z > self.floor(point) + depth)
    }

    pub fn hill_squares(&self) -> Vec<(usize, Bounds)> {
        self.hills.as_ref().map_or(Vec::new(), Hills::squares)
    }

    pub fn hills(&self, square: usize, lod: LodFilter) -> Option<MeshPatch> {
        self.hills.as_ref().map(|hills| hills.patch(square, lod))
    }

    /// Returns the nodes at which the hills differ from earlier ones, or nothing if the two cannot be compared.
    pub fn changed_hills(&self, earlier: &Self) -> Option<Vec<DVec3>> {
        let [own, other] = [self, earlier].map(|works| works.hills.iter().flat_map(|hills| hills.field().nodes()));
        let grid = |works: &Self| {
            (works.lowest.cell, works.hills.as_ref().map(|it| [it.field().columns(), it.field().rows()]))
        };
        let changed = own.zip(other).filter(|(own, other)| own != other).map(|(own, _)| own);
        (grid(self) == grid(earlier)).then(|| changed.collect())
    }

    /// The earthworks under roads of some height depend on no road or node of the hills that is further away than this.
    pub fn reach(&self, height: f64) -> f64 {
        let hills = self.hills.as_ref().map_or(0.0, |hills| 2.0 * hills.field().spacing());
        slopes::reach(self.lowest.cell, height) + hills
    }

    pub fn builder<'a>(&'a self, network: &'a Network, lod: LodFilter) -> EarthworksBuilder<'a> {
        EarthworksBuilder { works: self, network, lod }
    }
}

impl EarthworksBuilder<'_> {
    fn floor(&self, point: DVec3) -> f64 {
        self.works.floor(point)
    }

    /// Returns the height of the lowest road at a point.
    fn road_at(&self, point: DVec3) -> Option<f64> {
        self.works.lowest.at(self.network, point)
    }

    /// Returns the gap from the foot of a roadside object down to the land, if it needs to be filled.
    fn gap(&self, foot: DVec3) -> Option<f64> {
        let gap = foot.z - self.floor(foot) + 2.0 * FOOTING;
        Some(gap).filter(|gap| {
            ((LEVEL / 2.0).max(2.0 * self.lod.0)..DEEPEST_FOUNDATION).contains(gap)
                && self.road_at(foot).is_none_or(|road| road > foot.z - 1.0)
        })
    }

    /// Extends poles, trunks and walls down to the land.
    pub fn add_foundations(&self, id: ObjectId, chunk: &mut Chunk) {
        let network = self.network;
        let owner = Owner::Extra(Item::Object(id), object_layer(&network[id].look, false));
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
                            self.road_at(node.position).is_none().then(|| self.gap(node.position).unwrap_or(0.0))
                        })
                        .collect::<Option<Vec<_>>>()
                    else {
                        continue;
                    };
                    let (depth, mut walls) =
                        (DVec3::Z * gaps.into_iter().fold(0.0, f64::max), MeshPatch::new(owner, Material::Concrete));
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
