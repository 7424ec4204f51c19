//! Draws the lines of a GeoJSON file at the height of the nearest lane.

use glam::DVec2;
use roadlens_geometry::polyline::densified;
use roadlens_mesh::lines_tile;
use roadlens_scene::{Material, Tile};

use super::Placing;

const WIDTH: f64 = 0.15;
/// A point is a cross with arms of this length.
const ARM: f64 = 0.5;
/// A line follows the heights in steps of this many metres, but a long one in no more than so many.
const DRAPING: (f64, f64) = (4.0, 16.0);
const POINTS_IN_NODE: usize = 4000;
const POINTS_SAMPLED: usize = 2000;
/// Lines that lie more metres from the map are left out.
const MAX_GAP: f64 = 50_000.0;

pub struct Shapes {
    nodes: Vec<Vec<Vec<DVec2>>>,
    pub feature_count: usize,
}

impl Shapes {
    pub fn new(lines: Vec<Vec<DVec2>>, feature_count: usize) -> Self {
        let (mut nodes, mut count) = (Vec::<Vec<_>>::new(), usize::MAX);
        for line in lines {
            for start in (0..(line.len() - 1).max(1)).step_by(POINTS_IN_NODE) {
                let part = line[start..line.len().min(start + POINTS_IN_NODE + 1)].to_vec();
                if count >= POINTS_IN_NODE {
                    nodes.push(Vec::new());
                    count = 0;
                }
                count += part.len();
                nodes.last_mut().expect("there is a node").push(part);
            }
        }
        Self { nodes, feature_count }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn sample(&self) -> Vec<DVec2> {
        let points = self.nodes.iter().flatten().flatten();
        points.clone().step_by(1 + points.count() / POINTS_SAMPLED).copied().collect()
    }

    pub fn node(&self, node: usize, colour: usize, placing: &Placing) -> Option<Tile> {
        let (site, material, mut drawn) = (&placing.site, *Material::STEPS.get(colour)?, Vec::new());
        for line in self.nodes.get(node)? {
            let points: Vec<_> = line.iter().filter_map(|point| placing.to_map(*point)).collect();
            let strokes = match points[..] {
                _ if site.gap_to(points.iter().copied()).is_none_or(|gap| gap > MAX_GAP) => continue,
                [point] => [DVec2::X, DVec2::Y].map(|arm| vec![point - arm * ARM, point + arm * ARM]).into(),
                _ => vec![points],
            };
            for stroke in strokes {
                let longest = stroke.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f64::max);
                let flat: Vec<_> = stroke.iter().map(|point| point.extend(0.0)).collect();
                let points = densified(&flat, DRAPING.0.max(longest / DRAPING.1)).into_iter();
                drawn.push((
                    points.map(|point| point.with_z(site.surface(point.truncate()))).collect(),
                    WIDTH,
                    material,
                ));
            }
        }
        lines_tile(&drawn)
    }
}
