//! Checks predecessors and successors of roads.

use std::collections::{HashMap, HashSet};

use roadlens_network::{End, LaneEnd};
use roadlens_source::{FindingSite, Severity};

use super::{Checker, graded};
use crate::{
    asam,
    model::{Road, RoadLink},
    rules,
    vocabulary::{end_name, link_name},
};

/// Describes what a road's end leads to.
pub fn target(road: &Road, end: End) -> String {
    let describe = |link: &RoadLink| format!("{} {}", if link.is_junction { "junction" } else { "road" }, link.id);
    road.links[end as usize].as_ref().map_or("nothing".into(), describe)
}

impl Checker<'_> {
    pub(super) fn check_road_links(&self) {
        let junctions: HashSet<_> = self.junctions.iter().map(|junction| &junction.id).collect();
        let mut first_to_reach = HashMap::new();
        for (road, end) in self.layouts.iter().flat_map(|layout| End::BOTH.map(|end| (layout.road, end))) {
            let Some(link) = &road.links[end as usize] else { continue };
            if link.is_junction && !junctions.contains(&link.id) {
                let message = format!("junction {} is not in the file; the link is left out", link.id);
                self.report(Severity::Warning, link.span, rules::DANGLING, message);
            }
            let Some(contact) = link.contact.filter(|_| road.junction.is_none()) else { continue };
            let first = *first_to_reach.entry((&link.id, contact)).or_insert(link.span.start);
            if first != link.span.start {
                let other = &self.layouts[self.layouts.partition_point(|layout| layout.road.span.end <= first)].road.id;
                let message = format!(
                    "roads {other} and {} are both linked to the {} of road {}; expected a junction there",
                    road.id,
                    end_name(contact),
                    link.id
                );
                self.error(link.span, asam::JUNCTION_NEEDED, message);
            }
            if let Some(other) = self.roads.get(link.id.as_str()).filter(|other| other.road.junction.is_none()) {
                self.check_contact((road, end), link, (other.road, contact));
            }
        }
    }

    fn check_contact(&self, (road, end): (&Road, End), link: &RoadLink, (other, contact): (&Road, End)) {
        let lane = self.roads.get(other.id.as_str()).and_then(|layout| layout.lanes_at(contact).next());
        let cause = lane.map(|&(lane, _)| self.network.joint(LaneEnd { lane, end: contact }));
        let site = FindingSite { cause, ..link.span.into() };
        let there = format!("the {} of road {}", end_name(contact), other.id);
        if !other.links[contact as usize].as_ref().is_some_and(|back| !back.is_junction && back.id == road.id) {
            let message = format!(
                "road {0} is linked to {there}, which is linked to {1}; expected a {2} back to road {0}",
                road.id,
                target(other, contact),
                link_name(contact)
            );
            self.report(Severity::Warning, site.clone(), rules::ONE_SIDED, message);
        }
        let gap = road.end_pose(end).position.distance(other.end_pose(contact).position);
        if let Some(severity) = graded(gap, Severity::Error) {
            let message = format!(
                "the {} of road {} is {gap:.4} m from {there}; expected their reference lines to meet",
                end_name(end),
                road.id
            );
            self.report(severity, site, asam::CONTACT, message);
        }
    }
}
