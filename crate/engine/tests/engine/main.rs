//! The engine from bytes to answers, on maps small enough to have closed forms.

mod driving;
mod input;
mod junctions;
mod links;
mod shapes;
mod support;
mod surfaces;
