use std::f64::consts::SQRT_2;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// Heights on a square grid, bilinear between its nodes and held beyond its edges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeightField {
    origin: DVec2,
    spacing: f64,
    columns: usize,
    /// The heights are stored row by row, from the south-west.
    heights: Vec<f64>,
}

impl HeightField {
    /// Covers a box, as finely as `finest` and about `max_nodes` allow. Gaps are filled from their neighbours.
    ///
    /// Returns `None` if `height` knows no node at all.
    pub fn sample(
        [min, max]: [DVec2; 2],
        finest: f64,
        max_nodes: f64,
        height: impl Fn(DVec2) -> Option<f64>,
    ) -> Option<Self> {
        let size = max - min;
        let spacing = finest.max((size.element_product() / max_nodes).sqrt()).max(size.max_element() / max_nodes);
        let [columns, rows] = (size / spacing).to_array().map(|cells| (cells.ceil() as usize).max(1) + 1);
        let mut field = Self { origin: min, spacing, columns, heights: vec![f64::NAN; columns * rows] };
        for node in 0..columns * rows {
            field.heights[node] = height(field.node(node).truncate()).unwrap_or(f64::NAN);
        }
        field.fill_gaps();
        field.heights[0].is_finite().then_some(field)
    }

    pub fn spacing(&self) -> f64 {
        self.spacing
    }

