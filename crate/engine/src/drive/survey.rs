use roadlens_source::Findings;
use serde::Serialize;

use crate::{Finding, Map};

/// What driving every lane has shown.
#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    pub lanes: usize,
    pub distance: f64,
    pub findings: Vec<Finding>,
}

impl Map {
    pub fn drive_every_lane(&self) -> Survey {
        let findings = Findings::default();
        let (lanes, distance) = roadlens_sim::survey(&self.network, &findings);
        Survey { lanes, distance, findings: crate::check::describe(findings, &self.source) }
    }
}
