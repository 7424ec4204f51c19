//! What moves on the map, and the cameras that go with the ego.

use glam::DVec2;
use roadlens_scene::{ActorInstance, Camera, Placement, Seat, Theme};
use wasm_bindgen::prelude::*;

use super::{View, upload};
use crate::screen::Screen;

const SEATS: [Seat; 3] = [Seat::Chase, Seat::Driver, Seat::Overhead];

fn placement(numbers: &[f64]) -> Option<Placement> {
    Some(Placement::from_array(numbers.try_into().ok()?))
}

#[wasm_bindgen]
impl View {
    /// Takes what the worker's `startDrive` gives.
    #[wasm_bindgen(js_name = setActorMeshes)]
    pub fn set_actor_meshes(&mut self, screen: &Screen, tile: &[u8], lamps: &[u8]) -> Result<(), JsError> {
        (self.stage.actor_meshes, self.stage.actors.lamps) =
            (Some(upload(screen, tile)?), ActorInstance::from_bytes(lamps));
        Ok(())
    }

    /// Puts all that moves part of the way from one step to the next.
    #[wasm_bindgen(js_name = placeActors)]
    pub fn place_actors(&mut self, from: &[u8], to: &[u8], fraction: f64, aspects: Vec<u8>) {
        self.stage.actors.place(ActorInstance::from_bytes(from), &ActorInstance::from_bytes(to), fraction);
        self.stage.actors.aspects = aspects;
    }

    /// The same for the place that cameras follow. Empty lists stand for no car.
    #[wasm_bindgen(js_name = placeCar)]
    pub fn place_car(&mut self, from: &[f64], to: &[f64], fraction: f64) {
        self.car = placement(from).zip(placement(to)).map(|(from, to)| from.between(to, fraction));
    }

    /// No tile clears it.
    #[wasm_bindgen(js_name = setCloud)]
    pub fn set_cloud(&mut self, screen: &Screen, tile: Option<Vec<u8>>) -> Result<(), JsError> {
        self.stage.cloud = tile.map(|tile| upload(screen, &tile)).transpose()?;
        Ok(())
    }

    /// The slots are for a path, a pose, objects and a point cloud. No tile clears it. Gives the tile's origin.
    #[wasm_bindgen(js_name = setObservation)]
    pub fn set_observation(
        &mut self,
        screen: &Screen,
        slot: usize,
        tile: Option<Vec<u8>>,
    ) -> Result<Vec<f64>, JsError> {
        let observation = self.stage.observations.get_mut(slot).ok_or_else(|| JsError::new("there is no such slot"))?;
        *observation = tile.map(|tile| upload(screen, &tile)).transpose()?;
        Ok(observation.iter().flat_map(|tile| tile.origin.to_array()).collect())
    }

    /// Chase, driver or overhead, by its index; nothing while the car is not followed.
    #[wasm_bindgen(getter)]
    pub fn seat(&self) -> Option<u8> {
        self.controller.seat().map(|seat| seat as u8)
    }

    pub fn follow(&mut self, seat: Option<u8>) {
        self.controller.follow(seat.and_then(|seat| SEATS.get(usize::from(seat)).copied()));
    }

    /// From then on the view also wants the tiles for that camera. An empty placement takes it away.
    #[wasm_bindgen(js_name = aimSensor)]
    pub fn aim_sensor(&mut self, pose: &[f64], field_of_view: f64, width: f64, height: f64) {
        self.sensor = placement(pose).map(|pose| Camera::mounted(pose, field_of_view, DVec2::new(width, height)));
    }

    /// By daylight, whatever the theme. False where there is no picture.
    #[wasm_bindgen(js_name = drawSensor)]
    pub fn draw_sensor(&mut self, screen: &mut Screen) -> bool {
        let Some(camera) = self.sensor else { return false };
        self.stage.is_sensed = true;
        let is_drawn =
            screen.0.draw(&mut self.stage, &camera, Theme::Light, camera.viewport.to_array().map(|side| side as u32));
        self.stage.is_sensed = false;
        is_drawn
    }
}
