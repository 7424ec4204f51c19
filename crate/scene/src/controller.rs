use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

use crate::{Camera, Placement};

/// Seconds in which a glide covers all but 1/e of what is left.
const GLIDE_TIME: f64 = 0.12;
const CHASE_TIME: f64 = 0.45;
const CHASE_DISTANCE: f64 = 17.0;
const CHASE_TILT: f64 = 1.27;
const OVERHEAD_DISTANCE: f64 = 110.0;
const DRIVERS_EYE: DVec3 = DVec3::new(0.3, 0.0, 1.25);
const DRIVERS_FIELD_OF_VIEW: f64 = 1.0;
const OPENING_TILT: f64 = 0.72;
const CLOSEST_FIT: f64 = 45.0;
/// The fraction of the space between the panels that fitted points fill.
const CLEAR_FILL: f64 = 0.88;
/// Panels that leave less than this fraction of the width or height are not allowed for.
const MIN_CLEAR: f64 = 0.12;
/// Perspective makes each correction inexact.
const CORRECTIONS: usize = 12;

/// From where a car is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Chase,
    Driver,
    Overhead,
}

#[derive(Clone, Debug, Default)]
enum Motion {
    #[default]
    Still,
    Glide(Camera),
    /// The goal's heading is relative to the car's.
    Chase(Camera),
    /// In the driver's seat.
    Ride,
}

/// The camera and how it moves by itself. Whatever the user does takes over at once.
#[derive(Clone, Debug, Default)]
pub struct CameraController {
    pub camera: Camera,
    motion: Motion,
    /// Kept in view on resizing, until the camera is moved.
    framed: Option<Vec<DVec3>>,
    /// What the present glide brings into view.
    sought: Option<Vec<DVec3>>,
    /// The pixels that panels cover at the left and top, and at the right and bottom.
    cover: [DVec2; 2],
}

impl CameraController {
    pub fn seat(&self) -> Option<Seat> {
        match self.motion {
            Motion::Chase(goal) => Some(if goal.is_orthographic() { Seat::Overhead } else { Seat::Chase }),
            Motion::Ride => Some(Seat::Driver),
            _ => None,
        }
    }

    pub fn is_as_opened(&self) -> bool {
        self.framed.is_some()
    }

    /// The first view of a map: all of it, from the south or from above.
    pub fn open(&mut self, points: Vec<DVec3>, is_from_above: bool) {
        let tilt = if is_from_above { 0.0 } else { OPENING_TILT };
        let camera = Camera { tilt, viewport: self.camera.viewport, ..Camera::default() };
        self.jump(self.fitted(camera, &points));
        self.framed = Some(points);
    }

    /// The corners of what the panels leave of the viewport.
    fn clear(&self) -> [DVec2; 2] {
        let viewport = self.camera.viewport;
        let [min, max] = [self.cover[0], viewport - self.cover[1]];
        let is_enough = (max - min).cmpge(viewport * MIN_CLEAR);
        [DVec2::select(is_enough, min, DVec2::ZERO), DVec2::select(is_enough, max, viewport)]
    }

    /// The pixel at which to show a thing of some size: the middle, or that of what the panels leave if they
    /// would crowd it there.
    pub fn middle_for(&self, size: DVec2) -> DVec2 {
        let [min, max] = self.clear();
        let slack = ((max - min) * CLEAR_FILL - size).max(DVec2::ZERO) / 3.0;
        let [own, clear] = [self.camera.viewport / 2.0, min.midpoint(max)];
        DVec2::select((own - clear).abs().cmple(slack), own, clear)
    }

