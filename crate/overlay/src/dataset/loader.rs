//! Reads a dataset step by step.

use std::{io, sync::Arc};

use glam::DVec2;
use roadlens_geo::Projection;
use roadlens_imagery::{PhotoReader, Vectors};
use roadlens_source::{StoredFile, StoredReader};

use super::{
    Content, Dataset, Placing, Site, cloud_loader::CloudLoader, frame::Frame, raster::Quadtree, vectors::Shapes,
};
use crate::{OverlayError, OverlayKind};

const MAX_SIDECAR_BYTES: u64 = 1 << 20;
/// Data about one area lies within so many degrees.
const LOCAL_DEGREES: f64 = 3.0;

enum Source {
    Cloud(Box<CloudLoader>),
    Photo(Box<PhotoReader>),
    Vectors(Box<Vectors>),
    Tiles([u32; 2]),
}

pub struct DatasetLoader {
    source: Source,
    site: Site,
}

fn frame_of(
    system: Option<Projection>,
    points: &[DVec2],
    site: &Site,
    warnings: &mut Vec<String>,
) -> Result<Frame, OverlayError> {
    let Some(system) = system else {
        let (frame, warning) = Frame::guessed(points, false, site);
        warnings.extend(warning);
        return Ok(frame);
    };
    Frame::stated(system, site)
}

/// GeoJSON is in degrees by its standard, but many tools write a map's own coordinates.
fn in_degrees(points: &[DVec2], site: &Site, warnings: &mut Vec<String>) -> Option<Projection> {
    let middle = site.georeference.as_ref()?.geographic(site.middle())?;
    points.iter().all(|point| point.abs().max_element() <= 180.0).then_some(())?;
    let is_local = points.iter().all(|point| point.distance(points[0]) < LOCAL_DEGREES);
    let is_in_degrees = is_local || points.iter().any(|point| point.distance(middle) < LOCAL_DEGREES);
    warnings.extend(
        (!is_in_degrees).then(|| "as degrees it would lie far from the map, so it is taken to be in metres".into()),
    );
    is_in_degrees.then(Projection::degrees)
}

impl DatasetLoader {
    /// Each file has its name. A cloud may have many, and a photo has its sidecars after it. Tiles have only `zooms`, the
    /// least and the greatest that their server has.
    pub fn open(
        kind: OverlayKind,
        files: Vec<(String, Arc<dyn StoredFile>)>,
        zooms: [u32; 2],
        site: Site,
    ) -> Result<Self, OverlayError> {
        let first = || {
            files
                .first()
                .map(|(_, file)| StoredReader::new(file.clone()).buffered())
                .ok_or(io::Error::from(io::ErrorKind::NotFound))
        };
        let source = match kind {
            OverlayKind::Photo => {
                let sidecars =
                    files.iter().skip(1).map(|(_, file)| file.read(0..file.size().min(MAX_SIDECAR_BYTES) as usize));
                Source::Photo(PhotoReader::open(first()?, &sidecars.collect::<Result<Vec<_>, _>>()?)?.into())
            }
            OverlayKind::Vectors => Source::Vectors(Vectors::read(first()?)?.into()),
            OverlayKind::Tiles => Source::Tiles(zooms),
            OverlayKind::Cloud | OverlayKind::Recording => Source::Cloud(CloudLoader::new(files).into()),
        };
        Ok(Self { source, site })
    }

    /// Reads a part, and gives the fraction that is done, or nothing at the end.
    pub fn read_on(&mut self) -> Result<Option<f64>, OverlayError> {
        match &mut self.source {
            Source::Cloud(loader) => loader.read_on(&self.site),
            Source::Photo(reader) => Ok(reader.read_on()),
            _ => Ok(None),
        }
    }

    pub fn finish(self) -> Result<Dataset, OverlayError> {
        let Self { source, site } = self;
        let (content, frame, warnings) = match source {
            Source::Cloud(loader) => {
                loader.finish().map(|(cloud, warnings)| (Content::Cloud(cloud), Frame::default(), warnings))?
            }
            Source::Photo(reader) => {
                let mut photo = reader.finish()?;
                let tree = Quadtree::of_photo(photo.pyramid, photo.placement);
                let frame = frame_of(photo.system, &tree.corners(), &site, &mut photo.warnings)?;
                (Content::Raster(tree), frame, photo.warnings)
            }
            Source::Vectors(vectors) => {
                let Vectors { lines, feature_count, system, mut warnings } = *vectors;
                let shapes = Shapes::new(lines, feature_count);
                let points = shapes.sample();
                let system = system.or_else(|| in_degrees(&points, &site, &mut warnings));
                let frame = frame_of(system, &points, &site, &mut warnings)?;
                (Content::Vectors(shapes), frame, warnings)
            }
            Source::Tiles(zooms) => (
                Content::Raster(Quadtree::of_tiles(zooms, &site)?),
                Frame::stated(Projection::web_mercator(), &site)?,
                Vec::new(),
            ),
        };
        Ok(Dataset { content, placing: Placing { site, frame, alignment: Default::default(), rise: 0.0 }, warnings })
    }
}
