//! Faults that mean the same in every format.

mod continuity;
mod topology;

use roadlens_source::{FindingSite, Findings};

pub(crate) use self::topology::lanes_beyond;
use crate::{LaneEnd, LaneId, Network};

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
        FindingSite { span: self[lane].details.span, position, item: Some(self[lane].name.clone()), s: None }
    }

    pub fn end_site(&self, LaneEnd { lane, end }: LaneEnd) -> FindingSite {
        self.site(lane, self[lane].range[end as usize])
    }
}
