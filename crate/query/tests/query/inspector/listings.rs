use std::f64::consts::FRAC_PI_6;

use glam::{DVec3, dvec2, dvec3};
use roadlens_query::{LabelKind, Labels, Outline};
use roadlens_scene::{Camera, Layers, Ray};

use super::{ON_EARTH, streets};
use roadlens_testing::{xodr::*, *};

const ALL: [LabelKind; 4] = [LabelKind::Road, LabelKind::Lane, LabelKind::Junction, LabelKind::Signal];

fn above(target: DVec3, distance: f64) -> Camera {
    Camera { target, distance, viewport: dvec2(1000.0, 600.0), ..Camera::default() }
}

#[test]
fn the_outline_unfolds_and_pages() {
    let map = streets("");
    let mut outline = Outline::new(&map);
    let titles = |outline: &Outline, first, count| {
        outline.page(&map, first, count).rows.into_iter().map(|row| row.title).collect::<Vec<_>>()
    };
    assert_eq!(titles(&outline, 0, 5), ["Roads", "road:508", "road:7", "Junctions", "Signals"]);
    assert_eq!(outline.reveal(&map, "7/0/1"), Some(4));
    assert_eq!(titles(&outline, 2, 4), ["road:7", "7/0/-1", "7/0/1", "Junctions"]);
    assert_eq!(outline.page(&map, 4, 1).rows[0].parent, Some(2));
    outline.set_open(&map, 0, false);
    outline.set_open(&map, 1, true);
    outline.set_open(&map, 2, true);
    assert_eq!(titles(&outline, 0, 4), ["Roads", "Junctions", "junction:7", "road:7"]);
    assert_eq!(titles(&outline, 999, 1).len(), 1);
}

#[test]
fn the_summary_has_the_header_and_the_length_of_the_lanes() {
    let summary = streets(&format!("<!-- <header name='old'/> -->{ON_EARTH}")).summary();
    assert_eq!(summary.header, [("name".into(), "A & B".into())]);
    assert!(summary.georeference.unwrap().starts_with("+proj=tmerc +lat_0=48"));
    // On the arc, what the outer lane gains the inner one loses.
    assert_near(summary.lane_lengths[0].1, 2.0 * 120.0, 0.05);
    assert_eq!(summary.extent.unwrap()[0], [1000.0, 1996.0, 0.0]);
    assert_near(summary.middle.unwrap()[0], 48.0, 1e-3);
}

#[test]
fn an_empty_map_has_empty_listings() {
    let map = map(&[]);
    assert!(map.summary().extent.is_none() && Outline::new(&map).page(&map, 3, 10).rows.is_empty());
    assert!(Labels::new(&map).place(&map, &Camera::default(), &ALL).is_empty());
    assert_eq!(map.search("1 2").miss.unwrap(), "The map has no lanes.");
}

#[test]
fn what_is_hidden_is_marked_in_the_outline_and_has_no_label_and_is_not_measured() {
    let mut map = streets("");
    map.show(Layers::USUAL, &[], &["508/1/1".into()]);
    let rows = Outline::new(&map).page(&map, 0, 3).rows;
    assert_eq!(rows.iter().map(|row| row.is_shown).collect::<Vec<_>>(), [true, true, false]);
    let placed = Labels::new(&map).place(&map, &above(dvec3(1085.0, 2000.0, 0.0), 50.0), &ALL);
    assert_eq!(placed.iter().map(|label| &label.id[..]).collect::<Vec<_>>(), ["road:508", "508/1/1"]);
    let height_at = |y| map.surface_point(Ray::from_eye(dvec3(1085.0, y, 9.0), DVec3::NEG_Z)).map(|at| at.z);
    assert_eq!([2002.0, 1998.0].map(height_at), [Some(0.0), None]);
}

#[test]
fn labels_come_with_zoom() {
    let map = streets("");
    let labels = Labels::new(&map);
    let texts = |distance| {
        let placed = labels.place(&map, &above(dvec3(1085.0, 2000.0, 0.0), distance), &ALL);
        placed.into_iter().map(|label| label.text).collect::<Vec<_>>()
    };
    assert!(texts(1e5).is_empty());
    assert_eq!(texts(1000.0), ["508"]);
    assert_eq!(texts(250.0), ["J 7", "508 Rue Émile"]);
    assert!(["S 33", "508/1/-1", "508/1/1"].iter().all(|text| texts(50.0).iter().any(|shown| shown == text)));
}

#[test]
fn no_label_covers_another() {
    let town = open(SAMPLE_TOWN);
    let labels = Labels::new(&town);
    for (distance, tilt) in [(60.0, 0.0), (150.0, 1.2), (400.0, 0.7)] {
        let camera = Camera {
            tilt,
            ..above(town.network().position(town.network().find_item("junction:100").unwrap()), distance)
        };
        let placed = labels.place(&town, &camera, &ALL);
        assert!(placed.len() > 8);
        for (a, b) in placed.iter().enumerate().flat_map(|(index, a)| placed[..index].iter().map(move |b| (a, b))) {
            let apart = (camera.pixel(a.position.into()).unwrap() - camera.pixel(b.position.into()).unwrap()).abs();
            assert!(apart.x >= a.size[0].midpoint(b.size[0]) || apart.y >= a.size[1], "{a:?} {b:?}");
        }
    }
}

#[test]
fn unity_faces_the_way_that_traffic_runs() {
    let map = Road::new("1").from(0.0, 0.0, FRAC_PI_6).map();
    let texts = |lane| -> Vec<_> {
        map.spellings(dvec3(1.0, 2.0, -0.0001), lane).into_iter().map(|spelling| spelling.text).collect()
    };
    // Unity's forward is (sin yaw, 0, cos yaw). The road's (cos 30°, sin 30°) becomes (0.87, 0, 0.5) and (-0.5, 0, 0.87).
    let expected = ["1.000, 2.000, 0.000", "1.000, 0.000, 2.000, yaw 60.00", "-2.000, 0.000, 1.000, yaw 330.00"];
    assert_eq!(texts(Some(("1/0/-1", 5.0))), expected);
    assert_eq!(
        texts(Some(("1/0/1", 5.0)))[1..],
        ["1.000, 0.000, 2.000, yaw 240.00", "-2.000, 0.000, 1.000, yaw 150.00"]
    );
    assert_eq!(texts(None)[1], "1.000, 0.000, 2.000");
    assert_eq!(streets(ON_EARTH).spellings(dvec3(1000.0, 2000.0, 0.0), None)[1].text, "48.00000000, 11.00000000");
}
