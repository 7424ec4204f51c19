use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec2, dvec2};
use proptest::{prelude::*, test_runner::RngSeed};
use roadlens_geometry::{Cubic, Curve, Station, Tolerance, sample};

/// Returns a clothoid from zero curvature, by the Fresnel integrals of an outside library.
fn clothoid(rate: f64, s: f64) -> DVec2 {
    let scale = (PI / rate.abs()).sqrt();
    let (sine, cosine) = fresnel::fresnl(s / scale);
    dvec2(cosine, sine * rate.signum()) * scale
}

/// Returns the arc length of y = c·x² from its vertex.
fn parabola_length(c: f64, x: f64) -> f64 {
    let slope = 2.0 * c * x;
    (slope * slope.hypot(1.0) + slope.asinh()) / (4.0 * c)
}

#[test]
fn a_quarter_circle_ends_at_its_corner() {
    let end = Curve::arc(0.01, 50.0 * PI).pose(50.0 * PI);
    assert!(end.position.distance(dvec2(100.0, 100.0)) < 1e-12);
    assert!((end.heading - FRAC_PI_2).abs() < 1e-15);
}

#[test]
fn a_spiral_of_constant_curvature_is_a_circle() {
    let curve = Curve::spiral([0.05, 0.05], 20.0 * TAU);
    assert!(curve.pose(20.0 * PI).position.distance(dvec2(0.0, 40.0)) < 1e-11);
    assert!(curve.pose(20.0 * TAU).position.length() < 1e-11);
}

#[test]
fn a_curve_that_starts_at_rest_has_the_length_and_heading_of_its_shape() {
    // The semicubical parabola (p², p³) has length ((4 + 9p²)^1.5 - 8) / 27.
    let length = (13.0_f64.powf(1.5) - 8.0) / 27.0;
    let curve = Curve::parametric([Cubic([0.0, 0.0, 1.0, 0.0]), Cubic([0.0, 0.0, 0.0, 1.0])], 1.0, length);
    assert!((curve.true_length() - length).abs() < 1e-10);
    assert!(curve.pose((6.25_f64.powf(1.5) - 8.0) / 27.0).position.distance(dvec2(0.25, 0.125)) < 1e-10);
    assert!(curve.pose(0.0).heading.abs() < 1e-5);
}

#[test]
fn a_straight_takes_one_chord() {
    let line = |station: Station| vec![dvec2(station.s(), 0.0).extend(0.03 * station.s())];
    assert_eq!(sample(line, [0.0, 5000.0], Tolerance { distance: 0.01, heading: 0.01 }).len(), 2);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn spirals_match_the_fresnel_integrals(from in -0.2..0.2, change in 0.001..0.2, falls: bool, length in 1.0..300.0, fraction in 0.0..=1.0) {
        let rate = f64::copysign(change / length, if falls { -1.0 } else { 1.0 });
        let (start, s) = (from / rate, length * fraction);
        let turned = DVec2::from_angle(-rate * start * start / 2.0);
        let expected = turned.rotate(clothoid(rate, start + s) - clothoid(rate, start));
        let pose = Curve::spiral([from, from + rate * length], length).pose(s);
        prop_assert!(pose.position.distance(expected) < 1e-7, "{} against {expected}", pose.position);
        prop_assert!((pose.curvature - (from + rate * s)).abs() < 1e-12);
    }

    #[test]
    fn a_graph_is_walked_by_arc_length(c in 0.001..0.5, x in 0.1..60.0) {
        let pose = Curve::graph(Cubic([0.0, 0.0, c, 0.0]), parabola_length(c, 60.0)).pose(parabola_length(c, x));
        prop_assert!(pose.position.distance(dvec2(x, c * x * x)) < 1e-6);
        prop_assert!((pose.heading - (2.0 * c * x).atan()).abs() < 1e-8);
        prop_assert!((pose.curvature - 2.0 * c / (2.0 * c * x).hypot(1.0).powi(3)).abs() < 1e-8);
    }

    #[test]
    fn a_parametric_curve_is_scaled_to_its_stated_length(c in 0.001..0.1, x in 0.1..40.0, scale in 0.8..1.2) {
        let coordinates = [Cubic([0.0, 40.0, 0.0, 0.0]), Cubic([0.0, 0.0, c * 1600.0, 0.0])];
        let curve = Curve::parametric(coordinates, 1.0, scale * parabola_length(c, 40.0));
        prop_assert!(curve.pose(scale * parabola_length(c, x)).position.distance(dvec2(x, c * x * x)) < 1e-7);
    }

    #[test]
    fn chords_keep_to_the_tolerance(from in -0.2..0.2, to in -0.2..0.2, length in 1.0..200.0) {
        let curve = Curve::spiral([from, to], length);
        let line = |station: Station| vec![curve.pose(station.s()).position.extend(0.0)];
        for pair in sample(line, [0.0, length], Tolerance { distance: 0.01, heading: 0.01 }).windows(2) {
            let (start, end) = (pair[0].points[0].truncate(), pair[1].points[0].truncate());
            let direction = (end - start).normalize();
            for step in 0..=8 {
                let pose = curve.pose(pair[0].s + (pair[1].s - pair[0].s) * f64::from(step) / 8.0);
                prop_assert!(direction.perp_dot(pose.position - start).abs() <= 0.01);
                prop_assert!(direction.angle_to(DVec2::from_angle(pose.heading)).abs() <= 0.01);
            }
        }
    }
}
