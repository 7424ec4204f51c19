//! Finds faults that do not keep a map from being drawn. The reader reports its own repairs.

mod header;
mod junctions;
mod lane_links;
mod lanes;
mod names;
mod plan;
mod records;
mod road_links;
mod roadside;
mod sites;
mod stated_links;

use roadlens_format::in_steps;
use roadlens_network::{LaneEnd, LaneKind, Network};
use roadlens_source::{Element, FindingSite, Findings, Rule, Severity, Source, Span, Xml};

use self::{names::Names, roadside::IdUses};
use crate::{
    asam,
    lower::{Layout, Lowered, Roads},
    model::Junction,
};

/// The records that start in this much text are read again at once.
const BYTES_PER_RUN: u32 = 1 << 19;

fn in_runs(records: &[Span]) -> impl Iterator<Item = &[Span]> {
    records.chunk_by(|a, b| a.start / BYTES_PER_RUN == b.start / BYTES_PER_RUN)
}

struct Checker<'a> {
    network: &'a Network,
    layouts: &'a [Layout<'a>],
    roads: &'a Roads<'a>,
    junctions: &'a [Junction],
    /// This is the minor number of the map's revision.
    minor: u8,
    findings: &'a Findings,
}

/// A part of the checks that needs no other part.
enum Step<'a> {
    LaneLinks,
    RoadLinks,
    Junctions,
    Roads(&'a [Span]),
}

impl Lowered<'_> {
    pub async fn check(&self, source: &Source, findings: &Findings) {
        let Self { network, layouts, map, .. } = self;
        let xml = Xml::resumed(source, findings, map.text.root);
        let (minor, declarations) = (header::check(&xml, map, findings), &xml.declarations());
        let roads = &Roads::new(layouts, findings);
        let checker = Checker { network, layouts, roads, junctions: &map.junctions, minor, findings };
        let steps = [Step::LaneLinks, Step::RoadLinks, Step::Junctions].into_iter();
        let steps: Vec<_> = steps.chain(in_runs(&map.text.roads).map(Step::Roads)).collect();
        let outcomes = in_steps(&steps, findings, |step, findings| {
            let (checker, xml) =
                (Checker { findings, ..checker }, Xml::with_declarations(source, findings, declarations));
            let (mut id_uses, mut names) = (IdUses::default(), Names::new(findings));
            match step {
                Step::LaneLinks => checker.check_lane_links(&checker.stated_links()),
                Step::RoadLinks => checker.check_road_links(),
                Step::Junctions => {
                    map.text.junctions.iter().for_each(|span| _ = xml.read_again(*span, junctions::check_emptiness));
                    let others = map.text.header.iter().chain(&map.text.junctions).chain(&map.text.others);
                    others.for_each(|span| _ = xml.read_again(*span, |element| names.check(element, true)));
                    checker.check_junctions();
                }
                Step::Roads(spans) => xml.read_each_again(spans, |road| {
                    names.check(road, true);
                    checker.check_road(road, &mut id_uses);
                }),
            }
            (id_uses, names.into_unknown())
        })
        .await;
        let (id_uses, unknown): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        IdUses::check(&id_uses, findings);
        names::report_unknown(unknown, findings);
        findings.place(|sites| checker.place(source, declarations, &map.text, sites));
    }
}

impl<'a> Checker<'a> {
    fn check_road(&self, road: Element, id_uses: &mut IdUses) {
        if let Some(layout) = self.layout_of(road) {
            self.check_plan(road, layout.road);
            self.check_records(road, layout.road);
            self.check_lanes(road, layout);
        }
        self.check_roadside(road, id_uses);
    }

    /// Reports a finding, unless its rule does not apply to the map's revision.
    fn report(&self, severity: Severity, site: impl Into<FindingSite>, rule: Rule, message: String) {
        if asam::applies(rule, self.minor) {
            self.findings.report(severity, site, rule, message);
        }
    }

    fn error(&self, site: impl Into<FindingSite>, rule: Rule, message: String) {
        self.report(Severity::Error, site, rule, message);
    }

    /// A broken rule is only a warning where none of its lanes is for vehicles or bicycles.
    fn lane_error(&self, ends: &[LaneEnd], site: FindingSite, rule: Rule, message: String) {
        let is_driven = ends.iter().any(|end| self.network[end.lane].kind <= LaneKind::Biking);
        self.report(if is_driven { Severity::Error } else { Severity::Warning }, site, rule, message);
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
