//! Checks junctions and their connections.

use std::collections::HashSet;

use roadlens_network::End;
use roadlens_source::{Element, Severity};

use super::{Checker, road_links::target};
use crate::{
    asam,
    model::{Connection, Junction},
    rules,
    vocabulary::{end_name, link_name},
};

pub(super) fn check_emptiness(junction: Element) {
    if junction.child("connection").is_none() && (junction.text("type").is_none() || junction.has("type", "default")) {
        let id = junction.text("id").unwrap_or_default();
        junction.warning(rules::EMPTY_JUNCTION, format!("junction {id} has no <connection>; expected at least one"));
    }
}

impl Checker<'_> {
    pub(super) fn check_junctions(&self) {
        let (mut connecting, mut pairs) = (HashSet::new(), HashSet::new());
        for junction in self.junctions {
            for connection @ Connection { incoming, onward, span, .. } in &junction.connections {
                self.check_incoming(junction, connection);
                if connection.is_direct {
                    continue;
                }
                self.check_linkage(connection);
                if !connecting.insert(onward) {
                    let message =
                        format!("connecting road {onward} is in an earlier <connection> too; expected only one");
                    self.error(*span, asam::ONE_CONNECTION, message);
                }
                if !pairs.insert([incoming, onward]) {
                    let message = format!(
                        "an earlier <connection> also leads from road {incoming} to {onward}; expected only one"
                    );
                    self.error(*span, asam::ONE_LINK, message);
                }
            }
        }
    }

    fn check_incoming(&self, junction: &Junction, Connection { incoming, span, .. }: &Connection) {
        let Some(road) = self.roads.get(incoming.as_str()).map(|layout| layout.road) else { return };
        if let Some(own) = &road.junction {
            let message = format!(
                "incoming road {incoming} is a connecting road of junction {own}; expected a road outside junctions"
            );
            self.error(*span, asam::INCOMING, message);
        } else if road.ends_at(&junction.id).next().is_none() {
            let [from, to] = End::BOTH.map(|end| target(road, end));
            let message = format!(
                "incoming road {incoming} is linked to {from} and {to}; expected a link to junction {}",
                junction.id
            );
            self.report(Severity::Warning, *span, rules::ONE_SIDED, message);
        }
    }

    fn check_linkage(&self, Connection { incoming, onward, contact, span, .. }: &Connection) {
        let (Some(layout), Some(contact)) = (self.roads.get(onward.as_str()), *contact) else { return };
        if layout.road.links[contact as usize].as_ref().is_some_and(|link| !link.is_junction && link.id != *incoming) {
            let message = format!(
                "the contactPoint is {}, but the {} of connecting road {onward} is {}; expected incoming road {incoming}",
                end_name(contact),
                link_name(contact),
                target(layout.road, contact)
            );
            let own = if contact == End::Start { asam::START_LINKAGE } else { asam::END_LINKAGE };
            if asam::applies(own, self.minor) {
                self.error(*span, own, message);
            } else {
                self.report(Severity::Warning, *span, rules::ONE_SIDED, message);
            }
        }
    }
}
