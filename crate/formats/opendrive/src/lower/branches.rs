//! Links lanes into the middle of a road, as virtual junctions do.

use roadlens_network::{Branch, DirectedLane, End, LaneEnd, LaneId, MAX_LINKS, Network, Priority, RuleSource};
use roadlens_source::{Findings, Span};

use super::lanes::Layout;
use crate::rules;

/// This is the cosine of the widest angle at which a lane evidently runs with or against another.
const ALONGSIDE: f64 = 0.5;

/// The place where the end of one road meets another partway.
pub struct MidRoadContact<'a> {
    pub side_road: (&'a Layout<'a>, End),
    pub main_road: &'a Layout<'a>,
    pub s: f64,
}

/// Returns the direction on the main lane of traffic that leaves a lane end.
fn onward(network: &Network, end: LaneEnd, main: LaneId, s: f64) -> End {
    let direction = |lane, s| network.direction(lane, s);
    let outward = if end.end == End::End { 1.0 } else { -1.0 };
    let alignment = outward * direction(end.lane, network.s_at(end)).dot(direction(main, s));
    match alignment {
        ALONGSIDE.. => End::Start,
        _ if alignment <= -ALONGSIDE => End::End,
        _ if network[end.lane].entry == end.end => network[main].entry.opposite(),
        _ => network[main].entry,
    }
}

/// The message names the road, since findings with the same one count as one cause.
pub fn report_missing_lane(layout: &Layout, id: i32, span: Span, findings: &Findings) {
    let message = format!("road {} has no lane {id} there; the link is left out", layout.road.id);
    findings.warning(span, rules::DANGLING, message);
}

impl MidRoadContact<'_> {
    /// Joins a lane of the side road to one of the main road, by their ids.
    pub fn link(&self, network: &mut Network, [own, main]: [i32; 2], span: Span, findings: &Findings) {
        let ((layout, end), s) = (self.side_road, self.s.clamp(0.0, self.main_road.road.length));
        let lane = layout.lanes_at(end).find(|(_, lane)| lane.id == own).map(|(lane, _)| LaneEnd { lane: *lane, end });
        let (Some(end), Some(&lane)) = (lane, self.main_road.valid_lanes(s, &[[main; 2]]).first()) else {
            let (road, id) = if lane.is_some() { (self.main_road, main) } else { (layout, own) };
            return report_missing_lane(road, id, span, findings);
        };
        let branch = Branch { end, main: DirectedLane { lane, entry: onward(network, end, lane, s) }, s };
        if network.branches(end.lane).contains(&branch) {
            return;
        }
        if !network.add_branch(branch) {
            let message = format!("over {MAX_LINKS} links meet at one end; this one is left out");
            return findings.error(span, rules::LIMIT, message);
        }
        // The main road has priority, unless the file says otherwise.
        let first = self.main_road.lanes_across(s).into_iter().map(|(lane, _)| lane).collect();
        let source = RuleSource::Default("the priority of a virtual junction's main road");
        network.controls.priorities.push(Priority { first, yielding: vec![end.lane], source });
    }
}
