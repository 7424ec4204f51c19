//! Colourings, layers, and what is hidden.

use roadlens_engine::Map;
use roadlens_mesh::Tiling;
use roadlens_query::ColourBy;
use roadlens_scene::{Detail, Layer, Layers, TileSpec};
use roadlens_testing::{xodr::*, *};

/// The ends and the middle of viridis, as matplotlib publishes them.
const VIRIDIS: [[u8; 3]; 3] = [[68, 1, 84], [33, 145, 140], [253, 231, 37]];

#[track_caller]
fn assert_colour(actual: u32, expected: [u8; 3]) {
    let [_, actual @ ..] = actual.to_be_bytes();
    assert!(actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3), "{actual:?} is not {expected:?}");
}

#[test]
fn a_scale_runs_between_round_values_and_each_stretch_has_its_own() {
    let map = Road::new("1").right(&lane(-1, "driving", &linear("width", 0.0, 2.0, 0.04))).map();
    let (colours, legend) = map.colouring(ColourBy::Width, None);
    assert_eq!(legend.ticks, ["2", "4", "6"]);
    for (s, expected) in [0.0, 50.0, 99.9].into_iter().zip(VIRIDIS) {
        assert_colour(colours.lanes[0][(s / colours.step) as usize], expected);
    }
}

#[test]
fn curvature_is_the_lane_s_own() {
    let map = map(&[
        Road::new("1").right(&driving(-1, "")).arc(1.0 / 48.0, 50.0).xml(),
        Road::new("2").from(0.0, -50.0, 0.0).xml(),
    ]);
    let (colours, legend) = map.colouring(ColourBy::Curvature, None);
    assert_eq!(legend.ticks, ["0.00", "0.01", "0.02"]);
    assert_colour(colours.lanes[0][3], VIRIDIS[2]);
    assert_colour(colours.lanes[1][3], VIRIDIS[0]);
}

#[test]
fn classes_are_listed_with_the_colours_that_their_lanes_have() {
    let limit = "<speed sOffset='0' max='30' unit='km/h'/>";
    let map = Road::new("1").lanes(&section(0.0, &driving(1, ""), &driving(-1, limit))).map();
    for (by, labels) in [(ColourBy::SpeedLimit, ["30 km/h", "None"]), (ColourBy::Direction, ["With s", "Against s"])] {
        let (colours, legend) = map.colouring(by, None);
        let expected: Vec<_> = labels
            .iter()
            .zip(&colours.lanes)
            .map(|(label, lane)| (label.to_string(), format!("#{:06x}", lane[0])))
            .collect();
        assert_eq!(legend.swatches, expected);
    }
}

fn street() -> Map {
    let kiosk = "<object id='a' s='30' t='-2' length='2' width='2' height='2'/>";
    map(&[Road::new("1").objects(kiosk).xml(), Road::new("2").from(0.0, 50.0, 0.0).xml()])
}

#[test]
fn what_is_hidden_cannot_be_picked() {
    let seen = |layers: Layers, hidden: &[&str], isolated: &[&str]| {
        let (mut map, [hidden, isolated]) =
            (street(), [hidden, isolated].map(|names| names.iter().map(ToString::to_string).collect::<Vec<_>>()));
        map.show(layers, &hidden, &isolated);
        [-2.0, 48.0].map(|y| pick(&map, 30.0, y).map(|found| found.id).unwrap_or_default())
    };
    assert_eq!(seen(Layers::USUAL, &[], &[]), ["object:a", "2/0/-1"]);
    assert_eq!(seen(Layers::from_iter([Layer::Lanes]), &[], &[]), ["1/0/-1", "2/0/-1"]);
    assert_eq!(seen(Layers::USUAL, &["road:1"], &[]), ["", "2/0/-1"]);
    assert_eq!(seen(Layers::USUAL, &["object:a"], &["road:1"]), ["1/0/-1", ""]);
}

#[test]
fn a_tile_has_a_guide_only_where_it_is_asked_for() {
    let map = street();
    let tiling = Tiling::new(map.network(), &|_| ());
    let stripes = |guides| {
        let tiles = (0..tiling.regions().len())
            .filter_map(|index| tiling.tile(map.network(), index, TileSpec { detail: Detail::FINEST, guides }));
        tiles.flat_map(|tile| tile.stripe_vertices).collect::<Vec<_>>()
    };
    assert!(stripes(Layers::NONE).is_empty());
    // Both sides of both ends of a line along each of four lanes.
    assert_eq!(stripes(Layers::from_iter([Layer::LaneCentres])).len(), 16);
}

/// A kilometre of lane that is 3.5 m wide, 10 m that are 2 m wide, and a kerb.
fn narrowing() -> Map {
    let road = |id: &str, y: f64, length: f64, lanes: String| {
        Road::new(id).from(0.0, y, 0.0).shape("<line/>", length).right(&lanes).xml()
    };
    let wide = |id, kind, width| lane(id, kind, &linear("width", 0.0, width, 0.0));
    map(&[
        road("1", 0.0, 1000.0, wide(-1, "driving", 3.5)),
        road("2", 50.0, 10.0, wide(-1, "driving", 2.0) + &wide(-2, "curb", 0.2)),
    ])
}

#[test]
fn a_value_off_the_scale_has_a_colour_that_the_legend_names() {
    let (colours, legend) = narrowing().colouring(ColourBy::Width, None);
    let css = |lane: usize| format!("#{:06x}", colours.lanes[lane][0]);
    let expected = [("Under 3.5, down to 2", css(1)), ("Off the scale, not for cars", css(2))];
    assert_eq!(legend.swatches, expected.map(|(label, colour)| (label.to_owned(), colour)));
    assert!(!legend.gradient.contains(&css(1)) && css(1) != css(2));
}

#[test]
fn the_ends_of_a_scale_can_be_chosen() {
    let (colours, legend) = narrowing().colouring(ColourBy::Width, Some([1.25, 2.75]));
    assert_eq!(legend.ticks, ["1.25", "2", "2.75"]);
    assert_eq!(legend.swatches[0].0, "Over 2.75, up to 3.5");
    assert_colour(colours.lanes[1][0], VIRIDIS[1]);
    assert_eq!(narrowing().colouring(ColourBy::Width, Some([3.0, 3.0])).1.range, Some([3.5, 4.5]));
}

#[test]
fn a_radius_is_shown_by_ratio_and_a_straight_lane_is_grey() {
    let bend = |id: &str, radius: f64| Road::new(id).right(&driving(-1, "")).arc(1.0 / (radius - 2.0), 30.0).xml();
    let (colours, legend) =
        map(&[bend("1", 10.0), bend("2", 100.0), Road::new("3").xml()]).colouring(ColourBy::Radius, None);
    assert_eq!(legend.ticks, ["10", "100", "1000"]);
    assert_colour(colours.lanes[0][3], VIRIDIS[2]);
    assert_colour(colours.lanes[1][3], VIRIDIS[1]);
    assert_eq!(legend.swatches, [("Over 1000, or straight".into(), format!("#{:06x}", colours.lanes[2][3]))]);
}
