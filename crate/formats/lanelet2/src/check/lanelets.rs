//! Checks the shapes of lanelets, and how their ends meet.

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{End, LaneEnd, LaneKind, MAX_LINKS};
use roadlens_source::{FindingSite, Findings, Severity};
use rstar::{RTree, primitives::GeomWithData};

use crate::{Lowered, rules};

/// Ends whose corners are this close were meant to meet.
const NEAR: f64 = 0.3;
/// Bounds that cross this close to an end, or with less between them, only pinch.
const PINCH: f64 = 0.1;

impl Lowered<'_> {
    pub(super) fn check_bounds(&self, findings: &Findings) {
        for lanelet in &self.lanelets {
            let [right, left] = lanelet.bounds.each_ref().map(|bound| self.points(&bound.nodes));
            let Some(point) = polyline::crossing(&right, &left) else { continue };
            let widths = End::BOTH.map(|end| {
                let [right, left] = self.network.facing_edges(LaneEnd { lane: lanelet.lane, end });
                (right.distance(left), right.midpoint(left).distance(point))
            });
            let is_pinch = widths.iter().any(|(width, distance)| *width < PINCH && *distance < 10.0 * PINCH);
            let message = format!(
                "the bounds of lanelet {} cross at x={:.2}, y={:.2}; expected the left one to stay on the left",
                lanelet.relation.id, point.x, point.y
            );
            let site = FindingSite { position: Some(point.into()), ..self.network.site(lanelet.lane, 0.0) };
            findings.report(Severity::Error.only_if(!is_pinch), site, rules::CROSSING_BOUNDS, message);
        }
    }

    pub(super) fn check_near_misses(&self, findings: &Findings) -> Vec<LaneEnd> {
        let network = &self.network;
        let ends = self
            .lanelets
            .iter()
            .flat_map(|lanelet| End::BOTH.map(|end| (LaneEnd { lane: lanelet.lane, end }, lanelet.facing_nodes(end))));
        let middle = |end| network.facing_edges(end).iter().sum::<DVec3>() / 2.0;
        let tree = RTree::bulk_load(ends.clone().map(|end| GeomWithData::new(middle(end.0).to_array(), end)).collect());
        let is_loose = |end: LaneEnd| network.links(end).is_empty();
        let mut explained = Vec::new();
        for (end, [right, left]) in ends {
            let ([own_right, own_left], lane) = (network.facing_edges(end), &network[end.lane]);
            for near in tree.locate_within_distance(middle(end).to_array(), NEAR * NEAR).take(MAX_LINKS) {
                let (other, [other_right, other_left]) = near.data;
                let [their_right, their_left] = network.facing_edges(other);
                let corners = [
                    (right, other_left, own_right.distance(their_left)),
                    (left, other_right, own_left.distance(their_right)),
                ];
                let flows = end.end != other.end || lane.is_two_way() || network[other.lane].is_two_way();
                // Autoware forbids links between crosswalks, and a very short lanelet's ends are near each other.
                let may_follow = lane.kind == network[other.lane].kind
                    && lane.kind != LaneKind::Crosswalk
                    && (other.lane != end.lane || lane.length() > 2.0 * NEAR);
                let is_meant = flows && may_follow && own_right.distance(own_left) > 2.0 * NEAR;
                // Each pair is met twice. It is reported from the end that traffic leaves by.
                let is_first = (other.end, end.lane) < (end.end, other.lane);
                let Some(&(own, theirs, gap)) = corners.iter().find(|(own, theirs, _)| own != theirs) else { continue };
                if is_meant
                    && is_first
                    && (is_loose(end) || is_loose(other))
                    && corners.iter().all(|corner| corner.2 <= NEAR)
                {
                    let message = format!(
                        "lanelets {} and {} do not follow one another: their nodes {} and {} are {gap:.4} m apart; expected one shared node",
                        lane.name, network[other.lane].name, self.map.nodes[own].id, self.map.nodes[theirs].id
                    );
                    let is_for_cars = lane.is_drivable() && network[other.lane].is_drivable();
                    let severity = if is_for_cars { Severity::Error } else { Severity::Warning };
                    findings.report(severity, network.end_site(end), rules::NEAR_MISS, message);
                    explained.extend([end, other]);
                }
            }
        }
        explained
    }
}
