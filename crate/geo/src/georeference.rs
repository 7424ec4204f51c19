use glam::{DAffine2, DMat2, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::{Projection, tangent_plane::TangentPlane};

/// A point lies outside its projection's domain if a round trip moves it by more than this many metres.
const MAX_ROUND_TRIP: f64 = 1.0;

/// The mapping between a map's own frame and geographic points.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Georeference {
    mapping: Mapping,
    /// This is the geographic height of the map's z = 0.
    height_offset: f64,
    export_frame: Option<Box<Self>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Mapping {
    /// The transform leads from the map's frame to projected coordinates.
    Projected(Box<Projection>, DAffine2),
    Tangent(TangentPlane),
}

impl Georeference {
    fn of(mapping: Mapping) -> Self {
        Self { mapping, height_offset: 0.0, export_frame: None }
    }

    pub fn new(projection: Projection, to_projected: DAffine2) -> Self {
        Self::of(Mapping::Projected(projection.into(), to_projected))
    }

    /// Makes a frame with east, north and up from a point on the ellipsoid. Points without a height are taken to lie at
    /// `usual_height`.
    pub fn tangent_plane(origin: DVec2, usual_height: f64) -> Option<Self> {
        Some(Self::of(Mapping::Tangent(TangentPlane::new(origin, usual_height)?)))
    }

    pub fn with_height_offset(self, height_offset: f64) -> Self {
        Self { height_offset, ..self }
    }

    pub fn height_offset(&self) -> f64 {
        self.height_offset
    }

    /// Sets the frame in which an export gives its local coordinates, if that is not the map's own.
    pub fn with_export_frame(self, frame: Option<Self>) -> Self {
        Self { export_frame: frame.map(Box::new), ..self }
    }

    pub fn export_frame(&self) -> Option<&Self> {
        self.export_frame.as_deref()
    }

    /// Returns what [`Self::new`] takes, or `None` for a tangent plane.
    pub fn projection(&self) -> Option<(&Projection, DAffine2)> {
        let Mapping::Projected(projection, to_projected) = &self.mapping else { return None };
        Some((projection, *to_projected))
    }

    /// Returns whether its definition says that heights count from the geoid.
    pub fn has_geoid(&self) -> bool {
        self.projection().is_some_and(|(projection, _)| projection.has_geoid())
    }

    /// Makes the georeference of a map whose origin lies at a projected point.
    pub fn shifted(projection: Projection, origin: DVec2) -> Self {
        Self::new(projection, DAffine2::from_translation(origin))
    }

    /// Fits a rotation, scale and shift to pairs of a map point and a geographic point. Also returns the mean error in
    /// metres.
    pub fn fit(tie_points: &[[DVec2; 2]]) -> Option<(Self, f64)> {
        let projection = Projection::transverse_mercator(tie_points.get(tie_points.len() / 2)?[1], 1.0).ok()?;
        let pairs: Vec<_> =
            tie_points.iter().filter_map(|[own, geographic]| Some([*own, projection.project(*geographic)?])).collect();
        let count = pairs.len() as f64;
        let [own_mean, projected_mean] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<DVec2>() / count);
        let centred = pairs.iter().map(|[own, projected]| (own - own_mean, projected - projected_mean));
        let spread: f64 = centred.clone().map(|(own, _)| own.length_squared()).sum();
        let x_axis =
            centred.map(|(own, projected)| DVec2::new(own.dot(projected), own.perp_dot(projected))).sum::<DVec2>()
                / spread;
        let turn = DMat2::from_cols(x_axis, x_axis.perp());
        let to_projected = DAffine2::from_mat2_translation(turn, projected_mean - turn * own_mean);
        let misses = pairs.iter().map(|[own, projected]| to_projected.transform_point2(*own).distance(*projected));
        // Both are in metres, so any other scale means that one of them is a placeholder.
        (0.5..2.0)
            .contains(&x_axis.length())
            .then(|| (Self::new(projection, to_projected), misses.sum::<f64>() / count))
    }

    pub fn geographic(&self, point: DVec2) -> Option<DVec2> {
        match &self.mapping {
            Mapping::Projected(projection, to_projected) => projection.unproject(to_projected.transform_point2(point)),
            Mapping::Tangent(plane) => Some(plane.unproject(plane.at_usual_height(point))?.truncate()),
        }
    }

    pub fn map_point(&self, geographic: DVec2) -> Option<DVec2> {
        match &self.mapping {
            Mapping::Projected(projection, to_projected) => {
                Some(to_projected.inverse().transform_point2(projection.project(geographic)?))
            }
            Mapping::Tangent(plane) => Some(plane.project(geographic.extend(plane.usual_height))?.truncate()),
        }
    }

    /// Returns the longitude, latitude and geographic height of a point.
    pub fn geographic_3d(&self, point: DVec3) -> Option<DVec3> {
        let point = point + DVec3::Z * self.height_offset;
        match &self.mapping {
            Mapping::Projected(..) => Some(self.geographic(point.truncate())?.extend(point.z)),
            Mapping::Tangent(plane) => plane.unproject(point),
        }
    }

    pub fn map_point_3d(&self, geographic: DVec3) -> Option<DVec3> {
        let point = match &self.mapping {
            Mapping::Projected(..) => self.map_point(geographic.truncate())?.extend(geographic.z),
            Mapping::Tangent(plane) => plane.project(geographic)?,
        };
        Some(point - DVec3::Z * self.height_offset)
    }

    /// Does the same as [`Self::geographic`], but fails with an error for the user.
    pub fn place(&self, point: DVec3) -> Result<DVec2, OutsideProjection> {
        self.geographic(point.truncate()).ok_or(OutsideProjection(point))
    }

    /// Does the same as [`Self::geographic_3d`], but fails with an error for the user.
    pub fn place_3d(&self, point: DVec3) -> Result<DVec3, OutsideProjection> {
        self.geographic_3d(point).ok_or(OutsideProjection(point))
    }

    /// Returns whether a point lies in the projection's domain. Far outside it, a projection may give a wrong position.
    pub fn covers(&self, point: DVec2) -> bool {
        let back = self.geographic(point).and_then(|geographic| self.map_point(geographic));
        let is_admitted =
            |(projection, offset): (&Projection, DAffine2)| projection.admits(offset.transform_point2(point));
        self.projection().is_none_or(is_admitted) && back.is_some_and(|back| back.distance(point) <= MAX_ROUND_TRIP)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the point {:.0}, {:.0} lies outside the map's projection", .0.x, .0.y)]
pub struct OutsideProjection(DVec3);
