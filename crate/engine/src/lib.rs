//! An open map: its queries and exports. The only crate that names the formats. Internal: not a public interface.

mod drive;
mod export;
mod info;
mod inspect;
mod map;
mod sample;

pub use drive::{CarStatus, Drive, Journey};
pub use export::ExportFormat;
pub use info::{Finding, Info};
pub use inspect::Inspection;
pub use map::Map;
pub use roadlens_source::{MAX_INPUT_BYTES, ReadError};
pub use sample::{Sample, Sampler};
