use glam::{DAffine2, DMat2, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::{Projection, tangent_plane::TangentPlane};

/// In metres. A point that does not come back to within this lies outside its projection's domain.
const MAX_ROUND_TRIP: f64 = 1.0;

/// Between a map's own frame and geographic points.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Georeference {
    mapping: Mapping,
    /// The height on Earth of the map's z = 0.
    height_offset: f64,
    export_frame: Option<Box<Self>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Mapping {
    /// With the transform from the map's frame to projected coordinates.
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

    /// East, north and up from a point on the ellipsoid. Points without a height are taken to lie at `usual_height`.
    pub fn tangent_plane(origin: DVec2, usual_height: f64) -> Option<Self> {
        Some(Self::of(Mapping::Tangent(TangentPlane::new(origin, usual_height)?)))
    }

    pub fn with_height_offset(self, height_offset: f64) -> Self {
        Self { height_offset, ..self }
    }

    pub fn height_offset(&self) -> f64 {
        self.height_offset
    }

    /// For an export that gives its local coordinates in another frame than the map's.
    pub fn with_export_frame(self, frame: Option<Self>) -> Self {
        Self { export_frame: frame.map(Box::new), ..self }
    }

    pub fn export_frame(&self) -> Option<&Self> {
        self.export_frame.as_deref()
    }

    /// What [`Self::new`] takes; nothing for a tangent plane.
    pub fn projection(&self) -> Option<(&Projection, DAffine2)> {
        let Mapping::Projected(projection, to_projected) = &self.mapping else { return None };
        Some((projection, *to_projected))
    }

    /// Whether its definition says that heights count from the geoid.
    pub fn has_geoid(&self) -> bool {
        self.projection().is_some_and(|(projection, _)| projection.has_geoid())
    }

    /// For a map whose origin lies at a projected point.
    pub fn shifted(projection: Projection, origin: DVec2) -> Self {
        Self::new(projection, DAffine2::from_translation(origin))
    }

    /// The turn, scale and shift that best carry map points onto their geographic twins, and the mean miss in metres.
    pub fn fit(twins: &[[DVec2; 2]]) -> Option<(Self, f64)> {
        let projection = Projection::transverse_mercator(twins.get(twins.len() / 2)?[1], 1.0).ok()?;
        let pairs: Vec<_> = twins.iter().filter_map(|[own, twin]| Some([*own, projection.project(*twin)?])).collect();
        let count = pairs.len() as f64;
        let [own_mean, twin_mean] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<DVec2>() / count);
        let centred = pairs.iter().map(|[own, twin]| (own - own_mean, twin - twin_mean));
        let spread: f64 = centred.clone().map(|(own, _)| own.length_squared()).sum();
        let x_axis = centred.map(|(own, twin)| DVec2::new(own.dot(twin), own.perp_dot(twin))).sum::<DVec2>() / spread;
        let turn = DMat2::from_cols(x_axis, x_axis.perp());
        let to_projected = DAffine2::from_mat2_translation(turn, twin_mean - turn * own_mean);
        let misses = pairs.iter().map(|[own, twin]| to_projected.transform_point2(*own).distance(*twin));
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

    /// Longitude, latitude and height on Earth.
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

    /// As [`Self::geographic`], for a file that cannot do without it.
    pub fn place(&self, point: DVec3) -> Result<DVec2, OutsideProjection> {
        self.geographic(point.truncate()).ok_or(OutsideProjection(point))
    }

    /// The same for [`Self::geographic_3d`].
    pub fn place_3d(&self, point: DVec3) -> Result<DVec3, OutsideProjection> {
        self.geographic_3d(point).ok_or(OutsideProjection(point))
    }

    /// Far outside its domain, a projection may give a place that is not the point's.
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
