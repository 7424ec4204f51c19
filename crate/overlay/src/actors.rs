//! Recorded road users as actors, each in its own size.

use glam::{DVec3, dvec3};
use roadlens_mesh::HIPS;
use roadlens_network::Participant;
use roadlens_scene::{ActorInstance, ActorMesh, Material, Placement};
use roadlens_tracks::Track;

/// These are the sizes of the models.
const CAR: DVec3 = dvec3(4.33, 1.8, 1.48);
const PEDESTRIAN: DVec3 = dvec3(0.3, 0.5, 1.75);
/// No side of a road user is longer, whatever a file says.
const MAX_SIDE: f64 = 500.0;

fn usual_size(kind: Participant) -> DVec3 {
    match kind {
        Participant::Pedestrian => PEDESTRIAN,
        Participant::Bicycle => dvec3(1.8, 0.6, 1.75),
        Participant::Motorcycle => dvec3(2.2, 0.8, 1.6),
        Participant::Truck => dvec3(9.0, 2.5, 3.4),
        Participant::Bus => dvec3(12.0, 2.55, 3.1),
        Participant::Rail => dvec3(30.0, 2.4, 3.4),
        _ => CAR,
    }
}

/// `middle` is the ground under the body's middle.
pub fn actors(track: &Track, middle: Placement, is_selected: bool) -> Vec<ActorInstance> {
    let kind = track.kind.unwrap_or(Participant::Car);
    let size = DVec3::from([0, 1, 2].map(|axis| track.size[axis].unwrap_or(usual_size(kind)[axis]).min(MAX_SIDE)));
    let paint = match kind {
        _ if is_selected => Material::CarPaint,
        Participant::Pedestrian => Material::Red,
        Participant::Bicycle | Participant::Motorcycle => Material::Yellow,
        _ => Material::White,
    };
    let part = |mesh, at: DVec3, size, material| {
        ActorInstance::new(0, mesh, middle.then(Placement::at(at)), material).sized(size).as_recorded()
    };
    let scale = size.z / PEDESTRIAN.z;
    let person = || {
        let legs = HIPS.map(|hip| part(ActorMesh::Leg, hip * scale, DVec3::splat(scale), Material::Glass));
        legs.into_iter().chain([part(ActorMesh::Pedestrian, DVec3::ZERO, DVec3::splat(scale), paint)])
    };
    let block = |at: DVec3, share: DVec3, material| part(ActorMesh::Block, at * size, share * size, material);
    match kind {
        Participant::Pedestrian => person().collect(),
        Participant::Bicycle | Participant::Motorcycle => {
            person().chain([block(dvec3(0.0, 0.0, 0.25), dvec3(1.0, 0.3, 0.5), paint)]).collect()
        }
        Participant::Truck | Participant::Bus | Participant::Rail => vec![
            block(dvec3(0.0, 0.0, 0.56), dvec3(1.0, 1.0, 0.88), paint),
            block(dvec3(0.455, 0.0, 0.7), dvec3(0.1, 1.01, 0.28), Material::Glass),
            block(dvec3(0.0, 0.0, 0.06), dvec3(0.8, 0.9, 0.12), Material::Black),
        ],
        _ => vec![part(ActorMesh::Car, DVec3::ZERO, size / CAR, paint)],
    }
}
