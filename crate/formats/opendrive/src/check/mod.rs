//! Finds faults that do not keep a map from being drawn. The reader reports its own repairs.

mod header;
mod junctions;
mod lane_links;
mod lanes;
mod plan;
mod records;
mod road_links;
mod roadside;
mod sites;
mod stated_links;

use roadlens_format::yield_now;
use roadlens_network::Network;
use roadlens_source::{Element, FindingSite, Findings, Rule, Severity, Xml};

use crate::{
    asam,
    lower::{Layout, Lowered, Roads},
    model::Junction,
};

const ROADS_PER_STEP: usize = 100;

struct Checker<'a> {
    network: &'a Network,
    layouts: &'a [Layout<'a>],
    roads: &'a Roads<'a>,
    junctions: &'a [Junction],
    /// This is the minor number of the map's revision.
    minor: u8,
    findings: &'a Findings,
}

impl Lowered<'_> {
    pub async fn check(&self, xml: &Xml<'_>, findings: &Findings) {
        let Self { network, layouts, map, .. } = self;
        let (roads, minor) = (&Roads::new(layouts, findings), header::check(xml, map, findings));
        let checker = Checker { network, layouts, roads, junctions: &map.junctions, minor, findings };
        let mut id_uses = roadside::IdUses::default();
        for (span, count) in map.text.roads.iter().zip(0..) {
            if count % ROADS_PER_STEP == 0 {
                yield_now().await;
            }
            xml.read_again(*span, |road| {
                if let Some(layout) = checker.layout_of(road) {
                    checker.check_plan(road, layout.road);
                    checker.check_records(road, layout.road);
                    checker.check_lanes(road, layout);
                }
                checker.check_roadside(road, &mut id_uses);
            });
        }
        id_uses.check(findings);
        checker.check_road_links();
        for span in &map.text.junctions {
            xml.read_again(*span, junctions::check_emptiness);
        }
        checker.check_junctions();
        yield_now().await;
        checker.check_lane_links(&checker.stated_links());
        yield_now().await;
        findings.place(|sites| checker.place(xml, map.text.roads.iter().chain(&map.text.junctions), sites));
    }
}

impl<'a> Checker<'a> {
    /// Reports a finding, unless its rule does not apply to the map's revision.
    fn report(&self, severity: Severity, site: impl Into<FindingSite>, rule: Rule, message: String) {
        if asam::applies(rule, self.minor) {
            self.findings.report(severity, site, rule, message);
        }
    }

    fn error(&self, site: impl Into<FindingSite>, rule: Rule, message: String) {
        self.report(Severity::Error, site, rule, message);
    }

    /// Returns `None` for a road that was left out.
    fn layout_of(&self, road: Element) -> Option<&'a Layout<'a>> {
        let index = self.layouts.binary_search_by_key(&road.span().start, |layout| layout.road.span.start);
        Some(&self.layouts[index.ok()?])
    }
}

/// Grades a length that should be zero. It gets ASAM's severity, unless it is only rounding.
fn graded(metres: f64, severity: Severity) -> Option<Severity> {
    Severity::of_mismatch(metres).map(|own| severity.only_if(own != Severity::Note))
}
