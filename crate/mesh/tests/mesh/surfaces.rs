use proptest::prelude::*;

use roadlens_testing::{obj::Obj, xodr::*, *};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_mesh_is_within_a_centimetre_of_a_banked_helix(
        radius in 15.0..400.0_f64,
        slope in -0.1..0.1_f64,
        bank in -0.15..0.15_f64,
        spots in prop::collection::vec((0.1..59.9_f64, -3.98..3.98_f64), 40),
    ) {
        let road = Road::new("1").arc(1.0 / radius, 60.0).elevation(0.0, slope);
        let mesh = Obj::of(&road.lateral(&linear("superelevation", 0.0, bank, 0.0)).map());
        for (s, t) in spots {
            let (from_centre, angle) = (radius - t * bank.cos(), s / radius);
            let heights = mesh.heights("lane:", from_centre * angle.sin(), radius - from_centre * angle.cos());
            prop_assert_eq!(heights.len(), 1);
            prop_assert!((heights[0] - slope * s - t * bank.sin()).abs() <= 0.01);
        }
    }
}

#[test]
fn chords_keep_within_a_hundredth_of_a_radian_of_an_arc() {
    let lane = graph_lane(&Road::new("1").arc(0.1, 10.0).map(), "1/0/-1");
    let points: Vec<[f64; 3]> = serde_json::from_value(lane["left"].clone()).unwrap();
    for pair in points.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|[x, y, _]| x.atan2(10.0 - y));
        assert!((to - from) / 2.0 <= 0.01 + 1e-5);
    }
    assert!(points.len() < 2 * 50, "{} points, where 51 would do", points.len());
}

#[test]
fn a_straight_lane_has_two_triangles_for_each_record() {
    let widths = linear("width", 0.0, 3.0, 0.0) + &linear("width", 37.0, 3.0, 0.01);
    let mesh = Obj::of(&Road::new("1").right(&lane(-1, "driving", &widths)).map());
    assert_eq!(mesh.triangles("lane:").count(), 4);
    assert!(mesh.triangles("lane:").flatten().any(|corner| corner.x == 37.0));
    assert_near(mesh.plan_area("lane:"), 300.0 + 0.005 * 63.0 * 63.0, 1e-3);
}

#[test]
fn gaps_between_linked_roads_close_up_to_five_centimetres() {
    for (gap, layers) in [(0.04, 1), (0.08, 0)] {
        let first = Road::new("1").with(&road_link("successor", "2", "start"));
        let mesh = Obj::of(&map(&[first.xml(), Road::new("2").from(100.0 + gap, 0.0, 0.0).xml()]));
        assert_eq!(mesh.heights("lane:", 100.0 + gap / 2.0, -2.0).len(), layers);
    }
}

#[test]
fn markings_paint_their_lines_and_dashes() {
    let painted = |mark: &str| Obj::of(&Road::new("1").right(&driving(-1, mark)).map());
    let solid = painted("<roadMark sOffset='0' type='solid' width='0.2'/>");
    assert_near(solid.plan_area("marking:1/0/-1"), 20.0, 1e-3);
    assert_eq!(solid.heights("marking:", 50.0, -4.0).len(), 1);
    let double = painted("<roadMark sOffset='0' type='solid solid' width='0.2'/>");
    assert_near(double.plan_area("marking:"), 40.0, 1e-3);
    assert!(double.heights("marking:", 50.0, -4.0).is_empty());
    let line = "<type name='a' width='0.1'><line length='2' space='8' tOffset='0' sOffset='1' width='0.1'/></type>";
    let broken = painted(&format!("<roadMark sOffset='0' type='broken'>{line}</roadMark>"));
    assert_near(broken.plan_area("marking:"), 2.0, 1e-3);
    assert_eq!([0.5, 2.0, 5.0, 12.0].map(|x| broken.heights("marking:", x, -4.0).len()), [0, 1, 0, 1]);
}
