//! The engine from bytes to answers, on maps small enough to have closed forms.

mod cut_out;
mod detail;
mod driving;
mod earthworks;
mod findings;
mod input;
mod inspector;
mod junctions;
mod lanelets;
mod limits;
mod links;
mod locate;
mod markings;
mod objects;
mod projections;
mod revisions;
mod routes;
mod shapes;
mod signals;
mod sketch;
mod styling;
mod support;
mod surfaces;
mod terrain;
mod vector_map;
