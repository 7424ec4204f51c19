use glam::{DVec2, DVec3};
use roadlens_geometry::Tolerance;
use roadlens_network::Network;
use rustc_hash::FxHashMap;

const COARSE: Tolerance = Tolerance { distance: 0.5, heading: 0.5 };
const FINEST_CELL: f64 = 2.0;
/// A larger map gets larger cells.
const MAX_CELLS: f64 = 1e6;

/// The height of the lowest road in each cell of a grid.
pub struct LowestRoads {
    pub cell: f64,
    heights: FxHashMap<[i32; 2], f32>,
}

impl LowestRoads {
    pub fn new(network: &Network) -> Self {
        let mut quads = Vec::new();
        for section in network.sections.iter().filter(|section| !section.lanes.is_empty()) {
            let edges: Vec<_> = section
                .sheet(COARSE)
                .rows
                .iter()
                .map(|row| [row.points[0], row.points[row.points.len() - 1]])
                .collect();
            quads.extend(edges.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        let size = |[[a, b], [c, d]]: &[[DVec3; 2]; 2]| {
            DVec2::new(a.distance(*c).max(b.distance(*d)), a.distance(*b).max(c.distance(*d)))
        };
        let (area, sides) = quads
            .iter()
            .map(size)
            .fold((0.0, 0.0), |(area, sides), size| (area + size.element_product(), sides + size.element_sum()));
        let cell = FINEST_CELL.max((area / MAX_CELLS).sqrt()).max(sides / MAX_CELLS);
        let mut lowest = Self { cell, heights: FxHashMap::default() };
        for quad @ [behind, ahead] in &quads {
            let steps = (size(quad) / cell).ceil().max(DVec2::ONE);
            for row in 0..=steps.x as usize {
                let [right, left] = [0, 1].map(|edge| behind[edge].lerp(ahead[edge], row as f64 / steps.x));
                for point in (0..=steps.y as usize).map(|column| right.lerp(left, column as f64 / steps.y)) {
                    let height = lowest.heights.entry(lowest.key(point.truncate())).or_insert(f32::MAX);
                    *height = height.min(point.z as f32);
                }
            }
        }
        lowest
    }

    fn key(&self, point: DVec2) -> [i32; 2] {
        (point / self.cell).floor().to_array().map(|cell| cell as i32)
    }

    pub fn at(&self, point: DVec3) -> Option<f64> {
        self.heights.get(&self.key(point.truncate())).map(|height| f64::from(*height))
    }

    /// The middle of every cell that has a road.
    pub fn points(&self) -> impl Iterator<Item = DVec3> + Clone {
        let point = |([x, y], z): (&[i32; 2], &f32)| {
            ((DVec2::new((*x).into(), (*y).into()) + 0.5) * self.cell).extend((*z).into())
        };
        self.heights.iter().map(point)
    }
}
