//! A point cloud on a map. Aligning it moves no stored point.

use glam::{DAffine3, DVec2, DVec3};
use roadlens_cloud::{CloudPoint, Octree};
use roadlens_scene::{Bounds, Camera, Material, Points, Ray, Theme};
use serde::Serialize;

use super::{Placing, ground_gaps};

const POINTS_SAMPLED: usize = 5000;
/// This fraction of the points may lie beyond each end of a colour scale.
const OUTLIERS: f64 = 0.02;
/// A node with more points, as in dense foliage, is thinned, since its upload would stall the page.
const MAX_NODE_POINTS: usize = 200_000;
const GREYS: [f64; 2] = [50.0, 255.0];

pub struct Cloud {
    pub tree: Octree,
    /// These are the ends of the colour scales.
    heights: [f64; 2],
    intensities: [f64; 2],
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CloudFacts {
    pub point_count: usize,
    /// These are the lowest and the highest point.
    pub heights: [f64; 2],
    pub coloured_heights: [f64; 2],
    /// These are in CSS's form, from the lowest.
    pub colours: Vec<String>,
    /// There are none if all points have the same.
    pub intensities: Option<[f64; 2]>,
    /// This is the median height of the lanes above the cloud's ground, if it has any under them.
    pub ground_gap: Option<f64>,
}

fn usual_range(points: &[CloudPoint], value: fn(&CloudPoint) -> f64) -> [f64; 2] {
    let mut values: Vec<_> = points.iter().map(value).collect();
    values.sort_unstable_by(f64::total_cmp);
    let [low, high] = [OUTLIERS, 1.0 - OUTLIERS].map(|fraction| values[(fraction * values.len() as f64) as usize]);
    if low < high { [low, high] } else { [values[0], values[values.len() - 1]] }
}

impl Placing {
    /// Gives the alignment of a cloud, which is in the map's frame already.
    pub(super) fn affine(&self) -> DAffine3 {
        let [origin, x, y] =
            [DVec2::ZERO, DVec2::X, DVec2::Y].map(|point| self.to_map(point).unwrap_or(point).extend(self.rise));
        DAffine3::from_cols(x - origin, y - origin, DVec3::Z, origin)
    }
}

impl Cloud {
    pub fn new(tree: Octree) -> Self {
        let sample = tree.sample(POINTS_SAMPLED);
        Self {
            heights: usual_range(&sample, |it| it.position.z),
            intensities: usual_range(&sample, |it| it.intensity.into()),
            tree,
        }
    }

    pub fn corners(&self) -> Vec<DVec2> {
        self.tree.bounds().corners().map(DVec3::truncate).into()
    }

    pub fn facts(&self, placing: &Placing) -> CloudFacts {
        let (Bounds { min, max }, [low, high]) = (self.tree.bounds(), self.heights.map(|z| z + placing.rise));
        CloudFacts {
            point_count: self.tree.point_count(),
            heights: [min.z, max.z].map(|z| z + placing.rise),
            coloured_heights: [low.floor(), high.ceil().max(low.floor() + 1.0)],
            colours: Material::STEPS.map(|step| format!("#{:06x}", step.colour(Theme::Light))).into(),
            intensities: Some(self.intensities).filter(|[low, high]| low < high),
            ground_gap: ground_gaps::median(&self.tree, placing),
        }
    }

    pub fn wanted(&self, camera: &Camera, max_points: usize, placing: &Placing) -> Vec<usize> {
        let affine = placing.affine();
        self.tree.wanted(max_points, |bounds| {
            let bounds = Bounds::around(bounds.corners().map(|corner| affine.transform_point3(corner)))?;
            camera.sees(bounds).then(|| camera.height_seen_at(bounds) / camera.viewport.y)
        })
    }

    /// The points are grey by their intensity.
    pub fn node(&self, node: usize, placing: &Placing) -> Option<Points> {
        let (points, affine, [low, high]) = (self.tree.points_of(node), placing.affine(), self.intensities);
        let drawn = |CloudPoint { position, intensity }: &CloudPoint| {
            let fraction = ((f64::from(*intensity) - low) / (high - low).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            (affine.transform_point3(*position), 0x010101 * (GREYS[0] + (GREYS[1] - GREYS[0]) * fraction) as u32)
        };
        let origin = drawn(points.get(points.len() / 2)?).0;
        Some(Points::new(origin, points.iter().step_by(points.len().div_ceil(MAX_NODE_POINTS)).map(drawn)))
    }

    pub fn pick(&self, ray: Ray, angle: f64, heights: [f64; 2], placing: &Placing) -> Option<DVec3> {
        let (affine, inverse) = (placing.affine(), placing.affine().inverse());
        let ray = Ray {
            origin: inverse.transform_point3(ray.origin),
            direction: inverse.transform_vector3(ray.direction),
            ..ray
        };
        Some(affine.transform_point3(self.tree.pick(ray, angle, heights.map(|z| z - placing.rise))?))
    }
}
