//! Turns tiles into flat shapes in the picture.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use roadlens_geometry::Tolerance;
use roadlens_network::{LaneId, Network};
use roadlens_scene::{Camera, Layer, Material, Pattern, StripeVertex, Style, Theme, Tile};

/// Triangles further outside the picture are left out. These are pixels.
const MARGIN: f64 = 2.0;
/// A line with shorter dashes, in pixels, is drawn solid.
const MIN_PERIOD: f64 = 1.5;
/// One stretch of a line has at most this many dashes.
const MAX_DASHES: f64 = 10_000.0;

/// Its x and y are in pixels, and its z is the height in metres. All triangles turn the same way.
pub type Triangle = [DVec3; 3];

/// An area of one colour.
pub struct Shape {
    pub style: Style,
    pub colour: u32,
    pub is_line: bool,
    pub triangles: Vec<Triangle>,
}

impl Shape {
    pub fn top(&self) -> f64 {
        self.triangles.iter().flatten().map(|corner| corner.z).fold(f64::MIN, f64::max)
    }
}

pub struct Projection {
    camera: Camera,
    /// These are the steps in the picture's x and y for a vector on the map.
    axes: [DVec3; 2],
}

fn min_half_width(material: Material) -> f64 {
    match material.pattern() {
        Pattern::Bold => 2.0,
        _ if material == Material::Highlight => 0.9,
        Pattern::Hairline => 0.6,
        _ => 0.15,
    }
}

/// Gives the painted parts of a stretch of a line, as fractions of it.
fn dashes([start, duty]: [f64; 2], end: f64, pixels: f64) -> Vec<[f64; 2]> {
    let periods = end - start;
    if duty >= 1.0 || periods <= 0.0 || periods > MAX_DASHES || pixels < MIN_PERIOD * periods {
        return vec![[0.0, 1.0]];
    }
    let dash = |index: i64| [index as f64, index as f64 + duty].map(|at| ((at - start) / periods).clamp(0.0, 1.0));
    (start.floor() as i64..end.ceil() as i64).map(dash).filter(|[from, to]| from < to).collect()
}

impl Projection {
    pub fn new(camera: Camera) -> Self {
        let [right, up, _] = camera.axes();
        Self { camera, axes: [right, -up].map(|axis| axis / camera.metres_per_pixel()) }
    }

    fn point(&self, point: DVec3) -> DVec3 {
        (DVec2::from(self.axes.map(|axis| axis.dot(point - self.camera.target))) + self.camera.viewport / 2.0)
            .extend(point.z)
    }

    /// Walls, and triangles out of view, give none.
    fn triangle(&self, corners: [DVec3; 3]) -> Option<Triangle> {
        let [a, b, c] = corners.map(|corner| self.point(corner));
        let (area, min, max) = ((b - a).cross(c - a).z, a.min(b).min(c).truncate(), a.max(b).max(c).truncate());
        let is_seen = max.min_element() > -MARGIN && (min - self.camera.viewport).max_element() < MARGIN;
        (is_seen && area.abs() > 1e-9).then_some(if area > 0.0 { [a, b, c] } else { [a, c, b] })
    }

    /// The rows are the right and the left point at each end.
    fn quad(&self, [[a, b], [c, d]]: [[DVec3; 2]; 2]) -> impl Iterator<Item = Triangle> {
        [[a, c, d], [a, d, b]].into_iter().filter_map(|corners| self.triangle(corners))
    }

    fn stretch(&self, origin: DVec3, ends: [&StripeVertex; 2]) -> Vec<Triangle> {
        let vector = |numbers: [f32; 3]| DVec3::from(numbers.map(f64::from));
        let least = min_half_width(ends[0].style.material()) * self.camera.metres_per_pixel();
        let [from, to] = ends.map(|end| {
            let (centre, spread) = (origin + vector(end.position), vector(end.spread));
            let spread = spread.normalize_or_zero() * spread.length().max(least);
            [centre - spread, centre + spread]
        });
        let pixels = from[0].distance(to[0]) / self.camera.metres_per_pixel();
        let row = |fraction| [0, 1].map(|side| from[side].lerp(to[side], fraction));
        let painted = dashes(ends[0].dash.map(f64::from), ends[1].dash[0].into(), pixels);
        painted.into_iter().flat_map(|dash| self.quad(dash.map(row))).collect()
    }

    /// Gives a shape for each material of each feature, and for each copy of a model.
    pub fn shapes(&self, tile: &Tile, theme: Theme) -> Vec<Shape> {
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for batch in &tile.batches {
            let indices = &tile.surface_indices[batch.indices[0] as usize..batch.indices[1] as usize];
            for copy in batch.instances[0]..batch.instances[1] {
                for corners in indices.as_chunks::<3>().0 {
                    let placed =
                        corners.map(|at| tile.instances[copy as usize].place(&tile.surface_vertices[at as usize]));
                    let triangle = self.triangle(placed.map(|(position, _)| tile.origin + position));
                    found.entry((false, batch.pass, placed[0].1, copy)).or_default().extend(triangle);
                }
            }
        }
        // Each stretch of a line is two triangles, which start behind and then ahead of it.
        for &[behind, ahead, ..] in tile.stripe_indices.as_chunks::<6>().0 {
            let ends = [behind, ahead].map(|at| &tile.stripe_vertices[at as usize]);
            found.entry((true, 0, ends[0].style, 0)).or_default().extend(self.stretch(tile.origin, ends));
        }
        let shape = |((is_line, _, style, _), triangles): ((_, _, Style, _), Vec<_>)| {
            (!triangles.is_empty()).then(|| Shape { style, colour: style.material().colour(theme), is_line, triangles })
        };
        found.into_iter().filter_map(shape).collect()
    }

    /// Gives a shape for each stretch of one colour. A lane has a colour for each step along it.
    pub fn coloured_lane(&self, network: &Network, lane: LaneId, (step, colours): (f32, &Vec<u32>)) -> Vec<Shape> {
        let tolerance = Tolerance { distance: 0.1 * self.camera.metres_per_pixel(), heading: 0.1 };
        let (rows, [mut from, end]) = (network.edge_rows(lane, tolerance), network[lane].range);
        let style = Style::new(
            Default::default(),
            if network[lane].is_drivable() { Material::Asphalt } else { Material::Paving },
            Layer::Lanes,
        );
        let shape = |run: &[u32]| {
            let to = (from + f64::from(step) * run.len() as f64).min(end);
            let inner = &rows[rows.partition_point(|row| row.s <= from)..];
            let inner = inner.iter().take_while(|row| row.s < to).map(|row| [row.points[0], row.points[1]]);
            let own: Vec<_> =
                [network.edges(lane, from)].into_iter().chain(inner).chain([network.edges(lane, to)]).collect();
            from = to;
            let triangles: Vec<_> = own.windows(2).flat_map(|pair| self.quad([pair[0], pair[1]])).collect();
            (!triangles.is_empty()).then_some(Shape { style, colour: run[0], is_line: false, triangles })
        };
        colours.chunk_by(|a, b| a == b).filter_map(shape).collect()
    }
}