    /// Returns the number of nodes in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn nodes(&self) -> impl Iterator<Item = DVec3> {
        (0..self.heights.len()).map(|node| self.node(node))
    }

    pub fn rows(&self) -> usize {
        self.heights.len() / self.columns
    }

    /// Nodes are counted row by row.
    pub fn node(&self, node: usize) -> DVec3 {
        let cell = DVec2::new((node % self.columns) as f64, (node / self.columns) as f64);
        (self.origin + cell * self.spacing).extend(self.heights[node])
    }

    /// Returns the nodes to the west, east, south and north. At an edge, a node is its own neighbour.
    fn neighbours(&self, node: usize) -> [usize; 4] {
        let column = node % self.columns;
        [
            node - usize::from(column > 0),
            node + usize::from(column + 1 < self.columns),
            node.checked_sub(self.columns).unwrap_or(node),
            if node + self.columns < self.heights.len() { node + self.columns } else { node },
        ]
    }

    /// Fills gaps ring by ring, inward from the known nodes.
    fn fill_gaps(&mut self) {
        let mut ring: Vec<_> = (0..self.heights.len()).filter(|node| self.heights[*node].is_finite()).collect();
        while !ring.is_empty() {
            let around = ring.iter().flat_map(|node| self.neighbours(*node));
            ring = around.filter(|node| !self.heights[*node].is_finite()).collect();
            ring.sort_unstable();
            ring.dedup();
            let mean = |node: &usize| {
                let known =
                    self.neighbours(*node).map(|other| self.heights[other]).into_iter().filter(|z| z.is_finite());
                known.clone().sum::<f64>() / known.count() as f64
            };
            let filled: Vec<_> = ring.iter().map(mean).collect();
            ring.iter().zip(filled).for_each(|(node, height)| self.heights[*node] = height);
        }
    }

    /// Applies a Gaussian blur of about this standard deviation, in metres. Even slopes stay as they are.
    pub fn smooth(&mut self, deviation: f64) {
        // One pass adds a quarter of the spacing's square to the variance along each axis.
        for _ in 0..(4.0 * (deviation / self.spacing).powi(2)).round() as usize {
            let blurred = |node| {
                (self.neighbours(node).map(|other| self.heights[other]).iter().sum::<f64>() + 4.0 * self.heights[node])
                    / 8.0
            };
            self.heights = (0..self.heights.len()).map(blurred).collect();
        }
    }

    pub fn raise(&mut self, by: f64) {
        self.heights.iter_mut().for_each(|height| *height += by);
    }

    /// Returns the nodes around a point, with their weights.
    fn corners(&self, point: DVec2) -> [(usize, f64); 4] {
        let last = DVec2::new(self.columns as f64, self.rows() as f64) - 1.0;
        let place = ((point - self.origin) / self.spacing).max(DVec2::ZERO).min(last);
        let cell = place.floor().min(last - 1.0);
        let (first, DVec2 { x, y }) = (cell.y as usize * self.columns + cell.x as usize, place - cell);
        let above = first + self.columns;
        [(first, (1.0 - x) * (1.0 - y)), (first + 1, x * (1.0 - y)), (above, (1.0 - x) * y), (above + 1, x * y)]
    }

    pub fn height(&self, point: DVec2) -> f64 {
        self.corners(point).iter().map(|(node, weight)| self.heights[*node] * weight).sum()
    }

    /// Raises the nodes around each point to its height, and those further off to a slope that falls away from it.
    pub fn raise_to(&mut self, points: impl Iterator<Item = DVec3>, gradient: f64) {
        for point in points {
            self.corners(point.truncate())
                .iter()
                .for_each(|(node, _)| self.heights[*node] = self.heights[*node].max(point.z));
        }
        self.spread(|own, other, distance| own.max(other - gradient * distance));
    }

    /// Lowers to each point's height the nodes of every cell within a reach of it.
    pub fn cap_at(&mut self, points: impl Iterator<Item = DVec3>, reach: f64) {
        for point in points {
            let (first, last) =
                (self.corners(point.truncate() - reach)[0].0, self.corners(point.truncate() + reach)[3].0);
            for row in (first..=last).step_by(self.columns) {
                let heights = &mut self.heights[row..=row + (last - first) % self.columns];
                heights.iter_mut().for_each(|height| *height = height.min(point.z));
            }
        }
    }

    /// Lowers what rises more steeply than a gradient.
    pub fn limit_gradient(&mut self, gradient: f64) {
        self.spread(|own, other, distance| own.min(other + gradient * distance));
    }

    /// Sweeps up the grid and down again, so that every node affects every other through its eight neighbours.
    fn spread(&mut self, combine: impl Fn(f64, f64, f64) -> f64) {
        for node in (0..self.heights.len()).chain((0..self.heights.len()).rev()) {
            let [west, east, south, north] = self.neighbours(node);
            let ([south_west, south_east, ..], [north_west, north_east, ..]) =
                (self.neighbours(south), self.neighbours(north));
            let sides = [west, east, south, north].map(|other| (other, self.spacing));
            let corners = [south_west, south_east, north_west, north_east].map(|other| (other, SQRT_2 * self.spacing));
            for (other, distance) in sides.into_iter().chain(corners) {
                self.heights[node] = combine(self.heights[node], self.heights[other], distance);
            }
        }
    }

    /// Returns a field with every `stride`th node, which is nowhere above this one.
    pub fn coarser(&self, stride: usize) -> Self {
        let [columns, rows] = [self.columns, self.rows()].map(|nodes| (nodes - 1).div_ceil(stride) + 1);
        let spacing = self.spacing * stride as f64;
        let mut coarse = Self { origin: self.origin, spacing, columns, heights: vec![0.0; columns * rows] };
        coarse.heights = coarse.nodes().map(|node| self.height(node.truncate())).collect();
        coarse.lower_below(self.nodes());
        coarse
    }

    /// Lowers the field just enough to lie nowhere above the points.
    pub fn lower_below(&mut self, points: impl Iterator<Item = DVec3>) {
        let mut depths = vec![0.0_f64; self.heights.len()];
        for point in points {
            let excess = self.height(point.truncate()) - point.z;
            self.corners(point.truncate()).iter().for_each(|(node, _)| depths[*node] = depths[*node].max(excess));
        }
        self.heights.iter_mut().zip(depths).for_each(|(height, depth)| *height -= depth);
    }
}
