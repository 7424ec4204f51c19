//! Checks the reference line.

use roadlens_geometry::{Cubic, Curve, principal};
use roadlens_source::{Cause, Element, FindingSite, Severity};

use super::{Checker, graded, records::SAME};
use crate::{asam, model::Road, rules};

/// This and the next are in radians.
const MIN_NOTED_KINK: f64 = 0.001;
const MIN_WARNED_KINK: f64 = 0.02;
/// This is per metre. Lines and arcs may meet without a spiral, so a jump is only a note.
const MIN_CURVATURE_JUMP: f64 = 0.001;
const TINY_ROAD: f64 = 0.01;

impl Checker<'_> {
    pub(super) fn check_plan(&self, element: Element, road: &Road) {
        self.check_joins(road);
        self.check_length(road);
        let geometries: Vec<_> = element.grandchildren("planView", "geometry").collect();
        for pair in geometries.windows(2) {
            self.check_sequence(pair[0], pair[1]);
        }
        for geometry in geometries {
            if let Some(shape) = geometry.child("paramPoly3") {
                self.check_param_poly3(geometry, shape);
            }
        }
    }

    fn check_joins(&self, road: &Road) {
        for (pair, span) in road.reference_line.plan.records().windows(2).zip(&road.geometries[1..]) {
            let [(start, before), (s, curve)] = pair else { continue };
            let (from, to) = (before.pose(before.length()), curve.pose(0.0));
            let this = format!("the geometry at s={s:.3} of road {}", road.id);
            let gap = from.position.distance(to.position);
            if let Some(severity) = Severity::of_mismatch(gap) {
                let message = format!(
                    "{this} starts {gap:.4} m from where the one before ends; expected x={:.4}, y={:.4}",
                    from.position.x, from.position.y
                );
                let site = FindingSite { cause: Some(Cause::Element(span.start)), ..(*span).into() };
                if severity != Severity::Note {
                    self.error(site.clone(), asam::NO_GAPS, message.clone());
                }
                self.report(severity, site, rules::GAP, message);
            }
            let kink = principal(to.heading - from.heading);
            if kink.abs() > MIN_NOTED_KINK {
                let message = format!(
                    "{this} starts with a kink of {kink:.4} rad; expected the heading {:.4} of the one before",
                    to.heading - kink
                );
                self.report(Severity::Warning.only_if(kink.abs() > MIN_WARNED_KINK), *span, rules::KINK, message);
            }
            if (to.curvature - from.curvature).abs() > MIN_CURVATURE_JUMP {
                let message = format!(
                    "{this} starts with curvature {:.5} /m; a smooth line would keep the {:.5} /m before it",
                    to.curvature, from.curvature
                );
                self.report(Severity::Note, *span, rules::CURVATURE_JUMP, message);
            }
            let expected = start + before.length();
            if let Some(severity) = graded(s - expected, Severity::Warning) {
                let message = format!("{this} follows one that ends at s={expected:.4}; expected the same s");
                self.report(severity, *span, rules::LENGTH, message);
            }
        }
    }

    fn check_length(&self, Road { id, length, reference_line, span, .. }: &Road) {
        let sum: f64 = reference_line.plan.records().iter().map(|(_, curve)| curve.length()).sum();
        if let Some(severity) = graded(length - sum, Severity::Warning) {
            let message = format!("road {id} has length {length:.4}; expected {sum:.4}, the sum of its geometries");
            self.report(severity, *span, rules::LENGTH, message);
        }
        if *length < TINY_ROAD {
            let message = format!("road {id} is {length:.2e} m long; expected at least {TINY_ROAD} m");
            self.report(Severity::Note, *span, rules::TINY, message);
        }
    }

    /// Checks two geometries that follow one another in the file.
    fn check_sequence(&self, before: Element, geometry: Element) {
        if let [Some(earlier), Some(s)] = [before, geometry].map(|each| each.peek("s"))
            && s < earlier
        {
            let rule =
                if asam::applies(asam::GEOMETRY_ORDER, self.minor) { asam::GEOMETRY_ORDER } else { rules::UNSORTED };
            let message =
                format!("<geometry> at s={s} follows one at {earlier}; expected rising s, so they are sorted");
            self.error(geometry.span(), rule, message);
        }
        if let [Some(earlier), Some(heading)] = [before, geometry].map(|each| each.child("line").and(each.peek("hdg")))
            && (heading - earlier).abs() < SAME
        {
            let message =
                format!("this line carries on the one before at heading {heading:.4}; one <geometry> would do");
            self.report(Severity::Note, geometry.span(), asam::REDUNDANT, message);
        }
    }

    fn check_param_poly3(&self, geometry: Element, shape: Element) {
        let cubic = |names: [&str; 4]| Cubic(names.map(|name| shape.peek(name).unwrap_or(0.0)));
        let (u, v) = (cubic(["aU", "bU", "cU", "dU"]), cubic(["aV", "bV", "cV", "dV"]));
        let ([a_u, b_u, ..], [a_v, b_v, ..]) = (u.0, v.0);
        let (offset, angle) = (a_u.hypot(a_v), b_v.atan2(b_u).abs());
        if offset > SAME || b_v.abs() > SAME || b_u <= 0.0 {
            let message =
                format!("<paramPoly3> has aU={a_u}, aV={a_v}, bV={b_v} and bU={b_u}; expected 0, 0, 0 and over 0");
            let matters =
                graded(offset, Severity::Error) == Some(Severity::Error) || angle > MIN_NOTED_KINK || b_u <= 0.0;
            self.report(Severity::Error.only_if(matters), shape.span(), asam::ALIGNED, message);
        }
        if shape.text("pRange").is_none() {
            shape.note(rules::ASSUMED, "<paramPoly3> has no pRange; normalized is used".into());
        }
        let Some(length) = geometry.peek("length").filter(|length| *length > 0.0) else { return };
        let (last, broken) = if shape.has("pRange", "arcLength") {
            (length, &[(asam::ARC_RANGE, Severity::Error)][..])
        } else {
            (1.0, &[(asam::UNIT_RANGE, Severity::Error), (asam::CURVE_LENGTH, Severity::Warning)][..])
        };
        let actual = Curve::parametric([u, v], last, length).true_length();
        let by_revision =
            if asam::applies(broken[0].0, self.minor) { broken } else { &[(rules::LENGTH, Severity::Warning)] };
        for &(rule, severity) in by_revision {
            if let Some(severity) = graded(actual - length, severity) {
                let message =
                    format!("<paramPoly3> is {actual:.4} m long from p=0 to {last}; expected its length, {length:.4}");
                self.report(severity, geometry.span(), rule, message);
            }
        }
    }
}
