//! How a car sits on the road, and how it leans.

use glam::{DMat3, DQuat, DVec3};
use roadlens_scene::Placement;

use crate::limits::{HALF_WHEELBASE, STEP, least_turn};

/// Radians for each m/s², along and across.
const PITCH: f64 = 0.008;
const ROLL: f64 = 0.014;
/// The fraction of the way to a new lean or steering angle that is covered in a step.
const EASING: f64 = 0.25;
const WHEEL_RADIUS: f64 = 0.34;
pub const FULL_LOCK: f64 = 0.65;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// Of the wheels, on the road.
    pub placement: Placement,
    pub speed: f64,
    pub acceleration: f64,
    /// Of its way in the last step; positive to the left.
    pub curvature: f64,
    /// The angle of the front wheels.
    pub steering: f64,
    /// The angle by which the wheels have rolled.
    pub spin: f64,
    /// Pitch and roll on its springs.
    lean: [f64; 2],
}

/// With its middle at a point, pointing one way, on a surface that falls to its right by an angle.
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
            self.curvature = least_turn(placement.heading() - self.placement.heading()) / moved;
        }
        self.acceleration = (speed - self.speed) / STEP;
        let ease = |value: &mut f64, goal: f64| *value += (goal - *value) * EASING;
        ease(&mut self.steering, (2.0 * HALF_WHEELBASE * self.curvature).atan().clamp(-FULL_LOCK, FULL_LOCK));
        ease(&mut self.lean[0], -PITCH * self.acceleration.clamp(-8.0, 8.0));
        ease(&mut self.lean[1], ROLL * (speed * speed * self.curvature).clamp(-6.0, 6.0));
        (self.placement, self.speed, self.spin) = (placement, speed, self.spin + moved / WHEEL_RADIUS);
    }

    /// Of all above the wheels.
    pub fn sprung(&self) -> Placement {
        let lean = DQuat::from_rotation_y(self.lean[0]) * DQuat::from_rotation_x(self.lean[1]);
        Placement { rotation: self.placement.rotation * lean, ..self.placement }
    }
}
