//! Signals and objects.

use std::collections::HashSet;

use roadlens_source::Element;

use super::Checker;
use crate::rules;

impl Checker<'_> {
    pub(super) fn check_roadside(&self, root: Element) {
        for (group, kind, reference) in
            [("signals", "signal", "signalReference"), ("objects", "object", "objectReference")]
        {
            let mut ids = HashSet::new();
            for road in root.children("road") {
                for item in road.grandchildren(group, kind) {
                    if let Some(id) = item.text("id").filter(|id| !ids.insert(*id)) {
                        item.warning(rules::REPEATED_ID, format!("{kind} id {id} is taken; expected one of its own"));
                    }
                    if let Some(layout) = self.layout_of(road) {
                        self.check_range(item, "s", layout.road.length);
                    }
                    check_sizes(item);
                }
            }
            for item in root.children("road").flat_map(|road| road.grandchildren(group, reference)) {
                if let Some(id) = item.text("id").filter(|id| !ids.contains(id)) {
                    item.warning(rules::DANGLING, format!("{kind} {id} is not in the file; the reference is left out"));
                }
            }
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
