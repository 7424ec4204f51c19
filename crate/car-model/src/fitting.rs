//! Scales and turns a model so that it stands on the road as a car.

use glam::Vec3;
use roadlens_mesh::Facet;
use roadlens_scene::Tile;
use serde::{Deserialize, Serialize};

use crate::{ModelError, glb_reader};

/// A model of another length is taken to be in other units, and is scaled to that of our own car.
const PLAUSIBLE_LENGTHS: std::ops::Range<f32> = 1.5..20.0;
const USUAL_LENGTH: f32 = 4.4;
const SCALED_LENGTHS: std::ops::Range<f32> = 0.01..1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Forward {
    #[serde(rename = "+z")]
    Z,
    #[serde(rename = "-z")]
    MinusZ,
    #[serde(rename = "+x")]
    X,
    #[serde(rename = "-x")]
    MinusX,
}

/// How a model is made a car. Its +y is up, as glTF has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fitting {
    pub scale: f32,
    pub forward: Forward,
}

pub struct CarModel {
    facets: Vec<Facet>,
}

impl CarModel {
    pub fn read(bytes: &[u8]) -> Result<Self, ModelError> {
        let model = Self { facets: glb_reader::facets(bytes)? };
        let has_area = |([a, b, c], _): &Facet| (b - a).cross(c - a).length().is_normal();
        if model.facets.iter().any(has_area) { Ok(model) } else { Err(ModelError::NoTriangles) }
    }

    fn bounds(&self) -> [Vec3; 2] {
        let points = self.facets.iter().flat_map(|(corners, _)| corners);
        points.fold([Vec3::MAX, Vec3::MIN], |[min, max], point| [min.min(*point), max.max(*point)])
    }

    /// Turns the model to drive along its longer side, and scales it to a car's size.
    pub fn usual_fitting(&self) -> Fitting {
        let [min, max] = self.bounds();
        let (size, length) = (max - min, (max - min).with_y(0.0).max_element());
        let scale = if PLAUSIBLE_LENGTHS.contains(&length) { 1.0 } else { USUAL_LENGTH / length };
        Fitting { scale, forward: if size.x > size.z { Forward::X } else { Forward::Z } }
    }

    /// Gives the models of a drive, with this one standing on the road as the ego.
    pub fn actor_meshes(&self, Fitting { scale, forward }: Fitting) -> Result<Tile, ModelError> {
        let [min, max] = self.bounds();
        if !SCALED_LENGTHS.contains(&((max - min).max_element() * scale)) {
            return Err(ModelError::Scale(scale));
        }
        let (foot, ahead) =
            (min.midpoint(max).with_y(min.y), [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X][forward as usize]);
        let fit =
            |point: Vec3| Vec3::from([ahead, Vec3::Y.cross(ahead), Vec3::Y].map(|axis| axis.dot(point - foot))) * scale;
        let facets: Vec<_> = self.facets.iter().map(|(corners, colour)| (corners.map(fit), *colour)).collect();
        Ok(roadlens_mesh::actor_meshes_tile(Some(&facets)))
    }
}
