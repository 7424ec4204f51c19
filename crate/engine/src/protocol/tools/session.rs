//! The state of the tools module.

use std::io::Cursor;

use roadlens_car_model::{CarModel, Fitting, MAX_MODEL_BYTES};
use roadlens_format::InputFile;
use roadlens_input::ElevationFiles;
use roadlens_mesh::Tiling;
use roadlens_network::write_snapshot;
use roadlens_ros::{Message, Recording, Telemetry, Topic};
use roadlens_scene::{ActorInstance, Placement};
use roadlens_sensor::{CameraOptions, CameraRecording, LidarOptions, SensorInput, Sensors};

use super::{
    dataset::DatasetSession,
    listener::Listener,
    replay::ReplaySession,
    values::{CarMeshes, RecordedMessage, RosMessage, SensedStep, StepTelemetry},
};
use crate::{
    MapSnapshot,
    elevation::Elevation,
    protocol::{
        Answer, Host, RequestError,
        files::{read_sent, read_start},
        values::Bytes,
    },
};

#[derive(Default)]
pub struct ToolsSession {
    map: Option<MapSnapshot>,
    /// These are made on first use, since an export needs neither.
    sensors: Option<(Tiling, Sensors)>,
    camera_recording: Option<CameraRecording>,
    recording: Option<Recording<Cursor<Vec<u8>>>>,
    pub(super) replay: ReplaySession,
    pub(super) dataset: DatasetSession,
    pub(super) listener: Listener,
}

/// The model is the last file, after any sidecar.
pub fn decode_elevation(host: &mut dyn Host) -> Answer<()> {
    let mut files = Vec::new();
    for (index, entry) in host.files().into_iter().enumerate() {
        files.push(InputFile::new(entry.path, read_start(host, index, usize::MAX)?));
    }
    let model = files.pop().ok_or(RequestError::Codec("there is no file".into()))?;
    Ok(write_snapshot(&Elevation::decode(ElevationFiles { model, sidecar: files.pop() }), host)?)
}

pub fn car_model(fitting: Option<Fitting>, host: &dyn Host) -> Answer<CarMeshes> {
    let model = CarModel::read(&read_start(host, 0, MAX_MODEL_BYTES + 1)?)?;
    let fitting = fitting.unwrap_or_else(|| model.usual_fitting());
    Ok(CarMeshes { fitting, actor_meshes: model.actor_meshes(fitting)?.into() })
}

impl ToolsSession {
    pub(super) fn map(&self) -> Answer<&MapSnapshot> {
        self.map.as_ref().ok_or(RequestError::NoMap)
    }

    pub(super) fn load(&mut self, host: &dyn Host) -> Answer<()> {
        (self.map, self.sensors) = (Some(read_sent(host)?), None);
        Ok(())
    }

    fn sense<T>(&mut self, step: &SensedStep, look: impl FnOnce(&mut Sensors, SensorInput) -> Answer<T>) -> Answer<T> {
        let network = &self.map.as_ref().ok_or(RequestError::NoMap)?.network;
        let car = Placement::from_array(step.car.as_ref().ok_or(RequestError::NoCar)?.placement);
        let (tiling, sensors) = self
            .sensors
            .get_or_insert_with(|| (Tiling::new(network, &|_| ()).without_first_tiles(), Sensors::default()));
        let actors = &ActorInstance::from_bytes(&step.actors.0);
        look(sensors, SensorInput { network, tiling, time: step.time, car, actors })
    }

    pub(super) fn scan(&mut self, step: &SensedStep, options: &LidarOptions, is_saved: bool) -> Answer<Bytes> {
        let scan = self.sense(step, |sensors, moment| Ok(sensors.scan(moment, options)?))?;
        if !is_saved {
            return Ok(scan.tile().into());
        }
        let mut file = Vec::new();
        scan.write_pcd(&mut file)?;
        Ok(Bytes(file))
    }

    pub(super) fn start_camera_recording(&mut self, options: CameraOptions) -> Answer<()> {
        self.camera_recording = Some(CameraRecording::new(options)?);
        Ok(())
    }

    pub(super) fn add_frame(&mut self, step: &SensedStep, colour: &[u8]) -> Answer<()> {
        let mut recording = self.camera_recording.take().ok_or(RequestError::NoRecording)?;
        let outcome = self.sense(step, |sensors, moment| Ok(recording.add(sensors, moment, colour)?));
        self.camera_recording = Some(recording);
        outcome
    }

    pub(super) fn finish_camera_recording(&mut self) -> Answer<Bytes> {
        Ok(Bytes(self.camera_recording.take().ok_or(RequestError::NoRecording)?.finish()?))
    }

    pub(super) fn ros_messages(&mut self, told: &StepTelemetry) -> Answer<Vec<RosMessage>> {
        let (car, change) = (told.step.car.as_ref().ok_or(RequestError::NoCar)?, self.map()?.map_to_ros());
        let telemetry = Telemetry {
            speed: car.speed,
            yaw_rate: car.yaw_rate,
            lidar: told.lidar.as_ref().map(|lidar| (lidar, told.is_scan_due)),
            camera: told.camera.as_ref().map(|camera| (camera, told.jpeg.as_ref().map(|jpeg| &jpeg.0[..]))),
        };
        let messages = self.sense(&told.step, |sensors, moment| Ok(telemetry.messages(sensors, moment, &change)?))?;
        let describe = |Message { topic, nanoseconds, bytes }| RosMessage {
            topic: topic.name(),
            schema_name: topic.type_name(),
            schema: topic.schema(),
            nanoseconds,
            bytes: Bytes(bytes),
        };
        Ok(messages.into_iter().map(describe).collect())
    }

    pub(super) fn record(&mut self, messages: Vec<RecordedMessage>) -> Answer<()> {
        for RecordedMessage { topic, nanoseconds, bytes } in messages {
            let topic = Topic::named(&topic).ok_or(RequestError::NoTopic)?;
            let recording = match &mut self.recording {
                Some(recording) => recording,
                none => none.insert(Recording::new(Cursor::default())?),
            };
            recording.add(&Message { topic, nanoseconds, bytes: bytes.0 })?;
        }
        Ok(())
    }

    pub(super) fn finish_recording(&mut self) -> Answer<Option<Bytes>> {
        Ok(self.recording.take().map(Recording::finish).transpose()?.map(|file| Bytes(file.into_inner())))
    }
}
