use roadlens_render::Tint;

use crate::support::{
    close_up::{CloseUp, assert_about, camera},
    colours::{asphalt, near, paint},
};

#[test]
fn a_junction_is_paved_to_its_boundary_at_the_heights_of_its_grid() {
    let height = |x: f64, y: f64| 1.0 + x * (16.0 - x) / 50.0 + y / 20.0;
    let on_surface = |x, y| [x, y, height(x, y)];
    let view = CloseUp::of("plaza.xodr", camera(on_surface(8.0, 5.0), 1, 7));
    // No lane lies between y = 0 and y = 10.
    for y in [3.0, 5.0, 8.0] {
        assert_about(&view.edges(asphalt, [-2.0, 18.0], |x| [x, y, height(0.0, y)]), &[0.0, 16.0], 0.1);
    }
    // The far edge stands out against the ground.
    for x in [2.0, 8.0, 14.0] {
        assert_about(&view.edges(asphalt, [1.0, 5.0], |z| [x, 13.0, z]), &[1.0, height(x, 13.0)], 0.08);
    }
    let paving = view.pick(on_surface(8.0, 5.0));
    assert_eq!(paving.name, "junction:9");
    assert_about(&paving.position.to_array(), &on_surface(8.0, 5.0), 5e-4);
    let lane = view.pick(on_surface(10.0, 11.5));
    assert_eq!((lane.name.as_str(), lane.junction.as_deref()), ("2/0/1", Some("9")));
    assert_about(&[lane.position.z], &[height(lane.position.x, lane.position.y)], 0.005);
}

fn junctions() -> CloseUp {
    CloseUp::of("junctions.xodr", camera([34.0, 1.0, 2.0], 0, 0))
}

/// The path states no height, so its bars show only if it is lifted onto the road.
#[test]
fn a_cross_path_is_painted_on_the_road() {
    let view = junctions();
    let bars: Vec<_> = (0..16).map(|edge| -3.75 + f64::from(edge) / 2.0).collect();
    assert_about(&view.edges(paint, [-3.95, 3.95], |y| [11.0, y, 0.0]), &bars, 0.1);
    let path = view.pick([11.0, 2.0, 0.0]);
    assert_eq!(path.name, "2/0/-1");
    assert_about(&[path.position.z], &[2.0], 5e-4);
}

/// The branch lies between 6 m and 10 m from (18, -10).
#[test]
fn the_branch_of_a_virtual_junction_is_drawn() {
    let sides = [6.0, 10.0_f64].map(|radius| 18.0 + (radius.powi(2) - 4.0).sqrt());
    assert_about(&junctions().edges(asphalt, [20.0, 32.0], |x| [x, -8.0, 0.0]), &sides, 0.1);
}

#[test]
fn a_highlighted_crossing_is_outlined_along_its_stretches_of_both_roads() {
    let (mut view, accent) = (junctions(), near([31, 155, 255]));
    view.maps.highlight(0, 0, "junction:9", Tint::default());
    view.draw_again();
    let sides = |middles: [f64; 4]| middles.map(|middle| [middle; 2]).concat();
    assert_about(&view.edges(accent, [30.0, 46.0], |x| [x, 2.0, 2.0]), &sides([34.0, 35.0, 41.0, 42.0]), 0.2);
    assert_about(&view.edges(accent, [-10.0, 10.0], |y| [37.0, y, 2.0]), &sides([-7.0, -6.0, 6.0, 7.0]), 0.2);
}

#[test]
fn a_cross_section_surface_shapes_the_road_and_is_picked_where_it_is_drawn() {
    let height = |t: f64| if t < 0.0 { -t / 4.0 } else { t.min(2.0) / 10.0 + (t - 2.0).max(0.0).powi(2) / 4.0 };
    let view = CloseUp::of("trough.xodr", camera([0.5, 17.0, height(-0.5)], 3, 9));
    // The road's far end stands out against the ground.
    for t in [3.7, 3.0, 1.5, -1.0, -3.5] {
        assert_about(&view.edges(asphalt, [height(t) - 0.3, 2.0], |z| [-t, 20.0, z])[1..], &[height(t)], 0.04);
    }
    let lane = view.pick([-3.0, 17.0, height(3.0)]);
    let s_and_t = lane.s_and_t.unwrap();
    assert_eq!(lane.name, "1/0/1");
    assert_about(&s_and_t.to_array(), &[17.0, 3.0], 0.05);
    assert_about(&[lane.position.z], &[height(s_and_t.y)], 0.005);
}
