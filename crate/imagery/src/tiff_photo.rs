//! Reads the pixels of a colour TIFF, block by block.

use std::io::BufReader;

use glam::DAffine2;
use roadlens_geo::{
    Projection, SystemError,
    geotiff::{Block, Blocks, GeoKeys, placement},
};
use roadlens_scene::Image;
use roadlens_source::StoredReader;
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult, Limits},
    tags::Tag,
};

use crate::{ImageryError, pyramid::MAX_PIXELS, sidecars::coded};

const PIXELS_AT_ONCE: usize = 4_000_000;
const MAX_BLOCK_BYTES: usize = 1 << 30;
/// A larger picture takes many minutes to read.
const MAX_FILE_PIXELS: u64 = 16 * MAX_PIXELS;
const PALETTE: u16 = 3;

pub type Input = BufReader<StoredReader>;

pub struct TiffPhoto {
    reader: Decoder<Input>,
    blocks: Blocks,
    done: usize,
    image: Image,
    /// One pixel in so many is kept, along each side.
    step: usize,
    colours: ColorType,
    has_alpha: bool,
    /// Samples of 16 bits are scaled so that this one is white.
    white: Option<u16>,
    faults: (usize, Option<TiffError>),
}

fn from_ycbcr([luma, blue, red, alpha]: [u8; 4]) -> [u8; 4] {
    let (luma, blue, red) = (f32::from(luma) + 0.5, f32::from(blue) - 128.0, f32::from(red) - 128.0);
    [(luma + 1.402 * red) as u8, (luma - 0.344_136 * blue - 0.714_136 * red) as u8, (luma + 1.772 * blue) as u8, alpha]
}

impl TiffPhoto {
    pub fn has_colours(input: Input) -> bool {
        Decoder::new(input).is_ok_and(|mut reader| {
            let mut tag = |tag| reader.find_tag_unsigned::<u16>(tag).ok().flatten();
            tag(Tag::SamplesPerPixel).is_some_and(|bands| bands >= 3)
                || tag(Tag::PhotometricInterpretation) == Some(PALETTE)
        })
    }

    pub fn open(input: Input) -> Result<Self, ImageryError> {
        let mut limits = Limits::default();
        (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MAX_BLOCK_BYTES, MAX_BLOCK_BYTES);
        let mut reader = Decoder::new(input)?.with_limits(limits);
        let ((width, height), colours) = (reader.dimensions()?, reader.colortype().map_err(|_| ImageryError::Colours)?);
        let is_known = matches!(
            colours,
            ColorType::RGB(_) | ColorType::RGBA(_) | ColorType::YCbCr(8) | ColorType::Multiband { .. }
        );
        if !is_known || ![8, 16].contains(&colours.bit_depth()) {
            return Err(ImageryError::Colours);
        }
        let count = u64::from(width) * u64::from(height);
        if count > MAX_FILE_PIXELS {
            return Err(ImageryError::TiffTooLarge(width, height));
        }
        let step = (count as f64 / MAX_PIXELS as f64).sqrt().ceil().max(1.0) as u32;
        let size = [width, height].map(|side| side.div_ceil(step));
        // A fourth band that is not said to be alpha is mostly infrared.
        let has_alpha = matches!(reader.get_tag_u16_vec(Tag::ExtraSamples).as_deref(), Ok([1 | 2, ..]));
        let (blocks, image) =
            (Blocks::new(&mut reader)?, Image { size, pixels: vec![[0; 4]; size[0] as usize * size[1] as usize] });
        let mut photo = Self {
            reader,
            blocks,
            done: 0,
            image,
            step: step as usize,
            colours,
            has_alpha,
            white: None,
            faults: (0, None),
        };
        photo.white = (colours.bit_depth() == 16).then(|| photo.brightest());
        Ok(photo)
    }

