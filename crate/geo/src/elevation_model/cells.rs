//! Reads a TIFF's values block by block, because `tiff` reads no sparse file whole and its zstd needs a C compiler.

use std::io::{self, Cursor, Read};

use ruzstd::decoding::StreamingDecoder;
use tiff::{
    TiffResult,
    decoder::{ChunkType, Decoder, DecodingResult},
    tags::{ByteOrder, CompressionMethod, Tag, Type},
};

use super::{ElevationError, MAX_CELLS, Reader};

/// Tiles reach past the image's edges, and are decoded there too.
const MAX_PADDED_CELLS: u64 = 4 * MAX_CELLS;

/// Returns the values row by row. The cells of a block that the file leaves out are `absent`.
pub fn read(reader: &mut Reader, file: &[u8], absent: f32) -> Result<Vec<f32>, ElevationError> {
    let ((columns, rows), (width, height)) = (reader.dimensions()?, reader.chunk_dimensions());
    let (across, down) = (columns.div_ceil(width), rows.div_ceil(height));
    let padded_columns = u64::from(across) * u64::from(width);
    if padded_columns.saturating_mul(rows.into()) > MAX_PADDED_CELLS {
        return Err(ElevationError::TooLarge(padded_columns, rows.into()));
    }
    let [offsets, sizes] = match reader.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    };
    let blocks = reader.get_tag_u64_vec(offsets)?.into_iter().zip(reader.get_tag_u64_vec(sizes)?);
    let is_zstd = reader.find_tag_unsigned(Tag::Compression)? == Some(CompressionMethod::ZSTD.to_u16());
    let mut cells = vec![absent; columns as usize * rows as usize];
    for (index, (offset, size)) in (0..across * down).zip(blocks).filter(|(_, (_, size))| *size > 0) {
        let (used_width, used_height) = reader.chunk_data_dimensions(index);
        let (values, stride) = if is_zstd {
            let packed = usize::try_from(offset).ok().and_then(|offset| file.get(offset..)).unwrap_or_default();
            (zstd_block(reader, packed.take(size), [width, used_height])?, width)
        } else {
            (reader.read_chunk(index)?, used_width)
        };
        let [left, top] = [index % across * width, index / across * height].map(|cells| cells as usize);
        let targets = cells.chunks_mut(columns as usize).skip(top);
        for (target, row) in targets.zip(numbers(values).chunks_exact(stride as usize)) {
            target[left..][..used_width as usize].copy_from_slice(&row[..used_width as usize]);
        }
    }
    Ok(cells)
}

/// Unpacks a block into a TIFF of its own, so that `tiff` handles the predictor, the byte order and the type.
fn zstd_block(reader: &mut Reader, packed: impl Read, [width, height]: [u32; 2]) -> TiffResult<DecodingResult> {
    const HEADER_BYTES: u32 = 8;
    let is_big_endian = matches!(reader.byte_order(), ByteOrder::BigEndian);
    let short = |value: u16| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let long = |value: u32| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let mut own = |tag| TiffResult::Ok(reader.find_tag_unsigned::<u32>(tag)?.unwrap_or(1));
    let bits = own(Tag::BitsPerSample)?;
    let size = u32::try_from(u64::from(width) * u64::from(height) * u64::from(bits) / 8)?;
    let entries = [
        (Tag::ImageWidth, width),
        (Tag::ImageLength, height),
        (Tag::BitsPerSample, bits),
        (Tag::PhotometricInterpretation, 1),
        (Tag::StripOffsets, HEADER_BYTES),
        (Tag::StripByteCounts, size),
        (Tag::Predictor, own(Tag::Predictor)?),
        (Tag::SampleFormat, own(Tag::SampleFormat)?),
    ];
    let mut plain = [if is_big_endian { *b"MM\0*" } else { *b"II*\0" }, long(HEADER_BYTES + size)].concat();
    let unpacked =
        StreamingDecoder::new(packed).map_err(io::Error::other)?.take(size.into()).read_to_end(&mut plain)?;
    if unpacked < size as usize {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    plain.extend(short(entries.len() as u16));
    for (tag, value) in entries {
        plain.extend([short(tag.to_u16()), short(Type::LONG.to_u16())].as_flattened());
        plain.extend([long(1), long(value)].as_flattened());
    }
    plain.extend(long(0));
    Decoder::new(Cursor::new(&plain[..]))?.read_image()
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
