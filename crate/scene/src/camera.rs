use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{
    DMat4, DVec2, DVec3,
    dcamera::rh::{proj::directx, view},
};

use crate::{Bounds, Placement};

const FIELD_OF_VIEW: f64 = 0.7;
const DISTANCES: [f64; 2] = [1.0, 1e9];
/// The greatest tilt is just short of looking along the ground.
const MAX_TILT: f64 = FRAC_PI_2 - 0.04;
/// The fraction of the viewport that a fitted map fills.
const FILL: f64 = 0.88;
/// Near the horizon a pixel covers kilometres, so a dragged point is kept within this many camera distances.
const MAX_REACH: f64 = 6.0;
/// The distance from a mounted camera to its target, which sets the near plane.
const MOUNTED_FOCUS: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
    /// In an orthographic view, everything on the ray appears at this distance.
    pub range: Option<f64>,
}

impl Ray {
    pub fn from_eye(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction, range: None }
    }

    /// Returns the width in metres that an angle on the screen covers, at a distance along the ray.
    pub fn width(&self, angle: f64, distance: f64) -> f64 {
        angle * self.range.unwrap_or(distance)
    }

    /// Packs the ray for transfer between threads.
    pub fn to_array(self) -> [f64; 7] {
        let (Self { origin: from, direction: way, .. }, range) = (self, self.range.unwrap_or_default());
        [from.x, from.y, from.z, way.x, way.y, way.z, range]
    }

    pub fn from_array([x, y, z, dx, dy, dz, range]: [f64; 7]) -> Self {
        Self { origin: DVec3::new(x, y, z), direction: DVec3::new(dx, dy, dz), range: (range > 0.0).then_some(range) }
    }
}

/// A camera that orbits a point. Pixels are CSS pixels from the viewport's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: DVec3,
    pub distance: f64,
    /// The direction on the map that is up on the screen, anticlockwise from +x.
    pub heading: f64,
    /// The angle from looking straight down.
    pub tilt: f64,
    /// The angle about the line of sight. Only a mounted camera rolls.
    pub roll: f64,
    /// The angle from the top of the viewport to its bottom.
    pub field_of_view: f64,
    pub viewport: DVec2,
}

impl Default for Camera {
    fn default() -> Self {
        let (target, viewport, field_of_view) = (DVec3::ZERO, DVec2::ONE, FIELD_OF_VIEW);
        Self { target, distance: 100.0, heading: FRAC_PI_2, tilt: 0.0, roll: 0.0, field_of_view, viewport }
    }
}

impl Camera {
    /// Returns a camera whose eye is at a placement, and which looks along the placement's x axis.
    pub fn mounted(Placement { position, rotation }: Placement, field_of_view: f64, viewport: DVec2) -> Self {
        let (forward, right) = (rotation * DVec3::X, rotation * DVec3::NEG_Y);
        let (target, heading) = (position + forward * MOUNTED_FOCUS, forward.y.atan2(forward.x));
        // A tilt of 0 would make the view orthographic.
        let tilt = forward.truncate().length().atan2(-forward.z).max(1e-9);
        let level = Self { target, distance: MOUNTED_FOCUS, heading, tilt, roll: 0.0, field_of_view, viewport };
        let [level_right, level_up, _] = level.axes();
        Self { roll: right.dot(level_up).atan2(right.dot(level_right)), ..level }
    }

    /// Returns the nearest camera that the user can reach by orbiting and zooming.
    pub fn within_limits(self) -> Self {
        let (distance, tilt) = (self.distance.clamp(DISTANCES[0], DISTANCES[1]), self.tilt.clamp(0.0, MAX_TILT));
        Self { distance, tilt, roll: 0.0, field_of_view: FIELD_OF_VIEW, ..self }
    }

    /// Returns the unit vectors to the right, up and forward.
    pub fn axes(&self) -> [DVec3; 3] {
        let ahead = DVec2::from_angle(self.heading).extend(0.0);
        let (sin, cos) = self.tilt.sin_cos();
        let (right, up, (roll_sin, roll_cos)) =
            (ahead.cross(DVec3::Z), ahead * cos + DVec3::Z * sin, self.roll.sin_cos());
        [right * roll_cos + up * roll_sin, up * roll_cos - right * roll_sin, ahead * sin - DVec3::Z * cos]
    }

    /// A camera that looks straight down has no perspective: everything has the scale of the target.
    pub fn is_orthographic(&self) -> bool {
        self.tilt == 0.0
    }

    /// Returns how far above and below the target an orthographic view reaches.
    pub fn depth_reach(&self) -> f64 {
        (40.0 * self.distance).max(200.0)
    }

    pub fn eye(&self) -> DVec3 {
        self.target - self.axes()[2] * self.distance
    }

    /// Returns half the viewport's width and height, one metre from the eye.
    pub fn half_extent(&self) -> DVec2 {
        self.viewport / self.viewport.y * (self.field_of_view / 2.0).tan()
    }

