//! Writes lights and signs as regulatory elements, with their stop lines.

use std::{
    collections::{BTreeMap, HashSet},
    io,
};

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{ControlKind, ObjectId, ObjectKind, Part};
use rstar::RTree;

use super::{Writer, stops::Stops, tagging::tags};

/// Lanes share a stop line if their own are within this distance along the road.
const ABREAST: f64 = 3.0;
/// This is the cosine of the widest angle between such lanes.
const SAME_WAY: f64 = 0.8;
/// A stop line is compared with this many others of the same signals.
const MAX_COMPARED: usize = 64;
/// A painted line belongs to a rule if it passes this near to where the rule stops cars.
const SAME_LINE: f64 = 1.0;
/// A painted line that is further from every lanelet is left out.
const NEAR_LANE: f64 = 5.0;

/// The runs that some signals stop at one line.
struct Approach {
    ahead: DVec3,
    /// The order is left, right.
    ends: [DVec3; 2],
    runs: Vec<usize>,
}

fn merge(approaches: &mut Vec<Approach>, new: Approach) {
    let is_abreast = |old: &&mut Approach| {
        old.ahead.dot(new.ends[0] - old.ends[0]).abs() <= ABREAST && old.ahead.dot(new.ahead) >= SAME_WAY
    };
    let Some(old) = approaches.iter_mut().rev().take(MAX_COMPARED).find(is_abreast) else {
        return approaches.push(new);
    };
    for (end, outward) in [(0, 1.0), (1, -1.0)] {
        if outward * old.ahead.truncate().perp_dot((new.ends[end] - old.ends[end]).truncate()) > 0.0 {
            old.ends[end] = new.ends[end];
        }
    }
    old.runs.extend(new.runs);
}

impl Writer<'_, '_> {
    pub(super) fn write_controls(&mut self, stops: &Stops) -> io::Result<()> {
        let mut approaches = BTreeMap::<_, Vec<_>>::new();
        for (way, controls, stop) in stops.by_run() {
            let new = Approach { ahead: stop.ahead, ends: stop.ends, runs: vec![way.run] };
            merge(approaches.entry(controls).or_default(), new);
        }
        for (controls, approaches) in approaches {
            let first = &self.network.controls.controls[controls[0]];
            let heads = self.write_heads(&controls, approaches[0].ahead.truncate())?;
            let subtype = if first.control_kind == ControlKind::Light { "traffic_light" } else { "traffic_sign" };
            let mut line_tags = tags([("type", "stop_line")]);
            // Autoware's validator asks for this subtype on a sign's line.
            line_tags.extend((first.control_kind != ControlKind::Light).then(|| ("subtype", "stop_line".into())));
            for Approach { ends, runs, .. } in approaches {
                let line = ("way", "ref_line", self.document.line(&ends, &line_tags)?);
                let own = tags([("subtype", subtype), ("source_signal", &self.network[first.signal].name)]);
                self.add_element(&[&heads[..], &[line]].concat(), own, runs);
            }
        }
        Ok(())
    }

    /// Writes the painted stop lines that belong to no rule. One that is painted as an area is given by its longest
    /// edge.
    pub(super) fn write_painted_lines(&mut self) -> io::Result<()> {
        let (network, mut starts) = (self.network, HashSet::new());
        if network.controls.stop_lines.is_empty() {
            return Ok(());
        }
        let taken = self.conversion.stop_positions.iter().map(|stop| stop.place.line[0].to_array());
        let corners = self.layout.bounds.iter().flat_map(|bound| polyline::densified(&bound.points, NEAR_LANE));
        let (taken, lanes) =
            (RTree::bulk_load(taken.collect()), RTree::bulk_load(corners.map(|at| at.to_array()).collect()));
        let key = |point: &DVec3| point.to_array().map(f64::to_bits);
        for whole in network.controls.stop_lines.iter().filter(|line| line.len() > 1) {
            let longest = whole.windows(2).max_by(|a, b| polyline::length(a).total_cmp(&polyline::length(b)));
            let line = longest.filter(|_| whole.first() == whole.last()).unwrap_or(whole);
            let comes_within = |tree: &RTree<[f64; 3]>, reach: f64| {
                let is_near = |at: &DVec3| tree.locate_within_distance(at.to_array(), reach * reach).next().is_some();
                polyline::densified(line, SAME_LINE / 2.0).iter().any(is_near)
            };
            if comes_within(&lanes, NEAR_LANE) {
                starts.insert(key(&whole[0]));
                if !comes_within(&taken, SAME_LINE) {
                    self.document.line(line, &tags([("type", "stop_line")]))?;
                }
            }
        }
        // The model keeps a stop line's points, and not the map object that paints it.
        let is_stop_line = |id: &ObjectId| {
            let object = &network[*id];
            let points = match object.parts().first() {
                Some(Part::Line { points, .. } | Part::Area { ring: points, .. }) => points,
                _ if object.kind == ObjectKind::StopLine => &object.lines[0],
                _ => return false,
            };
            points.first().is_some_and(|first| starts.contains(&key(first)))
        };
        self.written.extend(network.object_ids().filter(is_stop_line));
        Ok(())
    }
}
