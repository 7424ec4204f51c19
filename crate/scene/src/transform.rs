use glam::{DVec2, DVec3};

use crate::Camera;

/// Takes local coordinates to the scene's: a turn about the local z axis, then a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    /// The angle is in radians, anticlockwise from above.
    pub turn: f64,
    pub shift: DVec3,
}

fn turned(point: DVec3, angle: f64) -> DVec3 {
    DVec2::from_angle(angle).rotate(point.truncate()).extend(point.z)
}

impl Transform {
    pub fn apply(self, point: DVec3) -> DVec3 {
        turned(point, self.turn) + self.shift
    }

    /// Expresses a camera of the scene in local coordinates, for choosing tiles and for picking.
    pub fn local_camera(self, camera: &Camera) -> Camera {
        Camera {
            target: turned(camera.target - self.shift, -self.turn),
            heading: camera.heading - self.turn,
            ..*camera
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use glam::{dvec2, dvec3};

    use super::*;

    #[test]
    fn the_local_camera_sees_a_point_where_the_camera_sees_it_transformed() {
        let transform = Transform { turn: FRAC_PI_2, shift: dvec3(100.0, 200.0, 5.0) };
        let (local, moved) = (dvec3(3.0, 1.0, 2.0), dvec3(99.0, 203.0, 7.0));
        assert!(transform.apply(local).distance(moved) < 1e-12);
        let camera =
            Camera { target: dvec3(90.0, 210.0, 0.0), tilt: 0.8, viewport: dvec2(800.0, 500.0), ..Camera::default() };
        assert!(transform.local_camera(&camera).pixel(local).unwrap().distance(camera.pixel(moved).unwrap()) < 1e-9);
    }
}
