//! Resolves the traffic rules that take more than one lane's own records.

mod junctions;
mod lanes;
mod meaning;
mod paint;
mod posted;
mod reach;
mod signals;

use roadlens_source::Findings;

use super::Lowered;

impl Lowered<'_> {
    pub(super) fn resolve_rules(&mut self, findings: &Findings) {
        for layout in self.layouts.iter().chain(&self.temporary) {
            lanes::resolve(&mut self.network, layout, &self.map.regulations, findings);
        }
        let notices = signals::resolve(self, findings);
        junctions::resolve(&mut self.network, &self.layouts, &self.map.regulations, &notices);
        paint::resolve(&mut self.network);
    }
}
