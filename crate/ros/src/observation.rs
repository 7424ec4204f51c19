//! Converts the data of an external vehicle into tiles. None of its numbers is trusted.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3};
use roadlens_mesh::{car_tile, cloud_tile, path_tile, prisms_tile};
use roadlens_scene::{Material, Placement, Tile};

use crate::{FrameChange, RosError};

/// A larger cloud is thinned evenly to this many points.
const MAX_POINTS: usize = 150_000;
const MAX_OBJECTS: usize = 2000;
const MAX_CORNERS: usize = 256;
const MAX_COORDINATE: f64 = 1e8;
/// A pose is that of the rear axle, as in Autoware.
const REAR_AXLE: f64 = roadlens_sim::HALF_WHEELBASE;
const FLOAT32: u8 = 7;
const FLOAT64: u8 = 8;

#[derive(Clone, Debug)]
pub enum ExternalObservation<'a> {
    Pose {
        placement: Placement,
        speed: Option<f64>,
    },
    Path(Vec<DVec3>),
    Objects(Vec<Obstacle>),
    /// `axes` has the offset and the type of x, y and z in a point.
    Cloud {
        width: usize,
        height: usize,
        point_step: usize,
        row_step: usize,
        axes: [(usize, u8); 3],
        is_big_endian: bool,
        data: &'a [u8],
    },
}

/// A detected object. Its label and shape are Autoware's numbers.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// An object that is not tracked has none.
    pub id: Option<[u8; 16]>,
    /// This places the object's middle.
    pub placement: Placement,
    pub speed: Option<f64>,
    pub label: u8,
    pub shape: u8,
    pub size: DVec3,
    pub footprint: Vec<DVec2>,
}

fn is_usable(point: &DVec3) -> bool {
    point.abs().cmplt(DVec3::splat(MAX_COORDINATE)).all()
}

/// Takes a position and a quaternion. A rotation that has been left at zero stands for none.
pub(crate) fn placement(pose: [f64; 7]) -> Placement {
    let Placement { position, rotation } = Placement::from_array(pose);
    Placement {
        position,
        rotation: Some(rotation.normalize()).filter(|unit| unit.is_finite()).unwrap_or(DQuat::IDENTITY),
    }
}

impl Obstacle {
    /// `own` is its placement on the map.
    fn prism(&self, own: Placement) -> Option<([Vec<DVec3>; 2], Material)> {
        let half = self.size.abs() / 2.0;
        let outline: Vec<_> = match self.shape {
            1 => (0..12).map(|side| DVec2::from_angle(TAU * f64::from(side) / 12.0) * half.x).collect(),
            2 if self.footprint.len() > 2 => self.footprint.iter().take(MAX_CORNERS).copied().collect(),
            _ => [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
                .map(|corner| DVec2::from(corner) * half.truncate())
                .into(),
        };
        let ring =
            |z: f64| outline.iter().map(|corner| own.position + own.rotation * corner.extend(z)).collect::<Vec<_>>();
        let material = match self.label {
            1..=4 => Material::Blue,
            5 | 6 => Material::Yellow,
            7 => Material::Red,
            _ => Material::Zinc,
        };
        Some(([ring(-half.z), ring(half.z)], material)).filter(|(rings, _)| rings.iter().flatten().all(is_usable))
    }
}

fn number(bytes: &[u8], kind: u8, is_big_endian: bool) -> Option<f64> {
    Some(match (kind, is_big_endian) {
        (FLOAT32, false) => f32::from_le_bytes(*bytes.first_chunk()?).into(),
        (FLOAT32, true) => f32::from_be_bytes(*bytes.first_chunk()?).into(),
        (FLOAT64, false) => f64::from_le_bytes(*bytes.first_chunk()?),
        (FLOAT64, true) => f64::from_be_bytes(*bytes.first_chunk()?),
        _ => return None,
    })
}

impl ExternalObservation<'_> {
    /// `change` leads from ROS's `map` frame to the map's, and `frame` places the observation's own frame in the former.
    /// Returns `None` if there is nothing to see.
    pub fn tile(&self, change: &FrameChange, frame: Placement) -> Result<Option<Tile>, RosError> {
        let on_map = |point: DVec3| change.point(frame.position + frame.rotation * point).filter(is_usable);
        let placed = |pose| change.placement(frame.then(pose)).filter(|own| is_usable(&own.position));
        Ok(match *self {
            Self::Pose { placement: pose, .. } => {
                let axle = placed(pose).ok_or(RosError::UnusablePosition)?;
                Some(car_tile(axle.then(Placement::at(DVec3::X * REAR_AXLE))))
            }
            Self::Path(ref points) => {
                path_tile(points.iter().take(MAX_POINTS).filter_map(|point| on_map(*point)).collect())
            }
            Self::Objects(ref objects) => {
                let prisms: Vec<_> = objects
                    .iter()
                    .take(MAX_OBJECTS)
                    .filter_map(|object| object.prism(placed(object.placement)?))
                    .collect();
                prisms.first().map(|([floor, _], _)| prisms_tile(floor[0], &prisms))
            }
            Self::Cloud { width, height, point_step, row_step, axes, is_big_endian, data } => {
                let count = width.saturating_mul(height);
                let point = |index: usize| {
                    let start =
                        (index / width).checked_mul(row_step)?.checked_add((index % width).checked_mul(point_step)?)?;
                    let [x, y, z] =
                        axes.map(|(offset, kind)| number(data.get(start..)?.get(offset..)?, kind, is_big_endian));
                    Some(DVec3::new(x?, y?, z?))
                };
                let points: Option<Vec<_>> = (0..count).step_by(count.div_ceil(MAX_POINTS).max(1)).map(point).collect();
                let points = points.ok_or(RosError::UnreadableCloud)?;
                let points: Vec<_> = points.into_iter().filter_map(on_map).collect();
                let middle = points.iter().sum::<DVec3>() / points.len() as f64;
                (!points.is_empty())
                    .then(|| cloud_tile(middle, points.iter().map(|point| (point - middle, Material::Orange))))
            }
        })
    }
}
