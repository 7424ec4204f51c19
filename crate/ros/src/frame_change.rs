//! Converts between the frame in which a map is shown and the frame `map` that Autoware makes of the same file.

use std::cell::Cell;

use glam::{DAffine2, DQuat, DVec2, DVec3};
use roadlens_geo::Georeference;
use roadlens_scene::Placement;

/// Within this many metres, two conformal projections differ from a rotation, a scale and a shift by under a
/// millimetre.
const LINEAR_REACH: f64 = 250.0;

/// Converts points from one frame to another. Heights are the same in both.
pub struct FrameChange {
    /// These are the source and the target frame, or `None` if they are the same.
    frames: Option<[Georeference; 2]>,
    /// This caches the linear change about a point, because a cloud has too many points to project each.
    linear: Cell<Option<(DVec2, DAffine2)>>,
}

impl FrameChange {
    /// Nothing changes unless both frames are given.
    pub fn new(from: Option<&Georeference>, to: Option<&Georeference>) -> Self {
        Self { frames: from.cloned().zip(to.cloned()).map(Into::into), linear: Cell::default() }
    }

    fn about(&self, point: DVec2) -> Option<DAffine2> {
        let Some([from, to]) = &self.frames else { return Some(DAffine2::IDENTITY) };
        if let Some((_, linear)) = self.linear.get().filter(|(anchor, _)| anchor.distance(point) <= LINEAR_REACH) {
            return Some(linear);
        }
        let [at, east, north] =
            [DVec2::ZERO, DVec2::X, DVec2::Y].map(|step| to.map_point(from.geographic(point + step)?));
        let linear = DAffine2::from_cols(east? - at?, north? - at?, at?) * DAffine2::from_translation(-point);
        self.linear.set(Some((point, linear)));
        Some(linear)
    }

    /// Returns `None` if the point lies outside either frame.
    pub fn point(&self, point: DVec3) -> Option<DVec3> {
        Some(self.about(point.truncate())?.transform_point2(point.truncate()).extend(point.z))
    }

    pub fn placement(&self, Placement { position, rotation }: Placement) -> Option<Placement> {
        let turn = DQuat::from_rotation_z(self.about(position.truncate())?.matrix2.x_axis.to_angle());
        Some(Placement { position: self.point(position)?, rotation: turn * rotation })
    }
}
