//! Reads the values of a TIFF with one band.

use tiff::decoder::DecodingResult;

use super::{ElevationError, MAX_CELLS, Reader};
use crate::geotiff::{Block, Blocks};

/// Tiles reach past the image's edges, and are decoded there too.
const MAX_PADDED_CELLS: u64 = 4 * MAX_CELLS;

/// Returns the values row by row. The cells of a block that the file leaves out are `absent`.
pub fn read(reader: &mut Reader, absent: f32) -> Result<Vec<f32>, ElevationError> {
    let ((columns, rows), (width, _)) = (reader.dimensions()?, reader.chunk_dimensions());
    let padded_columns = u64::from(columns.div_ceil(width)) * u64::from(width);
    if padded_columns.saturating_mul(rows.into()) > MAX_PADDED_CELLS {
        return Err(ElevationError::TooLarge(padded_columns, rows.into()));
    }
    let (blocks, mut cells) = (Blocks::new(reader)?, vec![absent; columns as usize * rows as usize]);
    for index in 0..blocks.count() {
        let Some(Block { corner: [left, top], size: [width, _], stride, values, .. }) = blocks.read(reader, index)?
        else {
            continue;
        };
        for (target, row) in cells.chunks_mut(columns as usize).skip(top).zip(numbers(values).chunks_exact(stride)) {
            target[left..][..width].copy_from_slice(&row[..width]);
        }
    }
    Ok(cells)
}

fn numbers(block: DecodingResult) -> Vec<f32> {
    macro_rules! converted {
        ($($kind:ident)*) => {
            match block {
                DecodingResult::F32(values) => values,
                DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
                $(DecodingResult::$kind(values) => values.into_iter().map(|value| value as f32).collect(),)*
            }
        };
    }
    converted!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}
