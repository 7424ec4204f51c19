//! Overlays that stand still: point clouds, orthophotos, vectors and background tiles.
//!
//! Each is drawn as *nodes*, of which the view's camera decides the ones that are wanted.

mod cloud;
mod cloud_loader;
mod frame;
mod ground_gaps;
mod loader;
mod raster;
mod site;
mod vectors;

use glam::{DVec2, DVec3};
use roadlens_query::Legend;
use roadlens_scene::{Camera, Image, LaneColours, Points, Ray, Tile};
use roadlens_tracks::Alignment;
use serde::{Deserialize, Serialize};

use self::{
    cloud::{Cloud, CloudFacts},
    frame::Frame,
    raster::Quadtree,
};
pub use self::{loader::DatasetLoader, site::Site};
use crate::report::MisfitReport;

/// The first number is the level of a raster's tile, and the others are its column and row. Other nodes count in the second.
pub type NodeKey = [u32; 3];

pub enum Node {
    Points(Points),
    /// The offsets form a square grid. A background tile's picture comes from its server.
    Raster {
        origin: DVec3,
        offsets: Vec<[f32; 3]>,
        image: Option<Image>,
    },
    Lines(Tile),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Viewpoint {
    /// These are the view's six numbers.
    pub camera: [f64; 6],
    pub viewport: [f64; 2],
    pub max_points: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", tag = "kind")]
pub enum DatasetFacts {
    Cloud(CloudFacts),
    Photo { size: [u32; 2], metres_per_pixel: f64 },
    Vectors { feature_count: usize },
    Tiles,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DatasetSummary {
    pub facts: DatasetFacts,
    pub warnings: Vec<String>,
    pub misfit: Option<MisfitReport>,
}

enum Content {
    Cloud(Cloud),
    Raster(Quadtree),
    Vectors(vectors::Shapes),
}

/// Says where a dataset lies on its map.
struct Placing {
    site: Site,
    frame: Frame,
    alignment: Alignment,
    /// A cloud is lifted by this many metres.
    rise: f64,
}

impl Placing {
    fn to_map(&self, point: DVec2) -> Option<DVec2> {
        self.frame.aligned(point, self.alignment, &self.site)
    }
}

pub struct Dataset {
    content: Content,
    placing: Placing,
    warnings: Vec<String>,
}

impl Dataset {
    pub fn align(&mut self, alignment: Alignment, rise: f64) -> DatasetSummary {
        (self.placing.alignment, self.placing.rise) = (alignment, rise);
        let placing = &self.placing;
        let (facts, points) = match &self.content {
            Content::Cloud(cloud) => (DatasetFacts::Cloud(cloud.facts(placing)), cloud.corners()),
            Content::Raster(tree) => (tree.facts(placing), tree.corners()),
            Content::Vectors(shapes) => {
                (DatasetFacts::Vectors { feature_count: shapes.feature_count }, shapes.sample())
            }
        };
        let misfit = placing.frame.misfit(&points, alignment, &placing.site);
        DatasetSummary { facts, warnings: self.warnings.clone(), misfit }
    }

    /// Puts it on another version of its map. Returns false if it has to be read again for that.
    pub fn move_to(&mut self, site: Site) -> bool {
        std::mem::replace(&mut self.placing.site, site).has_frames_of(&self.placing.site)
    }

    /// Lists the nodes that a view needs, the most urgent first.
    pub fn wanted(&self, Viewpoint { camera, viewport, max_points }: Viewpoint) -> Vec<NodeKey> {
        let [x, y, z, distance, heading, tilt] = camera;
        let camera = Camera {
            target: DVec3::new(x, y, z),
            distance,
            heading,
            tilt,
            viewport: viewport.into(),
            ..Camera::default()
        };
        let numbered = |index: usize| [0, index as u32, 0];
        match &self.content {
            Content::Cloud(cloud) => {
                cloud.wanted(&camera, max_points, &self.placing).into_iter().map(numbered).collect()
            }
            Content::Raster(tree) => tree.wanted(&camera, &self.placing),
            Content::Vectors(shapes) => (0..shapes.node_count()).map(numbered).collect(),
        }
    }

    /// A raster that `is_draped` follows the lanes, and otherwise lies on the flat ground. `colour` is a step of the scale.
    pub fn node(&self, key: NodeKey, is_draped: bool, colour: usize) -> Option<Node> {
        match &self.content {
            Content::Cloud(cloud) => cloud.node(key[1] as usize, &self.placing).map(Node::Points),
            Content::Raster(tree) => tree.node(key, is_draped, &self.placing),
            Content::Vectors(shapes) => shapes.node(key[1] as usize, colour, &self.placing).map(Node::Lines),
        }
    }

    fn cloud(&self) -> Option<&Cloud> {
        if let Content::Cloud(cloud) = &self.content { Some(cloud) } else { None }
    }

    /// Gives the point of a cloud within an angle of a ray, and between two heights.
    pub fn pick(&self, ray: Ray, angle: f64, heights: [f64; 2]) -> Option<DVec3> {
        self.cloud()?.pick(ray, angle, heights, &self.placing)
    }

    /// Colours the lanes by their height above a cloud's ground.
    pub fn ground_gaps(&self) -> Option<(LaneColours, Legend)> {
        Some(ground_gaps::colouring(&self.cloud()?.tree, &self.placing))
    }
}
