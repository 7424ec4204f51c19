//! The requests of the tools module: exports, sensors, ROS 2 messages, replays, car models and elevation models.

mod replay;
mod session;
mod values;

use roadlens_car_model::Fitting;
use roadlens_export::{ExportFormat, ExportOptions, Exported};
use roadlens_mesh::actor_meshes_tile;
use roadlens_overlay::{PathColouring, TrackPlot};
use roadlens_ros::ExternalObservation;
use roadlens_scene::Placement;
use roadlens_sensor::{CameraOptions, LidarOptions};
use roadlens_tracks::TrackOptions;

pub use self::session::ToolsSession;
use self::{
    replay::{OpenQuestion, PathsPicture, ReplayPicture, ReplayProgress},
    values::{CarMeshes, RecordedMessage, RosMessage, SensedStep, StepTelemetry},
};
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
    /// Tells whether a file is meant as recorded trajectories.
    isRecording() [files] -> bool = replay::is_recording(host)?;
    mapInRecording() [files] -> Option<Bytes> = replay::map_in_recording(host)?;
    actorMeshes() -> Bytes = actor_meshes_tile(None).into();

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
    /// Starts to read recorded trajectories, unless they leave a question open.
    openReplay(options: TrackOptions) [files] -> Option<OpenQuestion> = session.replay.open(&session.map()?.clone(), &options, host)?;
    readReplay() -> ReplayProgress = session.replay.read_on()?;
    replayAt(time: f64, selected: Option<usize>) -> ReplayPicture = session.replay.picture(time, selected)?;
    replayPaths(colouring: PathColouring, shows_all: bool, selected: Option<usize>) [tile] -> PathsPicture =
        session.replay.paths(colouring, shows_all, selected)?;
    trackPlot(track: usize) -> Option<TrackPlot> = session.replay.replay()?.plot(track);
}
