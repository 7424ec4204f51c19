//! GDAL writes the files, and says where their pixels lie.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use glam::{DVec2, DVec3, Vec3};
use roadlens_overlay::{Dataset, DatasetLoader, Node, OverlayKind, Viewpoint};
use roadlens_testing::{assert_near, xodr::Road};
use tempfile::TempDir;

use crate::support::*;

const SIZE: [usize; 2] = [300, 280];
/// A red square of four by four pixels has its middle at this corner of pixels, on a green ground.
const MARK: [usize; 2] = [270, 266];
const IN_UTM: &str = "-a_srs EPSG:32632 -a_ullr 690010 5335020 690040 5334992";

struct Photo(TempDir);

impl Photo {
    fn new(name: &str, options: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        let is_mark = |index: usize| {
            (MARK[0] - 2..MARK[0] + 2).contains(&(index % SIZE[0]))
                && (MARK[1] - 2..MARK[1] + 2).contains(&(index / SIZE[0]))
        };
        let pixels = (0..SIZE[0] * SIZE[1]).flat_map(|index| if is_mark(index) { [255, 0, 0] } else { [20, 160, 60] });
        fs::write(
            folder.0.path().join("in.ppm"),
            format!("P6 {} {} 255\n", SIZE[0], SIZE[1]).bytes().chain(pixels).collect::<Vec<_>>(),
        )
        .unwrap();
        folder.run("gdal_translate", &format!("-q {options} in.ppm {name}"), "");
        folder
    }

