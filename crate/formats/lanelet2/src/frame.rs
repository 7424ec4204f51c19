//! Chooses where a map's coordinates come from: one source for all its nodes, since the other is often stale.

use glam::{DVec2, DVec3};
use roadlens_geo::{Georeference, MgrsSquare, Projection};
use roadlens_source::Findings;

use crate::{
    Map, Projector, heights::heights, mgrs_edge, model::Node, projector::TiePoint, rules, source_frame::PROJECTOR_INFO,
};

const NODES_FITTED: usize = 500;
/// Local coordinates that miss their own latitude and longitude by more, on average, describe another map.
const MAX_FIT_ERROR: f64 = 1.0;
const MAX_ORIGIN_DISTANCE: f64 = 1e6;
/// A node's two kinds of coordinates agree within this many metres. Seven decimals of a degree step by 1 cm.
pub(crate) const SAME_PLACE: f64 = 0.05;

pub struct MapFrame {
    /// Each node has an entry, which is `None` if the node lacks the chosen kind of coordinates.
    pub(crate) positions: Vec<Option<DVec3>>,
    pub georeference: Option<Georeference>,
    pub description: String,
    pub basis: Basis,
}

/// The inputs to the choice of a frame, other than the file's own elements.
#[derive(Clone, Copy, Debug)]
pub struct Basis {
    /// This is the projector file, if it is used.
    pub(crate) stated: Option<Projector>,
    prefers_geographic: bool,
    /// This is the longitude and latitude of the nodes' middle, if nothing names an origin.
    pub(crate) origin: Option<DVec2>,
    /// This says whether the georeference was derived from the nodes, so that a subset of them may give another.
    pub(crate) is_placed_by_nodes: bool,
    /// This is the projector that Autoware would use, if the map is shown in another frame.
    pub(crate) autoware_projector: Option<Projector>,
}

impl Basis {
    /// Decides from the counts of nodes with local coordinates and with latitude and longitude.
    pub(crate) fn is_local(self, [local, geographic]: [usize; 2]) -> bool {
        // Autoware projects latitude and longitude wherever its projector is not Local.
        let is_said_local = self.stated.is_some_and(Projector::is_local);
        if self.prefers_geographic { local > geographic } else { local >= geographic || (is_said_local && local > 0) }
    }

    pub fn has_projector(self) -> bool {
        self.stated.is_some()
    }

    /// Returns the georeference of Autoware's `map` frame, if the map is shown in another frame.
    pub fn autoware_georeference(self) -> Option<Georeference> {
        self.autoware_projector?.georeference(0.0)
    }
}

/// A georeference and where it comes from.
type NamedGeoreference = (Georeference, String);

