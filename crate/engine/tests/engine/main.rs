//! The engine from bytes to answers, on maps small enough to have closed forms.

mod driving;
mod findings;
mod input;
mod inspector;
mod junctions;
mod lanelets;
mod limits;
mod links;
mod locate;
mod projections;
mod routes;
mod shapes;
mod support;
mod surfaces;
mod terrain;
mod vector_map;
