use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

use crate::{Camera, Placement};

/// In this many seconds a flight covers all but 1/e of the remaining way.
const FLIGHT_TIME: f64 = 0.12;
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
/// Panels are ignored if they leave less than this fraction of the width or height.
const MIN_CLEAR: f64 = 0.12;
/// A fit is corrected this many times, because perspective makes each correction inexact.
const CORRECTIONS: usize = 12;

/// How the camera follows a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowMode {
    Chase,
    Driver,
    Overhead,
}

#[derive(Clone, Debug, Default)]
enum Motion {
    #[default]
    Still,
    Flight(Camera),
    /// The goal's heading is relative to the car's.
    Chase(Camera),
    /// The camera is in the driver's seat.
    Driver,
}

/// The camera and its animation. User input ends a flight at once.
#[derive(Clone, Debug, Default)]
pub struct CameraController {
    pub camera: Camera,
    motion: Motion,
    /// These points are kept in view on resizing, until the camera is moved.
    opening_points: Option<Vec<DVec3>>,
    /// The opening points are also kept clear of panels that open later.
    is_framing: bool,
    /// The current flight brings these points into view.
    flight_points: Option<Vec<DVec3>>,
    /// The pixels that panels cover at the left and top, and at the right and bottom.
    insets: [DVec2; 2],
}

impl CameraController {
    pub fn follow_mode(&self) -> Option<FollowMode> {
        match self.motion {
            Motion::Chase(goal) => Some(if goal.is_orthographic() { FollowMode::Overhead } else { FollowMode::Chase }),
            Motion::Driver => Some(FollowMode::Driver),
            _ => None,
        }
    }

    pub fn is_as_opened(&self) -> bool {
        self.opening_points.is_some()
    }

    /// Jumps to the first view of a map, which shows all of it from the south or from above.
    pub fn open(&mut self, points: Vec<DVec3>, is_from_above: bool) {
        let tilt = if is_from_above { 0.0 } else { OPENING_TILT };
        let camera = Camera { tilt, viewport: self.camera.viewport, ..Camera::default() };
        self.jump(self.fitted(camera, &points));
        (self.opening_points, self.is_framing) = (Some(points), false);
    }

    /// Shows some points as [`Self::open`] does, by a jump or a flight, and keeps them clear of the panels.
    pub fn frame(&mut self, points: Vec<DVec3>, is_from_above: bool, is_flight: bool) {
        let before = self.camera;
        self.open(points, is_from_above);
        self.is_framing = true;
        if is_flight {
            self.motion = Motion::Flight(std::mem::replace(&mut self.camera, before));
        }
    }

    fn fit_opening_points(&mut self) {
        let Some(points) = &self.opening_points else { return };
        match self.motion {
            Motion::Flight(_) => self.motion = Motion::Flight(self.fitted(self.goal(), points)),
            _ => self.camera = self.fitted(self.camera, points),
        }
    }

    /// Returns the corners of the part of the viewport that no panel covers.
    fn uncovered(&self) -> [DVec2; 2] {
        let viewport = self.camera.viewport;
        let [min, max] = [self.insets[0], viewport - self.insets[1]];
        let is_enough = (max - min).cmpge(viewport * MIN_CLEAR);
        [DVec2::select(is_enough, min, DVec2::ZERO), DVec2::select(is_enough, max, viewport)]
    }

    /// Returns the pixel on which to centre something of a size. That is the viewport's centre, or the centre of the
    /// uncovered part if panels are in the way.
    pub fn centre_for(&self, size: DVec2) -> DVec2 {
        let [min, max] = self.uncovered();
        let slack = ((max - min) * CLEAR_FILL - size).max(DVec2::ZERO) / 3.0;
        let [own, clear] = [self.camera.viewport / 2.0, min.midpoint(max)];
        DVec2::select((own - clear).abs().cmple(slack), own, clear)
    }

