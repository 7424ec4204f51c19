use std::sync::Arc;

use glam::DVec2;
use roadlens_engine::Map;
use roadlens_overlay::{Dataset, DatasetLoader, Node, OverlayKind, Site, Viewpoint};
use roadlens_source::StoredFile;
use roadlens_testing::{open, stored::FakeFile, xodr::Road};

pub const UTM: &str = "EPSG:32632";
pub const ORIGIN: DVec2 = DVec2::new(690_000.0, 5_335_000.0);

/// The road runs east for 100 m from `ORIGIN`, 10 m up, with a lane of 4 m on each side.
pub fn street() -> Map {
    let place = format!("<geoReference>{UTM}</geoReference><offset x='{}' y='{}' z='0' hdg='0'/>", ORIGIN.x, ORIGIN.y);
    open(format!(
        "<OpenDRIVE><header revMajor='1' revMinor='8'>{place}</header>{}</OpenDRIVE>",
        Road::new("1").elevation(10.0, 0.0).xml()
    ))
}

pub fn site(map: &Map) -> Site {
    let snapshot = map.snapshot();
    Site::new(snapshot.network.clone(), [snapshot.georeference.clone(), snapshot.ros_georeference.clone()], 0.0)
}

pub fn try_load(map: &Map, contents: &[&[u8]]) -> Result<Dataset, String> {
    let files: Vec<(_, Arc<dyn StoredFile>)> =
        (1..).zip(contents).map(|(number, bytes)| (format!("file {number}"), FakeFile::new(*bytes) as _)).collect();
    let kind = OverlayKind::of(&files[0].1).ok_or("it is no overlay")?;
    let loading = DatasetLoader::open(kind, files, [0, 0], site(map)).and_then(|mut loader| {
        while loader.read_on()?.is_some() {}
        loader.finish()
    });
    loading.map_err(|error| error.to_string())
}

pub fn load(contents: &[&[u8]]) -> Dataset {
    try_load(&street(), contents).unwrap()
}

/// Looks straight down on the road's middle, with 3.65 cm to a pixel.
pub const FROM_ABOVE: Viewpoint =
    Viewpoint { camera: [50.0, 0.0, 10.0, 200.0, 0.0, 0.0], viewport: [4000.0, 4000.0], max_points: usize::MAX };

pub fn nodes(dataset: &Dataset) -> Vec<Node> {
    dataset.wanted(FROM_ABOVE).into_iter().filter_map(|key| dataset.node(key, true, 0)).collect()
}
