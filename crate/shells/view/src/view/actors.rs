//! What moves on the map, and the cameras that go with the ego.

use glam::DVec2;
use roadlens_render::{DrawOptions, Drawable, Shape};
use roadlens_scene::{ActorInstance, Camera, FollowMode, Placement};
use wasm_bindgen::prelude::*;

use super::{Key, View};
use crate::screen::Screen;

const FOLLOW_MODES: [FollowMode; 3] = [FollowMode::Chase, FollowMode::Driver, FollowMode::Overhead];

fn placement(numbers: &[f64]) -> Option<Placement> {
    Some(Placement::from_array(numbers.try_into().ok()?))
}

impl View {
    /// Places the actors' instances for a picture. The driver's camera and the sensor do not see the ego.
    pub(super) fn update_actors(&mut self, screen: &Screen, &DrawOptions { camera, is_annotated, .. }: &DrawOptions) {
        let shows_ego = is_annotated && self.controller.follow_mode() != Some(FollowMode::Driver);
        let ego = self.ego.filter(|_| shows_ego).map(|ego| ego.position);
        let drawables = &mut self.scene.groups[&Key::Map].drawables;
        for (key, actors) in [(Key::Actors, &self.actors), (Key::RecordedActors, &self.recorded)] {
            if let Some(Drawable { shape: Shape::Mesh { tile, .. }, .. }) = drawables.get_mut(&key) {
                tile.set_instances(&screen.renderer, camera.target, &actors.instances(&camera, ego, is_annotated));
            }
        }
    }
}

#[wasm_bindgen]
impl View {
    /// Takes the actors' models and the lamps of the traffic lights, which the worker gives when a drive starts.
    #[wasm_bindgen(js_name = setActorMeshes)]
    pub fn set_actor_meshes(&mut self, screen: &Screen, tile: &[u8], lamps: &[u8]) -> Result<(), JsError> {
        self.set_drawable(Key::Actors, Some(Drawable::physical(Shape::mesh(screen.upload(tile)?))));
        self.actors.lamps = ActorInstance::from_bytes(lamps);
        Ok(())
    }

    /// Interpolates all actors between two steps.
    #[wasm_bindgen(js_name = placeActors)]
    pub fn place_actors(&mut self, from: &[u8], to: &[u8], fraction: f64, aspects: Vec<u8>) {
        self.actors.place(ActorInstance::from_bytes(from), &ActorInstance::from_bytes(to), fraction);
        self.actors.aspects = aspects;
    }

    /// Interpolates the placement that the cameras follow. Empty lists mean that there is no ego.
    #[wasm_bindgen(js_name = placeCar)]
    pub fn place_car(&mut self, from: &[f64], to: &[f64], fraction: f64) {
        self.ego = placement(from).zip(placement(to)).map(|(from, to)| from.between(to, fraction));
    }

    /// Takes the models of recorded road users.
    #[wasm_bindgen(js_name = setRecordedMeshes)]
    pub fn set_recorded_meshes(&mut self, screen: &Screen, tile: Option<Vec<u8>>) -> Result<(), JsError> {
        self.set_overlay(screen, Key::RecordedActors, tile, Shape::mesh).map(drop)
    }

    /// `followed` is the placement of the one that the cameras follow, or empty.
    #[wasm_bindgen(js_name = placeRecorded)]
    pub fn place_recorded(&mut self, actors: &[u8], followed: &[f64]) {
        self.recorded.place(ActorInstance::from_bytes(actors), &[], 0.0);
        self.followed = placement(followed);
    }

    /// The camera is 0 for chase, 1 for driver and 2 for overhead. It is undefined while the ego is not followed.
    #[wasm_bindgen(getter, js_name = followMode)]
    pub fn follow_mode(&self) -> Option<u8> {
        self.controller.follow_mode().map(|mode| mode as u8)
    }

    pub fn follow(&mut self, mode: Option<u8>) {
        self.controller.follow(mode.and_then(|index| FOLLOW_MODES.get(usize::from(index)).copied()));
    }

    /// Sets the sensor's camera, for which the view then also wants tiles. An empty pose removes the camera.
    #[wasm_bindgen(js_name = aimSensor)]
    pub fn aim_sensor(&mut self, pose: &[f64], field_of_view: f64, width: f64, height: f64) {
        self.sensor = placement(pose).map(|pose| Camera::mounted(pose, field_of_view, DVec2::new(width, height)));
    }
}