impl MapFrame {
    pub fn choose(map: &Map, projector: Option<Projector>, findings: &Findings) -> Self {
        let ([local, geographic], (heights, height_source)) = (counts(map), heights(map));
        let usual_height = median(heights.clone()).unwrap_or(0.0);
        let projector = projector.or_else(|| own_projector(map, findings));
        let by_projector = projector
            .and_then(|file| Some((file.georeference(usual_height)?, format!("the projector file ({file})"))))
            .filter(|(georeference, _)| is_near(map, georeference, findings));
        let stated = projector.filter(|projector| projector.is_local() || by_projector.is_some());
        let by_source = map.source_frame.as_ref().and_then(|frame| frame.georeference(findings));
        let prefers_geographic = by_projector.is_some() || by_source.is_some();
        let mut basis =
            Basis { stated, prefers_geographic, origin: None, is_placed_by_nodes: false, autoware_projector: None };
        let is_local = basis.is_local([local, geographic]);
        let local_points = is_local.then(|| local_points(map, basis, findings));
        let named = if let Some(points) = &local_points {
            basis.is_placed_by_nodes = by_projector.is_none() && (geographic > 0 || map.local_frame.is_some());
            by_projector.or_else(|| match &map.local_frame {
                Some(frame) => Some((frame.georeference(findings)?, "the map that it was cut from".into())),
                None => fitted(map, points, findings).or_else(|| mgrs(map)).or_else(|| declared(map, findings)),
            })
        } else {
            basis.autoware_projector = find_autoware_projector(map, stated, by_source.is_some(), findings);
            let by_source =
                by_source.map(|georeference| (georeference, "the frame of the map it was made from".into()));
            by_source.or(by_projector).or_else(|| declared(map, findings)).or_else(|| mgrs(map)).or_else(|| {
                basis.origin = middle(map);
                centred(basis.origin?)
            })
        };
        let source = if is_local { "local_x and local_y" } else { "lat and lon" };
        let is_flat = map.nodes.iter().all(|node| node.height.is_none());
        if let Some(node) = map.nodes.iter().find(|node| !is_flat && node.height.is_none()) {
            findings.note(
                node.span,
                rules::ASSUMED,
                format!("node {} has no ele, though others do. {height_source}", node.id),
            );
        }
        if let Some(node) = map.nodes.iter().find(|node| !is_local && local < geographic && node.local.is_some()) {
            let message = format!(
                "{local} of {} nodes have local_x and local_y; expected all, so {source} are used",
                map.nodes.len()
            );
            findings.note(node.span, rules::ASSUMED, message);
        }
        let positions = positions(map, local_points, named.as_ref().map(|(georeference, _)| georeference), heights);
        for (node, _) in map.nodes.iter().zip(&positions).filter(|(_, position)| position.is_none()) {
            let message = format!("node {} has no usable {source}, and is left out", node.id);
            findings.error(node.span, rules::NO_POSITION, message);
        }
        let earth = match (&named, is_local) {
            (Some((_, name)), true) => format!("georeferenced by {name}"),
            (Some((_, name)), false) => format!("projected by {name}"),
            (None, _) => "not georeferenced".into(),
        };
        let autoware =
            basis.autoware_projector.map(|projector| format!(" For Autoware, {projector}.")).unwrap_or_default();
        let description = format!("From {source}, {earth}. {height_source}.{autoware}");
        Self { positions, georeference: named.map(|(georeference, _)| georeference), description, basis }
    }
}

/// Counts the nodes with local coordinates, and those with latitude and longitude.
fn counts(map: &Map) -> [usize; 2] {
    let count = |has: fn(&Node) -> bool| map.nodes.iter().filter(|node| has(node)).count();
    [count(|node| node.local.is_some()), count(|node| node.geographic.is_some())]
}

/// Returns each node's local coordinates.
fn local_points(map: &Map, basis: Basis, findings: &Findings) -> Vec<Option<DVec2>> {
    let Some(points) = mgrs_edge::unwrapped(map, basis.stated.and_then(Projector::square)) else {
        return map.nodes.iter().map(|node| node.local).collect();
    };
    if let Some((node, _)) = map.nodes.iter().zip(&points).find(|(node, point)| node.local != **point) {
        let message = format!(
            "local_x and local_y start again in another MGRS square at node {}; they are counted on from the first. \
             With its MGRS or Local projector, Autoware tears this map apart",
            node.id
        );
        findings.warning(node.span, rules::GEOREFERENCE, message);
    }
    points
}

/// Places each node by the local points if there are any, and otherwise by its latitude and longitude.
fn positions(
    map: &Map,
    local_points: Option<Vec<Option<DVec2>>>,
    georeference: Option<&Georeference>,
    heights: Vec<f64>,
) -> Vec<Option<DVec3>> {
    let place = |(index, height): (usize, f64)| match &local_points {
        Some(points) => points[index].map(|point| point.extend(height)),
        None => georeference?.map_point_3d(map.nodes[index].geographic?.extend(height)),
    };
    heights.into_iter().enumerate().map(place).collect()
}