    /// Returns the scale at the target.
    pub fn metres_per_pixel(&self) -> f64 {
        2.0 * self.half_extent().y * self.distance / self.viewport.y
    }

    /// Returns the viewport's height in metres, at the nearest point of a box.
    pub fn height_seen_at(&self, bounds: Bounds) -> f64 {
        2.0 * self.half_extent().y * if self.is_orthographic() { self.distance } else { bounds.distance_to(self.eye()) }
    }

    /// Returns the matrix from positions relative to the eye to clip space. Depth falls from 1 to 0 with distance.
    pub fn projection(&self) -> DMat4 {
        let [_, up, forward] = self.axes();
        let aspect = self.viewport.x / self.viewport.y;
        let lens = if self.is_orthographic() {
            let (DVec2 { x, y }, reach) = (self.half_extent() * self.distance, self.depth_reach());
            directx::orthographic(-x, x, -y, y, self.distance + reach, self.distance - reach)
        } else {
            // The near plane is as far out as is safe, because a 24-bit depth gains no precision from being reversed.
            directx::perspective_infinite_reverse(self.field_of_view, aspect, self.distance * 0.04)
        };
        lens * view::look_to_mat4(DVec3::ZERO, forward, up)
    }

    pub fn ray(&self, pixel: DVec2) -> Ray {
        let [right, up, forward] = self.axes();
        let offset = (pixel / self.viewport * 2.0 - 1.0) * self.half_extent();
        let aside = right * offset.x - up * offset.y;
        if self.is_orthographic() {
            return Ray {
                origin: self.target + aside * self.distance - forward * self.depth_reach(),
                direction: forward,
                range: Some(self.distance),
            };
        }
        Ray::from_eye(self.eye(), (forward + aside).normalize())
    }

    /// Returns the pixel at which a point appears, or `None` if the point is behind the eye.
    pub fn pixel(&self, point: DVec3) -> Option<DVec2> {
        let [right, up, forward] = self.axes().map(|axis| axis.dot(point - self.eye()));
        let forward = if self.is_orthographic() { self.distance } else { forward };
        (forward > 0.0).then(|| (DVec2::new(right, -up) / forward / self.half_extent() + 1.0) / 2.0 * self.viewport)
    }

    /// Returns whether any part of a box may be in view.
    pub fn sees(&self, bounds: Bounds) -> bool {
        let ([right, up, forward], half, eye) = (self.axes(), self.half_extent(), self.eye());
        [(right, half.x), (-right, half.x), (up, half.y), (-up, half.y)].into_iter().all(|(axis, slope)| {
            let (inward, margin) =
                if self.is_orthographic() { (axis, slope * self.distance) } else { (forward * slope + axis, 0.0) };
            (DVec3::select(inward.cmpge(DVec3::ZERO), bounds.max, bounds.min) - eye).dot(inward) >= -margin
        })
    }

    /// Returns the point under a pixel, at the target's height.
    pub fn ground_point(&self, pixel: DVec2) -> DVec3 {
        let Ray { origin, direction, .. } = self.ray(pixel);
        let reach = (origin.z - self.target.z) / (-direction.z).max(f64::MIN_POSITIVE);
        (origin + direction * reach.min(MAX_REACH * self.distance)).with_z(self.target.z)
    }

    /// Slides the target along the line of sight to a height, which leaves the picture as it is.
    pub fn focus_on_height(&mut self, height: f64) {
        if self.is_orthographic() {
            self.target.z = height;
            return;
        }
        let (eye, forward) = (self.eye(), self.axes()[2]);
        let distance = (height - eye.z) / forward.z;
        if (DISTANCES[0]..=MAX_REACH * self.distance).contains(&distance) {
            (self.target, self.distance) = (eye + forward * distance, distance);
        }
    }

    /// Moves the ground under one pixel to another.
    pub fn pan(&mut self, from: DVec2, to: DVec2) {
        self.target += self.ground_point(from) - self.ground_point(to);
    }

    /// Magnifies by a factor, and keeps the point under a pixel in place.
    pub fn zoom(&mut self, pixel: DVec2, factor: f64) {
        let distance = (self.distance / factor).clamp(DISTANCES[0], DISTANCES[1]);
        self.target = self.ground_point(pixel).lerp(self.target, distance / self.distance);
        self.distance = distance;
    }

    pub fn orbit(&mut self, turn: f64, tilt: f64) {
        self.heading = (self.heading + turn).rem_euclid(TAU);
        self.tilt = (self.tilt + tilt).clamp(0.0, MAX_TILT);
    }

