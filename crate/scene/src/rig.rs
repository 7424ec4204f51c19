use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

use crate::{Camera, Placement};

/// Seconds in which a glide covers all but 1/e of what is left.
const GLIDE_TIME: f64 = 0.12;
const CHASE_TIME: f64 = 0.45;
const CHASE_DISTANCE: f64 = 17.0;
const CHASE_TILT: f64 = 1.27;
const OPENING_TILT: f64 = 0.72;
const CLOSEST_FIT: f64 = 45.0;

#[derive(Clone, Debug, Default)]
enum Motion {
    #[default]
    Still,
    Glide(Camera),
    /// The goal's heading is relative to the car's.
    Chase(Camera),
}

/// The camera and how it moves by itself. Whatever the user does takes over at once.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub camera: Camera,
    motion: Motion,
    /// Kept in view on resizing, until the camera is moved.
    framed: Option<Vec<DVec3>>,
}

impl Rig {
    pub fn is_chasing(&self) -> bool {
        matches!(self.motion, Motion::Chase(_))
    }

    /// The first view of a map: all of it, from the south.
    pub fn open(&mut self, points: Vec<DVec3>) {
        let camera = Camera { tilt: OPENING_TILT, viewport: self.camera.viewport, ..Camera::default() };
        *self = Self { camera: camera.fitted(&points, CLOSEST_FIT), motion: Motion::Still, framed: Some(points) };
    }

    pub fn resize(&mut self, viewport: DVec2) {
        self.camera.viewport = viewport;
        if let Some(points) = &self.framed {
            self.camera = self.camera.fitted(points, CLOSEST_FIT);
        }
    }

    /// Where the camera is bound.
    fn goal(&self) -> Camera {
        if let Motion::Glide(goal) = self.motion {
            Camera { viewport: self.camera.viewport, ..goal }
        } else {
            self.camera
        }
    }

    fn set(&mut self, motion: Motion) {
        (self.motion, self.framed) = (motion, None);
    }

    pub fn jump(&mut self, camera: Camera) {
        self.set(Motion::Still);
        self.camera = camera;
    }

    pub fn fit(&mut self, points: &[DVec3]) {
        self.set(Motion::Glide(self.goal().fitted(points, CLOSEST_FIT)));
    }

    /// Brings a point to the middle, unless it is in view.
    pub fn reveal(&mut self, point: DVec3) {
        if !self.camera.sees(crate::Bounds { min: point, max: point }) {
            self.set(Motion::Glide(Camera { target: point, ..self.goal() }));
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

    pub fn chase(&mut self, is_on: bool) {
        let behind = Camera { heading: 0.0, tilt: CHASE_TILT, distance: CHASE_DISTANCE, ..self.camera };
        self.set(if is_on { Motion::Chase(behind) } else { Motion::Still });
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
            _ => return false,
        };
        self.camera = self.camera.toward(&goal, 1.0 - (-seconds / time).exp());
        let miss =
            self.camera.eye().distance(goal.eye()) / goal.distance + self.camera.axes()[1].distance(goal.axes()[1]);
        let has_arrived = miss < 1e-3;
        if has_arrived && !self.is_chasing() {
            (self.camera, self.motion) = (goal, Motion::Still);
        }
        !has_arrived
    }
}
