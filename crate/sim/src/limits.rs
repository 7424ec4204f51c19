//! The size of a car, and the limits of its motion.

/// A step lasts this many seconds.
pub const STEP: f64 = 0.05;

pub const HALF_LENGTH: f64 = 2.2;
pub const HALF_WIDTH: f64 = 0.9;
pub const HALF_WHEELBASE: f64 = 1.35;
/// This is the distance from middle to middle in a standing queue.
pub const SPACING: f64 = 2.0 * HALF_LENGTH + 2.0;

pub const ACCELERATION: f64 = 2.0;
pub const BRAKING: f64 = 3.0;
/// A car brakes this hard rather than go through on amber.
pub const FIRM_BRAKING: f64 = 3.5;
pub const HARDEST_BRAKING: f64 = 8.0;
const LATERAL_ACCELERATION: f64 = 2.5;
/// Cars drive at 72 km/h where the map gives no limit.
pub const CRUISING_SPEED: f64 = 20.0;
/// Cars drive at 130 km/h where the map says that there is no limit.
pub const UNLIMITED_SPEED: f64 = 130.0 / 3.6;
/// At the lowest speed a car can take any bend, and at the highest it can still stop within its sight.
pub const SPEEDS: [f64; 2] = [1.5, 45.0];
/// A lane change takes this many seconds.
pub const CHANGE_SECONDS: f64 = 3.5;
/// A slower car counts as standing.
pub const STANDING: f64 = 0.1;

pub fn braking_distance(speed: f64, braking: f64) -> f64 {
    speed * speed / (2.0 * braking)
}

/// Returns the highest speed from which steady braking reaches `speed` within a distance.
pub fn speed_before(speed: f64, distance: f64) -> f64 {
    (speed * speed + 2.0 * BRAKING * distance.max(0.0)).sqrt()
}

pub fn speed_in_bend(curvature: f64) -> f64 {
    (LATERAL_ACCELERATION / curvature.abs()).sqrt().max(SPEEDS[0])
}

/// Returns how far ahead a car takes notice of others.
pub fn horizon(speed: f64) -> f64 {
    braking_distance(speed, BRAKING) + 3.0 * speed + 25.0
}