    /// With the points clear of the panels.
    fn fitted(&self, camera: Camera, points: &[DVec3]) -> Camera {
        let ([min, max], mut camera) = (self.clear(), camera.fitted(points, CLOSEST_FIT));
        let closest = camera.distance;
        for _ in (0..CORRECTIONS).filter(|_| self.cover != [DVec2::ZERO; 2]) {
            let pixels = points.iter().filter_map(|point| camera.pixel(*point));
            let Some([low, high]) = pixels.map(|at| [at; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
                break;
            };
            let factor = ((max - min) * CLEAR_FILL / (high - low)).min_element().min(camera.distance / closest);
            camera.zoom(low.midpoint(high), factor);
            camera.pan(low.midpoint(high), self.middle_for((high - low) * factor));
        }
        camera
    }

    /// A panel often opens together with a flight, which then changes its aim.
    pub fn set_cover(&mut self, cover: [DVec2; 2]) {
        if std::mem::replace(&mut self.cover, cover) != cover {
            self.aim_again();
        }
    }

    fn aim_again(&mut self) {
        if let Some(points) = self.sought.take().filter(|_| matches!(self.motion, Motion::Glide(_))) {
            self.fit(&points);
        }
    }

    pub fn resize(&mut self, viewport: DVec2) {
        if std::mem::replace(&mut self.camera.viewport, viewport) == viewport {
            return;
        }
        if let Some(points) = &self.framed {
            self.camera = self.fitted(self.camera, points);
        }
        self.aim_again();
    }

    /// Where the camera is bound.
    fn goal(&self) -> Camera {
        if let Motion::Glide(goal) = self.motion {
            Camera { viewport: self.camera.viewport, ..goal }
        } else {
            self.camera.within_limits()
        }
    }

    fn set(&mut self, motion: Motion) {
        self.camera = self.camera.within_limits();
        (self.motion, self.framed, self.sought) = (motion, None, None);
    }

    pub fn jump(&mut self, camera: Camera) {
        self.set(Motion::Still);
        self.camera = camera;
    }

    pub fn fit(&mut self, points: &[DVec3]) {
        self.set(Motion::Glide(self.fitted(self.goal(), points)));
        self.sought = Some(points.to_vec());
    }

    /// Brings a point to the middle of what the panels leave, unless it is in view there.
    pub fn reveal(&mut self, point: DVec3) {
        let [min, max] = self.clear();
        if !self.camera.pixel(point).is_some_and(|pixel| pixel.clamp(min, max) == pixel) {
            let mut goal = Camera { target: point, ..self.goal() };
            goal.pan(goal.viewport / 2.0, min.midpoint(max));
            self.set(Motion::Glide(goal));
        }
    }

    /// Straight down with north up, or from there back to a slant.
    pub fn toggle_top_view(&mut self) {
        let goal = self.goal();
        let goal = if goal.tilt == 0.0 {
            Camera { tilt: OPENING_TILT, ..goal }
        } else {
            Camera { tilt: 0.0, heading: FRAC_PI_2, ..goal }
        };
        self.set(Motion::Glide(goal));
    }

    pub fn face_north(&mut self) {
        self.set(Motion::Glide(Camera { heading: FRAC_PI_2, ..self.goal() }));
    }

    pub fn follow(&mut self, seat: Option<Seat>) {
        let chase = |tilt, distance| Motion::Chase(Camera { heading: 0.0, tilt, distance, ..self.goal() });
        self.set(match seat {
            Some(Seat::Chase) => chase(CHASE_TILT, CHASE_DISTANCE),
            Some(Seat::Overhead) => chase(0.0, OVERHEAD_DISTANCE),
            Some(Seat::Driver) => Motion::Ride,
            None => Motion::Still,
        });
    }

    pub fn pan(&mut self, from: DVec2, to: DVec2) {
        self.set(Motion::Still);
        self.camera.pan(from, to);
    }

    pub fn zoom(&mut self, pixel: DVec2, factor: f64) {
        self.steer(|camera| camera.zoom(pixel, factor));
    }

    pub fn orbit(&mut self, turn: f64, tilt: f64) {
        self.steer(|camera| camera.orbit(turn, tilt));
    }

    /// Makes gestures pivot on ground of this height.
    pub fn focus_on_height(&mut self, height: f64) {
        if matches!(self.motion, Motion::Still) {
            self.camera.focus_on_height(height);
        }
    }

    /// A chase goes on, from the new distance or side.
    fn steer(&mut self, change: impl Fn(&mut Camera)) {
        if matches!(self.motion, Motion::Ride) {
            self.follow(Some(Seat::Chase));
        }
        let target = self.camera.target;
        change(&mut self.camera);
        if let Motion::Chase(goal) = &mut self.motion {
            change(goal);
            self.camera.target = target;
        } else {
            self.set(Motion::Still);
        }
    }

    /// Says whether the camera has further to go. `car` is where the car was a frame ago, and where it is now.
    pub fn advance(&mut self, seconds: f64, car: Option<[Placement; 2]>) -> bool {
        let (goal, time) = match (&self.motion, car) {
            (Motion::Glide(_), _) => (self.goal(), GLIDE_TIME),
            (Motion::Chase(relative), Some([before, now])) => {
                // The target moves with the car, so only the approach to it is eased and nothing lags.
                self.camera.target += now.position - before.position;
                let (target, heading) = (now.position + DVec3::Z, now.heading() + relative.heading);
                (Camera { target, heading, viewport: self.camera.viewport, ..*relative }, CHASE_TIME)
            }
            (Motion::Ride, Some([_, now])) => {
                let eye = now.then(Placement::at(DRIVERS_EYE));
                self.camera = Camera::mounted(eye, DRIVERS_FIELD_OF_VIEW, self.camera.viewport);
                return false;
            }
            _ => return false,
        };
        self.camera = self.camera.toward(&goal, 1.0 - (-seconds / time).exp());
        let miss =
            self.camera.eye().distance(goal.eye()) / goal.distance + self.camera.axes()[1].distance(goal.axes()[1]);
        let has_arrived = miss < 1e-3;
        if has_arrived && self.seat().is_none() {
            (self.camera, self.motion) = (goal, Motion::Still);
        } else if (self.camera.tilt - goal.tilt).abs() < 1e-3 {
            self.camera.tilt = goal.tilt;
        }
        !has_arrived
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;
    use crate::Bounds;

    fn arrived(mut controller: CameraController) -> Camera {
        while controller.advance(0.1, None) {}
        controller.camera
    }

    #[test]
    fn a_fit_stays_clear_of_panels_that_open_on_the_way() {
        let corners = Bounds { min: dvec3(5e6, 0.0, 0.0), max: dvec3(5e6 + 900.0, 400.0, 10.0) }.corners();
        for tilt in [0.0, OPENING_TILT, 1.2] {
            let mut controller =
                CameraController { camera: Camera { tilt, ..Camera::default() }, ..CameraController::default() };
            controller.resize(dvec2(1000.0, 600.0));
            controller.fit(&corners);
            controller.set_cover([dvec2(100.0, 0.0), dvec2(400.0, 250.0)]);
            let camera = arrived(controller);
            let pixels = corners.map(|corner| camera.pixel(corner).unwrap());
            assert!(pixels.iter().all(|at| (100.0..600.0).contains(&at.x) && (0.0..350.0).contains(&at.y)));
            assert!(pixels.iter().any(|at| at.x < 160.0) && pixels.iter().any(|at| at.x > 540.0));
        }
    }

    #[test]
    fn a_point_under_a_panel_is_brought_out() {
        let mut controller = CameraController::default();
        controller.resize(dvec2(1000.0, 600.0));
        controller.set_cover([DVec2::ZERO, dvec2(400.0, 0.0)]);
        let point = controller.camera.ground_point(dvec2(800.0, 100.0));
        controller.reveal(point);
        assert!(arrived(controller).pixel(point).unwrap().distance(dvec2(300.0, 300.0)) < 1e-6);
    }
}
