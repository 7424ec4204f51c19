//! What the core engine leaves out.

mod car_model;
mod export;
mod ros;
mod sensors;
