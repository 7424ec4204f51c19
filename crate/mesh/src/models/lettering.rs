//! Letters and digits as strokes, for signs and for words on the road.

use glam::DVec2;

/// Each stroke lists points on a grid from 0 to 8 each way, with x before y.
const GLYPHS: &[(char, &str)] = &[
    ('0', "20608187682807012060"),
    ('1', "2658 5850"),
    ('2', "07286887850100 0080"),
    ('3', "072868878564 3464 648381602001"),
    ('4', "6058 580282"),
    ('5', "8818 1804 0425658481602001"),
    ('6', "8768280701206081846525 2504"),
    ('7', "0888 8830"),
    ('8', "24050728688785642403012060818364"),
    ('9', "012060818768280704236384"),
    ('A', "0048 4880 1272"),
    ('B', "0008 086887856404 64838160 6000"),
    ('C', "8768280701206081"),
    ('D', "0008 0858868250 5000"),
    ('E', "8808 0800 0080 0464"),
    ('F', "8808 0800 0464"),
    ('G', "876828070120608184 8444"),
    ('H', "0008 8088 0484"),
    ('I', "4048 2868 2060"),
    ('J', "888160200102"),
    ('K', "0008 8803 3580"),
    ('L', "0800 0080"),
    ('M', "0008 0843 4388 8880"),
    ('N', "0008 0880 8088"),
    ('O', "20608187682807012060"),
    ('P', "0008 086887856404"),
    ('Q', "20608187682807012060 5280"),
    ('R', "0008 086887856404 4480"),
    ('S', "876828070524648381602001"),
    ('T', "0888 4840"),
    ('U', "080120608188"),
    ('V', "0840 4088"),
    ('W', "0820 2045 4560 6088"),
    ('X', "0088 0880"),
    ('Y', "0844 8844 4440"),
    ('Z', "0888 8800 0080"),
    ('-', "1474"),
    ('.', "4041"),
    (':', "4142 4546"),
    ('_', "0080"),
    (' ', ""),
    ('停', "2805 1610 5857 3787 4676754546 333484 8483 4272 626050"),
    ('让', "0817 051511 1122 5850 5585 3080"),
];
const UNKNOWN: &str = "0728688785 854342 4140";

/// Returns the strokes of a line of text that fills the square from -½ to ½.
fn strokes(text: &str) -> Vec<Vec<DVec2>> {
    const GAP: f64 = 0.5;
    let span = text.chars().count() as f64 * (1.0 + GAP) - GAP;
    let glyph = |(place, character): (usize, char)| {
        let drawn =
            GLYPHS.iter().find(|(own, _)| *own == character.to_ascii_uppercase()).map_or(UNKNOWN, |(_, drawn)| drawn);
        drawn.split_whitespace().map(move |stroke| {
            let points = stroke
                .as_bytes()
                .as_chunks()
                .0
                .iter()
                .map(|point| DVec2::from(point.map(|digit| f64::from(digit - b'0') / 8.0)));
            points.map(|point| DVec2::new((place as f64 * (1.0 + GAP) + point.x) / span, point.y) - 0.5).collect()
        })
    };
    text.chars().enumerate().flat_map(glyph).collect()
}

/// Returns a quadrilateral over each segment of a stroke. `pen` is the width and height of the pen.
pub fn quads(stroke: &[DVec2], pen: DVec2) -> impl Iterator<Item = [DVec2; 4]> {
    stroke.windows(2).map(move |ends| {
        let along = ((ends[1] - ends[0]) / pen).normalize_or_zero() / 2.0;
        // Square ends fill the corners of a stroke, and shorter ones keep its curves smooth.
        let reach = along * pen * if stroke.len() == 2 && along.x * along.y == 0.0 { 1.0 } else { 0.4 };
        let aside = along.perp() * pen;
        [ends[0] - reach - aside, ends[1] + reach - aside, ends[1] + reach + aside, ends[0] - reach + aside]
    })
}

/// Returns the quadrilaterals of a text that fills the square from -½ to ½.
pub fn written(text: &str) -> Vec<[DVec2; 4]> {
    let weight = if text.is_ascii() { 1.0 } else { 0.5 };
    let pen = DVec2::new(0.3 / (1.5 * text.chars().count() as f64 - 0.5), 0.16) * weight;
    let strokes =
        strokes(text).into_iter().map(|stroke| stroke.into_iter().map(|point| point * (1.0 - pen)).collect::<Vec<_>>());
    strokes.flat_map(|stroke| quads(&stroke, pen).collect::<Vec<_>>()).collect()
}
