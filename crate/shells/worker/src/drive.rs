//! A drive on the open map, and our own models for it.

use js_sys::Uint8Array;
use roadlens_engine::{BufferedDrive, CarModel, DriveError, Pedals, digest};
use roadlens_scene::ActorInstance;
use wasm_bindgen::prelude::*;

use crate::{OpenMap, buffer, from_js, refusal, to_js};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { CarStatus } from "./CarStatus";
import type { DriveOptions } from "./DriveOptions";
import type { LightColour } from "./LightColour";
import type { LightStatus } from "./LightStatus";
import type { TripReport } from "./TripReport";
"#;

#[wasm_bindgen]
pub struct Drive(BufferedDrive);

#[wasm_bindgen]
impl Drive {
    /// Nothing on a map without a lane for a car.
    pub fn start(
        open: &OpenMap,
        #[wasm_bindgen(unchecked_param_type = "DriveOptions")] options: JsValue,
    ) -> Result<Option<Drive>, JsError> {
        match roadlens_engine::Drive::new(&open.map, &from_js(options)?) {
            Err(DriveError::NoLane) => Ok(None),
            outcome => Ok(Some(Self(outcome?.into()))),
        }
    }

    /// With pedals, forward and to the left, the user drives the ego. `shown` is the step on screen.
    pub fn step(&mut self, open: &OpenMap, shown: u32, forward: Option<f64>, left: Option<f64>) {
        self.0.step(&open.map, forward.zip(left).map(|(forward, left)| Pedals { forward, left }), shown.into());
    }

    pub fn rewind(&mut self, open: &OpenMap, tick: u32) {
        self.0.rewind(&open.map, tick.into());
    }

    #[wasm_bindgen(getter)]
    pub fn tick(&self) -> u32 {
        self.0.latest().tick() as u32
    }

    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.0.latest().time()
    }

    #[wasm_bindgen(js_name = stepSeconds)]
    pub fn step_seconds() -> f64 {
        roadlens_engine::STEP
    }

    #[wasm_bindgen(js_name = ego, unchecked_return_type = "CarStatus | null")]
    pub fn ego(&self, open: &OpenMap) -> Result<JsValue, JsError> {
        to_js(self.0.latest().ego(&open.map))
    }

    pub fn actors(&self, open: &OpenMap, has_users_car: bool) -> Uint8Array {
        ActorInstance::to_bytes(&self.0.latest().actors(&open.map, has_users_car)).into()
    }

    pub fn lamps(&self, open: &OpenMap) -> Uint8Array {
        ActorInstance::to_bytes(&self.0.latest().lamps(&open.map)).into()
    }

    pub fn aspects(&self) -> Vec<u8> {
        self.0.latest().aspects()
    }

    #[wasm_bindgen(unchecked_return_type = "LightStatus[]")]
    pub fn lights(&self, open: &OpenMap) -> Result<JsValue, JsError> {
        to_js(self.0.latest().lights(&open.map))
    }

    #[wasm_bindgen(js_name = hasLight)]
    pub fn has_light(&self, open: &OpenMap, name: &str) -> bool {
        self.0.latest().has_light(&open.map, name)
    }

    #[wasm_bindgen(js_name = setLight)]
    pub fn set_light(
        &mut self,
        open: &OpenMap,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "LightColour | null")] colour: JsValue,
    ) -> Result<(), JsError> {
        self.0.set_light(&open.map, name, from_js(colour)?).map_err(refusal)
    }

    #[wasm_bindgen(unchecked_return_type = "TripReport")]
    pub fn trip(&self, open: &OpenMap, tick: u32) -> Result<JsValue, JsError> {
        to_js(self.0.trip(&open.map, tick.into()))
    }
}

/// The count of lanes, the metres driven, and the findings.
#[wasm_bindgen(js_name = driveEveryLane, unchecked_return_type = "[number, number, FindingGroup[]]")]
pub fn drive_every_lane(open: &OpenMap) -> Result<JsValue, JsError> {
    let survey = open.map.drive_every_lane();
    to_js((survey.lanes, survey.distance, digest(survey.findings)))
}

#[wasm_bindgen(js_name = ownActorMeshes)]
pub fn own_actor_meshes() -> Uint8Array {
    buffer(&CarModel::own_actor_meshes())
}
