//! Models of our own making. Each faces +x and stands on z = 0.

mod car;
mod solids;
mod traffic_light;

pub use car::car;
pub use traffic_light::traffic_light;