    /// A camera fills only some of 16 bits, so a few blocks are looked at.
    fn brightest(&mut self) -> u16 {
        let count = self.blocks.count();
        let of_block = |index| match self.blocks.read(&mut self.reader, index) {
            Ok(Some(Block { values: DecodingResult::U16(values), .. })) => {
                values.into_iter().filter(|it| *it < u16::MAX).max()
            }
            _ => None,
        };
        (0..count).step_by(count.div_ceil(32).max(1)).filter_map(of_block).max().unwrap_or(u16::MAX).max(255)
    }

    pub fn placement(&mut self) -> Option<DAffine2> {
        let keys = GeoKeys::read(&mut self.reader);
        placement(&mut self.reader, &keys)
    }

    pub fn system(&mut self) -> Result<Option<Projection>, SystemError> {
        coded(GeoKeys::read(&mut self.reader).projection())
    }

    fn copy(&mut self, Block { corner, size, stride, band, values }: Block) {
        let values = match (values, self.white) {
            (DecodingResult::U8(values), _) => values,
            (DecodingResult::U16(values), Some(white)) => {
                values.into_iter().map(|value| (u32::from(value.min(white)) * 255 / u32::from(white)) as u8).collect()
            }
            _ => return,
        };
        let (bands, first) = band.map_or(((values.len() / (stride * size[1])).max(1), 0), |band| (1, band));
        let (used, step) = (bands.min((3 + usize::from(self.has_alpha)).saturating_sub(first)), self.step);
        // Each kept pixel is the one in the middle of those that it stands for.
        let kept = |axis: usize| (corner[axis]..corner[axis] + size[axis]).filter(move |at| at % step == step / 2);
        let columns: Vec<_> = kept(0).map(|column| (column / step, (column - corner[0]) * bands)).collect();
        for row in kept(1).filter(|_| used > 0) {
            let Some(source) = values.chunks_exact(stride * bands).nth(row - corner[1]) else { return };
            let target = &mut self.image.pixels[row / step * self.image.size[0] as usize..];
            for (column, start) in &columns {
                let pixel = &mut target[*column];
                pixel[3] = if self.has_alpha { pixel[3] } else { u8::MAX };
                (0..used).for_each(|band| pixel[first + band] = source[start + band]);
            }
        }
    }

    /// Reads some blocks, and gives the fraction that is done, or nothing at the end.
    pub fn read_on(&mut self) -> Option<f64> {
        let (width, height) = self.reader.chunk_dimensions();
        let at_once = (PIXELS_AT_ONCE / (width as usize).saturating_mul(height as usize)).max(1);
        for index in (self.done..self.blocks.count()).take(at_once) {
            match self.blocks.read(&mut self.reader, index) {
                Ok(block) => block.into_iter().for_each(|block| self.copy(block)),
                Err(error) => self.faults = (self.faults.0 + 1, Some(error)),
            }
        }
        self.done += at_once;
        (self.done < self.blocks.count()).then(|| self.done as f64 / self.blocks.count() as f64)
    }

    /// Gives the picture, the side of its pixels in those of the file, and the warnings.
    pub fn finish(mut self) -> Result<(Image, usize, Vec<String>), ImageryError> {
        let (count, mut warnings) = (self.blocks.count(), Vec::new());
        match self.faults {
            (faults, Some(error)) if faults == count => return Err(error.into()),
            (faults, Some(error)) => {
                warnings.push(format!("{faults} of its {count} blocks are cut or damaged, and are left out ({error})"))
            }
            _ => {}
        }
        warnings.extend(
            (self.step > 1).then(|| format!("it is shown with one pixel for {0} by {0}, to fit in memory", self.step)),
        );
        if self.colours == ColorType::YCbCr(8) {
            self.image.pixels.iter_mut().for_each(|pixel| *pixel = from_ycbcr(*pixel));
        }
        if let Some(gap) =
            self.reader.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<u8>().ok())
        {
            self.image.pixels.iter_mut().filter(|pixel| pixel[..3] == [gap; 3]).for_each(|pixel| pixel[3] = 0);
        }
        Ok((self.image, self.step, warnings))
    }
}
