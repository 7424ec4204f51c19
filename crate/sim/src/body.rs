//! A car's pose on the road, and its pitch and roll.

use glam::{DMat3, DQuat, DVec3};
use roadlens_geometry::principal;
use roadlens_scene::Placement;

use crate::limits::{HALF_WHEELBASE, STEP};

/// These are in radians for each m/s², along and across.
const PITCH: f64 = 0.008;
const ROLL: f64 = 0.014;
/// This is the fraction of the way to a new lean or steering angle that is covered in a step.
const EASING: f64 = 0.25;
const WHEEL_RADIUS: f64 = 0.34;
pub const FULL_LOCK: f64 = 0.65;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// This is the placement of the wheels, on the road.
    pub placement: Placement,
    pub speed: f64,
    pub acceleration: f64,
    /// This is the curvature of the last step, positive to the left.
    pub curvature: f64,
    /// This is the angle of the front wheels.
    pub steering: f64,
    /// This is the angle by which the wheels have rolled.
    pub spin: f64,
    /// This is the pitch and roll on the springs.
    lean: [f64; 2],
}

/// Places a car by its middle and its direction, on a surface that falls to its right by `banking`.
pub fn placement(position: DVec3, forward: DVec3, banking: f64) -> Placement {
    let across = (forward.truncate().normalize_or_zero().perp() * banking.cos()).extend(banking.sin());
    let up = forward.cross(across).normalize_or(DVec3::Z);
    let up = up * up.z.signum();
    let rotation = DQuat::from_mat3(&DMat3::from_cols(forward, up.cross(forward), up)).normalize();
    Placement { position, rotation: if rotation.is_finite() { rotation } else { DQuat::IDENTITY } }
}

impl Body {
    pub fn new(placement: Placement, speed: f64) -> Self {
        Self { placement, speed, acceleration: 0.0, curvature: 0.0, steering: 0.0, spin: 0.0, lean: [0.0; 2] }
    }

    pub(crate) fn step(&mut self, placement: Placement, speed: f64) {
        let moved = speed * STEP;
        if moved.abs() > 1e-3 {
            self.curvature = principal(placement.heading() - self.placement.heading()) / moved;
        }
        self.acceleration = (speed - self.speed) / STEP;
        let ease = |value: &mut f64, goal: f64| *value += (goal - *value) * EASING;
        ease(&mut self.steering, (2.0 * HALF_WHEELBASE * self.curvature).atan().clamp(-FULL_LOCK, FULL_LOCK));
        ease(&mut self.lean[0], -PITCH * self.acceleration.clamp(-8.0, 8.0));
        ease(&mut self.lean[1], ROLL * (speed * speed * self.curvature).clamp(-6.0, 6.0));
        (self.placement, self.speed, self.spin) = (placement, speed, self.spin + moved / WHEEL_RADIUS);
    }

    /// Returns the placement of everything above the wheels.
    pub fn chassis_placement(&self) -> Placement {
        let lean = DQuat::from_rotation_y(self.lean[0]) * DQuat::from_rotation_x(self.lean[1]);
        Placement { rotation: self.placement.rotation * lean, ..self.placement }
    }
}
