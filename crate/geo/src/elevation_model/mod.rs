mod cells;
mod metadata;
mod scaling;
mod sidecar;

use std::io::Cursor;

use glam::{DAffine2, DVec2};
use serde::{Deserialize, Serialize};
use tiff::{ColorType, TiffError, decoder::Decoder, tags::Tag};

use self::{scaling::Scaling, sidecar::Sidecar};
use crate::{
    Projection, SystemError,
    geotiff::{GeoKeys, is_tiff, placement},
};

const MAX_CELLS: u64 = 64 << 20;
/// Anything further from sea level, in metres, marks a gap.
const MAX_HEIGHT: f64 = 12_000.0;

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

/// The reason why a GeoTIFF cannot be used. Each message is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum ElevationError {
    #[error("the TIFF cannot be read ({0}); save it whole, with deflate, LZW or zstd")]
    Unreadable(#[from] TiffError),
    #[error("it has {0} by {1} cells, over the limit of {MAX_CELLS}; crop it to the map")]
    TooLarge(u64, u64),
    #[error("it has colours or several bands, where an elevation model has one band of heights")]
    NotOneBand,
    #[error(transparent)]
    System(#[from] SystemError),
    #[error("it does not say where its cells lie")]
    NoPlacement,
    #[error("the metadata with its scale and unit cannot be read")]
    Metadata,
    #[error("its .aux.xml moves its cells; write both into one file with gdal_translate")]
    PlacedBySidecar,
}

/// The heights of a GeoTIFF.
#[derive(Serialize, Deserialize)]
pub struct ElevationModel {
    projection: Projection,
    /// This maps projected points to columns and rows, with whole numbers at the centres of cells.
    to_cells: DAffine2,
    columns: usize,
    /// The heights are in metres, and NaN in a gap.
    heights: Vec<f32>,
}

impl ElevationModel {
    pub fn recognises(bytes: &[u8]) -> bool {
        is_tiff(bytes)
    }

    /// `sidecar` is GDAL's `.aux.xml` file, if there is one.
    pub fn read(bytes: &[u8], sidecar: Option<&[u8]>) -> Result<Self, ElevationError> {
        let sidecar = sidecar.map(Sidecar::read).transpose()?.unwrap_or_default();
        let mut reader = Decoder::new(Cursor::new(bytes))?;
        let (columns, rows) = reader.dimensions()?;
        if u64::from(columns) * u64::from(rows) > MAX_CELLS {
            return Err(ElevationError::TooLarge(columns.into(), rows.into()));
        }
        if !matches!(reader.colortype()?, ColorType::Gray(8..)) {
            return Err(ElevationError::NotOneBand);
        }
        let keys = GeoKeys::read(&mut reader);
        let projection = keys.projection()?;
        let to_raster = placement(&mut reader, &keys).ok_or(ElevationError::NoPlacement)?.inverse();
        let gap = reader.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
        let gap = sidecar.no_data.map(|value| value as f32).or(gap);
        let scaling = Scaling::read(&mut reader, &keys, &sidecar)?;
        // GDAL leaves out the blocks that hold only the no-data value, or only zeros where there is none.
        let mut heights = cells::read(&mut reader, gap.unwrap_or(0.0))?;
        for height in &mut heights {
            let metres = scaling.metres((*height).into());
            *height = if Some(*height) == gap || metres.abs() > MAX_HEIGHT { f32::NAN } else { metres as f32 };
        }
        let to_cells = DAffine2::from_translation(DVec2::splat(-0.5)) * to_raster;
        Ok(Self { projection, to_cells, columns: columns as usize, heights })
    }

    /// Interpolates bilinearly between those of the four nearest cells that have a height.
    pub fn height(&self, geographic: DVec2) -> Option<f64> {
        let place = self.to_cells.transform_point2(self.projection.project(geographic)?);
        let cells = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| place.floor() + corner);
        let size = DVec2::new(self.columns as f64, (self.heights.len() / self.columns) as f64);
        let inside = cells.into_iter().filter(|cell| cell.cmpge(DVec2::ZERO).all() && cell.cmplt(size).all());
        let known = inside.filter_map(|cell| {
            let height = f64::from(self.heights[cell.y as usize * self.columns + cell.x as usize]);
            height.is_finite().then(|| DVec2::new(height, 1.0) * (1.0 - (cell - place).abs()).element_product())
        });
        let DVec2 { x: sum, y: weights } = known.sum();
        (weights > 0.0).then(|| sum / weights)
    }

    /// Returns a geographic point in its middle.
    pub fn middle(&self) -> Option<DVec2> {
        let size = DVec2::new(self.columns as f64, (self.heights.len() / self.columns) as f64);
        self.projection.unproject(self.to_cells.inverse().transform_point2(size / 2.0))
    }
}
