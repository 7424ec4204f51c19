//! The ego's lidar and camera. They are told the step to look at, since the drive runs ahead of the screen.

use js_sys::Uint8Array;
use roadlens_engine::{CameraOptions, LidarOptions, Moment, Placement};
use roadlens_scene::ActorInstance;
use wasm_bindgen::prelude::*;

use crate::{OpenMap, buffer, from_js, refusal, to_js};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { CameraOptions } from "./CameraOptions";
import type { LidarOptions } from "./LidarOptions";
"#;

#[wasm_bindgen(js_name = sensorDefaults, unchecked_return_type = "[[LidarOptions, LidarOptions, LidarOptions], CameraOptions]")]
pub fn sensor_defaults() -> Result<JsValue, JsError> {
    to_js((LidarOptions::PRESETS, CameraOptions::default()))
}

/// The camera's placement on the map, and its field of view from top to bottom.
#[wasm_bindgen(js_name = aimCamera, unchecked_return_type = "[number[], number]")]
pub fn aim_camera(
    #[wasm_bindgen(unchecked_param_type = "CameraOptions")] options: JsValue,
    car: &[f64],
) -> Result<JsValue, JsError> {
    let (pose, angle) =
        from_js::<CameraOptions>(options)?.aim(Placement::from_array(car.try_into()?)).map_err(refusal)?;
    to_js((pose.to_array(), angle))
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Sensors {
    pub(crate) sensors: roadlens_engine::Sensors,
    pub(crate) step: Option<(f64, Placement, Vec<ActorInstance>)>,
    film: Option<roadlens_engine::Film>,
}

pub fn moment<'a>(
    open: &'a OpenMap,
    step: &'a Option<(f64, Placement, Vec<ActorInstance>)>,
) -> Result<Moment<'a>, JsError> {
    let (tiling, (time, car, actors)) =
        open.tiling.as_ref().zip(step.as_ref()).ok_or_else(|| refusal("no car is there"))?;
    Ok(Moment { map: &open.map, tiling, time: *time, car: *car, actors })
}

#[wasm_bindgen]
impl Sensors {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = lookAt)]
    pub fn look_at(&mut self, time: f64, car: &[f64], actors: &[u8]) -> Result<(), JsError> {
        self.step = Some((time, Placement::from_array(car.try_into()?), ActorInstance::from_bytes(actors)));
        Ok(())
    }

    /// As a PCD file, or as a tile to draw.
    pub fn scan(
        &mut self,
        open: &OpenMap,
        #[wasm_bindgen(unchecked_param_type = "LidarOptions")] options: JsValue,
        is_saved: bool,
    ) -> Result<Uint8Array, JsError> {
        let scan = self.sensors.scan(moment(open, &self.step)?, &from_js(options)?).map_err(refusal)?;
        if !is_saved {
            return Ok(buffer(&scan.tile()));
        }
        let mut file = Vec::new();
        scan.write_pcd(&mut file)?;
        Ok(file[..].into())
    }

    #[wasm_bindgen(js_name = startFilm)]
    pub fn start_film(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "CameraOptions")] options: JsValue,
    ) -> Result<(), JsError> {
        self.film = Some(roadlens_engine::Film::new(from_js(options)?).map_err(refusal)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = addFrame)]
    pub fn add_frame(&mut self, open: &OpenMap, colour: &[u8]) -> Result<(), JsError> {
        let film = self.film.as_mut().ok_or_else(|| refusal("no film has been started"))?;
        film.add(&mut self.sensors, moment(open, &self.step)?, colour).map_err(refusal)
    }

    #[wasm_bindgen(js_name = finishFilm)]
    pub fn finish_film(&mut self) -> Result<Vec<u8>, JsError> {
        self.film.take().ok_or_else(|| refusal("no film has been started"))?.finish().map_err(refusal)
    }
}
