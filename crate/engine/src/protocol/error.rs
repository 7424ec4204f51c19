use std::io;

pub type Answer<T> = Result<T, RequestError>;

/// Why a request fails. The page shows each as a clause.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("there is no request called {0}")]
    Unknown(String),
    #[error("a value cannot cross between the page and the module: {0}")]
    Codec(String),
    #[error("no map is open")]
    NoMap,
    #[error("the map has no such tile")]
    NoTile,
    #[error("no drive has been started")]
    NoDrive,
    #[error("the car is waiting off the map")]
    NoCar,
    #[error("the camera is not recording")]
    NoRecording,
    #[error("no overlay has been opened")]
    NoOverlay,
    #[error("no other version has been compared")]
    NoComparison,
    #[error(transparent)]
    Filter(#[from] roadlens_table::FilterError),
    #[error(transparent)]
    Settings(#[from] roadlens_gate::SettingsError),
    #[error(transparent)]
    Figure(#[from] roadlens_figure::FigureError),
    #[error("that is no topic of ours")]
    NoTopic,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Snapshot(#[from] roadlens_network::SnapshotError),
    #[error(transparent)]
    Name(#[from] roadlens_network::NameError),
    #[error(transparent)]
    Read(#[from] roadlens_source::ReadError),
    #[error(transparent)]
    Edit(#[from] roadlens_format::EditError),
    #[error(transparent)]
    Export(#[from] roadlens_export::ExportError),
    #[error(transparent)]
    Drive(#[from] roadlens_drive::DriveError),
    #[error(transparent)]
    Model(#[from] roadlens_car_model::ModelError),
    #[error(transparent)]
    Sensor(#[from] roadlens_sensor::SensorError),
    #[error(transparent)]
    Overlay(#[from] roadlens_overlay::OverlayError),
    #[error(transparent)]
    Ros(#[from] roadlens_ros::RosError),
    #[error(transparent)]
    Recording(#[from] roadlens_ros::RecordingError),
}
