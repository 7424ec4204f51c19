//! Reads the shapes of a GeoJSON file as lines.

use std::io::Read;

use glam::DVec2;
use roadlens_geo::Projection;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use crate::ImageryError;

const MAX_BYTES: u64 = 256 << 20;
const KINDS: [&str; 5] = ["\"Feature", "Point\"", "LineString\"", "Polygon\"", "\"GeometryCollection\""];

pub struct Vectors {
    /// A point is a line of one position, and a polygon is its rings.
    pub lines: Vec<Vec<DVec2>>,
    pub feature_count: usize,
    /// Files from before RFC 7946 may name one, and QGIS and GDAL still write that.
    pub system: Option<Projection>,
    /// Each is a clause for the user.
    pub warnings: Vec<String>,
}

/// Each feature is parsed alone, so that a bad one costs only itself.
#[derive(Deserialize)]
struct Collection<'a> {
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
    #[serde(default)]
    crs: Value,
}

pub fn is_geojson(start: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(start).0;
    text.trim_start().starts_with('{') && text.contains("\"type\"") && KINDS.iter().any(|kind| text.contains(kind))
}

fn position(value: &Value) -> Option<DVec2> {
    Some(DVec2::new(value.get(0)?.as_f64()?, value.get(1)?.as_f64()?))
}

/// `depth` counts the lists around each line.
fn add_lines(coordinates: &Value, depth: usize, lines: &mut Vec<Vec<DVec2>>) -> Option<()> {
    let mut items = coordinates.as_array()?.iter();
    match depth {
        0 => items.map(position).collect::<Option<_>>().map(|line| lines.push(line)),
        _ => items.try_for_each(|item| add_lines(item, depth - 1, lines)),
    }
}

fn add_object(object: &Value, lines: &mut Vec<Vec<DVec2>>) -> Option<()> {
    let coordinates = &object["coordinates"];
    match object["type"].as_str()?.to_ascii_lowercase().as_str() {
        "feature" if object["geometry"].is_null() => Some(()),
        "feature" => add_object(&object["geometry"], lines),
        "geometrycollection" => object["geometries"].as_array()?.iter().try_for_each(|inner| add_object(inner, lines)),
        "point" => position(coordinates).map(|point| lines.push(vec![point])),
        "multipoint" => {
            coordinates.as_array()?.iter().try_for_each(|it| position(it).map(|point| lines.push(vec![point])))
        }
        "linestring" => add_lines(coordinates, 0, lines),
        "multilinestring" | "polygon" => add_lines(coordinates, 1, lines),
        "multipolygon" => add_lines(coordinates, 2, lines),
        _ => None,
    }
}

fn named_system(name: &str) -> Result<Projection, ImageryError> {
    match name.ends_with("CRS84") {
        true => Ok(Projection::degrees()),
        false => Projection::new(name).map_err(|cause| ImageryError::NamedSystem(name.into(), cause)),
    }
}

impl Vectors {
    pub fn read(input: impl Read) -> Result<Self, ImageryError> {
        let mut bytes = Vec::new();
        if input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(ImageryError::TooLong);
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let Collection { features, crs } = serde_json::from_str(&text)?;
        let features = features.map_or(vec![&*text], |features| features.into_iter().map(RawValue::get).collect());
        let (mut lines, mut faulty) = (Vec::new(), Vec::new());
        for (index, feature) in features.iter().enumerate() {
            let before = lines.len();
            if serde_json::from_str(feature).ok().and_then(|object| add_object(&object, &mut lines)).is_none() {
                lines.truncate(before);
                faulty.push(index + 1);
            }
        }
        lines.retain(|line| !line.is_empty());
        if lines.is_empty() {
            return Err(ImageryError::NoGeometry);
        }
        let warning = faulty.first().map(|first| {
            format!(
                "{} of its features have no usable geometry, and are left out; the first is number {first}",
                faulty.len()
            )
        });
        let system = crs["properties"]["name"].as_str().map(named_system).transpose()?;
        Ok(Self {
            lines,
            feature_count: features.len() - faulty.len(),
            system,
            warnings: warning.into_iter().collect(),
        })
    }
}