/// Finds [`Basis::autoware_projector`] for a map that is read by latitude and longitude.
fn find_autoware_projector(
    map: &Map,
    stated: Option<Projector>,
    is_converted: bool,
    findings: &Findings,
) -> Option<Projector> {
    let usual = || Some(Projector::usual(map.nodes.iter().filter_map(|node| node.geographic), middle(map)?));
    match stated.filter(|projector| !projector.is_local()) {
        Some(stated) if stated.square().is_some() => {
            let usual = usual()?;
            if usual.square() == stated.square() {
                return is_converted.then_some(stated);
            }
            let message = match usual.square() {
                Some(square) => format!("the projector file names {stated}, but the nodes lie in {square}"),
                None => format!("the nodes lie in several MGRS squares, so Autoware tears the map apart with {stated}"),
            };
            findings.warning(map.nodes[0].span, rules::GEOREFERENCE, message);
            Some(usual).filter(|usual| is_converted || usual.square().is_some())
        }
        Some(stated) => is_converted.then_some(stated),
        None => {
            let tie_points = tie_points(map, map.nodes.iter().map(|node| node.local));
            let origin = Georeference::fit(&tie_points).and_then(|(fitted, _)| fitted.geographic(DVec2::ZERO));
            Projector::matching(&tie_points, origin, SAME_PLACE).or_else(usual)
        }
    }
}

fn own_projector(map: &Map, findings: &Findings) -> Option<Projector> {
    let (text, span) = map.projector_info.as_ref()?;
    let report =
        |cause| findings.warning(*span, rules::GEOREFERENCE, format!("the <{PROJECTOR_INFO}> is not used: {cause}"));
    Projector::read(text).map_err(report).ok()
}

/// A projector file may have been left beside the wrong map.
fn is_near(map: &Map, georeference: &Georeference, findings: &Findings) -> bool {
    let placed: Vec<_> = map.nodes.iter().filter_map(|node| Some((node.geographic?, node.span))).collect();
    let Some((at, span)) = placed.get(placed.len() / 2) else { return true };
    let is_near = georeference.map_point(*at).is_some_and(|point| point.length() <= MAX_ORIGIN_DISTANCE);
    if !is_near {
        let message = format!(
            "the projector file's origin is over {} km from the nodes; it is not used",
            MAX_ORIGIN_DISTANCE / 1e3
        );
        findings.warning(*span, rules::GEOREFERENCE, message);
    }
    is_near
}

/// Returns an even sample of the nodes that have both local and geographic coordinates.
fn tie_points(map: &Map, points: impl Iterator<Item = Option<DVec2>>) -> Vec<TiePoint> {
    let all: Vec<_> =
        map.nodes.iter().zip(points).filter_map(|(node, point)| Some([point?, node.geographic?])).collect();
    all.iter().copied().step_by(all.len() / NODES_FITTED + 1).collect()
}

fn fitted(map: &Map, points: &[Option<DVec2>], findings: &Findings) -> Option<NamedGeoreference> {
    let (georeference, miss) = Georeference::fit(&tie_points(map, points.iter().copied()))?;
    if miss > MAX_FIT_ERROR {
        let message = format!("lat and lon miss local_x and local_y by {miss:.1} m on average, and are not used");
        findings.warning(map.nodes[0].span, rules::GEOREFERENCE, message);
        return None;
    }
    Some((georeference, "the nodes' lat and lon".into()))
}

fn mgrs(map: &Map) -> Option<NamedGeoreference> {
    let square = map.nodes.iter().find_map(Node::mgrs_square)?;
    Some((MgrsSquare::parse(square)?.georeference()?, format!("the nodes' MGRS square {square}")))
}

fn declared(map: &Map, findings: &Findings) -> Option<NamedGeoreference> {
    let (definition, span) = map.projection.as_ref()?;
    let report =
        |cause| findings.warning(*span, rules::GEOREFERENCE, format!("the <geoReference> is not used: {cause}"));
    let projection = Projection::planar(definition).map_err(report).ok()?;
    Some((Georeference::shifted(projection, DVec2::ZERO), "the file's geoReference".into()))
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    let middle = values.len().checked_sub(1)? / 2;
    Some(roadlens_geometry::nth_number(&mut values, middle))
}

pub(crate) fn middle(map: &Map) -> Option<DVec2> {
    let along = |axis: usize| median(map.nodes.iter().filter_map(|node| Some(node.geographic?[axis])).collect());
    Some(DVec2::new(along(0)?, along(1)?))
}

fn centred(origin: DVec2) -> Option<NamedGeoreference> {
    let name = format!("transverse Mercator about {:.6}, {:.6}", origin.y, origin.x);
    Some((Georeference::shifted(Projection::transverse_mercator(origin, 1.0).ok()?, DVec2::ZERO), name))
}
