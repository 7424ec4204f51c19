//! Faults that do not keep a map from being drawn. What the reader repairs, it reports itself.

mod header;
mod joints;
mod junctions;
mod lane_links;
mod lanes;
mod plan;
mod records;
mod road_links;
mod roadside;
mod sites;

use std::collections::HashMap;

use roadlens_network::Network;
use roadlens_source::{Element, Findings, Rule, Severity, Site};

use crate::{
    Lowered, asam,
    lower::{Layout, by_road_id},
    model::Junction,
};

struct Checker<'a> {
    network: &'a Network,
    layouts: &'a [Layout<'a>],
    roads: HashMap<&'a str, &'a Layout<'a>>,
    junctions: &'a [Junction],
    /// For each junction's id, one of the roads that say they are in it.
    members: HashMap<&'a str, &'a Layout<'a>>,
    /// Of the revision.
    minor: u8,
    findings: &'a Findings,
}

impl Lowered<'_> {
    /// `root` is what the map was read from.
    pub fn check(&self, root: Element, findings: &Findings) {
        let Self { network, layouts, map } = self;
        let (roads, minor) = (by_road_id(layouts), header::check(root));
        let members = layouts.iter().filter_map(|layout| Some((layout.road.junction.as_deref()?, layout))).collect();
        let checker = Checker { network, layouts, roads, junctions: &map.junctions, members, minor, findings };
        for road in root.children("road") {
            if let Some(layout) = checker.layout_of(road) {
                checker.check_plan(road, layout.road);
                checker.check_records(road, layout.road);
                checker.check_lanes(road, layout);
            }
        }
        checker.check_roadside(root);
        checker.check_road_links();
        checker.check_junctions(root);
        checker.check_lane_links(&checker.joints());
        findings.place(|sites| checker.place(root, sites));
    }
}

impl<'a> Checker<'a> {
    /// Says nothing under a rule that is not for the map's revision.
    fn report(&self, severity: Severity, site: impl Into<Site>, rule: Rule, message: String) {
        if asam::applies(rule, self.minor) {
            self.findings.report(severity, site, rule, message);
        }
    }

    fn error(&self, site: impl Into<Site>, rule: Rule, message: String) {
        self.report(Severity::Error, site, rule, message);
    }

    /// Nothing for a road that was left out.
    fn layout_of(&self, road: Element) -> Option<&'a Layout<'a>> {
        let index = self.layouts.binary_search_by_key(&road.span().start, |layout| layout.road.span.start);
        Some(&self.layouts[index.ok()?])
    }
}

/// How a length that should be zero weighs under one of ASAM's rules: as ASAM has it, unless it is rounding.
fn graded(metres: f64, severity: Severity) -> Option<Severity> {
    Severity::of_mismatch(metres).map(|own| severity.only_if(own != Severity::Note))
}
