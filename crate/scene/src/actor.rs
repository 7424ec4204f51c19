//! Actors are things that move or change colour. They are instances of a few models, placed again for every frame.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Quat, Vec3};

use crate::{Camera, FeatureId, Instance, Layer, Material, Placement, Style};

/// From afar the ego is enlarged, so that a metre of it covers this many pixels.
const CAR_PIXELS_PER_METRE: f64 = 4.0;
/// Where a pixel covers more metres than this, cars get a simpler model and small actors are left out.
const FAR_PIXEL: f64 = 0.25;

/// These constants are the roles of actors. They are not an enum, because actors are sent as plain bytes.
const OTHER: u8 = 0;
const EGO: u8 = 1;
/// A guide explains what the ego does, and is not part of the car.
const GUIDE: u8 = 2;
/// A recorded road user is what the user has come to see, and so is never left out.
const RECORDED: u8 = 3;

/// The models of actors, in the order of the batches in their tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActorMesh {
    /// The ego's body, without its wheels.
    Body,
    Wheel,
    Car,
    FarCar,
    /// A pedestrian's body, without the legs.
    Pedestrian,
    Leg,
    /// A unit cube.
    Block,
    /// A unit disc that faces +x.
    Lens,
    Chevron,
}

impl ActorMesh {
    pub const ALL: [Self; 9] = {
        use ActorMesh::*;
        [Body, Wheel, Car, FarCar, Pedestrian, Leg, Block, Lens, Chevron]
    };
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ActorInstance {
    position: [f64; 3],
    rotation: [f32; 4],
    size: [f32; 3],
    /// The key stays the same from step to step. A lamp's key is the index of its traffic light.
    pub key: u32,
    style: Style,
    actor_mesh: u8,
    role: u8,
    /// A lamp has a bit for each aspect in which it is lit.
    aspects: u16,
}

impl ActorInstance {
    /// The material applies to the parts of the model that have none of their own.
    pub fn new(key: u32, actor_mesh: ActorMesh, placement: Placement, material: Material) -> Self {
        let (position, rotation) = (placement.position.into(), placement.rotation.as_quat().into());
        let style = Style::plain(material);
        Self { position, rotation, size: [1.0; 3], key, style, actor_mesh: actor_mesh as u8, role: OTHER, aspects: 0 }
    }

    pub fn sized(self, size: DVec3) -> Self {
        Self { size: size.as_vec3().into(), ..self }
    }

    pub fn of_ego(self) -> Self {
        Self { role: EGO, ..self }
    }

    pub fn as_guide(self) -> Self {
        Self { role: GUIDE, ..self }
    }

    pub fn as_recorded(self) -> Self {
        Self { role: RECORDED, ..self }
    }

    /// Makes the actor a lamp, which is hidden together with its feature and with the layer of signals.
    pub fn as_lamp(self, feature: FeatureId, material: Material, aspects: u16) -> Self {
        Self { style: Style::new(feature, material, Layer::Signals), aspects, ..self }
    }

    pub fn actor_mesh(&self) -> ActorMesh {
        ActorMesh::ALL[usize::from(self.actor_mesh)]
    }

    /// The ego's sensors see neither the ego nor its guides.
    pub fn is_sensed(&self) -> bool {
        self.role == OTHER
    }

    pub fn placement(&self) -> Placement {
        Placement { position: self.position.into(), rotation: Quat::from_array(self.rotation).as_dquat() }
    }

    pub fn to_bytes(actors: &[Self]) -> &[u8] {
        bytemuck::cast_slice(actors)
    }

    pub fn from_bytes(bytes: &[u8]) -> Vec<Self> {
        bytes.chunks_exact(size_of::<Self>()).map(bytemuck::pod_read_unaligned).collect()
    }
}

/// All actors at one moment.
#[derive(Default)]
pub struct Actors {
    actors: Vec<ActorInstance>,
    pub lamps: Vec<ActorInstance>,
    /// The current aspect of each traffic light.
    pub aspects: Vec<u8>,
}

impl Actors {
    /// Interpolates between two steps, each of which lists its actors in order of their keys.
    pub fn place(&mut self, from: Vec<ActorInstance>, to: &[ActorInstance], fraction: f64) {
        self.actors = from;
        for actor in &mut self.actors {
            if let Ok(index) = to.binary_search_by_key(&actor.key, |next| next.key) {
                let Placement { position, rotation } = actor.placement().between(to[index].placement(), fraction);
                (actor.position, actor.rotation) = (position.into(), rotation.as_quat().into());
            }
        }
    }

    /// Lists each [`ActorMesh`]'s instances, relative to the camera's target. The ego is left out if `ego` is `None`.
    pub fn instances(&self, camera: &Camera, ego: Option<DVec3>, has_guides: bool) -> [Vec<Instance>; 9] {
        let is_lit =
            |lamp: &&ActorInstance| self.aspects.get(lamp.key as usize).is_some_and(|at| lamp.aspects >> at & 1 == 1);
        let (eye, pixel) = (camera.eye(), camera.metres_per_pixel());
        let enlargement = (pixel * CAR_PIXELS_PER_METRE).max(1.0);
        let mut instances: [Vec<Instance>; 9] = Default::default();
        for actor in self.actors.iter().chain(self.lamps.iter().filter(is_lit)) {
            let Placement { position, rotation } = actor.placement();
            let distance = if camera.is_orthographic() { camera.distance } else { position.distance(eye) };
            let is_far = pixel * distance > FAR_PIXEL * camera.distance;
            let (actor_mesh, position, scale) = match (actor.actor_mesh(), actor.role, ego) {
                (actor_mesh, EGO, Some(car)) => (actor_mesh, car.lerp(position, enlargement), enlargement),
                (ActorMesh::Car, RECORDED, _) if is_far => (ActorMesh::FarCar, position, (enlargement / 2.0).max(1.0)),
                (actor_mesh, RECORDED, _) => (actor_mesh, position, (enlargement / 2.0).max(1.0)),
                (ActorMesh::Car, ..) if is_far => (ActorMesh::FarCar, position, 1.0),
                (actor_mesh, OTHER, _) if !is_far => (actor_mesh, position, 1.0),
                (actor_mesh, GUIDE, _) if !is_far && has_guides => (actor_mesh, position, 1.0),
                _ => continue,
            };
            let size = Vec3::from(actor.size).as_dvec3() * scale;
            instances[actor_mesh as usize].push(Instance::new(
                position - camera.target,
                rotation,
                size,
                0.0,
                actor.style,
            ));
        }
        instances
    }
}
