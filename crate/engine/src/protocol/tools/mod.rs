//! The requests of the tools module: exports, sensors, ROS 2 messages, car models and elevation models.

mod session;
mod values;

use roadlens_car_model::Fitting;
use roadlens_export::{ExportFormat, ExportOptions, Exported};
use roadlens_ros::ExternalObservation;
use roadlens_scene::Placement;
use roadlens_sensor::{CameraOptions, LidarOptions};

pub use self::session::ToolsSession;
use self::values::{CarMeshes, RecordedMessage, RosMessage, SensedStep, StepTelemetry};
use super::{table::requests, values::Bytes};

requests! { ToolsSession, |session, host|
    /// The engine's `open` takes the blob.
    decodeElevation() [files, blob] -> () = session::decode_elevation(host)?;
    /// Gives the actor meshes of a drive whose ego is a .glb file.
    carModel(fitting: Option<Fitting>) [files] -> CarMeshes = session::car_model(fitting, host)?;
    sensorDefaults() -> ([LidarOptions; 3], CameraOptions) = (LidarOptions::PRESETS, CameraOptions::default());
    /// Gives the camera's placement on the map, and its field of view from top to bottom.
    aimCamera(options: CameraOptions, car: [f64; 7]) -> ([f64; 7], f64) =
        options.aim(Placement::from_array(car)).map(|(pose, angle)| (pose.to_array(), angle))?;
    /// An MCAP recording needs no snapshot, so that it can outlast a map.
    record(messages: Vec<RecordedMessage>) -> () = session.record(messages)?;
    finishRecording() -> Option<Bytes> = session.finish_recording()?;

    /// The requests after this one need it first.
    loadSnapshot() [files] -> () = session.load(host)?;
    exportAs(format: ExportFormat, options: ExportOptions) [blob] -> Exported = session.map()?.export(format, &options, host)?;
    /// Gives a PCD file if the scan is saved, and otherwise a tile to draw.
    scan(step: SensedStep, options: LidarOptions, is_saved: bool) -> Bytes = session.scan(&step, &options, is_saved)?;
    startCameraRecording(options: CameraOptions) -> () = session.start_camera_recording(options)?;
    addFrame(step: SensedStep, colour: Bytes) -> () = session.add_frame(&step, &colour.0)?;
    finishCameraRecording() -> Bytes = session.finish_camera_recording()?;
    rosMessages(telemetry: StepTelemetry) -> Vec<RosMessage> = session.ros_messages(&telemetry)?;
    /// The transforms lead from ROS's `map` frame to that of the observation. The data holds a cloud's points.
    observationTile(observation: ExternalObservation, transforms: Vec<[f64; 7]>, data: Bytes) -> Option<Bytes> =
        observation.tile(&session.map()?.ros_to_map(), &transforms, &data.0)?.map(Into::into);
}
