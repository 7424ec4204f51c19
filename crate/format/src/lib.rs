//! What a map format offers: detecting, reading, checking, editing, cutting and rewriting. Internal: not a public interface.

mod description;
mod document;
mod editing;
mod file;
mod info;
mod piece_list;
mod pieces;
mod profile;
mod steps;

pub use description::{Capabilities, FileLayout, FormatDescription, Variant};
pub use document::{
    Checked, Document, Format, Header, Lowered, MapFiles, PieceReader, ReadContext, Rewritten, RoadOutline, Task,
};
pub use editing::{Cutter, EditError, Editor, LineStyle};
pub use file::{InputFile, SNIFFED_BYTES, stem_and_extension};
pub use futures_lite::future::yield_now;
pub use info::Info;
pub use piece_list::PieceList;
pub use pieces::{MAX_PIECES, MIN_PIECE_BYTES, Pieces, RecordFormat};
pub use profile::Profile;
pub use steps::in_steps;
