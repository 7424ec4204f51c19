//! Reads a TIFF's values block by block, because `tiff` reads no sparse file whole and its zstd needs a C compiler.

use std::io::{self, Cursor, Read, Seek};

use ruzstd::decoding::StreamingDecoder;
use tiff::{
    TiffError, TiffResult,
    decoder::{ChunkType, Decoder, DecodingResult},
    tags::{ByteOrder, CompressionMethod, Tag, Type},
};

const MAX_BLOCK_BYTES: u64 = 1 << 30;

/// One strip or tile.
pub struct Block {
    /// This is the column and the row of its first cell.
    pub corner: [usize; 2],
    pub size: [usize; 2],
    /// A row of `values` has so many cells.
    pub stride: usize,
    /// The block has only this band, where the file keeps its bands apart.
    pub band: Option<usize>,
    pub values: DecodingResult,
}

pub struct Blocks {
    /// Each block has its offset and its size in the file.
    places: Vec<(u64, u64)>,
    counts: [u32; 2],
    is_planar: bool,
    is_zstd: bool,
}

impl Blocks {
    pub fn new(reader: &mut Decoder<impl Read + Seek>) -> TiffResult<Self> {
        let ((columns, rows), (width, height)) = (reader.dimensions()?, reader.chunk_dimensions());
        let [offsets, sizes] = match reader.get_chunk_type() {
            ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
            ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        };
        Ok(Self {
            places: reader.get_tag_u64_vec(offsets)?.into_iter().zip(reader.get_tag_u64_vec(sizes)?).collect(),
            counts: [columns.div_ceil(width), rows.div_ceil(height)],
            is_planar: reader.find_tag_unsigned(Tag::PlanarConfiguration)? == Some(2),
            is_zstd: reader.find_tag_unsigned(Tag::Compression)? == Some(CompressionMethod::ZSTD.to_u16()),
        })
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// Gives nothing for a block that the file leaves out.
    pub fn read(&self, reader: &mut Decoder<impl Read + Seek>, index: usize) -> TiffResult<Option<Block>> {
        let ((offset, size), [across, down]) = (self.places[index], self.counts.map(|count| count as usize));
        let (in_band, band) = (index % (across * down), index / (across * down));
        if size == 0 || (band > 0 && !self.is_planar) {
            return Ok(None);
        }
        let ((width, height), used) = (reader.chunk_dimensions(), reader.chunk_data_dimensions(in_band as u32));
        let (values, stride) = if self.is_zstd {
            let bands = reader.find_tag_unsigned(Tag::SamplesPerPixel)?.filter(|_| !self.is_planar).unwrap_or(1);
            let mut packed = Vec::new();
            reader.goto_offset_u64(offset)?;
            reader.inner().take(size).read_to_end(&mut packed)?;
            (zstd_block(reader, &packed, [width, used.1, bands])?, width)
        } else {
            (reader.read_chunk(index as u32)?, used.0)
        };
        Ok(Some(Block {
            corner: [in_band % across * width as usize, in_band / across * height as usize],
            size: [used.0 as usize, used.1 as usize],
            stride: stride as usize,
            band: self.is_planar.then_some(band),
            values,
        }))
    }
}

/// Unpacks a block into a TIFF of its own, so that `tiff` handles the predictor, the byte order and the type.
fn zstd_block(
    reader: &mut Decoder<impl Read + Seek>,
    packed: &[u8],
    [width, height, bands]: [u32; 3],
) -> TiffResult<DecodingResult> {
    const HEADER_BYTES: u32 = 8;
    let is_big_endian = matches!(reader.byte_order(), ByteOrder::BigEndian);
    let short = |value: u16| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let long = |value: u32| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let mut own = |tag| {
        TiffResult::Ok(reader.find_tag_unsigned_vec::<u32>(tag)?.and_then(|all| all.first().copied()).unwrap_or(1))
    };
    let bits = own(Tag::BitsPerSample)?;
    let size = [width, height, bands, bits].into_iter().map(u64::from).fold(1, u64::saturating_mul) / 8;
    let size = (size <= MAX_BLOCK_BYTES).then_some(size as u32).ok_or(TiffError::LimitsExceeded)?;
    let entries = [
        (Tag::ImageWidth, width),
        (Tag::ImageLength, height),
        (Tag::BitsPerSample, bits),
        (Tag::PhotometricInterpretation, 1),
        (Tag::StripOffsets, HEADER_BYTES),
        (Tag::SamplesPerPixel, bands),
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
