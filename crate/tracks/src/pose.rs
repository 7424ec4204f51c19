use glam::{DVec2, DVec3};
use roadlens_network::Participant;
use roadlens_source::MAX_COORDINATE;

/// Where one road user is at one moment. A field is `None` where the file does not have it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// This is an index into the recording's tracks.
    pub track: u32,
    pub time: Option<f64>,
    pub point: DVec2,
    pub z: Option<f64>,
    pub heading: Option<f64>,
    pub speed: Option<f64>,
}

impl Pose {
    /// Drops each optional value that is not a usable number.
    pub fn cleaned(self) -> Self {
        let finite = |value: Option<f64>| value.filter(|value| value.is_finite());
        let [time, z, heading, speed] = [self.time, self.z, self.heading, self.speed].map(finite);
        Self { time, z: z.filter(|z| z.abs() <= MAX_COORDINATE), heading, speed, ..self }
    }

    pub fn has_usable_position(&self) -> bool {
        self.point.to_array().iter().all(|it| it.abs() <= MAX_COORDINATE)
    }
}

/// One road user, as its first pose describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// The id is empty where the file has none.
    pub id: String,
    pub name: Option<String>,
    pub kind: Option<Participant>,
    /// These are the length, the width and the height.
    pub size: [Option<f64>; 3],
    /// The middle of the body lies this far ahead of a pose, which is often that of the rear axle.
    pub middle_ahead: f64,
}

/// The path that a vehicle means to take, at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub time: f64,
    pub points: Vec<DVec3>,
}
