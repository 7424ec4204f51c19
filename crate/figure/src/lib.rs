//! A picture of a map by the element's options, and its SVG. Internal: not a public interface.

mod annotations;
mod document;
mod error;
mod figure;
mod legend;
mod lettering;
mod marks;
mod options;
mod plan;
mod svg;
mod text;

pub use annotations::MAX_MARKS;
pub use error::FigureError;
pub use figure::Figure;
pub use marks::{COLOURS, Highlight, PLAIN};
pub use options::FigureOptions;