    /// Returns a camera that shows the points clear of the panels.
    fn fitted(&self, camera: Camera, points: &[DVec3]) -> Camera {
        let ([min, max], mut camera) = (self.uncovered(), camera.fitted(points, CLOSEST_FIT));
        let closest = camera.distance;
        for _ in (0..CORRECTIONS).filter(|_| self.insets != [DVec2::ZERO; 2]) {
            let pixels = points.iter().filter_map(|point| camera.pixel(*point));
            let Some([low, high]) = pixels.map(|at| [at; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
                break;
            };
            let factor = ((max - min) * CLEAR_FILL / (high - low)).min_element().min(camera.distance / closest);
            camera.zoom(low.midpoint(high), factor);
            camera.pan(low.midpoint(high), self.centre_for((high - low) * factor));
        }
        camera
    }

    /// A flight is aimed again when the insets change, because a panel often opens as a flight starts.
    pub fn set_insets(&mut self, insets: [DVec2; 2]) {
        if std::mem::replace(&mut self.insets, insets) != insets {
            if self.is_framing {
                self.fit_opening_points();
            }
            self.aim_again();
        }
    }

    fn aim_again(&mut self) {
        if let Some(points) = self.flight_points.take().filter(|_| matches!(self.motion, Motion::Flight(_))) {
            self.fit(&points);
        }
    }

    pub fn resize(&mut self, viewport: DVec2) {
        if std::mem::replace(&mut self.camera.viewport, viewport) == viewport {
            return;
        }
        self.fit_opening_points();
        self.aim_again();
    }

    /// Returns the camera at the end of the current flight.
    fn goal(&self) -> Camera {
        if let Motion::Flight(goal) = self.motion {
            Camera { viewport: self.camera.viewport, ..goal }
        } else {
            self.camera.within_limits()
        }
    }

    fn set(&mut self, motion: Motion) {
        self.camera = self.camera.within_limits();
        (self.motion, self.opening_points, self.flight_points) = (motion, None, None);
    }

    pub fn jump(&mut self, camera: Camera) {
        self.set(Motion::Still);
        self.camera = camera;
    }

    pub fn fit(&mut self, points: &[DVec3]) {
        self.set(Motion::Flight(self.fitted(self.goal(), points)));
        self.flight_points = Some(points.to_vec());
    }

    /// Brings a point to the centre of the uncovered part of the viewport, unless it is already in that part.
    pub fn reveal(&mut self, point: DVec3) {
        let [min, max] = self.uncovered();
        if !self.camera.pixel(point).is_some_and(|pixel| pixel.clamp(min, max) == pixel) {
            self.bring_to(point, min.midpoint(max));
        }
    }

    /// Flies sideways until a point is at a pixel.
    pub fn bring_to(&mut self, point: DVec3, pixel: DVec2) {
        let mut goal = Camera { target: point, ..self.goal() };
        goal.pan(goal.viewport / 2.0, pixel);
        self.set(Motion::Flight(goal));
    }

    pub fn is_flying(&self) -> bool {
        matches!(self.motion, Motion::Flight(_))
    }

    /// Flies to the top view with north up, or from there back to a tilted view.
    pub fn toggle_top_view(&mut self) {
        let goal = self.goal();
        let goal = if goal.tilt == 0.0 {
            Camera { tilt: OPENING_TILT, ..goal }
        } else {
            Camera { tilt: 0.0, heading: FRAC_PI_2, ..goal }
        };
        self.set(Motion::Flight(goal));
    }

    pub fn face_north(&mut self) {
        self.set(Motion::Flight(Camera { heading: FRAC_PI_2, ..self.goal() }));
    }

    pub fn follow(&mut self, follow_mode: Option<FollowMode>) {
        let chase = |tilt, distance| Motion::Chase(Camera { heading: 0.0, tilt, distance, ..self.goal() });
        self.set(match follow_mode {
            Some(FollowMode::Chase) => chase(CHASE_TILT, CHASE_DISTANCE),
            Some(FollowMode::Overhead) => chase(0.0, OVERHEAD_DISTANCE),
            Some(FollowMode::Driver) => Motion::Driver,
            None => Motion::Still,
        });
    }

    pub fn pan(&mut self, from: DVec2, to: DVec2) {
        self.set(Motion::Still);
        self.camera.pan(from, to);
    }

    pub fn zoom(&mut self, pixel: DVec2, factor: f64) {
        self.adjust(|camera| camera.zoom(pixel, factor));
    }

    pub fn orbit(&mut self, turn: f64, tilt: f64) {
        self.adjust(|camera| camera.orbit(turn, tilt));
    }

    /// Makes gestures pivot on ground of this height.
    pub fn focus_on_height(&mut self, height: f64) {
        if matches!(self.motion, Motion::Still) {
            self.camera.focus_on_height(height);
        }
    }

    /// Applies a zoom or an orbit. A chase continues from the new distance or side.
    fn adjust(&mut self, change: impl Fn(&mut Camera)) {
        if matches!(self.motion, Motion::Driver) {
            self.follow(Some(FollowMode::Chase));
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

    /// Moves the camera, and returns whether it has further to go. `car` holds the previous and current placements.
    pub fn advance(&mut self, seconds: f64, car: Option<[Placement; 2]>) -> bool {
        let (goal, time) = match (&self.motion, car) {
            (Motion::Flight(_), _) => (self.goal(), FLIGHT_TIME),
            (Motion::Chase(relative), Some([before, now])) => {
                // The target moves with the car, so only the approach to it is eased and nothing lags.
                self.camera.target += now.position - before.position;
                let (target, heading) = (now.position + DVec3::Z, now.heading() + relative.heading);
                (Camera { target, heading, viewport: self.camera.viewport, ..*relative }, CHASE_TIME)
            }
            (Motion::Driver, Some([_, now])) => {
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
        if has_arrived && self.follow_mode().is_none() {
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
            controller.set_insets([dvec2(100.0, 0.0), dvec2(400.0, 250.0)]);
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
        controller.set_insets([DVec2::ZERO, dvec2(400.0, 0.0)]);
        let point = controller.camera.ground_point(dvec2(800.0, 100.0));
        controller.reveal(point);
        assert!(arrived(controller).pixel(point).unwrap().distance(dvec2(300.0, 300.0)) < 1e-6);
    }
}
