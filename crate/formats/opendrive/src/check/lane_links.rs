//! ASAM's rules on links between lanes.

use std::collections::{BTreeMap, HashSet};

use roadlens_geometry::Station;
use roadlens_network::{End, Extent, LaneEnd};
use roadlens_source::{FindingSite, Severity};

use super::{
    Checker,
    joints::{Between, Joint, Tip},
    records::SAME,
};
use crate::{
    asam, rules,
    vocabulary::{end_name, link_name},
};

/// The widest gap between linked lanes that ASAM's checker lets pass.
const WIDEST_GAP: f64 = 0.01;
/// The types of lane that it holds to that.
const FITTED_TYPES: &str =
    "driving entry exit onRamp offRamp connectingRamp slipLane parking biking border stop restricted";

impl Checker<'_> {
    pub(super) fn check_lane_links(&self, joints: &[Joint]) {
        for joint in joints {
            self.check_return(joint);
            self.check_level(joint);
            self.check_appearance(joint);
            self.check_direction(joint);
        }
        self.check_zero_widths(joints);
        let mut reported = HashSet::new();
        let is_one_fan = |a: &Joint, b: &Joint| a.from.at == b.from.at && a.between == b.between && is_own_link(a);
        for fan in joints.chunk_by(is_one_fan) {
            self.check_fit(fan, &mut reported);
        }
    }

    fn name(&self, tip: Tip) -> &str {
        &self.network[tip.at.lane].name
    }

    fn link_site(&self, joint: &Joint) -> FindingSite {
        FindingSite { span: joint.span, ..self.network.end_site(joint.from.at) }
    }

    /// As the file has it, which may be below zero. Nothing for a lane that is given by its border.
    fn width(&self, Tip { at, lane }: Tip) -> Option<f64> {
        let Extent::Width(widths) = &lane.band.extent else { return None };
        let range = self.network[at.lane].range;
        (!widths.is_empty()).then(|| widths.held_value(Station::within(range[at.end as usize], range)))
    }

    fn check_return(&self, &Joint { from, to, between, .. }: &Joint) {
        let must_return = matches!(between, Between::Sections | Between::Roads { is_in_junction: false });
        if must_return && to.lane.links[to.at.end as usize].iter().all(|(id, _)| *id != from.lane.id) {
            let message = format!(
                "lane {} has no link back to {}, which is linked to it; expected <{} id=\"{}\"/>",
                self.name(to),
                self.name(from),
                link_name(to.at.end),
                from.lane.id
            );
            let site = self.network.end_site(to.at);
            if asam::applies(asam::BOTH_WAYS, self.minor) {
                self.error(site, asam::BOTH_WAYS, message);
            } else {
                self.report(Severity::Warning, site, rules::ONE_SIDED, message);
            }
        }
    }

    fn check_level(&self, &Joint { from, to, between, .. }: &Joint) {
        let [own, other] = [from, to].map(|tip| tip.lane.band.is_level);
        if own != other && between != Between::Direct {
            let message = format!(
                "lane {} has level={own} and is linked to {}, which has {other}; expected the same",
                self.name(from),
                self.name(to)
            );
            self.report(Severity::Warning, self.network.end_site(from.at), asam::LEVEL, message);
        }
    }

    fn check_appearance(&self, joint @ &Joint { from, to, between, .. }: &Joint) {
        // Within a road, a lane that narrows to nothing is leaving, not appearing.
        let is_onward = if between == Between::Sections { from.at.end == End::End } else { between != Between::Direct };
        if is_onward && self.width(to).is_some_and(|width| width.abs() < SAME) {
            let message = format!(
                "lane {} is linked to {}, which has no width there; expected a link to the continuing lane alone",
                self.name(from),
                self.name(to)
            );
            self.error(self.network.end_site(joint.from.at), asam::NEW_LANE, message);
        }
    }

    fn check_direction(&self, joint @ &Joint { from, to, between, .. }: &Joint) {
        let may_enter =
            |at: LaneEnd, entry: End| self.network[at.lane].is_two_way() || self.network[at.lane].entry == entry;
        let against = [(from, from.at.end.opposite()), (to, to.at.end)]
            .into_iter()
            .find(|(tip, entry)| !may_enter(tip.at, *entry));
        if let (Between::Connection, Some((tip, _))) = (between, against) {
            let message = format!(
                "<laneLink> from {} to {} runs against the traffic of {}; expected only lanes that lead into the junction",
                self.name(from),
                self.name(to),
                self.name(tip)
            );
            self.error(self.link_site(joint), asam::ONE_LINK, message);
        }
    }

    fn check_zero_widths(&self, joints: &[Joint]) {
        let lanes = self.layouts.iter().flat_map(|layout| layout.lanes());
        let all = lanes.flat_map(|&(id, lane)| End::BOTH.map(|end| Tip { at: LaneEnd { lane: id, end }, lane }));
        let in_connections = joints.iter().filter(|joint| joint.between == Between::Connection);
        let linked = all
            .filter(|tip| !tip.lane.links[tip.at.end as usize].is_empty())
            .chain(in_connections.flat_map(|joint| [joint.from, joint.to]));
        let closed = linked.filter_map(|tip| Some((tip.at, self.width(tip).filter(|width| *width < SAME)?)));
        for (at, width) in closed.collect::<BTreeMap<_, _>>() {
            let message = format!(
                "lane {} has no width at its {} ({width:.1e} m), yet has a {} there; expected none",
                self.network[at.lane].name,
                end_name(at.end),
                link_name(at.end)
            );
            let rule = if at.end == End::Start { asam::ZERO_AT_START } else { asam::ZERO_AT_END };
            self.error(self.network.end_site(at), rule, message);
        }
    }

    /// Each corner of a lane's end must meet a corner of one of the lanes that it is linked to.
    fn check_fit(&self, fan: &[Joint], reported: &mut HashSet<[LaneEnd; 2]>) {
        let &Joint { from, to, between, .. } = &fan[0];
        let is_fitted = FITTED_TYPES.split(' ').any(|name| name.eq_ignore_ascii_case(&from.lane.type_name));
        let is_part = is_own_link(&fan[0]) && to.lane.links[to.at.end as usize].len() > 1;
        if !is_fitted || is_part || between == Between::Direct || !asam::applies(asam::NO_GAPS, self.minor) {
            return;
        }
        let corners = |tip: Tip| self.network.facing_edges(tip.at).map(|corner| corner.truncate());
        for own in corners(from) {
            let gaps = fan.iter().flat_map(|joint| corners(joint.to).map(|corner| (own.distance(corner), joint.to)));
            let Some((gap, to)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            if gap > WIDEST_GAP && reported.insert([from.at.min(to.at), from.at.max(to.at)]) {
                let message = format!(
                    "a corner of lane {} is {gap:.4} m from linked lane {}; expected at most {WIDEST_GAP} m",
                    self.name(from),
                    self.name(to)
                );
                self.error(self.network.end_site(from.at), asam::NO_GAPS, message);
            }
        }
    }
}

/// Whether the lane states it itself, and not a junction.
fn is_own_link(joint: &Joint) -> bool {
    matches!(joint.between, Between::Sections | Between::Roads { .. })
}
