//! The map and its traffic, as solids for rays.

use std::collections::HashMap;

use glam::DVec3;
use roadlens_mesh::{MeshPatch, Owner, Tiling, actor_mesh_patches};
use roadlens_network::{Barrier, LaneKind, Look, Network};
use roadlens_scene::{ActorInstance, ActorMesh, Material, Placement};

use crate::{Class, Surroundings, TriangleBvh};

/// Slopes reach this far out of a region's bounds.
const OVERHANG: f64 = 30.0;
/// A region that is further away than this is dropped.
const KEPT_WITHIN: f64 = 600.0;

/// The map, and what is on it at one step of a drive.
#[derive(Clone, Copy)]
pub struct SensorInput<'a> {
    pub network: &'a Network,
    pub tiling: &'a Tiling,
    pub time: f64,
    pub car: Placement,
    pub actors: &'a [ActorInstance],
}

fn class_of_kind(kind: LaneKind) -> Class {
    match kind {
        LaneKind::Sidewalk | LaneKind::Kerb => Class::Pavement,
        LaneKind::Median | LaneKind::Other => Class::Terrain,
        _ => Class::Road,
    }
}

fn class(network: &Network, patch: &MeshPatch) -> Class {
    let by_material = |otherwise| match patch.material {
        Material::Paving | Material::Kerbstone => Class::Pavement,
        Material::Grass | Material::Verge | Material::Land | Material::Ground | Material::Slope => Class::Terrain,
        Material::Leaves | Material::Needles | Material::Timber => Class::Vegetation,
        Material::Facade | Material::Roof | Material::Veil => Class::Building,
        Material::Asphalt | Material::Shade => Class::Road,
        _ => otherwise,
    };
    match patch.owner {
        Owner::Marking(_) | Owner::Zebra(_) => Class::Marking,
        _ if patch.is_paint() => Class::Marking,
        Owner::Lane(lane) => class_of_kind(network[lane].kind),
        Owner::Junction(_) => by_material(Class::Road),
        Owner::Kerb(_) => Class::Pavement,
        Owner::Object(id) => match network[id].look {
            Look::Paint(_) => Class::Marking,
            Look::Surface(kind) => class_of_kind(kind),
            Look::Barrier(Barrier::LowKerb | Barrier::Kerb) => Class::Pavement,
            Look::Signal(_) => Class::Signal,
            _ => by_material(Class::Furniture),
        },
        Owner::Terrain | Owner::Scenery => Class::Terrain,
        // These are sleepers and rails.
        Owner::Extra(..) if matches!(patch.material, Material::Timber | Material::Zinc) => Class::Furniture,
        Owner::Extra(..) => by_material(Class::Building),
    }
}

fn solid(
    patches: impl IntoIterator<Item = MeshPatch>,
    origin: DVec3,
    class: impl Fn(&MeshPatch) -> Class,
) -> Option<TriangleBvh> {
    let mut triangles = Vec::new();
    for patch in patches {
        let (class, point) = (class(&patch), |corner: u32| (patch.points[corner as usize] - origin).as_vec3());
        triangles.extend(patch.triangles.iter().map(|corners| (corners.map(point), class)));
    }
    TriangleBvh::new(&triangles)
}

pub struct Scenery {
    /// This holds the solids of the smallest regions, by index.
    regions: HashMap<usize, Option<TriangleBvh>>,
    /// This is indexed by [`ActorMesh`].
    actor_meshes: [Option<TriangleBvh>; 9],
}

impl Default for Scenery {
    fn default() -> Self {
        let actor_meshes = ActorMesh::ALL.map(|actor_mesh| {
            let class = match actor_mesh {
                ActorMesh::Car => Class::Vehicle,
                ActorMesh::Pedestrian | ActorMesh::Leg => Class::Pedestrian,
                _ => return None,
            };
            let without_shadow =
                actor_mesh_patches(actor_mesh).into_iter().filter(|patch| patch.material != Material::Shade);
            solid(without_shadow, DVec3::ZERO, |_| class)
        });
        Self { regions: HashMap::new(), actor_meshes }
    }
}

impl Scenery {
    pub fn around(
        &mut self,
        SensorInput { network, tiling, actors, .. }: SensorInput,
        eye: DVec3,
        range: f64,
    ) -> Surroundings<'_> {
        let regions = tiling.regions();
        self.regions.retain(|index, _| regions[*index].bounds.distance_to(eye) < KEPT_WITHIN);
        let is_near = |index: &usize| {
            regions[*index].parts.is_empty() && regions[*index].bounds.distance_to(eye) < range + OVERHANG
        };
        let near: Vec<_> =
            (0..regions.len()).filter(is_near).map(|index| (index, regions[index].bounds.centre())).collect();
        for &(index, origin) in &near {
            let mesh = || solid(tiling.patches(network, index), origin, |patch| class(network, patch));
            self.regions.entry(index).or_insert_with(mesh);
        }
        let fixed =
            near.iter().filter_map(|(index, origin)| Some((self.regions[index].as_ref()?, Placement::at(*origin))));
        let moving = actors.iter().filter(|actor| actor.is_sensed()).filter_map(|actor| {
            let solid = self.actor_meshes[actor.actor_mesh() as usize].as_ref()?;
            (actor.placement().position.distance(eye) < range + OVERHANG).then(|| (solid, actor.placement()))
        });
        Surroundings::new(eye, tiling.ground(), &fixed.chain(moving).collect::<Vec<_>>())
    }
}
