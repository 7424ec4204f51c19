//! Faults that mean the same in every format.

mod continuity;
mod topology;

use roadlens_source::{Cause, FindingSite, Findings};

pub(crate) use self::topology::lanes_beyond;
use crate::{End, LaneEnd, LaneId, Network, SectionId};

impl Network {
    pub fn check_continuity(&self, findings: &Findings) {
        continuity::check(self, findings);
    }

    /// The format's own checks have reported the `explained` ends already.
    pub fn check_topology(&self, explained: &[LaneEnd], findings: &Findings) {
        topology::check(self, explained, findings);
    }

    /// Gives a lane's element, and its centre at `s`.
    pub fn site(&self, lane: LaneId, s: f64) -> FindingSite {
        let position = Some(self.centre(lane, s).into());
        FindingSite { position, item: Some(self[lane].name.clone()), ..self[lane].details.span.into() }
    }

    pub fn end_site(&self, end: LaneEnd) -> FindingSite {
        FindingSite { cause: Some(self.joint(end)), ..self.site(end.lane, self.s_at(end)) }
    }

    /// Gives the same cause for the lane ends of a section, and for those of the sections that it meets there.
    pub fn joint(&self, end: LaneEnd) -> Cause {
        let own = self.section_end(end);
        let abutting = |(section, end): (SectionId, End)| self[section].abutting[end as usize].iter().copied();
        let (section, end) = abutting(own).flat_map(|other| abutting(other).chain([other])).fold(own, Ord::min);
        Cause::Joint(2 * section.0 + end as u32)
    }
}