    /// Returns a camera that sees all the points from the same direction, and is no nearer than `closest`.
    pub fn fitted(&self, points: &[DVec3], closest: f64) -> Self {
        let Some(bounds) = Bounds::around(points.iter().copied()) else { return *self };
        let ([right, up, forward], half) = (self.axes(), self.half_extent() * FILL);
        let forward = if self.is_orthographic() { DVec3::ZERO } else { forward };
        // Each side of the view touches some point; the eye is where the tighter pair of sides meets.
        let [(x, depth_x), (y, depth_y)] = [(right, half.x), (up, half.y)].map(|(axis, slope)| {
            let [high, low] = [1.0, -1.0].map(|sign| {
                let reach = points.iter().map(|point| (point - bounds.centre()).dot(axis * sign - forward * slope));
                reach.fold(f64::NEG_INFINITY, f64::max)
            });
            ((high - low) / 2.0, (high + low) / (2.0 * slope))
        });
        let distance = depth_x.max(depth_y).clamp(closest, DISTANCES[1]);
        let mut fitted = Self { target: bounds.centre() + right * x + up * y, distance, ..*self };
        fitted.focus_on_height(bounds.centre().z);
        fitted
    }

    /// Interpolates toward another camera, turning the short way round.
    pub fn toward(&self, goal: &Self, fraction: f64) -> Self {
        let turn = (goal.heading - self.heading + PI).rem_euclid(TAU) - PI;
        Self {
            target: self.target.lerp(goal.target, fraction),
            distance: self.distance + (goal.distance - self.distance) * fraction,
            heading: self.heading + turn * fraction,
            tilt: self.tilt + (goal.tilt - self.tilt) * fraction,
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;

    fn far_out() -> Camera {
        Camera {
            target: dvec3(1e7, -1e7, 30.0),
            distance: 80.0,
            heading: 2.0,
            tilt: 0.8,
            viewport: dvec2(800.0, 500.0),
            ..Camera::default()
        }
    }

    fn pixel_of(camera: &Camera, point: DVec3) -> DVec2 {
        let clip = camera.projection().project_point3(point - camera.eye());
        (dvec2(clip.x, -clip.y) + 1.0) / 2.0 * camera.viewport
    }

    #[test]
    fn zooming_keeps_the_point_under_the_cursor() {
        let (mut camera, cursor) = (far_out(), dvec2(130.0, 90.0));
        let point = camera.ground_point(cursor);
        camera.zoom(cursor, 4.0);
        assert_eq!(camera.distance, 20.0);
        assert!(pixel_of(&camera, point).distance(cursor) < 1e-5);
    }

    #[test]
    fn panning_carries_the_grabbed_point() {
        let (mut camera, from, to) = (far_out(), dvec2(130.0, 90.0), dvec2(600.0, 400.0));
        let point = camera.ground_point(from);
        camera.pan(from, to);
        assert!(pixel_of(&camera, point).distance(to) < 1e-5);
    }

    #[test]
    fn from_straight_above_height_moves_nothing() {
        let (camera, cursor) = (Camera { tilt: 0.0, ..far_out() }, dvec2(130.0, 90.0));
        for height in [-60.0, 0.0, 300.0] {
            let point = camera.ground_point(cursor) + DVec3::Z * height;
            assert!(pixel_of(&camera, point).distance(cursor) < 1e-5);
            assert!(camera.pixel(point).unwrap().distance(cursor) < 1e-5);
            assert!(camera.sees(Bounds { min: point, max: point }));
        }
        let beside = camera.ground_point(dvec2(-1.0, 90.0));
        assert!(!camera.sees(Bounds { min: beside - DVec3::Z * 100.0, max: beside }));
    }

    #[test]
    fn a_mounted_camera_has_the_axes_of_its_mount() {
        for (yaw, pitch, roll) in [(0.0, 0.0, 0.0), (2.0, -0.3, 0.4), (-1.0, 1.5, -2.0)] {
            let rotation = glam::DQuat::from_euler(glam::EulerRot::ZYX, yaw, pitch, roll);
            let camera = Camera::mounted(Placement { position: dvec3(5.0, 6.0, 7.0), rotation }, 1.0, DVec2::ONE);
            let expected = [DVec3::NEG_Y, DVec3::Z, DVec3::X].map(|axis| rotation * axis);
            assert!(camera.axes().iter().zip(expected).all(|(axis, expected)| axis.distance(expected) < 1e-9));
            assert!(camera.eye().distance(dvec3(5.0, 6.0, 7.0)) < 1e-9);
        }
    }

    #[test]
    fn a_fitted_box_touches_the_margin_and_stays_inside_it() {
        let bounds = Bounds { min: dvec3(0.0, 0.0, 0.0), max: dvec3(900.0, 200.0, 10.0) };
        let camera = far_out().fitted(&bounds.corners(), 1.0);
        let extents = bounds
            .corners()
            .map(|corner| (pixel_of(&camera, corner) / camera.viewport * 2.0 - 1.0).abs().max_element());
        assert!((extents.into_iter().fold(0.0, f64::max) - FILL).abs() < 1e-9);
        assert!(
            camera.sees(bounds) && !far_out().sees(Bounds { min: bounds.min.with_z(1e9), max: bounds.max.with_z(1e9) })
        );
    }
}
