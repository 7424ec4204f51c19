use glam::{DQuat, DVec3};

/// The position and rotation of a model. Models face +x with z up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Placement {
    pub fn at(position: DVec3) -> Self {
        Self { position, rotation: DQuat::IDENTITY }
    }

    pub fn between(self, other: Self, fraction: f64) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            rotation: self.rotation.lerp(other.rotation, fraction),
        }
    }

    /// Returns the world placement of `inner`, which is given relative to this placement.
    pub fn then(self, inner: Self) -> Self {
        Self { position: self.position + self.rotation * inner.position, rotation: self.rotation * inner.rotation }
    }

    pub fn heading(self) -> f64 {
        (self.rotation * DVec3::X).truncate().to_angle()
    }

    pub fn to_array(self) -> [f64; 7] {
        let ([x, y, z], [i, j, k, w]) = (self.position.to_array(), self.rotation.to_array());
        [x, y, z, i, j, k, w]
    }

    pub fn from_array([x, y, z, i, j, k, w]: [f64; 7]) -> Self {
        Self { position: DVec3::new(x, y, z), rotation: DQuat::from_xyzw(i, j, k, w) }
    }
}
