//! Checks signals and objects.

use std::collections::HashSet;

use roadlens_source::{Element, Findings, Span};

use super::Checker;
use crate::rules;

/// Each row names a group element, its items, and the element that refers to an item.
const KINDS: [[&str; 3]; 2] = [["signals", "signal", "signalReference"], ["objects", "object", "objectReference"]];

/// The ids that roads define and refer to, each with its kind.
#[derive(Default)]
pub(super) struct IdUses {
    defined: HashSet<(&'static str, String)>,
    references: Vec<((&'static str, String), Span)>,
}

impl IdUses {
    pub fn check(self, findings: &Findings) {
        for ((kind, id), span) in self.references.iter().filter(|(key, _)| !self.defined.contains(key)) {
            findings.warning(
                *span,
                rules::DANGLING,
                format!("{kind} {id} is not in the file; the reference is left out"),
            );
        }
    }
}

impl Checker<'_> {
    pub(super) fn check_roadside(&self, road: Element, id_uses: &mut IdUses) {
        for [group, kind, reference] in KINDS {
            for item in road.grandchildren(group, kind) {
                if let Some(id) = item.text("id").filter(|id| !id_uses.defined.insert((kind, (*id).to_owned()))) {
                    item.warning(rules::REPEATED_ID, format!("{kind} id {id} is taken; expected one of its own"));
                }
                if let Some(layout) = self.layout_of(road) {
                    self.check_range(item, "s", layout.road.length);
                }
                check_sizes(item);
            }
            let references = road.grandchildren(group, reference);
            id_uses
                .references
                .extend(references.filter_map(|item| Some(((kind, item.text("id")?.to_owned()), item.span()))));
        }
    }
}

fn check_sizes(item: Element) {
    for name in ["width", "height", "length", "radius"] {
        if let Some(size) = item.peek(name).filter(|size| *size < 0.0) {
            item.warning(rules::IMPLAUSIBLE, format!("<{}> has {name}={size}; expected 0 or more", item.name()));
        }
    }
}
