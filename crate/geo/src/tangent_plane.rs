use std::sync::LazyLock;

use glam::{DAffine3, DVec2, DVec3};
use proj4rs::{Proj, adaptors::transform_vertex_3d};
use serde::{Deserialize, Serialize};

use crate::projection::WGS84;

static GEOCENTRIC: LazyLock<Proj> =
    LazyLock::new(|| Proj::from_proj_string("+proj=geocent +datum=WGS84").expect("the definition is valid"));

const MEAN_RADIUS: f64 = 6_371_000.0;

/// A Cartesian frame whose x and y touch the ellipsoid at its origin, and point east and north.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TangentPlane {
    to_geocentric: DAffine3,
    /// The height counts from the ellipsoid.
    pub usual_height: f64,
}

fn geocentric(geographic: DVec3) -> Option<DVec3> {
    let radians = (geographic.x.to_radians(), geographic.y.to_radians(), geographic.z);
    transform_vertex_3d(&WGS84, &GEOCENTRIC, radians).ok().map(DVec3::from)
}

impl TangentPlane {
    pub fn new(origin: DVec2, usual_height: f64) -> Option<Self> {
        let [longitude, latitude] = origin.to_array().map(|angle| DVec2::from_angle(angle.to_radians()));
        let (east, up) = (longitude.perp().extend(0.0), (longitude * latitude.x).extend(latitude.y));
        let to_geocentric = DAffine3::from_cols(east, up.cross(east), up, geocentric(origin.extend(0.0))?);
        Some(Self { to_geocentric, usual_height })
    }

    pub fn project(&self, geographic: DVec3) -> Option<DVec3> {
        let DAffine3 { matrix3, translation } = self.to_geocentric;
        Some(matrix3.transpose() * (geocentric(geographic)? - translation))
    }

    pub fn unproject(&self, point: DVec3) -> Option<DVec3> {
        let geocentric = self.to_geocentric.transform_point3(point);
        let (longitude, latitude, height) = transform_vertex_3d(&GEOCENTRIC, &WGS84, geocentric.into()).ok()?;
        Some(DVec3::new(longitude.to_degrees(), latitude.to_degrees(), height)).filter(|place| place.is_finite())
    }

    /// The ground falls away from the plane with the square of the distance.
    pub fn at_usual_height(&self, point: DVec2) -> DVec3 {
        point.extend(self.usual_height - point.length_squared() / (2.0 * MEAN_RADIUS))
    }
}
