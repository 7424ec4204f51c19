use std::sync::{Mutex, PoisonError};

use glam::{DVec2, DVec3};
use roadlens_geometry::Tolerance;
use roadlens_network::{Network, SampledSurface, SectionId};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const COARSE: Tolerance = Tolerance { distance: 0.5, heading: 0.5 };
const FINEST_CELL: f64 = 2.0;
/// A larger map gets larger cells.
const MAX_CELLS: f64 = 4e6;
/// A block has this many cells along each side.
const BLOCK: i32 = 16;

/// The right and left edge of a section in one row, and in the next.
type Quad = [[DVec3; 2]; 2];

#[derive(Default, Serialize, Deserialize)]
struct Block {
    /// These sections may reach into the block, and have not been entered yet.
    pending: Vec<SectionId>,
    /// This is empty, or has one height for each cell.
    heights: Vec<f32>,
}

type Blocks = FxHashMap<[i32; 2], Block>;

/// The height of the lowest road in each cell of a grid. A block of it is filled in when it is first looked at.
#[derive(Serialize, Deserialize)]
pub struct LowestRoads {
    pub cell: f64,
    /// The flags say whether each section has been entered.
    blocks: Mutex<(Blocks, Vec<bool>)>,
}

pub fn quads(surface: &SampledSurface) -> impl Iterator<Item = Quad> + Clone {
    let edges = |points: &[DVec3]| Some([*points.first()?, *points.last()?]);
    surface.rows.windows(2).filter_map(move |pair| Some([edges(&pair[0].points)?, edges(&pair[1].points)?]))
}

/// Returns a quad's size along and across the road.
fn size([[a, b], [c, d]]: &Quad) -> DVec2 {
    let squares = [[a, c], [b, d], [a, b], [c, d]].map(|[from, to]| from.distance_squared(*to));
    DVec2::new(squares[0].max(squares[1]).sqrt(), squares[2].max(squares[3]).sqrt())
}

/// Calls `visit` with points all over a quad, no further apart than `spacing`.
pub fn cover(quad @ [behind, ahead]: &Quad, spacing: f64, mut visit: impl FnMut(DVec3)) {
    let [rows, columns] = (size(quad) / spacing).to_array().map(|steps| steps as usize + 1);
    for row in 0..=rows {
        let [right, left] = [0, 1].map(|edge| behind[edge].lerp(ahead[edge], row as f64 / rows as f64));
        (0..=columns).for_each(|column| visit(right.lerp(left, column as f64 / columns as f64)));
    }
}

/// Returns the least spacing at which `points` points cover the surfaces.
pub fn affordable_spacing(surfaces: &[SampledSurface], points: f64) -> f64 {
    let sizes = surfaces.iter().flat_map(quads).map(|quad| size(&quad));
    let [area, sides] =
        sizes.fold([0.0; 2], |[area, sides], size| [area + size.element_product(), sides + size.element_sum()]);
    (area / points).sqrt().max(sides / points)
}

impl LowestRoads {
    /// `surfaces` holds each section's surface, to within a metre.
    pub fn new(network: &Network, surfaces: &[SampledSurface]) -> Self {
        // The size is rounded, so that an edit in one place does not shift the cells everywhere.
        let cell = FINEST_CELL.max(affordable_spacing(surfaces, MAX_CELLS).ceil());
        let (side, mut blocks) = (cell * f64::from(BLOCK), FxHashMap::<[i32; 2], Block>::default());
        let mut enter = |id: SectionId, [min, max]: [DVec2; 2]| {
            let [first, last] =
                [min - cell, max + cell].map(|corner| (corner / side).floor().to_array().map(|block| block as i32));
            for key in (first[0]..=last[0]).flat_map(|x| (first[1]..=last[1]).map(move |y| [x, y])) {
                let pending = &mut blocks.entry(key).or_default().pending;
                pending.extend((pending.last() != Some(&id)).then_some(id));
            }
        };
        for (id, surface) in network.section_ids().zip(surfaces) {
            let points = surface.rows.iter().flat_map(|row| &row.points).map(|point| point.truncate());
            match points.map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) {
                Some([min, max]) if (max - min).max_element() <= 2.0 * side => enter(id, [min, max]),
                _ => quads(surface).for_each(|quad| {
                    cover(&quad, side / 2.0, |point| {
                        enter(id, [-0.4, 0.4].map(|reach| point.truncate() + reach * side))
                    })
                }),
            }
        }
        Self { cell, blocks: Mutex::new((blocks, vec![false; surfaces.len()])) }
    }

    /// Returns a block, and a cell's place in it.
    fn key(&self, point: DVec3) -> ([i32; 2], usize) {
        let cell = (point.truncate() / self.cell).floor().to_array().map(|cell| cell as i32);
        let [x, y] = cell.map(|cell| cell.rem_euclid(BLOCK));
        (cell.map(|cell| cell.div_euclid(BLOCK)), (y * BLOCK + x) as usize)
    }

    pub fn at(&self, network: &Network, point: DVec3) -> Option<f64> {
        let (blocks, is_entered) = &mut *self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
        let (key, place) = self.key(point);
        for id in std::mem::take(&mut blocks.get_mut(&key)?.pending) {
            if std::mem::replace(&mut is_entered[id.index()], true) {
                continue;
            }
            for quad in quads(&network[id].surface(COARSE)) {
                cover(&quad, self.cell, |point| {
                    let (key, place) = self.key(point);
                    let heights = &mut blocks.entry(key).or_default().heights;
                    heights.resize((BLOCK * BLOCK) as usize, f32::MAX);
                    heights[place] = heights[place].min(point.z as f32);
                });
            }
        }
        blocks[&key].heights.get(place).filter(|height| **height < f32::MAX).map(|height| f64::from(*height))
    }
}
