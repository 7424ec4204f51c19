//! Speed limits that are probably not what was meant.

use std::{collections::HashSet, ops::RangeInclusive};

use glam::DVec3;
use roadlens_network::{LaneId, Network, RuleSource, Ruling, SpeedLimit, rules};
use roadlens_source::{Cause, FindingSite, Findings};

/// No country posts a limit for cars outside this range, in km/h.
const POSTED: RangeInclusive<f64> = 3.0..=165.0;
/// A town's general limit, up to this many km/h, does not promise that each corner can be taken at it.
const TOWN_LIMIT: f64 = 57.0;
const GRAVITY: f64 = 9.81;
/// No ordinary car holds more acceleration to the side, even on a dry road. Real limits often ask for over half of it.
const GRIP: f64 = GRAVITY;
/// A curve is measured through three points this far apart, so that a kink is not taken for one.
const STEP: f64 = 5.0;
const MAX_STEPS: usize = 20_000;

pub fn check(network: &Network, findings: &Findings) {
    let mut reported = HashSet::new();
    for id in network.lane_ids().filter(|lane| network[*lane].is_drivable()) {
        for (range, ruling) in network[id].speed_zones(network[id].entry) {
            let Some(Ruling { value: SpeedLimit::Max(speed), source }) = ruling else { continue };
            let span = match source {
                RuleSource::Record(_, span) => span,
                RuleSource::Signal(signal) => network[signal].details.span,
                RuleSource::LaneType | RuleSource::Default(_) => continue,
            };
            let limit = || {
                format!(
                    "lane {} has a limit of {:.0} km/h, {}",
                    network[id].name,
                    speed * 3.6,
                    network.describe_source(source)
                )
            };
            if !POSTED.contains(&(speed * 3.6)) {
                if reported.insert(span.start) {
                    let message = format!("{}; expected {} to {} km/h", limit(), POSTED.start(), POSTED.end());
                    let site = FindingSite { span, ..network.site(id, range[0].midpoint(range[1])) };
                    findings.warning(site, rules::IMPLAUSIBLE_SPEED, message);
                }
            } else if speed * 3.6 > TOWN_LIMIT
                && network[id].junction.is_none()
                && let Some((s, radius, safe)) = slowest_curve(network, id, range, speed)
            {
                let message = format!(
                    "{}, in a curve of radius {radius:.0} m; expected at most {:.0} km/h there",
                    limit(),
                    (safe * 3.6).floor()
                );
                let site = FindingSite { cause: Some(Cause::Element(span.start)), ..network.site(id, s) };
                findings.warning(site, rules::FAST_CURVE, message);
            }
        }
    }
}

fn curvature_through([from, middle, to]: [DVec3; 3]) -> f64 {
    let [a, b] = [(middle - from).truncate(), (to - middle).truncate()];
    2.0 * a.perp_dot(b) / (a.length() * b.length() * (a + b).length())
}

/// Gives the s, the radius and the highest safe speed of the worst curve that cannot be taken at a speed.
fn slowest_curve(network: &Network, lane: LaneId, [from, to]: [f64; 2], speed: f64) -> Option<(f64, f64, f64)> {
    let stations: Vec<_> = (0..MAX_STEPS).map(|step| from + STEP * step as f64).take_while(|s| *s <= to).collect();
    let points: Vec<_> = stations.iter().map(|s| network.centre(lane, *s)).collect();
    let curves = points.windows(3).zip(stations.iter().skip(1)).filter_map(|(three, s)| {
        let curvature = curvature_through([three[0], three[1], three[2]]);
        if curvature.abs() * speed * speed <= GRIP || !curvature.is_finite() {
            return None;
        }
        // The centre of a lane that opens or narrows bends too, but then one edge runs straight on.
        let edges = [s - STEP, *s, s + STEP].map(|s| network.edges(lane, s));
        if [0, 1].into_iter().any(|side| curvature_through(edges.map(|it| it[side])) / curvature < 0.5) {
            return None;
        }
        // A road that leans into its curve bears some of the force.
        let borne = (-GRAVITY * network.measure(lane, *s, 0.5).banking.tan() * curvature.signum()).max(0.0);
        Some((*s, curvature.abs().recip(), ((GRIP + borne) / curvature.abs()).sqrt())).filter(|curve| curve.2 < speed)
    });
    curves.min_by(|a, b| a.2.total_cmp(&b.2))
}
