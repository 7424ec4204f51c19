//! Draws pictures natively and checks their pixels. The tests need a graphics adapter, and a software one will do.

mod frame_key;
mod groups;
mod junctions;
mod look;
mod markings;
mod meshes;
mod objects;
mod points;
mod precision;
mod rasters;
mod shaders;
mod street;
mod support;
mod targets;
