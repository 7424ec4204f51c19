//! Chooses where a map's coordinates come from: one source for all its nodes, since the other is often stale.

use glam::{DVec2, DVec3};
use roadlens_earth::{Georeference, Projection};
use roadlens_source::Findings;

use crate::{Map, Projector, model::Node, rules};

const NODES_FITTED: usize = 500;
/// Local coordinates that miss their own latitude and longitude by more, on average, describe another map.
const WORST_FIT: f64 = 1.0;
const FURTHEST_ORIGIN: f64 = 1e6;

pub struct Frame {
    /// For each node; nothing where it lacks the chosen source.
    pub(crate) positions: Vec<Option<DVec3>>,
    pub georeference: Option<Georeference>,
    /// A sentence on what was chosen.
    pub description: String,
    pub basis: Basis,
}

/// What a frame rests on, beside the file's own elements.
#[derive(Clone, Copy, Debug)]
pub struct Basis {
    has_projector: bool,
    is_said_local: bool,
    /// Longitude and latitude, where nothing names an origin and the middle of the nodes is taken.
    pub(crate) origin: Option<DVec2>,
}

impl Basis {
    /// From how many nodes have local coordinates, and how many have latitude and longitude.
    pub(crate) fn is_local(self, [local, geographic]: [usize; 2]) -> bool {
        // Autoware projects latitude and longitude wherever its projector is not Local.
        if self.has_projector { local > geographic } else { local >= geographic || (self.is_said_local && local > 0) }
    }
}

/// A georeference and where it comes from.
type Named = (Georeference, String);

impl Frame {
    pub fn choose(map: &Map, projector: Option<Projector>, findings: &Findings) -> Self {
        let [local, geographic] = counts(map);
        let is_said_local = projector.as_ref().is_some_and(|projector| projector.georeference.is_none());
        let stated = projector
            .and_then(|Projector { name, georeference }| Some((georeference?, format!("the projector file ({name})"))));
        let stated = stated.filter(|(georeference, _)| is_near(map, georeference, findings));
        let mut basis = Basis { has_projector: stated.is_some(), is_said_local, origin: None };
        let is_local = basis.is_local([local, geographic]);
        let named = if is_local {
            stated.or_else(|| fitted(map, findings)).or_else(|| mgrs(map)).or_else(|| declared(map, findings))
        } else {
            stated.or_else(|| declared(map, findings)).or_else(|| mgrs(map)).or_else(|| {
                basis.origin = middle(map);
                centred(basis.origin?)
            })
        };
        let source = if is_local { "local_x and local_y" } else { "lat and lon" };
        let (heights, height_source) = heights(map);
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
        let place = |(node, height): (&Node, f64)| {
            let point = plan_point(node, is_local, named.as_ref().map(|(georeference, _)| georeference));
            if point.is_none() {
                findings.error(
                    node.span,
                    rules::NO_POSITION,
                    format!("node {} has no usable {source}, and is left out", node.id),
                );
            }
            Some(point?.extend(height))
        };
        let positions = map.nodes.iter().zip(heights).map(place).collect();
        let earth = match (&named, is_local) {
            (Some((_, name)), true) => format!("placed on Earth by {name}"),
            (Some((_, name)), false) => format!("projected by {name}"),
            (None, _) => "with no place on Earth".into(),
        };
        let description = format!("From {source}, {earth}. {height_source}.");
        Self { positions, georeference: named.map(|(georeference, _)| georeference), description, basis }
    }

    /// The one that was chosen for the same text before.
    pub(crate) fn again(map: &Map, basis: Basis, georeference: Option<&Georeference>) -> Self {
        let is_local = basis.is_local(counts(map));
        let place = |(node, height)| Some(plan_point(node, is_local, georeference)?.extend(height));
        let positions = map.nodes.iter().zip(heights(map).0).map(place).collect();
        Self { positions, georeference: georeference.cloned(), description: String::new(), basis }
    }
}

/// Of the nodes with local coordinates, and of those with latitude and longitude.
fn counts(map: &Map) -> [usize; 2] {
    let count = |has: fn(&Node) -> bool| map.nodes.iter().filter(|node| has(node)).count();
    [count(|node| node.local.is_some()), count(|node| node.geographic.is_some())]
}

fn plan_point(node: &Node, is_local: bool, georeference: Option<&Georeference>) -> Option<DVec2> {
    if is_local { node.local } else { georeference?.map_point(node.geographic?) }
}

