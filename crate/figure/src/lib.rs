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

pub use error::FigureError;
pub use figure::Figure;
pub use marks::Highlight;
pub use options::FigureOptions;
