use glam::{DMat3, DQuat, DVec2, DVec3};
use roadlens_network::{Course, Network};
use roadlens_scene::Placement;

use crate::{DeadEnd, navigator::Navigator, path::Path};

/// Seconds.
pub const STEP: f64 = 1.0 / 60.0;
const ACCELERATION: f64 = 2.5;
const BRAKING: f64 = 3.0;
/// Enough to stop from the highest speed.
const SIGHT: f64 = 350.0;
const HALF_WHEELBASE: f64 = 1.35;
const HALF_LENGTH: f64 = 2.2;
/// Seconds at a dead end, to read why.
const WAIT: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub placement: Placement,
    pub course: Course,
    pub s: f64,
    pub speed: f64,
    /// Counts starts. Between states of different trips the car has not driven but been moved.
    pub trip: u32,
    /// Set while the car stands at one.
    pub dead_end: Option<DeadEnd>,
}

/// A car on the lane centres.
pub struct Vehicle {
    navigator: Navigator,
    path: Path,
    distance: f64,
    speed: f64,
    waited: f64,
    trip: u32,
}

impl Vehicle {
    /// Nothing on a map without a drivable lane.
    pub fn new(network: &Network, seed: u64) -> Option<Self> {
        let mut navigator = Navigator::new(network, seed);
        let path = Path::new(network, navigator.start()?);
        Some(Self { navigator, path, distance: HALF_LENGTH, speed: 0.0, waited: 0.0, trip: 0 })
    }

    pub fn step(&mut self, network: &Network) -> State {
        if self.waited >= WAIT
            && let Some(course) = self.navigator.start()
        {
            self.path = Path::new(network, course);
            (self.distance, self.waited, self.trip) = (HALF_LENGTH, 0.0, self.trip + 1);
        }
        self.path.cover(network, &mut self.navigator, [self.distance - HALF_LENGTH, self.distance + SIGHT]);
        let room = (self.path.last().distance - HALF_LENGTH - self.distance).max(0.0);
        self.speed = (self.speed + ACCELERATION * STEP).min(self.safe_speed(room));
        self.distance += self.speed * STEP;
        let has_arrived = room < 1e-9;
        self.waited = if has_arrived { self.waited + STEP } else { 0.0 };
        let (course, s, position) = self.path.place(network, self.distance);
        let placement = Placement { position, rotation: self.attitude(network, course, s) };
        // The nose may already be on a later lane, and that is the one that ends.
        let dead_end = self.path.dead_end.filter(|_| has_arrived);
        let (course, s) = if dead_end.is_some() { (self.path.last().course, self.path.last().s) } else { (course, s) };
        State { placement, course, s, speed: self.speed, trip: self.trip, dead_end }
    }

    /// The highest speed from which everything ahead can be met by steady braking.
    fn safe_speed(&self, room: f64) -> f64 {
        let braking_from = |speed: f64, distance: f64| speed * speed + 2.0 * BRAKING * distance.max(0.0);
        let after_step = self.distance + self.speed * STEP;
        let limits = self
            .path
            .ahead(self.distance)
            .map(|waypoint| braking_from(waypoint.top_speed, waypoint.distance - after_step));
        limits.fold(braking_from(0.0, room), f64::min).sqrt().min(room / STEP)
    }

    /// Both axles are on the path, and the body leans with the lane.
    fn attitude(&self, network: &Network, course: Course, s: f64) -> DQuat {
        let [rear, front] =
            [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.path.place(network, self.distance + axle).2);
        let surface = network.measure(course.lane, s, 0.5);
        let along = DVec2::from_angle(surface.centre_heading);
        let across = (along.perp() * surface.banking.cos()).extend(surface.banking.sin());
        let forward = (front - rear).normalize_or(along.extend(0.0));
        let up = forward.cross(across).normalize_or(DVec3::Z);
        let up = up * up.z.signum();
        DQuat::from_mat3(&DMat3::from_cols(forward, up.cross(forward), up)).normalize()
    }
}
