use glam::DVec3;
use roadlens_geometry::polyline;

use crate::{Details, LaneKind, Paint};

/// Files that give no height mean the foot of the pole.
const LOWEST_HEAD: f64 = 2.2;
const HALF_HEAD: f64 = 0.48;
/// How near a ray must pass, in metres.
const LINE_REACH: f64 = 0.1;
const HEAD_REACH: f64 = 0.6;
/// From afar a light is a few pixels, so it can be hit within this angle too.
const HEAD_ANGLE: f64 = 0.005;

/// A thing beside or on the lanes that has points of its own.
#[derive(Clone, Debug)]
pub struct Fixture {
    /// The kind of element within which its id is unique.
    pub namespace: &'static str,
    pub id: String,
    pub type_name: String,
    /// A point, a line, or closed rings of which the first is the outline. None is empty.
    pub lines: Vec<Vec<DVec3>>,
    pub look: Look,
    pub details: Details,
}

#[derive(Clone, Debug)]
pub enum Look {
    /// Shown only when it is selected.
    Unseen,
    Paint(Vec<Stroke>),
    Barrier(Barrier),
    Surface(LaneKind),
    Light(Mount),
    Sign(Mount),
    Post,
}

/// One painted line along a fixture.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// Positive to the left.
    pub offset: f64,
    pub width: f64,
    pub paint: Paint,
    /// Dash and gap.
    pub pattern: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    LowKerb,
    Kerb,
    GuardRail,
    Fence,
    Wall,
}

/// How a light or sign is put up. Its fixture's one point is the middle of its lower edge.
#[derive(Clone, Copy, Debug)]
pub struct Mount {
    /// How far that point is above the road.
    pub clearance: f64,
    /// The direction in which its face looks.
    pub facing: f64,
    /// Its lamps are side by side.
    pub is_horizontal: bool,
}

impl Mount {
    /// Of the middle of its face, above the road.
    pub fn height(self) -> f64 {
        self.clearance.max(LOWEST_HEAD) + if self.is_horizontal { HALF_HEAD / 3.0 } else { HALF_HEAD }
    }
}

impl Stroke {
    pub fn solid(width: f64, paint: Paint) -> Self {
        Self { offset: 0.0, width, paint, pattern: None }
    }
}

impl Fixture {
    /// A point to look at.
    pub fn middle(&self) -> DVec3 {
        let line = &self.lines[0];
        match self.look {
            Look::Light(mount) | Look::Sign(mount) => line[0] + DVec3::Z * (mount.height() - mount.clearance),
            _ => line[line.len() / 2].midpoint(line[(line.len() - 1) / 2]),
        }
    }

    /// How far along a ray it is met. `direction` has length 1.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let seen = |point: DVec3| (point - origin).reject_from_normalized(direction);
        let depth = |point: DVec3| (point - origin).dot(direction);
        let near_line = |reach: f64| {
            self.lines.iter().flat_map(|line| line.windows(2)).find_map(|segment| {
                let [from, to] = [seen(segment[0]), seen(segment[1])];
                let foot = polyline::foot([from, to], DVec3::ZERO);
                let share = || (from.distance(foot) / from.distance(to)).min(1.0);
                (foot.length() <= reach).then(|| depth(segment[0].lerp(segment[1], share())))
            })
        };
        let distance = match &self.look {
            Look::Unseen => None,
            Look::Paint(strokes) => {
                near_line(strokes.iter().map(|stroke| stroke.width / 2.0).fold(LINE_REACH, f64::max))
            }
            Look::Barrier(_) => near_line(2.0 * LINE_REACH),
            Look::Surface(_) => {
                let distance = (self.middle().z - origin.z) / direction.z;
                let point = (origin + direction * distance).truncate();
                (self.lines.iter().filter(|ring| polyline::encloses(ring, point)).count() % 2 == 1).then_some(distance)
            }
            Look::Light(_) | Look::Sign(_) | Look::Post => {
                let distance = depth(self.middle());
                (seen(self.middle()).length() <= HEAD_REACH.max(HEAD_ANGLE * distance)).then_some(distance)
            }
        };
        distance.filter(|distance| *distance >= 0.0)
    }
}
