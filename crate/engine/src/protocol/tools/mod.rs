//! The requests of the tools module: exports, sensors, ROS 2 messages, overlays, car models and elevation models.

mod dataset;
mod listener;
mod replay;
mod session;
mod values;

use roadlens_car_model::Fitting;
use roadlens_export::{ExportFormat, ExportOptions, Exported};
use roadlens_mesh::actor_meshes_tile;
use roadlens_overlay::{DatasetSummary, NodeKey, OverlayKind, PathColouring, TrackPlot, Viewpoint};
use roadlens_scene::Placement;
use roadlens_sensor::{CameraOptions, LidarOptions};
use roadlens_tracks::{Alignment, TrackOptions};

pub use self::session::ToolsSession;
use self::{
    dataset::{DatasetNode, DatasetSession},
    listener::{Listener, MessageType, PlacedObservation},
    replay::{OpenQuestion, PathsPicture, ReplayPicture, ReplayProgress},
    values::{CarMeshes, RecordedMessage, RosMessage, SensedStep, StepTelemetry},
};
use super::{
    queries::Colouring,
    table::requests,
    values::{Bytes, RayNumbers},
};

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
    overlayKinds() [files] -> Vec<Option<OverlayKind>> = (0..host.files().len()).map(|index| OverlayKind::of(&host.file(index).ok()?)).collect();
    forgetTransforms() -> () = session.listener = Listener::default();
    addTransforms(kind: MessageType, messages: Vec<Bytes>) -> () = session.listener.add_transforms(kind, &messages)?;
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
    /// `root` names the frame that is the map's.
    placeObservation(kind: MessageType, data: Bytes, root: String) -> PlacedObservation = {
        let change = session.map()?.ros_to_map();
        session.listener.place_observation(kind, &data.0, &root, &change)?
    };
    /// Starts to read recorded trajectories, unless they leave a question open. Any meta files come after them.
    openReplay(options: TrackOptions) [files] -> Option<OpenQuestion> = session.replay.open(&session.map()?.clone(), options, host)?;
    readReplay() -> ReplayProgress = session.replay.read_on()?;
    replayAt(time: f64, selected: Option<usize>) -> ReplayPicture = session.replay.picture(time, selected)?;
    replayPaths(colouring: PathColouring, shows_all: bool, selected: Option<usize>) [tile] -> PathsPicture =
        session.replay.paths(colouring, shows_all, selected)?;
    trackPlot(track: usize) -> Option<TrackPlot> = session.replay.replay()?.plot(track);
    /// `ground` is the view's, and `zooms` are the least and the greatest of a tile server.
    openDataset(kind: OverlayKind, ground: f64, zooms: [u32; 2]) [files] -> () =
        session.dataset = DatasetSession::open(kind, zooms, dataset::site(session.map()?, ground), host)?;
    /// Gives the fraction that is done, or nothing at the end.
    readDataset() -> Option<f64> = session.dataset.read_on()?;
    alignDataset(alignment: Alignment, rise: f64) -> DatasetSummary = session.dataset.get()?.align(alignment, rise);
    /// Puts the dataset on the latest snapshot. Gives false if it has to be read again for that.
    moveDataset(ground: f64) -> bool = {
        let site = dataset::site(session.map()?, ground);
        session.dataset.get()?.move_to(site)
    };
    wantedNodes(viewpoint: Viewpoint) -> Vec<NodeKey> = session.dataset.get()?.wanted(viewpoint);
    datasetNode(key: NodeKey, is_draped: bool, colour: usize) [tile] -> Option<DatasetNode> =
        session.dataset.get()?.node(key, is_draped, colour).map(Into::into);
    cloudPoint(ray: RayNumbers, angle: f64, heights: [f64; 2]) -> Option<[f64; 3]> =
        session.dataset.get()?.pick(ray.into(), angle, heights).map(Into::into);
    groundGaps() [background] -> Option<Colouring> = session.dataset.get()?.ground_gaps().map(Into::into);
}
