use crate::support::{
    close_up::{CloseUp, assert_about, camera},
    colours::{BLUE_PAINT, Rgb, near, paint, yellow},
};

fn markings() -> CloseUp {
    CloseUp::of("markings.xodr", camera([10.0, -0.5, 0.0], 2, 0))
}

#[test]
fn a_marking_follows_its_sway() {
    let view = markings();
    let t = |s: f64| -2.5 + if s < 10.0 { 0.03 * s.powi(2) - 0.002 * s.powi(3) } else { 1.0 - 0.2 * (s - 10.0) };
    for s in [5.0, 7.0, 9.0, 12.0, 19.0] {
        assert_about(&view.edges(paint, [-4.5, -0.5], |y| [s, y, 0.0]), &[t(s) - 0.1, t(s) + 0.1], 0.05);
    }
    assert_eq!(view.pick([9.0, t(9.0), 0.0]).name, "marking:1/0/-1");
    // Without its sway, the marking would cover this place at the lane's border.
    assert_eq!(view.pick([9.0, -2.51, 0.0]).name, "1/0/-2");
}

#[test]
fn explicit_lines_are_painted_once_and_patterns_repeat() {
    let view = markings();
    assert_about(&view.edges(paint, [0.5, 19.5], |x| [x, 3.0, 0.0]), &[3.0, 5.0], 0.05);
    assert_about(&view.edges(paint, [0.5, 19.5], |x| [x, 2.5, 0.0]), &[10.0, 15.0], 0.05);
    assert_about(&view.edges(paint, [1.0, 4.0], |y| [4.0, y, 0.0]), &[2.8, 3.2], 0.04);
    assert_about(&view.edges(yellow, [0.5, 19.5], |x| [x, 0.0, 0.0]), &[1.0, 3.0, 8.0, 10.0, 15.0, 17.0], 0.05);
    assert_eq!(view.pick([4.0, 3.0, 0.0]).name, "marking:1/0/1");
}

#[test]
fn a_marking_has_the_width_of_its_weight() {
    let view = markings();
    assert_about(&view.edges(paint, [4.0, 5.8], |y| [8.0, y, 0.0]), &[5.0 - 0.06, 5.0 + 0.06], 0.03);
    assert_about(&view.edges(paint, [4.0, 5.8], |y| [12.0, y, 0.0]), &[5.0 - 0.125, 5.0 + 0.125], 0.03);
}

#[test]
fn a_marking_has_its_colour_from_its_start_to_its_end() {
    let view = markings();
    let [red, blue, green, orange, violet] =
        [[229, 57, 47], BLUE_PAINT, [47, 184, 98], [242, 140, 40], [154, 98, 214]].map(near);
    let colours: [&dyn Fn(Rgb) -> bool; 6] = [&yellow, &red, &blue, &green, &orange, &violet];
    for (index, colour) in (0..).zip(colours) {
        let shown = [1.9, 2.1, 4.9, 5.1].map(|s| colour(view.at([s + 3.0 * f64::from(index), -5.0, 0.0])));
        assert_eq!(shown, [false, true, true, false], "colour {index}");
    }
}
