use roadlens_network::{End, LaneEnd, Network};
use roadlens_source::{Findings, Span};

use super::lanes::Layout;
use crate::rules;

/// Lanes this close meet on the ground.
const TOUCHING: f64 = 0.05;
/// If two lanes are this close, the others need not be measured.
const EXACT: f64 = 1e-3;
/// A stated contact point is only doubted where its lanes are further apart than this, and the other end is not.
const APART: f64 = 0.5;

/// Two linked roads. It finds the ends at which they meet, where the file is silent or evidently wrong.
pub struct RoadContact<'a> {
    pub network: &'a Network,
    pub roads: [&'a Layout<'a>; 2],
    /// These are the ids of the lanes that are linked, on each road.
    pub lanes: Vec<[i32; 2]>,
}

impl RoadContact<'_> {
    /// Returns the distance between the closest linked lanes, or between the reference lines if there are none.
    fn gap(&self, ends: [End; 2]) -> f64 {
        let lane_end = |road: usize, id: i32| {
            let (lane, _) = self.roads[road].lanes_at(ends[road]).find(|(_, lane)| lane.id == id)?;
            Some(self.network.end_point(LaneEnd { lane: *lane, end: ends[road] }).truncate())
        };
        let road_end = |road: usize| self.roads[road].road.end_pose(ends[road]).position;
        let gaps = self.lanes.iter().filter_map(|[from, to]| Some(lane_end(0, *from)?.distance(lane_end(1, *to)?)));
        let mut least = None;
        for gap in gaps {
            if *least.insert(gap.min(least.unwrap_or(gap))) <= EXACT {
                break;
            }
        }
        least.unwrap_or_else(|| road_end(0).distance(road_end(1)))
    }

    pub fn touches(&self, ends: [End; 2]) -> bool {
        self.gap(ends) <= TOUCHING
    }

    pub fn nearest(&self, first: &[End], second: &[End]) -> [End; 2] {
        let pairs = first.iter().flat_map(|first| second.iter().map(move |second| [*first, *second]));
        pairs.min_by(|a, b| self.gap(*a).total_cmp(&self.gap(*b))).unwrap_or([End::End, End::Start])
    }

    /// Returns the ends that meet: one of the first road's `candidates`, and an end of the second road.
    pub fn ends(&self, candidates: &[End], contact: Option<End>, span: Span, findings: &Findings) -> [End; 2] {
        let report =
            |problem: &str| findings.warning(span, rules::CONTACT_POINT, format!("{problem}; the nearer end is used"));
        let Some(contact) = contact else {
            report("the link has no contactPoint");
            return self.nearest(candidates, &End::BOTH);
        };
        let stated = self.nearest(candidates, &[contact]);
        let gap = self.gap(stated);
        if gap > APART {
            let other = self.nearest(candidates, &[contact.opposite()]);
            if self.gap(other) <= APART.min(gap / 10.0) {
                report(&format!("the contactPoint is {gap:.2} m away, while the road's other end touches"));
                return other;
            }
        }
        stated
    }
}
