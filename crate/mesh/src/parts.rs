//! Meshes of the parts that objects and signals are made of.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Polygon, sort_by_number};
use roadlens_network::{Dashes, Fill, Finish, Node, Part, Stroke};
use roadlens_scene::{Material, Pass};

use crate::{
    Chunk, MeshPatch, Owner, Stripe, materials, models::solids, patch::LOWEST_CASTER, runs, stripe::line_knots,
};

/// A lower prism lies flat on the road.
const FLAT: f64 = 0.02;
/// Each window takes this width and height of a wall.
const BAY: DVec2 = DVec2::new(2.8, 3.2);
const MAX_BARS: f64 = 400.0;

pub fn add(owner: Owner, part: &Part, chunk: &mut Chunk) {
    let mut patches = Vec::new();
    match part {
        Part::Prop(prop) => chunk.props.push((owner, prop.clone())),
        Part::Prism { nodes, holes, is_closed, finish } => patches = prism(nodes, holes, *is_closed, *finish),
        Part::Tube { nodes, finish } => {
            patches.extend(nodes.windows(2).map(|pair| tube_segment([pair[0], pair[1]], *finish)))
        }
        Part::Run { nodes, barrier } => runs::add(owner, *barrier, nodes, chunk),
        Part::Line { points, stroke } => chunk.stripes.extend(line(owner, points, *stroke)),
        Part::Area { fill: Fill::Bare, .. } => {}
        Part::Area { ring, fill: Fill::Solid(paint) } => {
            patches.push(area(materials::of_paint(*paint), std::slice::from_ref(ring)).in_pass(Pass::Decal));
        }
        Part::Area { ring, fill: Fill::Zebra } => {
            chunk.stripes.extend(bars(owner, Material::White, ring, 0.0, [0.5, 1.0]))
        }
        Part::Area { ring, fill: Fill::Hatched(paint) } => {
            let (material, closed) = (materials::of_paint(*paint), [ring, &ring[..1]].concat());
            chunk.stripes.extend(Stripe::through(owner, material, &closed, 0.12));
            chunk.stripes.extend(bars(owner, material, ring, std::f64::consts::FRAC_PI_4, [0.2, 1.5]));
        }
    }
    chunk.patches.extend(patches.into_iter().map(|patch| MeshPatch { owner, ..patch }));
}

pub fn line(owner: Owner, points: &[DVec3], stroke: Stroke) -> Option<Stripe> {
    let knots = line_knots(points, stroke.offset, stroke.width);
    let dashes = stroke.pattern.map(|[length, gap]| Dashes { origin: 0.0, length, period: length + gap });
    (!knots.is_empty()).then_some(Stripe { owner, material: materials::of_paint(stroke.paint), dashes, knots })
}

/// The first ring is the outline, and the others are holes.
pub fn area(material: Material, rings: &[Vec<DVec3>]) -> MeshPatch {
    let polygon = Polygon(rings.iter().map(|ring| ring.iter().map(|point| point.truncate()).collect()).collect());
    MeshPatch { points: rings.concat(), triangles: polygon.triangulate(), ..MeshPatch::new(Owner::Scenery, material) }
}

fn prism(nodes: &[Node], holes: &[Vec<Node>], is_closed: bool, finish: Finish) -> Vec<MeshPatch> {
    let tallest = nodes.iter().map(|node| node.height + node.clearance.max(0.0)).fold(0.0, f64::max);
    let pass = match finish {
        Finish::SeeThrough => Pass::Decal,
        _ if tallest < FLAT => Pass::Decal,
        _ if tallest < LOWEST_CASTER => Pass::Solid,
        _ => Pass::Caster,
    };
    let is_ground = matches!(finish, Finish::Asphalt | Finish::Grass | Finish::Gravel | Finish::Paving);
    let mut walls =
        MeshPatch::new(Owner::Scenery, if is_ground { Material::Concrete } else { materials::of_finish(finish) });
    let rings = || [nodes].into_iter().chain(holes.iter().map(Vec::as_slice));
    let sides = rings().flat_map(|ring| ring.iter().zip(ring.iter().skip(1).chain(ring.first().filter(|_| is_closed))));
    for (from, to) in sides {
        walls.add_face(&[from.position, to.position, to.top(), from.top()]);
        let bays = (DVec2::new(from.position.distance(to.position), from.height.min(to.height)) / BAY).round();
        let chart = |node: &Node, along: f64, up: f64| {
            let place = if bays.min_element() > 0.0 { bays * DVec2::new(along, up) } else { DVec2::NEG_ONE };
            place.extend(node.clearance.max(0.0) + node.height * up)
        };
        walls.charts.extend([chart(from, 0.0, 0.0), chart(to, 1.0, 0.0), chart(to, 1.0, 1.0), chart(from, 0.0, 1.0)]);
    }
    let lid = (is_closed && nodes.len() > 2).then(|| {
        let material = if finish == Finish::Building { Material::Roof } else { materials::of_finish(finish) };
        let chart = |node: &Node| (node.position - nodes[0].position).with_z(node.clearance.max(0.0) + node.height);
        let tops: Vec<_> = rings().map(|ring| ring.iter().map(Node::top).collect()).collect();
        MeshPatch { charts: rings().flatten().map(chart).collect(), ..area(material, &tops) }
    });
    [walls].into_iter().chain(lid).map(|patch| patch.in_pass(pass)).collect()
}

fn tube_segment(ends: [Node; 2], finish: Finish) -> MeshPatch {
    let patch =
        solids::frustum(materials::of_finish(finish), ends.map(|end| end.position), ends.map(|end| end.width / 2.0));
    patch.standing_on(ends[0].position.z - ends[0].clearance)
}

/// Returns parallel bars that fill a ring. They lie across its longest edge, turned by `slant`.
fn bars(owner: Owner, material: Material, ring: &[DVec3], slant: f64, [width, spacing]: [f64; 2]) -> Vec<Stripe> {
    let edges = || ring.iter().zip(ring.iter().cycle().skip(1));
    // An outline that follows the ground has its long sides cut up, so its extent tells more than its edges do.
    let extent = |axis: DVec2| {
        let along = ring.iter().map(|point| axis.dot((point - ring[0]).truncate()));
        [along.clone().fold(0.0, f64::min), along.fold(0.0, f64::max)]
    };
    let directions = edges().step_by(ring.len().div_ceil(32)).filter_map(|(a, b)| (b - a).truncate().try_normalize());
    let breadth = |axis: &DVec2| extent(axis.perp())[1] - extent(axis.perp())[0];
    let Some(longest) = directions.min_by(|a, b| breadth(a).total_cmp(&breadth(b))) else { return Vec::new() };
    let axis = longest.rotate(DVec2::from_angle(slant));
    let [from, to] = extent(axis);
    let count = ((to - from) / spacing).floor().clamp(1.0, MAX_BARS);
    let mut bars = Vec::new();
    for place in (0..count as usize).map(|bar| from + (to - from) * (bar as f64 + 0.5) / count) {
        let side = |point: &DVec3| axis.dot((point - ring[0]).truncate()) - place;
        let crossed = edges().filter(|(a, b)| (side(a) < 0.0) != (side(b) < 0.0));
        let mut crossings: Vec<_> = crossed.map(|(a, b)| a.lerp(*b, side(a) / (side(a) - side(b)))).collect();
        sort_by_number(&mut crossings, |point| axis.perp_dot((point - ring[0]).truncate()));
        bars.extend(crossings.chunks_exact(2).filter_map(|ends| Stripe::through(owner, material, ends, width)));
    }
    bars
}
