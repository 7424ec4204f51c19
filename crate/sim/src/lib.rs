//! Seeded traffic, lights and pedestrians on a lane network, in fixed steps. Internal: not a public interface.

mod body;
mod car;
mod centreline;
mod conflict;
mod conflict_zone;
mod every_lane;
mod following;
mod lane_cache;
mod lane_change;
mod lights;
mod limits;
mod manual;
mod navigator;
mod occupancy;
mod path;
mod pedestrian;
pub mod rules;
mod simulation;
mod stop_points;
mod stop_positions;
mod trip;
mod walkways;

pub use body::Body;
pub use every_lane::drive_every_lane;
pub use lights::{Aspect, Light};
pub use limits::{HALF_WHEELBASE, STEP};
pub use manual::Pedals;
pub use navigator::DeadEnd;
pub use pedestrian::PedestrianPose;
pub use simulation::{Setup, Simulation, Vehicle};
pub use stop_positions::stop_lines_of;
pub use trip::Trip;
