use glam::DVec3;
use roadlens_geometry::Cubic;
use roadlens_network::{Finish, Side, Stroke};
use roadlens_source::Span;

use super::Stretch;

/// Ranges of lane ids.
pub type Validity = Vec<[i32; 2]>;

#[derive(Debug)]
pub struct Platform {
    pub id: String,
    pub name: String,
    pub segments: Vec<(Stretch, Side)>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Roadside {
    pub objects: Vec<Object>,
    /// Each applies an object to this road at an s.
    pub references: Vec<(String, f64, Validity)>,
    pub structures: Vec<Structure>,
}

/// A bridge or a tunnel.
#[derive(Debug)]
pub struct Structure {
    pub id: String,
    pub name: String,
    pub is_tunnel: bool,
    pub range: [f64; 2],
    pub validity: Validity,
    pub span: Span,
}

/// What places an object and gives it its size. A size that the file leaves out is 0.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// s, t and the height above the reference line.
    pub place: DVec3,
    /// Length, width and height.
    pub size: DVec3,
    pub radius: f64,
}

#[derive(Debug)]
pub struct Object {
    pub id: String,
    pub name: String,
    pub type_name: String,
    pub subtype: String,
    pub stance: Stance,
    /// Heading, pitch and roll.
    pub turn: DVec3,
    pub is_square_to_road: bool,
    pub repeats: Vec<Repeat>,
    pub outlines: Vec<Outline>,
    pub skeleton: Vec<Vec<Corner>>,
    pub markings: Vec<Trim<Stroke>>,
    /// With their widths.
    pub borders: Vec<Trim<f64>>,
    pub validity: Validity,
    pub span: Span,
}

#[derive(Debug)]
pub struct Repeat {
    pub ends: [Stance; 2],
    /// 0 for a continuous one.
    pub distance: f64,
    /// Its t, where that is not linear.
    pub swerve: Option<Cubic>,
    pub is_straight: bool,
}

#[derive(Debug)]
pub struct Outline {
    pub id: Option<String>,
    pub corners: Vec<Corner>,
    pub is_closed: Option<bool>,
    pub is_inner: bool,
    pub finish: Option<Finish>,
    pub is_painted: bool,
}

impl Outline {
    /// Its corners, less a last one that repeats the first.
    pub fn ring(&self) -> &[Corner] {
        match &self.corners[..] {
            [first, .., last] if first.place.abs_diff_eq(last.place, 1e-6) => &self.corners[..self.corners.len() - 1],
            corners => corners,
        }
    }

    pub fn is_flat(&self) -> bool {
        self.corners.iter().all(|corner| corner.size == 0.0)
    }
}

#[derive(Clone, Debug)]
pub struct Corner {
    pub id: Option<String>,
    /// u, v and z, or else s, t and a height.
    pub is_local: bool,
    pub place: DVec3,
    /// Its height on an outline, and its radius on a skeleton.
    pub size: f64,
}

/// A marking or border along an object's edge.
#[derive(Debug)]
pub struct Trim<Look> {
    pub look: Look,
    /// An index into the outlines; nothing for any of them.
    pub outline: Option<usize>,
    pub corners: Vec<String>,
    /// Without corners: two corners of the object's box, as fractions of its length and width. Else all the way round.
    pub side: Option<[[f64; 2]; 2]>,
    /// From its start and from its end.
    pub insets: [f64; 2],
}
