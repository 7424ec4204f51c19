//! Checks signals and objects.

use std::collections::HashSet;

use roadlens_source::{Element, Findings, Span};

use super::Checker;
use crate::rules;

/// Each row names a group element, its items, and the element that refers to an item.
const KINDS: [[&str; 3]; 2] = [["signals", "signal", "signalReference"], ["objects", "object", "objectReference"]];

/// An id with its kind, and the element that has it.
type IdUse = ((&'static str, String), Span);

/// The ids that some roads define and refer to.
#[derive(Default)]
pub(super) struct IdUses {
    defined: Vec<IdUse>,
    references: Vec<IdUse>,
}

impl IdUses {
    /// The uses are in file order.
    pub fn check(all: &[Self], findings: &Findings) {
        let mut defined = HashSet::new();
        for ((kind, id), span) in all.iter().flat_map(|uses| &uses.defined).filter(|(key, _)| !defined.insert(key)) {
            findings.warning(*span, rules::REPEATED_ID, format!("{kind} id {id} is taken; expected one of its own"));
        }
        for ((kind, id), span) in all.iter().flat_map(|uses| &uses.references).filter(|(key, _)| !defined.contains(key))
        {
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
            let id_use = |item: Element| Some(((kind, item.text("id")?.to_owned()), item.span()));
            for item in road.grandchildren(group, kind) {
                id_uses.defined.extend(id_use(item));
                if let Some(layout) = self.layout_of(road) {
                    self.check_range(item, "s", layout.road.length);
                }
                check_sizes(item);
            }
            id_uses.references.extend(road.grandchildren(group, reference).filter_map(id_use));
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
