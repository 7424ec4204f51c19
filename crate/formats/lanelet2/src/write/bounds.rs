//! Writes the bounds of lanelets. Autoware wants some of them to be virtual or a road's border, whatever their paint.

use std::{
    collections::{HashMap, hash_map::Entry},
    io,
};

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{Bound, Side};

use super::{
    Writer,
    document::{Document, Id},
    intersections::Intersection,
    permissions,
    tagging::{self, tags},
};

pub const BORDER: &str = "road_border";
const VIRTUAL: &str = "virtual";
/// Other lanes are looked for this many metres outside a line, at this many places along it.
pub const BESIDE: &[f64] = &[0.2];
const PROBES: u32 = 8;
/// The lanes of a junction leave gaps between them that are no edge of the road, so the search goes further there.
const ACROSS_GAPS: &[f64] = &[0.2, 1.5, 3.0];

#[derive(Clone, Default)]
pub struct WrittenBound {
    pub way: Id,
    /// There is a node for each of the bound's points.
    pub nodes: Vec<Id>,
    pub is_border: bool,
}

/// `knots` holds the nodes that have already been written for knots.
fn write_nodes(document: &mut Document, bound: &Bound, knots: &mut HashMap<usize, Id>) -> io::Result<Vec<Id>> {
    let last = bound.points.len() - 1;
    let node = |(index, point): (usize, &DVec3)| {
        if index != 0 && index != last {
            return document.node(*point);
        }
        match knots.entry(bound.knots[usize::from(index == last)]) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => Ok(*new.insert(document.node(*point)?)),
        }
    };
    bound.points.iter().enumerate().map(node).collect()
}

impl Writer<'_, '_> {
    /// Tells whether no lane for vehicles lies along one side of a line.
    pub(super) fn is_clear(&self, line: &[DVec3], side: Side, reaches: &[f64]) -> bool {
        (0..PROBES).all(|step| {
            let [from, at, to] =
                [0.4, 0.5, 0.6].map(|part| polyline::at_fraction(line, (f64::from(step) + part) / f64::from(PROBES)));
            let outward = (to - from).truncate().perp().normalize_or_zero() * side.sign();
            reaches.iter().all(|reach| self.runs_under(at + (outward * reach).extend(0.0)).next().is_none())
        })
    }

    /// Returns the type that each bound must have, if any.
    fn required_types(&self, intersections: &[Intersection]) -> Vec<Option<&'static str>> {
        let layout = self.layout;
        let sides = |run: usize| Side::BOTH.into_iter().zip(layout.runs[run].bounds).map(move |it| (run, it.0, it.1));
        // Each bound has how many runs go with it, and how many against it.
        let mut users = vec![[0; 2]; layout.bounds.len()];
        layout.runs.iter().flat_map(|run| run.bounds).for_each(|it| users[it.index][usize::from(it.is_reversed)] += 1);
        let is_solid = |index: usize| matches!(tagging::line_type(&layout.bounds[index].lines), "curbstone" | BORDER);
        let mut types = vec![None; layout.bounds.len()];
        for (_, _, bound) in intersections.iter().flat_map(|it| &it.turns).flat_map(|run| sides(*run)) {
            types[bound.index] = Some(if is_solid(bound.index) { BORDER } else { VIRTUAL });
        }
        let outermost = intersections.iter().flat_map(|intersection| {
            let all = intersection.runs.iter().flat_map(|run| sides(*run));
            all.filter(|(_, _, bound)| intersection.has_on_outline(&layout.bounds[bound.index].points))
        });
        let shoulders = (0..layout.runs.len()).filter(|run| {
            let run = &layout.runs[*run];
            permissions::is_shoulder(&self.network[run.lane], &run.rules)
        });
        let unshared = shoulders.flat_map(sides).filter(|(.., it)| users[it.index][usize::from(it.is_reversed)] == 1);
        for (run, side, bound) in outermost.chain(unshared) {
            let reaches = if self.network[layout.runs[run].lane].junction.is_some() { ACROSS_GAPS } else { BESIDE };
            if is_solid(bound.index) || self.is_clear(&layout.points(run, side), side, reaches) {
                types[bound.index] = Some(BORDER);
            }
        }
        types
    }

    /// The result is indexed by bound. Paint that a bound's type cannot tell becomes a second way on the same nodes.
    pub(super) fn write_bounds(&mut self, intersections: &[Intersection]) -> io::Result<Vec<WrittenBound>> {
        let (layout, required, mut knots) = (self.layout, self.required_types(intersections), HashMap::new());
        let mut written = vec![WrittenBound::default(); layout.bounds.len()];
        for index in layout.runs.iter().flat_map(|run| run.bounds).map(|bound| bound.index) {
            if !written[index].nodes.is_empty() {
                continue;
            }
            let bound = &layout.bounds[index];
            let nodes = write_nodes(&mut self.document, bound, &mut knots)?;
            let (own, mut line) = (tagging::line_type(&bound.lines), tagging::line(&bound.lines));
            let kind = required[index].unwrap_or(own);
            if kind != own {
                let paint = std::mem::replace(&mut line, tags([("type", kind)]));
                if own != VIRTUAL {
                    self.document.way(&nodes, &paint);
                }
            }
            let way = self.document.way(&nodes, &[line, tagging::lane_changes(bound)].concat());
            written[index] = WrittenBound { way, nodes, is_border: kind == BORDER };
        }
        Ok(written)
    }
}
