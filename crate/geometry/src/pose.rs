use glam::DVec2;

/// A point of a plane curve. Heading is anticlockwise from +x; positive curvature turns left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    pub heading: f64,
    pub curvature: f64,
}