/// A projector file may have been left beside the wrong map.
fn is_near(map: &Map, georeference: &Georeference, findings: &Findings) -> bool {
    let placed: Vec<_> = map.nodes.iter().filter_map(|node| Some((node.geographic?, node.span))).collect();
    let Some((at, span)) = placed.get(placed.len() / 2) else { return true };
    let is_near = georeference.map_point(*at).is_some_and(|point| point.length() <= FURTHEST_ORIGIN);
    if !is_near {
        let message =
            format!("the projector file's origin is over {} km from the nodes; it is not used", FURTHEST_ORIGIN / 1e3);
        findings.warning(*span, rules::GEOREFERENCE, message);
    }
    is_near
}

/// Where most nodes have a height, one without takes its neighbour's along a way, or else a typical one.
pub(crate) fn heights(map: &Map) -> (Vec<f64>, String) {
    let mut heights: Vec<_> = map.nodes.iter().map(|node| node.height).collect();
    let mut known: Vec<_> = heights.iter().flatten().copied().collect();
    let (count, all) = (known.len(), heights.len());
    let (rest, description) = match count {
        0 => (0.0, "Flat, as no node has ele".into()),
        _ if count == all => (0.0, "Heights from ele".into()),
        _ if 2 * count < all => (0.0, format!("Flat, but for the {count} nodes that have ele")),
        _ => {
            for pair in map.ways.iter().flat_map(|way| {
                way.nodes
                    .windows(2)
                    .map(|pair| [pair[0], pair[1]])
                    .chain(way.nodes.windows(2).rev().map(|pair| [pair[1], pair[0]]))
            }) {
                heights[pair[1]] = heights[pair[1]].or(heights[pair[0]]);
            }
            let typical = *known.select_nth_unstable_by(count / 2, f64::total_cmp).1;
            (typical, format!("Heights from ele; the {} nodes without it take their neighbours'", all - count))
        }
    };
    (heights.into_iter().map(|height| height.unwrap_or(rest)).collect(), description)
}

fn fitted(map: &Map, findings: &Findings) -> Option<Named> {
    let twins: Vec<_> = map.nodes.iter().filter_map(|node| Some([node.local?, node.geographic?])).collect();
    let sample: Vec<_> = twins.iter().copied().step_by(twins.len() / NODES_FITTED + 1).collect();
    let (georeference, miss) = Georeference::fit(&sample)?;
    if miss > WORST_FIT {
        let message = format!("lat and lon miss local_x and local_y by {miss:.1} m on average, and are not used");
        findings.warning(map.nodes[0].span, rules::GEOREFERENCE, message);
        return None;
    }
    Some((georeference, "the nodes' lat and lon".into()))
}

pub(crate) fn mgrs_square<'a>(node: &Node<'a>) -> Option<&'a str> {
    Some(node.tags.text("mgrs_code")?.trim_end_matches(|character: char| !character.is_ascii_alphabetic()))
}

fn mgrs(map: &Map) -> Option<Named> {
    let square = map.nodes.iter().find_map(mgrs_square)?;
    let (zone, corner) = Projection::mgrs_square(square).ok()?;
    Some((Georeference::shifted(zone, corner), format!("the nodes' MGRS square {square}")))
}

fn declared(map: &Map, findings: &Findings) -> Option<Named> {
    let (definition, span) = map.projection.as_ref()?;
    let report =
        |cause| findings.warning(*span, rules::GEOREFERENCE, format!("the <geoReference> is not used: {cause}"));
    let projection = Projection::planar(definition).map_err(report).ok()?;
    Some((Georeference::shifted(projection, DVec2::ZERO), "the file's geoReference".into()))
}

fn middle(map: &Map) -> Option<DVec2> {
    let median = |axis: usize| {
        let mut values: Vec<_> = map.nodes.iter().filter_map(|node| Some(node.geographic?[axis])).collect();
        let middle = values.len().checked_sub(1)? / 2;
        Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
    };
    Some(DVec2::new(median(0)?, median(1)?))
}

fn centred(origin: DVec2) -> Option<Named> {
    let name = format!("transverse Mercator about {:.6}, {:.6}", origin.y, origin.x);
    Some((Georeference::shifted(Projection::transverse_mercator(origin, 1.0).ok()?, DVec2::ZERO), name))
}
