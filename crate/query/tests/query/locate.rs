use std::{collections::BTreeSet, f64::consts::FRAC_PI_2, sync::LazyLock};

use glam::{DVec2, DVec3};
use proptest::{prelude::*, sample::Index};
use roadlens_engine::Map;
use roadlens_geometry::{Tolerance, polyline};
use roadlens_testing::{xodr::*, *};

/// Nearer to an edge than this, brute force cannot tell.
const DOUBT: f64 = 0.005;

/// Every lane's name and outline.
type Outlines = Vec<(String, Vec<DVec3>)>;

thread_local! {
    static MAPS: [Map; 2] = [open(SAMPLE_TOWN), open(FORK)];
}
static OUTLINES: LazyLock<[Outlines; 2]> = LazyLock::new(|| MAPS.with(|maps| maps.each_ref().map(outlines)));

fn outlines(map: &Map) -> Outlines {
    let outline = |lane| {
        let rows = map.network().outline(lane, Tolerance { distance: 0.001, heading: 0.05 });
        let ring = rows.iter().map(|row| row[0]).chain(rows.iter().rev().map(|row| row[2])).chain([rows[0][0]]);
        (map.network()[lane].name.clone(), ring.map(|point| point.with_z(0.0)).collect())
    };
    map.network().lane_ids().map(outline).collect()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn locate_agrees_with_brute_force(which in 0..2_usize, near: [Index; 2], shift in [-4.0..4.0, -4.0..4.0]) {
        let outlines = &OUTLINES[which];
        let point = near[1].get(&near[0].get(outlines).1).truncate() + DVec2::from(shift);
        let found = MAPS.with(|maps| maps[which].locate(point.x, point.y, None));
        let found: BTreeSet<_> = found.lanes.into_iter().map(|lane| lane.id).collect();
        for (name, ring) in outlines {
            let is_near = |edge: &[DVec3]| polyline::foot([edge[0], edge[1]], point.extend(0.0)).truncate().distance(point) < DOUBT;
            prop_assert!(found.contains(name) == polyline::encloses(ring, point) || ring.windows(2).any(is_near), "{}", name);
        }
    }
}

#[test]
fn height_decides_between_stacked_roads() {
    let map = map(&[Road::new("low").xml(), Road::new("high").from(50.0, -50.0, FRAC_PI_2).elevation(6.0, 0.0).xml()]);
    let ids = |z| map.locate(51.0, -1.5, z).lanes.into_iter().map(|lane| lane.id).collect::<Vec<_>>();
    assert_eq!(ids(Some(1.0)), ["low/0/-1", "high/0/-1"]);
    assert_eq!([ids(Some(4.0)), ids(None)], [["high/0/-1", "low/0/-1"]; 2]);
    let on_top = &map.locate(51.0, -1.5, None).lanes[0];
    assert_near(on_top.s, 48.5, 1e-9);
    assert_near(on_top.t, -1.0, 1e-9);
    assert!(map.locate(1e300, 9.0, Some(-1e300)).lanes.is_empty());
}

#[test]
fn a_lane_is_inspected_where_a_finding_on_it_is() {
    // The width is 0.01 (s - 30)² - 1, which is least at s = 30.
    let width = "<width sOffset='0' a='8' b='-0.6' c='0.01' d='0'/>";
    let text = Road::new("1").right(&lane(-1, "driving", width)).arc(0.001, 100.0).document();
    let found = findings(&text).into_iter().find(|finding| finding.rule == "lane.negative-width").unwrap();
    let spot = open(&text).inspect_near(&found.item.unwrap(), found.position.unwrap()).unwrap();
    assert_near(spot.lane.unwrap().s, 30.0, 1e-4);
}
