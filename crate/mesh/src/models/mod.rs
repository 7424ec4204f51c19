//! Models of our own making. Each faces +x and stands on z = 0.

mod car;
mod roadside;
mod solids;

pub use car::car;
pub use roadside::{post, sign, traffic_light};
