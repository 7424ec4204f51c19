//! A simulation by the names of lanes and signals, and its actors to draw. Internal: not a public interface.

mod actors;
mod buffered;
mod drive;
mod report;

pub use buffered::BufferedDrive;
pub use drive::{Drive, DriveError, DriveOptions, LightColour};
pub use report::{CarStatus, LightStatus, TraceRow, TripReport};
pub use roadlens_sim::{Pedals, STEP};
