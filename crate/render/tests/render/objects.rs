use crate::support::{
    close_up::{CloseUp, assert_about, camera},
    colours::{BLUE_PAINT, Rgb, near, paint, yellow},
};

fn grass([red, green, blue]: Rgb) -> bool {
    green > red + 15 && green > blue + 35
}

fn stone([red, green, blue]: Rgb) -> bool {
    red > 140 && red >= green && green >= blue && red < blue + 15
}

fn steel([red, green, blue]: Rgb) -> bool {
    red > 85 && green > red && blue > green && blue < red + 25
}

fn from_above() -> CloseUp {
    CloseUp::of("objects.xodr", camera([12.0, -0.5, 0.0], 2, 0))
}

#[test]
fn outlines_and_borders_lie_where_the_file_says() {
    let (view, roof) = (from_above(), near([195, 191, 186]));
    // The outline is an L, and replaces a box of 20 m.
    assert_about(&view.edges(roof, [1.0, 7.0], |x| [x, 0.5, 0.0]), &[2.0, 6.0], 0.05);
    assert_about(&view.edges(roof, [1.0, 7.0], |x| [x, 2.5, 0.0]), &[2.0, 4.0], 0.05);
    assert_about(&view.edges(roof, [-0.8, 3.8], |y| [5.0, y, 0.0]), &[-0.5, 1.5], 0.05);
    assert_eq!(view.pick([3.0, 2.5, 0.0]).name, "object:ell");
    assert_eq!(view.pick([5.0, 2.5, 0.0]).name, "1/0/1");

    for north in [-1.6, 0.0, 1.2_f64] {
        let half = (4.0 - north.powi(2)).sqrt();
        assert_about(&view.edges(grass, [6.5, 12.0], |x| [x, 1.0 + north, 0.0]), &[9.0 - half, 9.0 + half], 0.06);
    }
    assert_eq!(view.pick([9.0, 1.0, 0.0]).name, "object:round");

    assert_about(&view.edges(stone, [12.0, 18.0], |x| [x, 1.3, 0.0]), &[12.8, 13.2, 16.8, 17.2], 0.05);
    assert_about(&view.edges(grass, [-1.0, 3.8], |y| [15.0, y, 0.0]), &[0.2, 2.8], 0.05);
    assert_eq!(view.pick([17.1, 1.3, 0.0]).name, "object:island");
}

#[test]
fn stated_markings_replace_the_default_lines_of_a_parking_bay() {
    let view = from_above();
    assert_about(&view.edges(yellow, [8.0, 16.0], |x| [x, -1.5, 0.0]), &[10.0, 11.0, 11.5, 12.5, 13.0, 14.0], 0.05);
    assert_about(&view.edges(near(BLUE_PAINT), [-3.9, -1.0], |y| [15.0, y, 0.0]), &[-3.5, -1.5], 0.05);
    assert_eq!(view.edges(paint, [8.0, 16.0], |x| [x, -2.5, 0.0]), [0.0; 0]);
    assert_eq!(view.pick([12.0, -2.5, 0.0]).name, "object:marked");
    assert_about(&view.edges(paint, [18.0, 22.0], |x| [x, 0.0, 0.0]), &[18.69, 18.81, 21.19, 21.31], 0.04);
    assert_about(&view.edges(paint, [-3.5, 3.5], |y| [20.0, y, 0.0]), &[-2.56, -2.44, 2.44, 2.56], 0.04);
    assert_eq!(view.pick([20.0, 1.0, 0.0]).name, "object:bay");
}

#[test]
fn rails_have_the_standard_gauge_between_their_inner_sides() {
    let half_gauge = 1.435 / 2.0;
    let rails = [-0.07 - half_gauge, -half_gauge, half_gauge, half_gauge + 0.07].map(|t| t - 5.5);
    assert_about(&from_above().edges(steel, [-6.8, -4.2], |y| [12.0, y, 0.0]), &rails, 0.04);
}

#[test]
fn a_skeleton_a_lamp_a_guard_rail_and_a_kerb_stand_as_high_as_the_file_says() {
    let view = CloseUp::of("objects.xodr", camera([47.0, 0.0, 0.0], 2, 10));
    assert_about(&view.edges(steel, [39.0, 45.0], |x| [x, 0.0, 3.0]), &[39.8, 40.2], 0.1);
    assert_about(&view.edges(steel, [1.0, 5.0], |z| [42.0, 0.0, z]), &[3.8, 4.2], 0.1);
    assert_eq!(view.pick([43.0, 0.0, 4.0]).name, "object:frame");

    assert_about(&view.edges(steel, [45.0, 47.0], |x| [x, 6.0, 3.0]), &[46.0, 46.0], 0.1);
    assert_eq!(view.pick([46.0, 6.0, 3.0]).name, "object:lamp");

    // The beam runs on between its posts, with air below it.
    assert_about(&view.edges(steel, [47.0, 55.0], |x| [x, -3.0, 0.7]), &[48.0, 54.0], 0.1);
    assert_about(&view.edges(steel, [0.0, 1.5], |z| [50.0, -3.0, z]), &[0.44, 0.75], 0.06);
    assert_eq!(view.pick([50.0, -3.0, 0.6]).name, "object:rail");

    let kerb_face = |colour: Rgb| stone(colour) && colour[0] < 200;
    assert_about(&view.edges(kerb_face, [-0.3, 0.4], |z| [49.0, 4.0, z]), &[0.0, 0.3], 0.05);
}
