use glam::DVec2;
use roadlens_earth::{Georeference, Projection};
use roadlens_source::parse_number;
use yaml_rust2::{Yaml, YamlLoader};

const UTM_SCALE: f64 = 0.9996;
/// The real thing is a few lines, and a YAML reader can be made to expand a larger one without bound.
const MAX_BYTES: usize = 16 << 10;

/// What Autoware's `map_projector_info.yaml` says.
pub struct Projector {
    pub(crate) name: String,
    /// Nothing for the type `Local`.
    pub(crate) georeference: Option<Georeference>,
}

impl Projector {
    pub fn read(text: &str) -> Result<Self, String> {
        let has_alias = text.lines().any(|line| line.split('#').next().is_some_and(|line| line.contains('*')));
        if text.len() > MAX_BYTES || has_alias {
            return Err(format!("projector information is plain keys and values, in under {MAX_BYTES} bytes"));
        }
        let documents =
            YamlLoader::load_from_str(text).map_err(|error| format!("the YAML is not well formed: {error}"))?;
        let info = documents.first().unwrap_or(&Yaml::Null);
        let kind = info["projector_type"].as_str().ok_or("it has no projector_type")?;
        let origin = || {
            let [longitude, latitude] = ["longitude", "latitude"].map(|key| number(&info["map_origin"][key]));
            let origin = longitude.zip(latitude).map(DVec2::from).filter(|origin| origin.y.abs() <= 90.0);
            origin.ok_or(format!("{kind} needs a map_origin with latitude and longitude"))
        };
        let mut name = kind.to_owned();
        let (projection, shift) = match kind.to_ascii_lowercase().as_str() {
            "local" => return Ok(Self { name, georeference: None }),
            "mgrs" => {
                let square = info["mgrs_grid"].as_str().ok_or("MGRS needs an mgrs_grid, such as 54SUE")?;
                name = format!("MGRS {square}");
                Projection::mgrs_square(square)?
            }
            "localcartesianutm" => {
                let zone = Projection::utm_at(origin()?)?;
                let shift = zone.project(origin()?).ok_or("its map_origin lies outside UTM")?;
                (zone, shift)
            }
            "transversemercator" => {
                let scale = number(&info["scale_factor"]).unwrap_or(UTM_SCALE);
                (Projection::transverse_mercator(origin()?, scale)?, DVec2::ZERO)
            }
            // Within 5 km of the origin, this is within 2 mm of the tangent plane.
            "localcartesian" => (Projection::transverse_mercator(origin()?, 1.0)?, DVec2::ZERO),
            _ => {
                let known = "MGRS, LocalCartesianUTM, LocalCartesian, TransverseMercator or Local";
                return Err(format!("projector_type is {kind}, not one of {known}"));
            }
        };
        Ok(Self { name, georeference: Some(Georeference::shifted(projection, shift)) })
    }
}

fn number(value: &Yaml) -> Option<f64> {
    match value {
        Yaml::Integer(whole) => Some(*whole as f64),
        Yaml::Real(text) | Yaml::String(text) => parse_number(text),
        _ => None,
    }
}
