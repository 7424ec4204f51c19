use std::io::Cursor;

use roadlens_engine::Map;
use roadlens_terrain::Heights;
use tiff::{
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

use roadlens_testing::{obj::Obj, osm::Osm, xodr::*, *};

const GAP: f32 = -9999.0;
/// Heights are stored as half metres above 100 m.
const SCALING: &str = r#"<GDALMetadata><Item role="offset">100</Item><Item role="scale">0.5</Item></GDALMetadata>"#;

/// 10 m cells in UTM zone 54, reaching 300 m each way from (300000 + `east`, 3900000).
fn geotiff(east: f64, height: impl Fn(f32, f32) -> f32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut image = encoder.new_image::<Gray32Float>(60, 60).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 299_700.0 + east, 3_900_300.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &[1_u16, 1, 0, 1, 3072, 0, 1, 32654][..]).unwrap();
    tags.write_tag(Tag::GdalNodata, "-9999").unwrap();
    let cells = (0..3600).map(|cell| height((cell % 60) as f32 * 10.0 - 295.0, 295.0 - (cell / 60) as f32 * 10.0));
    image.encoder().write_tag(Tag::Unknown(42112), SCALING).unwrap();
    let stored = cells.map(|height| if height == GAP { GAP } else { (height - 100.0) * 2.0 });
    image.write_data(&stored.collect::<Vec<_>>()).unwrap();
    file.into_inner()
}

/// In each format, a flat straight lane at height 3 whose origin is the model's.
fn maps() -> [String; 2] {
    let header = "<header><geoReference>EPSG:32654</geoReference><offset x='300000' y='3900000'/></header>";
    let tags = |[x, y]: [f64; 2]| [String::new(), format!("local_x={x} local_y={y} ele=3 mgrs_code=54SUE")];
    [
        format!("<OpenDRIVE>{header}{}</OpenDRIVE>", Road::new("1").elevation(3.0, 0.0).xml()),
        Osm::straight().lanelet("7", "right=1 left=2", "").xml(tags),
    ]
}

fn open_on(map: &str, model: &[u8], heights: Heights) -> Result<Map, String> {
    open_files(&[("map", map.as_bytes()), ("model", model)], heights)
}

#[test]
fn a_flat_map_is_laid_on_an_even_slope_exactly() {
    for text in maps() {
        let map = open_on(&text, &geotiff(0.0, |x, y| 200.0 + 0.05 * x + 0.02 * y), Heights::Terrain).unwrap();
        let spot = pick(&map, 37.0, 1.0).unwrap();
        assert_near(spot.position[2], 201.87, 1e-3);
        assert_near(spot.lane.as_ref().unwrap().slope, 0.05, 1e-4);
        assert_near(spot.lane.unwrap().banking, 0.02_f64.atan(), 1e-4);
        assert_near(Obj::of(&map).heights("object:terrain", 37.0, 50.0)[0], 202.85, 1e-3);
    }
}

#[test]
fn a_step_is_smoothed_and_the_land_stays_below_the_road() {
    for text in maps() {
        let map = open_on(&text, &geotiff(0.0, |x, _| if x < 50.0 { 0.0 } else { 3.0 }), Heights::Terrain).unwrap();
        let mesh = Obj::of(&map);
        for x in (1..100).step_by(3).map(f64::from) {
            let spot = pick(&map, x, 2.0).unwrap();
            // The model's own slope is 0.3. A bell of deviation 12 m makes it at most 3 / (12 √(2π)).
            assert!((0.0..0.1).contains(&(spot.lane.unwrap().slope + 1e-6)));
            assert_near(mesh.heights("lane:", x, 2.0)[0], spot.position[2], 0.01);
            assert!(mesh.heights("object:terrain", x, 2.0)[0] < spot.position[2]);
        }
    }
}

#[test]
fn gaps_are_filled_from_their_neighbours() {
    let model = geotiff(0.0, |x, _| if x > 70.0 { GAP } else { 40.0 });
    assert_near(
        pick(&open_on(&maps()[1], &model, Heights::Terrain).unwrap(), 99.0, 2.0).unwrap().position[2],
        40.0,
        1e-6,
    );
}

#[test]
fn unless_asked_the_map_keeps_its_heights() {
    let map = open_on(&maps()[0], &geotiff(0.0, |_, _| 40.0), Heights::Own).unwrap();
    assert_eq!(pick(&map, 50.0, 2.0).unwrap().position[2], 3.0);
    assert!(map.info().terrain.as_ref().unwrap().contains("drawn 37 m lower"));
}

#[test]
fn a_model_that_cannot_be_used_says_why() {
    let refusal = |map: &str, model: &[u8]| open_on(map, model, Heights::Terrain).err().unwrap();
    let model = geotiff(5000.0, |_, _| 0.0);
    assert!(refusal(&maps()[0], &model).contains("misses the map"));
    let without = open_on(&maps()[0], &model, Heights::Own).unwrap();
    assert!(without.info().terrain.as_ref().unwrap().starts_with("model is not used"));
    assert!(refusal(FORK, &model).contains("not georeferenced"));
    assert!(refusal(&maps()[0], &model[..500]).contains("TIFF cannot be read"));
}

#[test]
fn a_bridge_on_a_flat_map_stays_above_the_ground() {
    let bridge =
        Road::new("2").from(50.0, -15.0, std::f64::consts::FRAC_PI_2).shape("<line/>", 30.0).elevation(9.0, 0.0);
    let text = maps()[0].replace("</OpenDRIVE>", &format!("{}</OpenDRIVE>", bridge.xml()));
    let map = open_on(&text, &geotiff(0.0, |x, _| 200.0 + 0.05 * x), Heights::Terrain).unwrap();
    assert_near(pick(&map, 20.0, 1.0).unwrap().position[2], 201.0, 1e-3);
    assert_near(pick(&map, 52.0, 1.0).unwrap().position[2], 208.6, 1e-3);
}
