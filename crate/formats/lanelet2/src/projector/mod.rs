//! Reads and writes `map_projector_info.yaml`, which says how Autoware projects into its `map` frame.

mod choice;
mod error;

use std::fmt;

use glam::DVec2;
use roadlens_geo::{Georeference, MgrsSquare, Projection};
use roadlens_source::parse_number;
use yaml_rust2::{
    Yaml, YamlLoader,
    scanner::{Scanner, TokenType},
};

pub use self::{
    choice::{ExportFrame, TiePoint},
    error::ProjectorError,
};
use crate::numbers::degrees;

const UTM_SCALE: f32 = 0.9996;
/// A real file is a few lines, and a YAML reader can be made to expand a larger one without bound.
const MAX_BYTES: usize = 16 << 10;
/// This is in degrees, and is about a millimetre.
const SAME_ORIGIN: f64 = 1e-8;

#[derive(Clone, Copy, Debug)]
pub struct Projector {
    kind: Kind,
    /// This says whether `ele` counts from the geoid, and not from the ellipsoid.
    has_geoid: bool,
}

/// An origin is a longitude and a latitude. Autoware ignores its altitude, and holds a scale in 32 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Local,
    Mgrs(MgrsSquare),
    LocalCartesianUtm(DVec2),
    LocalCartesian(DVec2),
    TransverseMercator(DVec2, f32),
}

impl From<Kind> for Projector {
    fn from(kind: Kind) -> Self {
        Self { kind, has_geoid: false }
    }
}

impl Projector {
    pub const LOCAL: Self = Self { kind: Kind::Local, has_geoid: false };

    pub fn read(text: &str) -> Result<Self, ProjectorError> {
        let has_alias = || Scanner::new(text.chars()).any(|token| matches!(token.1, TokenType::Alias(_)));
        if text.len() > MAX_BYTES || has_alias() {
            return Err(ProjectorError::NotPlain { max_bytes: MAX_BYTES });
        }
        let documents = YamlLoader::load_from_str(text)?;
        let info = documents.first().unwrap_or(&Yaml::Null);
        let name = info["projector_type"].as_str().ok_or(ProjectorError::NoType)?;
        let origin = || {
            let [longitude, latitude] = ["longitude", "latitude"].map(|key| number(&info["map_origin"][key]));
            let origin = longitude.zip(latitude).map(DVec2::from).filter(|origin| origin.y.abs() <= 90.0);
            origin.ok_or_else(|| ProjectorError::NoOrigin(name.into()))
        };
        let kind = match name.to_ascii_lowercase().as_str() {
            "local" => Kind::Local,
            "mgrs" => {
                let code = info["mgrs_grid"].as_str().ok_or(ProjectorError::NoSquare)?;
                Kind::Mgrs(MgrsSquare::parse(code).ok_or_else(|| ProjectorError::UnknownSquare(code.into()))?)
            }
            "localcartesianutm" => Kind::LocalCartesianUtm(origin()?),
            "localcartesian" => Kind::LocalCartesian(origin()?),
            "transversemercator" => {
                let scale = number(&info["scale_factor"]).map_or(UTM_SCALE, |scale| scale as f32);
                let scale = Some(scale).filter(|scale| scale.is_normal() && *scale > 0.0);
                Kind::TransverseMercator(origin()?, scale.ok_or(ProjectorError::Scale)?)
            }
            _ => return Err(ProjectorError::UnknownType(name.into())),
        };
        let projector = Self { kind, has_geoid: info["vertical_datum"].as_str() == Some("EGM2008") };
        let is_usable = projector.is_local() || projector.georeference(0.0).is_some();
        is_usable.then_some(projector).ok_or_else(|| ProjectorError::OriginOutside(name.into()))
    }

    pub fn to_yaml(self) -> String {
        let origin = |origin: DVec2| {
            format!(
                "map_origin:\n  latitude: {}\n  longitude: {}\n  altitude: 0\n",
                degrees(origin.y),
                degrees(origin.x)
            )
        };
        let parameters = match self.kind {
            Kind::Local => return "projector_type: Local\n".into(),
            Kind::Mgrs(square) => format!("mgrs_grid: {square}\n"),
            Kind::LocalCartesianUtm(at) | Kind::LocalCartesian(at) => origin(at),
            Kind::TransverseMercator(at, scale) => format!("{}scale_factor: {scale}\n", origin(at)),
        };
        let datum = if self.has_geoid { "EGM2008" } else { "WGS84" };
        format!("projector_type: {}\nvertical_datum: {datum}\n{parameters}", self.type_name())
    }

    fn type_name(self) -> &'static str {
        match self.kind {
            Kind::Local => "Local",
            Kind::Mgrs(_) => "MGRS",
            Kind::LocalCartesianUtm(_) => "LocalCartesianUTM",
            Kind::LocalCartesian(_) => "LocalCartesian",
            Kind::TransverseMercator(..) => "TransverseMercator",
        }
    }

    pub fn is_local(self) -> bool {
        self.kind == Kind::Local
    }

    pub(crate) fn square(self) -> Option<MgrsSquare> {
        if let Kind::Mgrs(square) = self.kind { Some(square) } else { None }
    }

    /// Returns whether Autoware gets the same coordinates from both.
    pub fn has_frame_of(self, other: Self) -> bool {
        let is_near = |a: DVec2, b| a.abs_diff_eq(b, SAME_ORIGIN);
        match (self.kind, other.kind) {
            (Kind::LocalCartesianUtm(a), Kind::LocalCartesianUtm(b))
            | (Kind::LocalCartesian(a), Kind::LocalCartesian(b)) => is_near(a, b),
            (Kind::TransverseMercator(a, own_scale), Kind::TransverseMercator(b, scale)) => {
                is_near(a, b) && own_scale == scale
            }
            (own, other) => own == other,
        }
    }

    /// Returns `None` for `Local`. With `LocalCartesian` a position depends on its height, for which `usual_height` is
    /// used.
    pub fn georeference(self, usual_height: f64) -> Option<Georeference> {
        match self.kind {
            Kind::Local => None,
            Kind::Mgrs(square) => square.georeference(),
            Kind::LocalCartesianUtm(origin) => {
                let zone = Projection::utm_at(origin).ok()?;
                let shift = zone.project(origin)?;
                Some(Georeference::shifted(zone, shift))
            }
            Kind::LocalCartesian(origin) => Georeference::tangent_plane(origin, usual_height),
            Kind::TransverseMercator(origin, scale) => {
                Some(Georeference::shifted(Projection::transverse_mercator(origin, scale.into()).ok()?, DVec2::ZERO))
            }
        }
    }
}

impl fmt::Display for Projector {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.type_name())?;
        match self.kind {
            Kind::Local => Ok(()),
            Kind::Mgrs(square) => write!(formatter, " {square}"),
            Kind::LocalCartesianUtm(at) | Kind::LocalCartesian(at) | Kind::TransverseMercator(at, _) => {
                write!(formatter, " about {:.6}, {:.6}", at.y, at.x)
            }
        }
    }
}

fn number(value: &Yaml) -> Option<f64> {
    match value {
        Yaml::Integer(whole) => Some(*whole as f64),
        Yaml::Real(text) | Yaml::String(text) => parse_number(text),
        _ => None,
    }
}
