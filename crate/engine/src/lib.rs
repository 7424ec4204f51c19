//! An open map: its queries, exports and edits. The only crate that names the formats. Internal: not a public interface.

mod check;
mod colouring;
mod cut_out;
mod digest;
mod drive;
mod edit;
mod excerpt;
mod export;
mod info;
mod input;
mod inspect;
mod inspect_rules;
pub mod inspector;
mod legend;
mod locate;
mod map;
mod observation;
mod pick;
mod read;
mod ros_frame;
mod route;
mod sample;
mod sensors;
mod shown;
mod sketch;
mod terrain;

pub use check::{Finding, Severity, check, rules};
pub use colouring::ColourBy;
pub use cut_out::CutOut;
pub use digest::{FindingGroup, digest};
pub use drive::{
    BufferedDrive, CarModel, CarStatus, Drive, DriveError, DriveOptions, Fitting, LightColour, LightStatus,
    MAX_MODEL_BYTES, Pedals, STEP, Survey, TraceRow, TripReport,
};
pub use edit::{Dragged, Edit, Editable, MarkingStyle};
pub use excerpt::Excerpt;
pub use export::{ExportError, ExportFormat, ExportOptions, ProjectorFile};
pub use info::Info;
pub use input::{
    Entry, InputFile, PROJECTOR_FILE, SIDECAR_SUFFIX, SNIFFED_BYTES, elevation_files, is_hidden, room_after, select,
};
pub use inspect::{Inspection, LaneSpot};
pub use inspect_rules::{LimitRule, RuleOrigin, TrafficRules};
pub use legend::{Legend, layer_legend};
pub use locate::Location;
pub use map::{Map, Options};
pub use observation::ExternalObservation;
pub use roadlens_mesh::Tiling;
pub use roadlens_ros::{Message, Recording, Topic};
pub use roadlens_scene::{Layer, Placement};
pub use roadlens_source::{Findings, MAX_INPUT_BYTES, ReadError, Row, Source, Table, parse_number};
pub use route::Route;
pub use sample::{Sample, Sampler};
pub use sensors::{CameraOptions, Film, LidarOptions, Moment, Pose, Scan, Sensors, Telemetry};
pub use sketch::Sketch;
pub use terrain::Heights;
