//! Does all that can be done with any bytes, and panics where a promise is broken. Internal: not a public interface.

#[cfg(test)]
mod mutations;

use futures_lite::future::block_on;
use glam::DVec3;
use roadlens_drive::{Drive, DriveOptions};
use roadlens_edit::{Edit, MarkingStyle};
use roadlens_engine::{Map, Options, check};
use roadlens_export::{ExportFormat, ExportOptions};
use roadlens_format::InputFile;
use roadlens_mesh::Tiling;
use roadlens_scene::{Detail, Layers, Ray, Tile, TileSpec};
use roadlens_terrain::Heights;

/// So many lanes are inspected and routed between.
const LANES_VISITED: usize = 8;
const SECONDS_DRIVEN: f64 = 5.0;

pub fn one_file(name: &str, bytes: &[u8]) -> Vec<InputFile> {
    vec![InputFile::new(name, bytes)]
}

/// A line `@NAME` starts the table `NAME.csv`.
pub fn tables(bytes: &[u8]) -> Vec<InputFile> {
    let table = |part: &[u8]| {
        let (name, rows) = part.split_at(part.iter().position(|byte| *byte == b'\n')?);
        Some(InputFile::new(format!("{}.csv", String::from_utf8_lossy(name)), &rows[1..]))
    };
    bytes.split(|byte| *byte == b'@').filter_map(table).collect()
}

/// Says whether the files were a map.
pub fn exercise(files: Vec<InputFile>) -> bool {
    let options = Options { heights: Heights::Own, variants: vec!["temporaryLanes".into()] };
    let (findings, map) = (check(files.clone()), Map::open(files.clone(), options.clone(), &|_| ()));
    assert_eq!(findings.is_ok(), map.is_ok(), "what can be opened can be checked");
    let (Ok(findings), Ok(map)) = (findings, map) else { return false };
    for finding in &findings {
        assert!(finding.position.into_iter().flatten().all(f64::is_finite), "{finding:?}");
        assert!(finding.item.as_ref().is_none_or(|item| map.inspect(item).is_some()), "{finding:?}");
    }
    if map.variants.is_empty() {
        let of_open_map = block_on(map.check()).expect("an open map can be checked");
        assert_eq!(format!("{of_open_map:?}"), format!("{findings:?}"), "checking an open map finds the same");
    }
    if let Some(last) = findings.last() {
        let excerpt = map.excerpt(last.span.start, [last.span.start, last.span.end]);
        assert!(excerpt.lines.contains(&last.line), "{last:?} is not in {excerpt:?}");
    }
    let (network, guides) = (map.network(), Layers(u16::MAX).guides());
    let mut tiling = Tiling::new(network, &|_| ());
    tiling.first_tiles(network, &|_| (), |tile| assert_finite(&tile));
    for (index, region) in tiling.regions().iter().enumerate() {
        assert!(region.bounds.min.is_finite() && region.bounds.max.is_finite());
        let specs = [TileSpec { detail: region.finest, guides }, Detail::within(1.0).into()];
        specs.into_iter().flat_map(|spec| tiling.tile(network, index, spec)).for_each(|tile| assert_finite(&tile));
    }
    for object in map.network().objects.iter().take(LANES_VISITED) {
        map.pick(Ray::from_eye(object.middle() + DVec3::Z * 50.0, DVec3::NEG_Z));
    }
    let names: Vec<_> = map.network().lanes.iter().map(|lane| lane.name.as_str()).take(LANES_VISITED).collect();
    for pair in names.windows(2) {
        let [x, y, z] = map.inspect(pair[0]).expect("a lane is found by its name").position;
        assert!(map.locate(x, y, Some(z)).lanes.iter().all(|lane| lane.s.is_finite() && lane.t.is_finite()));
        assert_finite(&map.highlight(pair[0]).expect("a lane can be highlighted").1);
        assert_finite(&map.drawn_route([pair[0], pair[1]], true).expect("both lanes exist").1);
    }
    if let Some(name) = names.last()
        && let Ok(cut) = map.editing().cut_out(&[name])
    {
        let part = Map::open(one_file(&format!("part.{}", cut.extension), cut.text.as_bytes()), options, &|_| ());
        assert!(part.is_ok(), "a cut-out is a map: {}", cut.text);
    }
    if let [first, .., last] = names[..] {
        export_and_edit(&map, &files, [first, last]);
    }
    if let Ok(mut drive) =
        Drive::new(map.network(), &DriveOptions { vehicles: 3, pedestrians: 2, ..DriveOptions::default() })
    {
        while drive.time() < SECONDS_DRIVEN {
            drive.step(map.network());
        }
        let actors = [drive.actors(map.network(), false), drive.lamps(map.network())].concat();
        assert!(actors.iter().flat_map(|actor| actor.placement().to_array()).all(f64::is_finite));
    }
    true
}

/// Any of it may be refused. Each map gets one format and one edit, so that a run stays short.
fn export_and_edit(map: &Map, files: &[InputFile], lanes: [&str; 2]) {
    let (turn, [lane, other]) = (files.iter().map(|file| file.bytes.len()).sum::<usize>(), lanes.map(str::to_owned));
    let formats = ExportFormat::BY_EXTENSION.len();
    let (format, mut bytes) = (ExportFormat::BY_EXTENSION[turn % formats].1, Vec::new());
    let options = ExportOptions { origin: Some("48,11".into()), tolerance: Some(0.1), ..ExportOptions::default() };
    if map.export(format, &options, &mut bytes).is_ok() && format == ExportFormat::Lanelet2 {
        assert!(Map::open(one_file("export.osm", &bytes), Heights::Own, &|_| ()).is_ok(), "an export is a map");
    }
    let Some(editable) = map.editing().editable(&lane) else { return };
    let linked = editable.lane.and_then(|lane| lane.ends[1].links.first().cloned());
    let edit = match (turn / formats % 4, linked) {
        (0, _) => Edit::SpeedLimit { lane, limit: Some(50.0) },
        (1, _) => Edit::Marking { lane, is_left: true, style: MarkingStyle::Dashed },
        (2, Some(other)) => Edit::Link { lane, is_exit: true, other, is_linked: false },
        _ => Edit::Link { lane, is_exit: true, other, is_linked: true },
    };
    if let Ok(Some(edited)) = map.edited(&edit, files.to_vec()) {
        let opened = edited.into_files().and_then(|files| Map::open(files, Heights::Own, &|_| ()));
        assert!(opened.is_ok(), "{edit:?} leaves a map");
    }
}

fn assert_finite(tile: &Tile) {
    let surfaces = tile.surface_vertices.iter().map(|vertex| vertex.position);
    let stripes = tile.stripe_vertices.iter().flat_map(|vertex| [vertex.position, vertex.spread]);
    assert!(tile.origin.is_finite() && surfaces.chain(stripes).flatten().all(f32::is_finite));
}
