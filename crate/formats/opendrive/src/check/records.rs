//! Checks lists of records that each apply from their own s to the next record's.

use roadlens_geometry::Cubic;
use roadlens_source::{Element, Severity};

use super::{Checker, graded};
use crate::{asam, model::Road, rules, vocabulary::permanent_lanes};

/// Numbers closer than this are the same to ASAM's rules.
pub const SAME: f64 = 1e-6;
/// A round speed of this or more, without a unit, was probably meant in km/h rather than m/s.
const LIKELY_KILOMETRES: f64 = 30.0;

fn cubic(record: Element) -> Option<Cubic> {
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| record.peek(name));
    Some(Cubic([a?, b?, c?, d?]))
}

impl Checker<'_> {
    pub(super) fn check_records(&self, element: Element, road: &Road) {
        self.check_list(element.grandchildren("elevationProfile", "elevation"), "s", road.length);
        self.check_list(element.grandchildren("lateralProfile", "superelevation"), "s", road.length);
        self.check_list(element.children("type"), "s", road.length);
        element.grandchildren("type", "speed").for_each(check_speed);
        if let Some(lanes) = permanent_lanes(element) {
            self.check_list(lanes.children("laneOffset"), "s", road.length);
        }
        for geometry in element.grandchildren("planView", "geometry") {
            self.check_range(geometry, "s", road.length);
        }
    }

    /// The attribute `start` should lie between 0 and `length`.
    pub(super) fn check_range(&self, record: Element, start: &str, length: f64) {
        let Some(s) = record.peek(start) else { return };
        if let Some(severity) = graded(s - s.clamp(0.0, length.max(0.0)), Severity::Warning) {
            let message = format!("<{}> has {start}={s:.4}; expected 0 to {length:.4}", record.name());
            self.report(severity, record.span(), rules::OFF_RANGE, message);
        }
    }

    pub(super) fn check_list<'a>(&self, records: impl Iterator<Item = Element<'a>>, start: &str, length: f64) {
        let mut before: Option<(f64, Element)> = None;
        for (s, record) in records.filter_map(|record| Some((record.peek(start)?, record))) {
            self.check_range(record, start, length);
            let Some((earlier, other)) = before.replace((s, record)) else { continue };
            let name = record.name();
            if s == earlier {
                other.note(rules::UNUSED, format!("<{name}> covers nothing, since the next has the same {start}={s}"));
            }
            if let Some((continued, own)) = cubic(other).zip(cubic(record))
                && continued.shifted(s - earlier).minus(&own).0.iter().all(|difference| difference.abs() < SAME)
            {
                let message =
                    format!("<{name}> at {start}={s:.3} carries on the one at {earlier:.3}; one record would do");
                self.report(Severity::Note, record.span(), asam::REDUNDANT, message);
            }
        }
    }
}

pub fn check_speed(limit: Element) {
    if let (None, Some(speed)) = (limit.text("unit"), limit.peek("max")) {
        let message = format!("<speed> has max={speed} and no unit; m/s is used, which is {:.0} km/h", speed * 3.6);
        limit.report(
            Severity::Warning.only_if(speed >= LIKELY_KILOMETRES && speed % 10.0 == 0.0),
            rules::ASSUMED,
            message,
        );
    }
}
