//! Tests for the colours of things, which light and shade change a little.

pub type Rgb = [i32; 3];

pub fn rgb(colour: u32) -> Rgb {
    [16, 8, 0].map(|shift| (colour >> shift & 0xff) as i32)
}

pub fn mix(from: Rgb, to: Rgb, fraction: f64) -> Rgb {
    std::array::from_fn(|index| from[index] + (f64::from(to[index] - from[index]) * fraction).round() as i32)
}

/// Returns the greatest difference in any channel.
pub fn difference(a: Rgb, b: Rgb) -> i32 {
    (0..3).map(|index| (a[index] - b[index]).abs()).max().unwrap()
}

pub fn near(colour: Rgb) -> impl Fn(Rgb) -> bool + Copy {
    move |other| difference(colour, other) < 20
}

/// Allows only for rounding, and for the haze at a few metres.
pub fn exactly(colour: Rgb) -> impl Fn(Rgb) -> bool + Copy {
    move |other| difference(colour, other) <= 2
}

pub fn asphalt([red, green, blue]: Rgb) -> bool {
    red > 50 && blue < 110 && red < green && green < blue
}

pub fn paint(colour: Rgb) -> bool {
    colour.iter().all(|channel| *channel > 225)
}

pub fn yellow([red, green, blue]: Rgb) -> bool {
    red > 200 && green > 160 && blue < 110
}

pub const BLUE_PAINT: Rgb = [53, 131, 232];
pub const RED: u32 = 0xff0000;
pub const GREEN: u32 = 0x00ff00;
pub const BLUE: u32 = 0x0000ff;
