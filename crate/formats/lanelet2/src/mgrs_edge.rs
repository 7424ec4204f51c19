//! Local coordinates that count from each node's own MGRS square jump by 100 km at a square's edge.

use glam::DVec2;
use roadlens_geo::MgrsSquare;

use crate::{Map, model::Node};

const SIDE: f64 = MgrsSquare::SIDE;
/// An edited node may lie this many metres from its square, or from its own latitude and longitude.
const SLACK: f64 = 1000.0;
/// No way has a step as long as this, other than across an edge.
const SHORTEST_JUMP: f64 = 0.9 * SIDE;

/// Returns the length of the diagonal of some points' bounds.
fn extent(points: &[Option<DVec2>]) -> f64 {
    let bounds = points.iter().flatten().map(|point| (*point, *point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    bounds.map_or(0.0, |(min, max)| min.distance(max))
}

/// Returns the square that a node's local coordinates count from.
fn square_of(node: &Node) -> Option<MgrsSquare> {
    let local = node.local?;
    let by_place = || MgrsSquare::around(node.geographic?).filter(|(_, point)| point.distance(local) < SLACK);
    node.mgrs_square().and_then(MgrsSquare::parse).or_else(|| Some(by_place()?.0))
}

/// Returns each node's local coordinates, counted from one square: the `stated` one, or else the first node's.
///
/// Returns `None` if the coordinates do not wrap.
pub fn unwrapped(map: &Map, stated: Option<MgrsSquare>) -> Option<Vec<Option<DVec2>>> {
    let points: Vec<_> = map.nodes.iter().map(|node| node.local).collect();
    let is_in_square = |point: &DVec2| point.min_element() > -SLACK && point.max_element() < SIDE + SLACK;
    if extent(&points) < 2.0 * SLACK || !points.iter().flatten().all(is_in_square) {
        return None;
    }
    // The outermost nodes settle it for most maps, at no cost for each node.
    let outermost = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|direction| {
        let reaches = map.nodes.iter().filter_map(|node| Some((node.local?.dot(direction), node)));
        square_of(reaches.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    });
    if extent(&points) < SHORTEST_JUMP && outermost.iter().all(|square| *square == outermost[0]) {
        return None;
    }
    let squares: Vec<_> = map.nodes.iter().map(square_of).collect();
    let first = (squares.iter().position(|square| square.is_some() && *square == stated))
        .or_else(|| squares.iter().position(Option::is_some))
        .or_else(|| points.iter().position(Option::is_some))?;
    let (anchor, home) = (points[first]?, squares[first]);
    let is_jump = |pair: &[usize]| {
        points[pair[0]].zip(points[pair[1]]).is_some_and(|(from, to)| (to - from).abs().max_element() > SHORTEST_JUMP)
    };
    let has_two_squares = squares.iter().any(|square| square.is_some() && *square != home);
    if !has_two_squares && !map.ways.iter().any(|way| way.nodes.windows(2).any(is_jump)) {
        return None;
    }
    let home_frame = home.and_then(MgrsSquare::georeference);
    let unwrap = |(point, square): (&Option<DVec2>, &Option<MgrsSquare>)| match square.zip(home) {
        Some((square, home)) if !square.shares_zone_with(home) => {
            home_frame.as_ref()?.map_point(square.georeference()?.geographic((*point)?)?)
        }
        _ => point.map(|point| point - ((point - anchor) / SIDE).round() * SIDE),
    };
    let unwrapped: Vec<_> = points.iter().zip(&squares).map(unwrap).collect();
    (extent(&unwrapped) < extent(&points) - SLACK).then_some(unwrapped)
}
