//! ROS 2 messages: ours to publish or record, and others' to draw.

use std::io::Cursor;

use js_sys::Uint8Array;
use roadlens_engine::{CameraOptions, ExternalObservation, LidarOptions, Message, Telemetry, Topic};
use wasm_bindgen::prelude::*;

use super::sensors::{Sensors, moment};
use crate::{OpenMap, buffer, from_js, refusal};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { ExternalObservation } from "./ExternalObservation";
"#;

/// `frames` has seven numbers for each transform.
#[wasm_bindgen(js_name = observationTile)]
pub fn observation_tile(
    open: &OpenMap,
    #[wasm_bindgen(unchecked_param_type = "ExternalObservation")] observation: JsValue,
    frames: &[f64],
    data: &[u8],
) -> Result<Option<Uint8Array>, JsError> {
    Ok(from_js::<ExternalObservation>(observation)?
        .tile(&open.map, frames.as_chunks().0, data)
        .map_err(refusal)?
        .as_ref()
        .map(buffer))
}

#[wasm_bindgen]
pub struct RosMessage(Message);

#[wasm_bindgen]
impl RosMessage {
    #[wasm_bindgen(getter)]
    pub fn topic(&self) -> String {
        self.0.topic.name().into()
    }

    #[wasm_bindgen(getter = schemaName)]
    pub fn schema_name(&self) -> String {
        self.0.topic.type_name()
    }

    #[wasm_bindgen(getter)]
    pub fn schema(&self) -> String {
        self.0.topic.schema()
    }

    #[wasm_bindgen(getter)]
    pub fn nanoseconds(&self) -> u64 {
        self.0.nanoseconds
    }

    #[wasm_bindgen(getter)]
    pub fn bytes(&self) -> Uint8Array {
        self.0.bytes[..].into()
    }
}

#[wasm_bindgen]
impl Sensors {
    /// Of the step that is looked at. `motion` is the speed and the rate of yaw.
    pub fn messages(
        &mut self,
        open: &OpenMap,
        motion: &[f64],
        #[wasm_bindgen(unchecked_param_type = "LidarOptions | undefined")] lidar: JsValue,
        is_scan_due: bool,
        #[wasm_bindgen(unchecked_param_type = "CameraOptions | undefined")] camera: JsValue,
        jpeg: Option<Vec<u8>>,
    ) -> Result<Vec<RosMessage>, JsError> {
        let ([speed, yaw_rate], lidar, camera): (_, Option<LidarOptions>, Option<CameraOptions>) =
            (motion.try_into()?, from_js(lidar)?, from_js(camera)?);
        let (lidar, camera) =
            (lidar.as_ref().map(|lidar| (lidar, is_scan_due)), camera.as_ref().map(|camera| (camera, jpeg.as_deref())));
        let messages = self.sensors.messages(moment(open, &self.step)?, Telemetry { speed, yaw_rate, lidar, camera });
        Ok(messages.map_err(refusal)?.into_iter().map(RosMessage).collect())
    }
}

#[wasm_bindgen]
pub struct Recording(roadlens_engine::Recording<Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl Recording {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self(roadlens_engine::Recording::new(Cursor::default())?))
    }

    pub fn add(&mut self, topic: &str, nanoseconds: u64, bytes: Vec<u8>) -> Result<(), JsError> {
        let topic = Topic::named(topic).ok_or_else(|| JsError::new("that is no topic of ours"))?;
        Ok(self.0.add(&Message { topic, nanoseconds, bytes })?)
    }

    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.finish()?.into_inner())
    }
}
