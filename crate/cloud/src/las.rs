//! LAS and LAZ files.

use std::io::BufReader;

use glam::DVec3;
use las::{Header, PointData, PointDataBuilder, Reader};
use roadlens_geo::{SystemError, Wkt, geotiff::GeoKeys};
use roadlens_source::StoredReader;

use crate::{CloudError, CloudPoint, CloudReader, CloudSystem, reader::PointSource};

const GEO_KEY_RECORD: u16 = 34735;
/// A fault costs the points that are read with it.
const POINTS_AT_ONCE: usize = 1000;

pub struct LasPoints {
    reader: Reader,
    batch: PointData,
    height_unit: f64,
}

/// Also gives the size of the unit of heights. Without one of their own, they have that of x and y.
fn system(header: &Header) -> Result<(CloudSystem, f64), SystemError> {
    let keys = header.all_vlrs().find(|record| record.record_id == GEO_KEY_RECORD);
    let keys = GeoKeys(
        keys.iter().flat_map(|record| record.data.as_chunks().0).map(|word| u16::from_le_bytes(*word)).collect(),
    );
    let (projection, unit) = match header.get_wkt_crs_bytes().map(String::from_utf8_lossy) {
        Some(text) => (Wkt(&text).projection(), Wkt(&text).vertical_unit()),
        None => (keys.projection(), keys.has_vertical_unit().then(|| keys.vertical_unit()).transpose()?),
    };
    match projection {
        Err(SystemError::NoCode) => Ok((CloudSystem::Unknown, unit.unwrap_or(1.0))),
        projection => projection.map(|it| (CloudSystem::Stated(it.clone().into()), unit.or(it.unit()).unwrap_or(1.0))),
    }
}

impl LasPoints {
    pub fn open(input: BufReader<StoredReader>) -> Result<CloudReader, CloudError> {
        let reader = Reader::new(input)?;
        let header = reader.header();
        let ((system, height_unit), count) = (system(header)?, header.number_of_points());
        let batch = PointDataBuilder::new().for_header(header).build();
        Ok(CloudReader { source: Box::new(Self { reader, batch, height_unit }), system, count, done: 0 })
    }
}

impl PointSource for LasPoints {
    fn read(&mut self, count: usize, into: &mut Vec<CloudPoint>) -> Result<(), CloudError> {
        let Self { reader, batch, height_unit } = self;
        for done in (0..count).step_by(POINTS_AT_ONCE) {
            if reader.fill_points(POINTS_AT_ONCE.min(count - done) as u64, batch).is_err() {
                break;
            }
            let positions =
                batch.x().zip(batch.y()).zip(batch.z()).map(|((x, y), z)| DVec3::new(x, y, z * *height_unit));
            let points = positions.zip(batch.intensity());
            into.extend(points.map(|(position, intensity)| CloudPoint { position, intensity: intensity.into() }));
        }
        Ok(())
    }
}
