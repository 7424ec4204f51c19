use glam::DVec3;
use roadlens_geometry::Cubic;
use roadlens_network::{Finish, Side, Stroke};
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use super::Stretch;

/// Ranges of lane ids.
pub type Validity = Vec<[i32; 2]>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Platform {
    pub id: String,
    pub name: String,
    pub segments: Vec<(Stretch, Side)>,
    pub span: Span,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roadside {
    pub objects: Vec<Object>,
    /// Each reference applies an object to this road at an s.
    pub references: Vec<(String, f64, Validity)>,
    pub structures: Vec<Structure>,
}

/// A bridge or a tunnel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Structure {
    pub id: String,
    pub name: String,
    pub is_tunnel: bool,
    pub range: [f64; 2],
    pub validity: Validity,
    pub span: Span,
}

/// The position and size of an object. A size that the file leaves out is 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dimensions {
    /// The order is s, t, height above the reference line.
    pub place: DVec3,
    /// The order is length, width, height.
    pub size: DVec3,
    pub radius: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Object {
    pub id: String,
    pub name: String,
    pub type_name: String,
    pub subtype: String,
    pub dimensions: Dimensions,
    /// The order is heading, pitch, roll.
    pub turn: DVec3,
    pub is_square_to_road: bool,
    pub repeats: Vec<Repeat>,
    pub outlines: Vec<Outline>,
    pub skeleton: Vec<Vec<Corner>>,
    pub markings: Vec<EdgeLine<Stroke>>,
    /// The look of a border is its width.
    pub borders: Vec<EdgeLine<f64>>,
    pub validity: Validity,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Repeat {
    pub ends: [Dimensions; 2],
    /// The distance is 0 for a continuous repeat.
    pub distance: f64,
    /// This gives t, if t is not linear in s.
    pub lateral_cubic: Option<Cubic>,
    pub is_straight: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outline {
    pub id: Option<String>,
    pub corners: Vec<Corner>,
    pub is_closed: Option<bool>,
    pub is_inner: bool,
    pub finish: Option<Finish>,
    pub is_painted: bool,
}

impl Outline {
    /// Returns the corners, without a last one that repeats the first.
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Corner {
    pub id: Option<String>,
    /// If this is set, `place` is u, v and z. Otherwise it is s, t and a height.
    pub is_local: bool,
    pub place: DVec3,
    /// This is a height on an outline, and a radius on a skeleton.
    pub size: f64,
}

/// A marking or border along an object's edge.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EdgeLine<Look> {
    pub look: Look,
    /// This is an index into the outlines, or `None` for any of them.
    pub outline: Option<usize>,
    pub corners: Vec<String>,
    /// Without `corners`, the line joins these two corners of the box, as fractions of its size, or else runs all
    /// round.
    pub side: Option<[[f64; 2]; 2]>,
    /// The line is shortened by this much at its start and its end.
    pub insets: [f64; 2],
}
