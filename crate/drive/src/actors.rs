//! A drive as actors to draw.

use glam::{DQuat, DVec3, dvec3};
use roadlens_mesh::{HIPS, HUBS, TAIL_LAMP_SIZE, TAIL_LAMPS, feature, lamp_box};
use roadlens_network::{IndexedNetwork, Item, Model, Paint, Prop};
use roadlens_scene::{ActorInstance, ActorMesh, Material, Placement};
use roadlens_sim::{Body, PedestrianPose};

use crate::Drive;

const PAINTS: [Material; 7] = {
    use Material::*;
    [Silver, Navy, White, Teal, Steel, Wine, Sand]
};
const CLOTHES: [Material; 5] = [Material::Blue, Material::Yellow, Material::Violet, Material::Green, Material::Wine];
/// The lamps are in the order of the aspects.
const LAMPS: [(Paint, Material); 3] =
    [(Paint::Red, Material::LitRed), (Paint::Yellow, Material::LitAmber), (Paint::Green, Material::LitGreen)];
/// Each car or pedestrian has this many keys.
const PARTS: u32 = 8;
const FIRST_PEDESTRIAN_KEY: u32 = 2 << 30;
const FIRST_CHEVRON_KEY: u32 = 3 << 30;
const CHEVRON_SPACING: f64 = 4.0;
const CHEVRON_REACH: f64 = 70.0;
const TWO_STRIDES: f64 = 1.5;
const LEG_SWING: f64 = 0.42;
/// The sizes are along a lane, across it, and up.
const STOP_BAR: DVec3 = dvec3(0.45, 2.5, 0.06);

fn brake_lamps(key: u32, body: &Body) -> impl Iterator<Item = ActorInstance> {
    let is_braking = body.acceleration * body.speed.signum() < -0.5 || body.speed == 0.0;
    let lamp = move |(part, place)| {
        ActorInstance::new(
            key + part,
            ActorMesh::Block,
            body.chassis_placement().then(Placement::at(place)),
            Material::LitRed,
        )
        .sized(TAIL_LAMP_SIZE + 0.02)
    };
    (1..).zip(TAIL_LAMPS).filter(move |_| is_braking).map(lamp)
}

fn wheels(key: u32, body: &Body) -> impl Iterator<Item = ActorInstance> {
    (3..).zip(HUBS).map(move |(part, position)| {
        let steering = DQuat::from_rotation_z(if position.x > 0.0 { body.steering } else { 0.0 });
        let on_car = Placement { position, rotation: steering * DQuat::from_rotation_y(body.spin) };
        ActorInstance::new(key + part, ActorMesh::Wheel, body.placement.then(on_car), Material::Black)
    })
}

fn pedestrian(
    (index, &PedestrianPose { placement, walked, is_walking }): (u32, &PedestrianPose),
) -> [ActorInstance; 3] {
    let key = FIRST_PEDESTRIAN_KEY + index * PARTS;
    let swing = if is_walking { LEG_SWING * (std::f64::consts::TAU * walked / TWO_STRIDES).sin() } else { 0.0 };
    let leg = |side: usize, swing| {
        let at_hip = Placement { position: HIPS[side], rotation: DQuat::from_rotation_y(swing) };
        ActorInstance::new(key + 1 + side as u32, ActorMesh::Leg, placement.then(at_hip), Material::Glass)
    };
    [
        ActorInstance::new(key, ActorMesh::Pedestrian, placement, CLOTHES[index as usize % CLOTHES.len()]),
        leg(0, swing),
        leg(1, -swing),
    ]
}

/// Gives a placement at the first point that faces the second.
fn aimed([from, to]: [DVec3; 2]) -> Placement {
    let (plan, rise) = ((to - from).truncate(), to.z - from.z);
    let rotation = DQuat::from_rotation_z(plan.to_angle()) * DQuat::from_rotation_y(-rise.atan2(plan.length()));
    Placement { position: from, rotation }
}