    fn run(&self, program: &str, arguments: &str, input: &str) -> String {
        let mut command = Command::new(program);
        let mut child = command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{program} {arguments}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn mark(&self, name: &str) -> DVec2 {
        let text = self.run(
            "gdaltransform",
            &format!("-t_srs {UTM} -output_xy {name}"),
            &format!("{} {}\n", MARK[0], MARK[1]),
        );
        DVec2::from_slice(&text.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<_>>()) - ORIGIN
    }
}

/// Gives the middle of the red pixels on the map, and checks that the tiles' first pixels are green.
fn drawn_mark(dataset: &Dataset) -> DVec3 {
    let mut places = Vec::new();
    for node in nodes(dataset) {
        let Node::Raster { origin, offsets, image: Some(image) } = node else { panic!("it is no photo") };
        assert!(
            image.pixels[0].iter().zip([20, 160, 60, 255]).all(|(own, wanted)| own.abs_diff(wanted) < 9),
            "{:?}",
            image.pixels[0]
        );
        let [corner, right, below] = [0, 16, 16 * 17].map(|index| Vec3::from(offsets[index]).as_dvec3());
        for (index, _) in (0..).zip(&image.pixels).filter(|(_, pixel)| pixel[0] > pixel[1]) {
            let [u, v] = [(index % image.size[0], 0), (index / image.size[0], 1)]
                .map(|(at, axis)| (f64::from(at) + 0.5) / f64::from(image.size[axis]));
            places.push(origin + corner + (right - corner) * u + (below - corner) * v);
        }
    }
    places.iter().sum::<DVec3>() / places.len() as f64
}

#[track_caller]
fn assert_placed(dataset: &Dataset, expected: DVec2) {
    let drawn = drawn_mark(dataset);
    // This is a fifth of a pixel.
    assert!(drawn.distance(expected.extend(10.0)) < 0.02, "{drawn} is not {expected}");
}

#[test]
fn a_point_of_a_geotiff_lands_where_gdal_puts_it_in_any_system() {
    for place in [
        IN_UTM,
        "-a_srs EPSG:25832 -a_ullr 690010 5335020 690040 5334992 -mo AREA_OR_POINT=Point",
        "-a_srs EPSG:4326 -a_ullr 11.5543 48.1402 11.5547 48.13995",
        "-a_srs EPSG:3857 -a_ullr 1286220 6130210 1286265 6130168",
        "-a_srs EPSG:32633 -a_ullr 243690 5337610 243720 5337582",
    ] {
        let photo = Photo::new("a.tif", place);
        assert_placed(&load(&[&photo.bytes("a.tif")]), photo.mark("a.tif"));
    }
}

#[test]
fn every_usual_layout_of_a_geotiff_gives_the_same_picture() {
    for layout in [
        "-co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG",
        "-co COMPRESS=DEFLATE -co TILED=YES -co INTERLEAVE=BAND",
        "-co COMPRESS=ZSTD -co TILED=YES -co PREDICTOR=2 -co BIGTIFF=YES",
        "-co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR -co TILED=YES -co JPEG_QUALITY=100",
        "-co COMPRESS=JPEG -co JPEG_QUALITY=100",
        "-of COG",
        "-ot UInt16 -scale 0 255 0 4080 -co PHOTOMETRIC=RGB",
        "-b 1 -b 2 -b 3 -b 1 -co PHOTOMETRIC=RGB -co ALPHA=UNSPECIFIED",
        "-b 1 -b 2 -b 3 -b mask -co PHOTOMETRIC=RGB -co ALPHA=YES",
        "-co PHOTOMETRIC=MINISBLACK",
    ] {
        println!("{layout}");
        assert_placed(
            &load(&[&Photo::new("a.tif", &format!("{IN_UTM} {layout}")).bytes("a.tif")]),
            [37.0, -6.6].into(),
        );
    }
}

#[test]
fn a_world_file_places_a_picture_in_the_system_that_is_named_or_that_fits() {
    for (name, place) in
        [("a.png", IN_UTM), ("a.jpg", "-a_srs EPSG:4326 -a_ullr 11.5543 48.1402 11.5547 48.13995 -co QUALITY=100")]
    {
        let photo = Photo::new(name, &format!("{place} -co WORLDFILE=YES"));
        let [picture, world, of_gdal] = [name, "a.wld", &format!("{name}.aux.xml")].map(|name| photo.bytes(name));
        let with_commas = String::from_utf8_lossy(&world).replace('.', ",").replace('\n', "\r\n");
        for (files, warnings) in
            [(&[&picture[..], &world, &of_gdal][..], 0), (&[&picture[..], with_commas.as_bytes()], 1)]
        {
            let mut dataset = load(files);
            assert_placed(&dataset, photo.mark(name));
            assert_eq!(dataset.align(Default::default(), 0.0).warnings.len(), warnings);
        }
        assert!(try_load(&street(), &[&picture]).err().unwrap().contains("drop its world file too"));
    }
}

#[test]
fn a_photo_that_misses_the_map_says_by_how_much_and_can_be_moved() {
    let mut dataset =
        load(&[&Photo::new("a.tif", "-a_srs EPSG:32632 -a_ullr 690600 5335014 690630 5334986").bytes("a.tif")]);
    let misfit = dataset.align(Default::default(), 0.0).misfit.unwrap();
    assert!(misfit.message.starts_with("it lies 500 m from the map; the map's georeference may be wrong"));
    assert!(dataset.align(misfit.remedy, 0.0).misfit.is_none());
    assert_placed(&dataset, [62.0, -12.6].into());
}

#[test]
fn a_cut_photo_shows_what_is_there_and_one_band_is_no_photo() {
    let bytes = Photo::new("a.tif", IN_UTM).bytes("a.tif");
    let warnings = load(&[&bytes[..bytes.len() / 2]]).align(Default::default(), 0.0).warnings;
    assert!(warnings[0].contains("blocks are cut or damaged"), "{warnings:?}");
    assert_eq!(
        try_load(&street(), &[&Photo::new("a.tif", &format!("{IN_UTM} -b 1")).bytes("a.tif")]).err().unwrap(),
        "it is no overlay"
    );
}

#[test]
fn a_refused_photo_says_what_to_do() {
    let photo = Photo::new("a.tif", &format!("{IN_UTM} -ot Float32"));
    photo.run("gdal_create", &format!("-outsize 200000 200000 -bands 3 {IN_UTM} -co SPARSE_OK=YES large.tif"), "");
    for (name, advice) in [("a.tif", "not RGB in 8 or 16 bits; convert it"), ("large.tif", "crop it to the map with")] {
        let refusal = try_load(&street(), &[&photo.bytes(name)]).err().unwrap();
        assert!(refusal.contains(advice), "{refusal}");
    }
}

#[test]
fn background_tiles_have_the_numbers_and_places_of_web_maps() {
    let tiles = |map| DatasetLoader::open(OverlayKind::Tiles, Vec::new(), [0, 17], site(&map)).unwrap().finish();
    let dataset = tiles(street()).unwrap();
    let keys =
        dataset.wanted(Viewpoint { viewport: [1.0, 4000.0], camera: [50.0, 0.0, 10.0, 2.0, 0.0, 0.0], ..FROM_ABOVE });
    let photo = Photo::new("a.tif", IN_UTM);
    let convert = |from: &str, to: &str, at: DVec2| {
        let text = photo.run(
            "gdaltransform",
            &format!("-s_srs {from} -t_srs {to} -output_xy"),
            &format!("{} {}\n", at.x, at.y),
        );
        DVec2::from_slice(&text.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<_>>())
    };
    let (half, side) = (20_037_508.342_789_244, 40_075_016.685_578_49 / 2_f64.powi(17));
    let place = ((convert(UTM, "EPSG:3857", ORIGIN + DVec2::X * 50.0) * DVec2::new(1.0, -1.0) + half) / side).floor();
    assert_eq!(keys, [[17, place.x as u32, place.y as u32]]);
    let Some(Node::Raster { origin, offsets, image: None }) = dataset.node(keys[0], false, 0) else {
        panic!("it is no tile")
    };
    let corner = convert("EPSG:3857", UTM, (place * side - half) * DVec2::new(1.0, -1.0)) - ORIGIN;
    assert_near((origin + Vec3::from(offsets[0]).as_dvec3()).distance(corner.extend(0.0)), 0.0, 1e-3);
    assert!(tiles(Road::new("1").map()).err().unwrap().to_string().ends_with("the map is not georeferenced"));
}
