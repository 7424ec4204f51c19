//! The speeds in km/h that Lanelet2's rules for Germany give a lanelet without a limit.

pub const URBAN: f64 = 50.0;
pub const NONURBAN: f64 = 100.0;
/// This speed is only advised.
pub const HIGHWAY: f64 = 130.0;
pub const PLAY_STREET: f64 = 7.0;
pub const PEDESTRIAN: f64 = 5.0;
pub const BICYCLE: f64 = 20.0;
