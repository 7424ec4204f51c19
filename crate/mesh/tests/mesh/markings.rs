use roadlens_testing::{obj::Obj, picture::tiles, xodr::*, *};

fn marked(attributes: &str, inside: &str) -> Road {
    Road::new("1").right(&driving(-1, &format!("<roadMark sOffset='10' {attributes}>{inside}</roadMark>")))
}

#[test]
fn explicit_lines_are_painted_once() {
    let lines = "<explicit><line sOffset='5' length='2' tOffset='0.5' width='0.2'/><line sOffset='20' length='4' tOffset='0' width='0.1'/></explicit>";
    let mesh = Obj::of(&marked("type='broken'", lines).map());
    mesh.assert_spans("marking:1/0/-1", [[15.0, -4.05, 0.0], [34.0, -3.4, 0.0]], 0.006);
    assert_near(mesh.plan_area("marking:"), 0.8, 1e-4);
}

#[test]
fn a_swaying_line_follows_its_cubic_and_is_picked_there() {
    let map = marked(
        "type='solid' width='0.2'",
        "<sway ds='0' a='0' b='0' c='0.001' d='0'/><sway ds='40' a='1.6' b='0' c='0' d='0'/>",
    )
    .map();
    let mesh = Obj::of(&map);
    for (x, y) in [(30.0, -3.6), (40.0, -3.1), (80.0, -2.4)] {
        assert_eq!(mesh.heights("marking:", x, y).len(), 1);
        assert!(mesh.heights("marking:", x, y + 0.12).is_empty());
        assert_eq!(id_at(&map, x, y), "marking:1/0/-1");
    }
}

#[test]
fn every_type_but_none_is_drawn_and_bold_is_wider() {
    let area = |attributes: &str| Obj::of(&marked(attributes, "").map()).plan_area("marking:");
    let fractions = [
        ("none", 0.0),
        ("solid", 1.0),
        ("solid solid", 2.0),
        ("solid broken", 4.0 / 3.0),
        ("botts dots", 0.12),
        ("curb", 1.0),
        ("grass", 1.0),
        ("edge", 1.0),
    ];
    for (kind, fraction) in fractions {
        assert_near(area(&format!("type='{kind}' width='0.1'")), 9.0 * fraction, 1e-3);
    }
    assert!(area("type='solid' weight='bold'") > 1.5 * area("type='solid' weight='standard'"));
}

#[test]
fn the_gap_of_a_broken_line_is_lane() {
    let map = marked("type='broken' width='0.2'", "").map();
    assert_eq!([11.0, 15.0].map(|x| id_at(&map, x, -3.95)), ["marking:1/0/-1", "1/0/-1"]);
}

#[test]
fn a_railway_has_two_rails_at_standard_gauge() {
    let map = Road::new("1").right(&lane(-1, "rail", &linear("width", 0.0, 4.0, 0.0))).map();
    let tile = tiles(&map).remove(0);
    let raised = tile
        .surface_vertices
        .iter()
        .map(|vertex| tile.origin + glam::Vec3::from(vertex.position).as_dvec3())
        .filter(|point| point.z > 0.05);
    assert_near(2.0 * raised.map(|point| (point.y + 2.0).abs()).fold(f64::MAX, f64::min), 1.435, 1e-3);
}
