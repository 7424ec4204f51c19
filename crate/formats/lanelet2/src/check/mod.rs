//! Finds faults that do not keep a map from being drawn. The reader reports its own repairs.

mod lanelets;
mod loading;
mod members;
mod names;
mod spelling;

use roadlens_network::LaneEnd;
use roadlens_source::{FindingSite, Findings, Source};

use crate::{Lowered, model::Member};

impl Lowered<'_> {
    /// Runs all checks. Returns the unlinked lane ends that they have reported.
    pub fn check(&self, source: &Source, findings: &Findings) -> Vec<LaneEnd> {
        self.check_members(findings);
        self.check_loading(findings);
        self.check_spelling(source, findings);
        self.check_names(source, findings);
        self.check_lights(findings);
        self.check_bounds(findings);
        let explained = self.check_near_misses(findings);
        findings.place(|sites| sites.iter_mut().for_each(|site| self.place(site)));
        explained
    }

    /// Places a finding at the element that holds it, unless that element has become an item of its own.
    fn place(&self, site: &mut FindingSite) {
        let member = self.map.element_at(site.span);
        let Some(member) = member.filter(|member| !self.items.contains_key(member)) else { return };
        let parts = match member {
            Member::Relation(index) => self.map.relations[index].members.iter().map(|(_, part)| *part).collect(),
            _ => vec![member],
        };
        let position = parts.into_iter().find_map(|part| match part {
            Member::Node(node) => self.positions[node],
            Member::Way(way) => self.map.ways[way].nodes.iter().find_map(|node| self.positions[*node]),
            Member::Relation(_) => None,
        });
        site.position = position.map(Into::into);
    }
}
