use roadlens_source::{Findings, Span};
use rustc_hash::FxHashMap;

use super::Layout;
use crate::rules;

/// Finds roads by the ids that the file uses.
pub struct Roads<'a> {
    by_id: FxHashMap<&'a str, &'a Layout<'a>>,
    by_junction: FxHashMap<&'a str, Vec<&'a Layout<'a>>>,
    findings: &'a Findings,
}

impl<'a> Roads<'a> {
    pub fn new(layouts: &'a [Layout<'a>], findings: &'a Findings) -> Self {
        let mut roads = Self { by_id: FxHashMap::default(), by_junction: FxHashMap::default(), findings };
        for layout in layouts {
            roads.by_id.entry(&layout.road.id).or_insert(layout);
            if let Some(junction) = &layout.road.junction {
                roads.by_junction.entry(junction).or_default().push(layout);
            }
        }
        roads
    }

    /// Returns the first road with an id.
    pub fn get(&self, id: &str) -> Option<&'a Layout<'a>> {
        self.by_id.get(id).copied()
    }

    /// Does the same as [`Self::get`], and reports that `what` at `span` is left out if the road is missing.
    pub fn require(&self, id: &str, what: &str, span: Span) -> Option<&'a Layout<'a>> {
        let layout = self.get(id);
        if layout.is_none() {
            self.findings.warning(span, rules::DANGLING, format!("road {id} is not in the file; {what} is left out"));
        }
        layout
    }

    /// Returns the roads that say they are in a junction.
    pub fn in_junction(&self, id: &str) -> &[&'a Layout<'a>] {
        self.by_junction.get(id).map_or(&[], Vec::as_slice)
    }
}
