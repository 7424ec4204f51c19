//! Finds faults that do not keep a map from being drawn. The reader reports its own repairs.

use std::collections::HashSet;

use roadlens_geometry::polyline;
use roadlens_network::{End, LaneEnd};
use roadlens_source::{FindingSite, Findings, Severity};

use crate::{
    lower::Lowered,
    model::{Kind, Role},
    rules,
};

/// A length may be off by this many metres and this share of itself, since writers measure before they drop points.
const LENGTH_TOLERANCE: [f64; 2] = [0.1, 0.005];
/// Boundaries that cross this near an end only pinch.
const PINCH: f64 = 1.0;

fn tolerance(length: f64) -> f64 {
    LENGTH_TOLERANCE[0] + LENGTH_TOLERANCE[1] * length
}

impl Lowered<'_> {
    /// Runs all checks. Returns the unlinked lane ends that they have reported.
    pub fn check(&self, findings: &Findings) -> Vec<LaneEnd> {
        let all = self.map.elements.iter().enumerate();
        let stated: HashSet<_> = all
            .flat_map(|(index, it)| it.references.iter().filter_map(move |it| Some((index, it.role, it.target?))))
            .collect();
        self.check_shapes(findings);
        self.check_overlaps(&stated, findings);
        self.check_links(&stated, findings)
    }

    fn check_shapes(&self, findings: &Findings) {
        for &(lane, index) in &self.lanes {
            let element = &self.map.elements[index];
            let Some(shape) = &element.lane else { continue };
            let (length, site) =
                (polyline::length(&shape.centre), self.network.site(lane, self.network[lane].middle()));
            if let Some(stated) = shape.length.filter(|stated| (stated - length).abs() > tolerance(length)) {
                let message =
                    format!("{} states a length of {stated:.2} m; its centre line has {length:.2} m", element.title());
                findings.warning(site.clone(), rules::LENGTH, message);
            }
            for (other, range) in self.map.overlapped(index) {
                let Some([start, end]) = range else { continue };
                // An overlap at a joint reaches a little into the next lane.
                if start > length + PINCH + tolerance(length) || end < -PINCH || start > end + tolerance(length) {
                    let message = format!(
                        "{} overlaps {} from s={start:.2} to s={end:.2}; expected a range within its {length:.2} m",
                        element.title(),
                        self.map.elements[other].title()
                    );
                    findings.warning(site.clone(), rules::LENGTH, message);
                }
            }
            let [right, left] = shape.boundaries.each_ref().map(|boundary| &boundary.points[..]);
            if let Some(point) = polyline::crossing(right, left) {
                let is_pinch = [right[0], right[right.len() - 1]].iter().any(|end| end.distance(point) < PINCH);
                let message =
                    format!("the boundaries of {} cross at x={:.2}, y={:.2}", element.title(), point.x, point.y);
                let site = FindingSite { position: Some(point.into()), ..site };
                findings.report(Severity::Warning.only_if(!is_pinch), site, rules::BOUNDARY, message);
            }
        }
    }

    fn check_links(&self, stated: &HashSet<(usize, Role, usize)>, findings: &Findings) -> Vec<LaneEnd> {
        let mut explained = Vec::new();
        for &(lane, index) in &self.lanes {
            let element = &self.map.elements[index];
            for reference in &element.references {
                let Some((target, other)) = reference.target.and_then(|it| Some((it, self.lane(it)?))) else {
                    if let Role::Link(end) = reference.role {
                        explained.push(LaneEnd { lane, end });
                    }
                    continue;
                };
                let has = |role| stated.contains(&(target, role, index));
                let (own, theirs, severity, effect) = match reference.role {
                    Role::Link(_) if End::BOTH.into_iter().any(|end| has(Role::Link(end))) => continue,
                    Role::Link(End::End) => ("successor", "predecessor", Severity::Warning, ""),
                    Role::Link(End::Start) => {
                        explained.extend([LaneEnd { lane, end: End::Start }, LaneEnd { lane: other, end: End::End }]);
                        ("predecessor", "successor", Severity::Error, ", so no route leads from that lane to this")
                    }
                    Role::Neighbour { side, is_forward } => {
                        if has(Role::Neighbour { side: if is_forward { side.opposite() } else { side }, is_forward }) {
                            continue;
                        }
                        ("neighbour", "neighbour on that side", Severity::Warning, "")
                    }
                    Role::SelfReverse if !has(Role::SelfReverse) => ("reverse", "reverse", Severity::Warning, ""),
                    _ => continue,
                };
                let message = format!(
                    "{} has {} as its {own}, but is not its {theirs}{effect}",
                    element.title(),
                    self.map.elements[target].title()
                );
                let site = match reference.role {
                    Role::Link(end) => self.network.end_site(LaneEnd { lane, end }),
                    _ => self.network.site(lane, self.network[lane].middle()),
                };
                let is_for_cars = self.network[lane].is_drivable() && self.network[other].is_drivable();
                let site = FindingSite { span: reference.span, ..site };
                findings.report(severity.only_if(is_for_cars), site, rules::ONE_SIDED, message);
            }
        }
        explained
    }

    fn check_overlaps(&self, stated: &HashSet<(usize, Role, usize)>, findings: &Findings) {
        let elements = &self.map.elements;
        for (index, element) in elements.iter().enumerate() {
            let is_overlap = element.kind == Kind::Overlap;
            let stops_traffic = is_overlap && element.targets(Role::Member).any(|it| elements[it].kind.stops_traffic());
            for reference in &element.references {
                let Some((target, other)) = reference.target.map(|it| (it, &elements[it])) else { continue };
                let (severity, message) = if is_overlap && !stated.contains(&(target, Role::Overlap, index)) {
                    let is_lost = stops_traffic && other.kind == Kind::Lane;
                    let effect = if is_lost { ", so its cars do not stop there" } else { "" };
                    let message =
                        format!("{} names {}, which does not list it{effect}", element.title(), other.title());
                    (if is_lost { Severity::Error } else { Severity::Warning }, message)
                } else if other.kind == Kind::Overlap && !stated.contains(&(target, Role::Member, index)) {
                    (Severity::Warning, format!("{} lists {}, which does not name it", element.title(), other.title()))
                } else {
                    continue;
                };
                let item = self.items[if is_overlap { target } else { index }];
                let site = FindingSite {
                    position: item.map(|item| self.network.position(item).into()),
                    item: item.map(|item| self.network.item_name(item)),
                    ..reference.span.into()
                };
                findings.report(severity, site, rules::ONE_SIDED_OVERLAP, message);
            }
        }
    }
}
