use std::io::Cursor;

use glam::{DAffine2, DVec2};
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult},
    tags::Tag,
};

use crate::Projection;

const MAX_CELLS: u64 = 64 << 20;
/// Anything further from sea level, in metres, marks a gap.
const MAX_HEIGHT: f32 = 12_000.0;

// GeoTIFF's keys, and some of their values.
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;
const PIXEL_IS_POINT: u16 = 2;
const FEET: [u16; 2] = [9002, 9003];
const SYSTEMS_IN_FEET: [u16; 4] = [5702, 6360, 8052, 8228];
const USER_DEFINED: u16 = 32767;
/// The tag in which GDAL keeps a band's scale and offset.
const GDAL_METADATA: u16 = 42112;

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

/// The heights of a GeoTIFF.
pub struct ElevationModel {
    projection: Projection,
    /// From projected points to columns and rows, with whole numbers at the centres of cells.
    to_cells: DAffine2,
    columns: usize,
    /// In metres; NaN in a gap.
    heights: Vec<f32>,
}

impl ElevationModel {
    pub fn recognises(bytes: &[u8]) -> bool {
        [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|magic| bytes.starts_with(*magic))
    }

    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let unreadable =
            |error: TiffError| format!("the TIFF cannot be read ({error}); save it whole, with deflate or LZW");
        let mut reader = Decoder::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (columns, rows) = reader.dimensions().map_err(unreadable)?;
        if u64::from(columns) * u64::from(rows) > MAX_CELLS {
            return Err(format!("it has {columns} by {rows} cells, over the limit of {MAX_CELLS}; crop it to the map"));
        }
        if !matches!(reader.colortype().map_err(unreadable)?, ColorType::Gray(8..)) {
            return Err("it has colours or several bands, where an elevation model has one band of heights".into());
        }
        let keys = reader.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        let key = |id| keys.chunks_exact(4).skip(1).find(|entry| entry[0] == id).map(|entry| entry[3]);
        let is_projected_by_hand = keys.chunks_exact(4).any(|entry| (PROJECTED_SYSTEM + 2..4096).contains(&entry[0]));
        let system = key(PROJECTED_SYSTEM).or(key(GEOGRAPHIC_SYSTEM).filter(|_| !is_projected_by_hand));
        let code = system.filter(|code| *code != USER_DEFINED).ok_or("its coordinate system has no EPSG code")?;
        let half_cell = if key(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.0 } else { 0.5 };
        let to_raster = placement(&mut reader).ok_or("it does not say where its cells lie")?.inverse();
        let gap = reader.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
        let is_feet = |id, codes: &[u16]| key(id).is_some_and(|code| codes.contains(&code));
        let unit =
            if is_feet(VERTICAL_UNIT, &FEET) || is_feet(VERTICAL_SYSTEM, &SYSTEMS_IN_FEET) { 0.3048 } else { 1.0 };
        let metadata = reader.get_tag_ascii_string(Tag::Unknown(GDAL_METADATA)).unwrap_or_default();
        let item = |role: &str| metadata.split_once(&format!("role=\"{role}\">"))?.1.split('<').next()?.parse().ok();
        let (scale, offset): (f32, f32) = (item("scale").unwrap_or(1.0), item("offset").unwrap_or(0.0));
        let mut heights = numbers(reader.read_image().map_err(unreadable)?);
        for height in &mut heights {
            let metres = (*height * scale + offset) * unit;
            *height = if Some(*height) == gap || metres.abs() > MAX_HEIGHT { f32::NAN } else { metres };
        }
        Ok(Self {
            projection: Projection::new(&format!("EPSG:{code}"))
                .map_err(|cause| format!("its system EPSG:{code} cannot be used ({cause}); reproject it"))?,
            to_cells: DAffine2::from_translation(DVec2::splat(-half_cell)) * to_raster,
            columns: columns as usize,
            heights,
        })
    }

    /// Bilinear between those of the four nearest cells that have a height.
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

    /// A geographic point in its middle.
    pub fn middle(&self) -> Option<DVec2> {
        let size = DVec2::new(self.columns as f64, (self.heights.len() / self.columns) as f64);
        self.projection.unproject(self.to_cells.inverse().transform_point2(size / 2.0))
    }
}

/// From raster to projected coordinates.
fn placement(reader: &mut Reader) -> Option<DAffine2> {
    let mut numbers = |tag| reader.get_tag_f64_vec(tag).unwrap_or_default();
    let [matrix, scale, tie] =
        [Tag::ModelTransformationTag, Tag::ModelPixelScaleTag, Tag::ModelTiepointTag].map(&mut numbers);
    let columns = match (&matrix[..], &scale[..], &tie[..]) {
        (&[a, b, _, x, c, d, _, y, ..], ..) => [a, c, b, d, x, y],
        (_, &[width, height, ..], &[column, row, _, x, y, _]) => {
            [width, 0.0, 0.0, -height, x - column * width, y + row * height]
        }
        _ => return None,
    };
    Some(DAffine2::from_cols_array(&columns)).filter(|placement| placement.matrix2.determinant().is_normal())
}

fn numbers(image: DecodingResult) -> Vec<f32> {
    macro_rules! converted {
        ($($kind:ident)*) => {
            match image {
                DecodingResult::F32(values) => values,
                DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
                $(DecodingResult::$kind(values) => values.into_iter().map(|value| value as f32).collect(),)*
            }
        };
    }
    converted!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}
