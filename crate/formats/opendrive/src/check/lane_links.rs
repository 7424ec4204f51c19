//! Checks ASAM's rules on links between lanes.

use std::collections::HashSet;

use roadlens_geometry::{SharedSort, Station};
use roadlens_network::{End, Extent, LaneEnd};
use roadlens_source::{FindingSite, Severity};

use super::{
    Checker,
    records::SAME,
    stated_links::{LinkKind, StatedEnd, StatedLink},
};
use crate::{
    asam, rules,
    vocabulary::{end_name, link_name},
};

/// ASAM's checker accepts a gap up to this wide between linked lanes.
const WIDEST_GAP: f64 = 0.01;
/// ASAM's checker applies that rule to these lane types.
const FITTED_TYPES: &str =
    "driving entry exit onRamp offRamp connectingRamp slipLane parking biking border stop restricted";

impl Checker<'_> {
    pub(super) fn check_lane_links(&self, stated_links: &[StatedLink]) {
        for link in stated_links {
            self.check_link_back(link);
            self.check_level(link);
            self.check_appearance(link);
            self.check_direction(link);
        }
        self.check_zero_widths(stated_links);
        let mut reported = HashSet::new();
        let is_one_fan =
            |a: &StatedLink, b: &StatedLink| a.from.at == b.from.at && a.between == b.between && is_own_link(a);
        for fan in stated_links.chunk_by(is_one_fan) {
            self.check_fit(fan, &mut reported);
        }
    }

    fn name(&self, lane_end: StatedEnd) -> &str {
        &self.network[lane_end.at.lane].name
    }

    fn link_site(&self, link: &StatedLink) -> FindingSite {
        FindingSite { span: link.span, ..self.network.end_site(link.from.at) }
    }

    /// Returns the width as written, which may be negative, or `None` for a lane that is given by its border.
    fn width(&self, StatedEnd { at, lane }: StatedEnd) -> Option<f64> {
        let Extent::Width(widths) = &lane.band.extent else { return None };
        let range = self.network[at.lane].range;
        (!widths.is_empty()).then(|| widths.held_value(Station::within(range[at.end as usize], range)))
    }

    fn check_link_back(&self, &StatedLink { from, to, between, .. }: &StatedLink) {
        let must_return = matches!(between, LinkKind::Sections | LinkKind::Roads { is_in_junction: false });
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
                self.lane_error(&[from.at, to.at], site, asam::BOTH_WAYS, message);
            } else {
                self.report(Severity::Warning, site, rules::ONE_SIDED, message);
            }
        }
    }

    fn check_level(&self, &StatedLink { from, to, between, .. }: &StatedLink) {
        let [own, other] = [from, to].map(|lane_end| lane_end.lane.band.is_level);
        if own != other && between != LinkKind::Direct {
            let message = format!(
                "lane {} has level={own} and is linked to {}, which has {other}; expected the same",
                self.name(from),
                self.name(to)
            );
            self.report(Severity::Warning, self.network.end_site(from.at), asam::LEVEL, message);
        }
    }

    fn check_appearance(&self, link @ &StatedLink { from, to, between, .. }: &StatedLink) {
        // Within a road, a lane that narrows to nothing is leaving, not appearing.
        let is_onward =
            if between == LinkKind::Sections { from.at.end == End::End } else { between != LinkKind::Direct };
        if is_onward && self.width(to).is_some_and(|width| width.abs() < SAME) {
            let message = format!(
                "lane {} is linked to {}, which has no width there; expected a link to the continuing lane alone",
                self.name(from),
                self.name(to)
            );
            self.lane_error(&[from.at, to.at], self.network.end_site(link.from.at), asam::NEW_LANE, message);
        }
    }

    fn check_direction(&self, link @ &StatedLink { from, to, between, .. }: &StatedLink) {
        let may_enter =
            |at: LaneEnd, entry: End| self.network[at.lane].is_two_way() || self.network[at.lane].entry == entry;
        let against = [(from, from.at.end.opposite()), (to, to.at.end)]
            .into_iter()
            .find(|(lane_end, entry)| !may_enter(lane_end.at, *entry));
        if let (LinkKind::Connection, Some((lane_end, _))) = (between, against) {
            let message = format!(
                "<laneLink> from {} to {} runs against the traffic of {}; expected only lanes that lead into the junction",
                self.name(from),
                self.name(to),
                self.name(lane_end)
            );
            self.lane_error(&[from.at, to.at], self.link_site(link), asam::ONE_LINK, message);
        }
    }

    fn check_zero_widths(&self, stated_links: &[StatedLink]) {
        let lanes = self.layouts.iter().flat_map(|layout| layout.lanes());
        let all = lanes.flat_map(|&(id, lane)| End::BOTH.map(|end| StatedEnd { at: LaneEnd { lane: id, end }, lane }));
        let in_connections = stated_links.iter().filter(|link| link.between == LinkKind::Connection);
        let linked = all
            .filter(|lane_end| !lane_end.lane.links[lane_end.at.end as usize].is_empty())
            .chain(in_connections.flat_map(|link| [link.from, link.to]));
        let closed =
            linked.filter_map(|lane_end| Some((lane_end.at, self.width(lane_end).filter(|width| *width < SAME)?)));
        let mut closed: Vec<_> = closed.collect();
        closed.order_by_key(|(at, _)| *at);
        closed.dedup_by_key(|(at, _)| *at);
        for (at, width) in closed {
            let message = format!(
                "lane {} has no width at its {} ({width:.1e} m), yet has a {} there; expected none",
                self.network[at.lane].name,
                end_name(at.end),
                link_name(at.end)
            );
            let rule = if at.end == End::Start { asam::ZERO_AT_START } else { asam::ZERO_AT_END };
            self.lane_error(&[at], self.network.end_site(at), rule, message);
        }
    }

    /// Each corner of a lane's end must meet a corner of one of the lanes that it is linked to.
    fn check_fit(&self, fan: &[StatedLink], reported: &mut HashSet<[LaneEnd; 2]>) {
        let &StatedLink { from, to, between, .. } = &fan[0];
        let is_fitted = FITTED_TYPES.split(' ').any(|name| name.eq_ignore_ascii_case(&from.lane.type_name));
        let is_part = is_own_link(&fan[0]) && to.lane.links[to.at.end as usize].len() > 1;
        if !is_fitted || is_part || between == LinkKind::Direct || !asam::applies(asam::NO_GAPS, self.minor) {
            return;
        }
        let corners = |lane_end: StatedEnd| self.network.facing_edges(lane_end.at).map(|corner| corner.truncate());
        for own in corners(from) {
            let gaps = fan.iter().flat_map(|link| corners(link.to).map(|corner| (own.distance(corner), link.to)));
            let Some((gap, to)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            if gap > WIDEST_GAP && reported.insert([from.at.min(to.at), from.at.max(to.at)]) {
                let message = format!(
                    "a corner of lane {} is {gap:.4} m from linked lane {}; expected at most {WIDEST_GAP} m",
                    self.name(from),
                    self.name(to)
                );
                self.lane_error(&[from.at, to.at], self.network.end_site(from.at), asam::NO_GAPS, message);
            }
        }
    }
}

/// Returns whether the lane itself states the link, rather than a junction.
fn is_own_link(link: &StatedLink) -> bool {
    matches!(link.between, LinkKind::Sections | LinkKind::Roads { .. })
}
