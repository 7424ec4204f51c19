//! What elevation models and orthophotos both need of a GeoTIFF.

mod blocks;
pub(crate) mod keys;

use std::io::{Read, Seek};

use glam::{DAffine2, DVec2};
use tiff::{decoder::Decoder, tags::Tag};

pub use self::{
    blocks::{Block, Blocks},
    keys::GeoKeys,
};

pub fn is_tiff(bytes: &[u8]) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|magic| bytes.starts_with(*magic))
}

/// Returns the transform to projected coordinates from columns and rows, with whole numbers at the corners of cells.
pub fn placement(reader: &mut Decoder<impl Read + Seek>, keys: &GeoKeys) -> Option<DAffine2> {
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
    let to_stated = DAffine2::from_translation(DVec2::splat(if keys.is_pixel_a_point() { -0.5 } else { 0.0 }));
    Some(DAffine2::from_cols_array(&columns) * to_stated).filter(|it| it.matrix2.determinant().is_normal())
}
