//! Seeded traffic, lights and pedestrians on a lane network, in fixed steps. Internal: not a public interface.

mod board;
mod body;
mod car;
mod conflict;
mod following;
mod halts;
mod lane_change;
mod lights;
mod limits;
mod manual;
mod navigator;
mod passage;
mod path;
pub mod rules;
mod simulation;
mod streets;
mod survey;
mod track;
mod trip;
mod walker;
mod walkways;

pub use body::Body;
pub use halts::halting_places;
pub use lights::{Aspect, Light};
pub use limits::{HALF_WHEELBASE, STEP};
pub use manual::Pedals;
pub use navigator::DeadEnd;
pub use simulation::{Setup, Simulation, Vehicle};
pub use survey::survey;
pub use trip::Trip;
pub use walker::Pedestrian;
