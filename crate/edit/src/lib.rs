//! Edits and cut-outs by the names of items, in any format. Internal: not a public interface.
//!
//! An edit patches a map's file, which is then opened again.

mod cut_out;
mod edit;
mod editing;
mod handles;
mod patching;

pub use cut_out::CutOut;
pub use edit::{Edit, MarkingStyle};
pub use editing::Editing;
pub use handles::{Dragged, Editable};
