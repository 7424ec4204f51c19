use std::sync::LazyLock;

use geoconvert::LatLon;
use glam::DVec2;
use proj4rs::{Proj, adaptors::transform_vertex_2d};
use serde::{Deserialize, Serialize};

use crate::{ProjectionError, definition::Definition};

pub(crate) static WGS84: LazyLock<Proj> =
    LazyLock::new(|| Proj::from_proj_string("+proj=longlat +datum=WGS84").expect("the definition is valid"));

/// The semi-axes are in metres. GRS 80's differ from these by 0.1 mm.
const WGS84_SEMI_AXES: DVec2 = DVec2::new(6_378_137.0, 6_356_752.314);

/// Norway's zone 33, which is stretched over the whole country, ends short of this easting in metres.
const MIN_UTM_EASTING: f64 = -100_000.0;

/// The mapping between geographic points and another coordinate system.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Definition", try_from = "Definition")]
pub struct Projection {
    proj: Proj,
    definition: Definition,
}

impl From<Projection> for Definition {
    fn from(projection: Projection) -> Self {
        projection.definition
    }
}

impl TryFrom<Definition> for Projection {
    type Error = ProjectionError;

    fn try_from(definition: Definition) -> Result<Self, ProjectionError> {
        let proj = Proj::from_proj_string(&definition.to_string());
        let proj = proj.map_err(|error| ProjectionError::Invalid(error.to_string()))?;
        if proj.is_geocent() || !proj.has_inverse() {
            return Err(ProjectionError::Unsupported(format!("+proj={}", proj.projname())));
        }
        // A sphere stands for no datum: its latitudes are those of WGS 84, as in web maps.
        let semi_axes = DVec2::from(proj.ellipse_parameters());
        if !definition.has_datum() && semi_axes.x != semi_axes.y && !semi_axes.abs_diff_eq(WGS84_SEMI_AXES, 0.1) {
            return Err(ProjectionError::NoDatumShift);
        }
        Ok(Self { proj, definition })
    }
}

impl Projection {
    /// Parses a PROJ string or `EPSG:n`.
    pub fn new(text: &str) -> Result<Self, ProjectionError> {
        Definition::parse(text)?.try_into()
    }

    /// Does the same as [`Self::new`], and requires coordinates in metres.
    pub fn planar(text: &str) -> Result<Self, ProjectionError> {
        match Self::new(text)? {
            projection if projection.proj.is_latlong() => Err(ProjectionError::InDegrees),
            projection if projection.proj.to_meter() != 1.0 => Err(ProjectionError::NotInMetres),
            projection => Ok(projection),
        }
    }

    /// Makes a projection that gives metres east and north of an origin, times `scale`.
    pub fn transverse_mercator(origin: DVec2, scale: f64) -> Result<Self, ProjectionError> {
        Self::new(&Self::transverse_mercator_definition(origin, scale))
    }

    pub fn transverse_mercator_definition(origin: DVec2, scale: f64) -> String {
        format!("+proj=tmerc +datum=WGS84 +lon_0={} +lat_0={} +k={scale}", origin.x, origin.y)
    }

    /// Returns the UTM zone that a point lies in.
    pub fn utm_at(point: DVec2) -> Result<Self, ProjectionError> {
        let place = LatLon::create(point.y, point.x).map_err(|_| ProjectionError::Outside)?.to_utmups();
        Self::utm(place.zone(), place.is_north())
    }

    pub(crate) fn utm(zone: i32, is_north: bool) -> Result<Self, ProjectionError> {
        let hemisphere = if is_north { "" } else { "+south" };
        Self::new(&format!("+proj=utm +datum=WGS84 +zone={zone} {hemisphere}"))
    }

    /// Returns the system whose coordinates are geographic points.
    pub fn degrees() -> Self {
        Self::new("+proj=longlat +datum=WGS84").expect("the definition is valid")
    }

    pub fn web_mercator() -> Self {
        Self::new("+proj=merc +a=6378137 +b=6378137").expect("the definition is valid")
    }

    /// Returns the size of its unit in metres, or `None` for degrees.
    pub fn unit(&self) -> Option<f64> {
        (!self.proj.is_latlong()).then(|| self.proj.to_meter())
    }

    /// Returns a PROJ string that names no code.
    pub fn definition(&self) -> String {
        self.definition.to_string()
    }

    /// Returns whether a point is one that the system is used for, as far as its definition tells.
    pub(crate) fn admits(&self, point: DVec2) -> bool {
        self.proj.projname() != "utm" || point.x >= MIN_UTM_EASTING
    }

    /// Returns the longitude of the middle of its zone, for UTM and other transverse Mercator projections.
    pub fn central_meridian(&self) -> Option<f64> {
        let number = |key| self.definition.get(key)?.parse::<f64>().ok();
        match self.proj.projname() {
            "utm" => Some(6.0 * number("zone")? - 183.0),
            "tmerc" | "etmerc" => self.definition.get("lon_0").map_or(Some(0.0), |_| number("lon_0")),
            _ => None,
        }
    }

    pub(crate) fn has_geoid(&self) -> bool {
        self.definition.has_geoid
    }

    pub fn project(&self, geographic: DVec2) -> Option<DVec2> {
        transform(&WGS84, &self.proj, geographic)
    }

    pub fn unproject(&self, point: DVec2) -> Option<DVec2> {
        transform(&self.proj, &WGS84, point).filter(|geographic| geographic.y.abs() <= 90.0)
    }
}

fn transform(from: &Proj, to: &Proj, point: DVec2) -> Option<DVec2> {
    let point = if from.is_latlong() { point.map(f64::to_radians) } else { point };
    let point = DVec2::from(transform_vertex_2d(from, to, point.into()).ok()?);
    point.is_finite().then(|| if to.is_latlong() { point.map(f64::to_degrees) } else { point })
}