/// Gives a cover for each lamp while it is out, and a brighter lamp while it is lit.
fn lenses(head: &Prop) -> impl Iterator<Item = (Placement, DVec3, Material, u16)> {
    let (lamps, is_horizontal) = match head.model {
        Model::Light { lamps, is_horizontal } => (lamps, is_horizontal),
        _ => (&[][..], false),
    };
    lamps.iter().enumerate().flat_map(move |(index, paint)| {
        let [centre, size] = lamp_box(index, lamps.len(), is_horizontal);
        let (placement, size) = (Placement { position: head.place(centre), rotation: head.rotation }, size * head.size);
        let aspect = LAMPS.iter().position(|(own, _)| own == paint).unwrap_or_default();
        [
            (placement, size * 1.1, Material::Shade, !(1 << aspect)),
            (placement, size * dvec3(1.6, 1.25, 1.25), LAMPS[aspect].1, 1 << aspect),
        ]
    })
}

impl Drive {
    /// Gives the actors in order of their keys. A car that the user has brought has wheels and lamps of its own.
    pub fn actors(&self, network: &IndexedNetwork, has_users_car: bool) -> Vec<ActorInstance> {
        let (simulation, mut actors) = (&self.simulation, Vec::new());
        let key_of = |id: u32| id % (FIRST_PEDESTRIAN_KEY / PARTS) * PARTS;
        if let Some(car) = simulation.ego(network) {
            let (key, body) = (key_of(car.id), &car.body);
            let extras = brake_lamps(key, body).chain(wheels(key, body)).filter(|_| !has_users_car);
            let parts = [ActorInstance::new(key, ActorMesh::Body, body.chassis_placement(), Material::CarPaint)]
                .into_iter()
                .chain(extras);
            actors.extend(parts.map(ActorInstance::of_ego));
        }
        for (id, body) in simulation.bodies() {
            actors.push(ActorInstance::new(
                key_of(id),
                ActorMesh::Car,
                body.chassis_placement(),
                PAINTS[id as usize % PAINTS.len()],
            ));
            actors.extend(brake_lamps(key_of(id), body));
        }
        actors.extend((0..).zip(simulation.pedestrians()).flat_map(pedestrian));
        // The chevrons of a car that has never set off would only hide the paint.
        let reach = if self.time() > 0.0 { CHEVRON_REACH } else { 0.0 };
        for (number, points) in simulation.way_ahead(CHEVRON_SPACING, reach) {
            // Numbers start again after a lane change, so a chevron is known by its place.
            let key = FIRST_CHEVRON_KEY | (number ^ points[0].element_sum().to_bits() as u32);
            actors.push(ActorInstance::new(key, ActorMesh::Chevron, aimed(points), Material::Successor).as_guide());
        }
        actors.sort_by_key(|actor| actor.key);
        actors
    }

    /// Gives the lamps of every light, and a bar in its colour where it stops cars.
    pub fn lamps(&self, network: &IndexedNetwork) -> Vec<ActorInstance> {
        let mut actors = Vec::new();
        for (key, (control, _)) in (0..).zip(self.simulation.lights()) {
            for (id, head) in control.objects.iter().filter_map(|id| Some((*id, network[*id].head()?))) {
                let feature = feature(network, Item::Object(id));
                actors.extend(lenses(head).map(|(placement, size, material, aspects)| {
                    ActorInstance::new(key, ActorMesh::Lens, placement, material)
                        .sized(size)
                        .as_lamp(feature, material, aspects)
                }));
            }
            let feature = feature(network, Item::Signal(control.signal));
            for line in self.simulation.stop_lines(network, control) {
                actors.extend((0..).zip(LAMPS).map(|(aspect, (_, material))| {
                    let bar = ActorInstance::new(key, ActorMesh::Block, aimed(line), material).sized(STOP_BAR);
                    bar.as_lamp(feature, material, 1 << aspect).as_guide()
                }));
            }
        }
        actors
    }
}
