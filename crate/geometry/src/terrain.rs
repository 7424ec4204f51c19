use glam::{DVec2, DVec3};
use spade::{
    ConstrainedDelaunayTriangulation, FloatTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation,
};

use crate::{Polygon, Triangle};

/// Without this spacing, contradictory heights would be refined with ever smaller triangles.
const CLOSEST_VERTICES: f64 = 0.2;
const PASSES: usize = 3;
/// Ear clipping is the quicker for a level polygon, but its time grows with the square of the corners.
const MAX_CLIPPED_CORNERS: usize = 4000;

/// A triangulated polygon with heights.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

struct Vertex(DVec3);

impl Vertex {
    /// The triangulation refuses coordinates that are nearly zero but not quite.
    fn new(point: DVec3) -> Self {
        let Point2 { x, y } = spade::mitigate_underflow(Point2::new(point.x, point.y));
        Self(DVec3::new(x, y, point.z))
    }
}

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.0.x, self.0.y)
    }
}

type Mesh = ConstrainedDelaunayTriangulation<Vertex>;

/// Triangulates a polygon, adding those of the `spots` that it would miss by more than `tolerance` in height.
///
/// The first points are the polygon's, ring after ring.
pub fn drape(polygon: &Polygon, height: impl Fn(DVec2) -> f64, spots: &[DVec3], tolerance: f64) -> Terrain {
    let mut points: Vec<DVec3> = polygon.0.iter().flatten().map(|point| point.extend(height(*point))).collect();
    let is_level = points.iter().chain(spots).all(|point| (point.z - points[0].z).abs() <= tolerance / 2.0);
    let is_clipped = is_level && points.len() <= MAX_CLIPPED_CORNERS;
    let Some(mut mesh) = (!is_clipped).then(|| constrain(polygon, &points)).flatten() else {
        return Terrain { triangles: polygon.triangulate(), points };
    };
    for _ in 0..PASSES {
        let before = mesh.num_vertices();
        for spot in spots {
            if misses(&mesh, *spot, tolerance) && mesh.insert(Vertex::new(*spot)).is_err() {
                break;
            }
        }
        if mesh.num_vertices() == before {
            break;
        }
    }
    let first = points.len();
    points.extend(mesh.vertices().map(|vertex| vertex.data().0));
    let inside = inside_faces(&mesh);
    let faces = mesh.inner_faces().filter(|face| inside[face.index()] == Some(true));
    Terrain {
        points,
        triangles: faces.map(|face| face.vertices().map(|corner| (first + corner.index()) as u32)).collect(),
    }
}

/// Returns `None` if rounding has made edges cross, since inside and outside cannot be told apart then.
fn constrain(polygon: &Polygon, points: &[DVec3]) -> Option<Mesh> {
    let mut edges = Vec::with_capacity(points.len());
    for ring in &polygon.0 {
        let first = edges.len();
        edges.extend((0..ring.len()).map(|index| [first + index, first + (index + 1) % ring.len()]));
    }
    let mut crossed = false;
    let mesh =
        Mesh::try_bulk_load_cdt(points.iter().copied().map(Vertex::new).collect(), edges, |_| crossed = true).ok()?;
    (!crossed).then_some(mesh)
}

fn misses(mesh: &Mesh, spot: DVec3, tolerance: f64) -> bool {
    let position = Vertex::new(spot).position();
    let face = match mesh.locate(position) {
        PositionInTriangulation::OnFace(face) => Some(mesh.face(face)),
        PositionInTriangulation::OnEdge(edge) => mesh.directed_edge(edge).face().as_inner(),
        _ => None,
    };
    face.is_some_and(|face| {
        let triangle = Triangle(face.vertices().map(|corner| corner.data().0));
        let is_crowded = || {
            triangle.0.iter().any(|corner| (corner - spot).truncate().length() < CLOSEST_VERTICES)
                || mesh.get_edges_in_circle(position, 1e-4).any(|edge| edge.is_constraint_edge())
        };
        (triangle.nearest(spot.truncate()).z - spot.z).abs() > tolerance && !is_crowded()
    })
}

/// Floods from the outside, changing side at every edge of the polygon.
fn inside_faces(mesh: &Mesh) -> Vec<Option<bool>> {
    let mut inside = vec![None; mesh.num_all_faces()];
    let mut crossings: Vec<_> = mesh.convex_hull().map(|edge| (edge, false)).collect();
    while let Some((edge, from_inside)) = crossings.pop() {
        if let Some(face) = edge.rev().face().as_inner().filter(|face| inside[face.index()].is_none()) {
            let is_inside = from_inside != edge.is_constraint_edge();
            inside[face.index()] = Some(is_inside);
            crossings.extend(face.adjacent_edges().map(|edge| (edge, is_inside)));
        }
    }
    inside
}
