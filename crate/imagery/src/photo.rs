//! An orthophoto from a GeoTIFF, or from a TIFF, PNG or JPEG with a world file.

use std::io::BufRead;

use glam::{DAffine2, DVec2};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use roadlens_geo::{Projection, geotiff::is_tiff};
use roadlens_scene::Image;

use crate::{
    ImageryError, Pyramid,
    pyramid::MAX_PIXELS,
    sidecars::Sidecars,
    tiff_photo::{Input, TiffPhoto},
};

pub struct Photo {
    pub pyramid: Pyramid,
    /// This leads from columns and rows, with whole numbers at the corners of pixels, to the photo's system.
    pub placement: DAffine2,
    pub system: Option<Projection>,
    /// Each is a clause for the user.
    pub warnings: Vec<String>,
}

enum Pixels {
    Tiff(Box<TiffPhoto>),
    Whole(Image),
}

pub struct PhotoReader {
    pixels: Pixels,
    placement: DAffine2,
    system: Option<Projection>,
}

/// A TIFF with one band is an elevation model.
pub fn is_photo(mut input: Input) -> bool {
    let start = input.fill_buf().unwrap_or_default();
    matches!(image::guess_format(start), Ok(ImageFormat::Png | ImageFormat::Jpeg))
        || (is_tiff(start) && TiffPhoto::has_colours(input))
}

fn decode(input: Input) -> Result<Image, ImageryError> {
    let mut reader = ImageReader::new(input).with_guessed_format()?;
    reader.no_limits();
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(ImageryError::TooLarge(width, height));
    }
    let bytes = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(Image { size: [width, height], pixels: bytes.as_chunks().0.into() })
}

impl PhotoReader {
    /// What a sidecar says goes before what a GeoTIFF does.
    pub fn open(mut input: Input, sidecars: &[Vec<u8>]) -> Result<Self, ImageryError> {
        let Sidecars { placement, system } = Sidecars::read(sidecars)?;
        if !is_tiff(input.fill_buf()?) {
            let placement = placement.ok_or(ImageryError::NoPlacement)?;
            return Ok(Self { pixels: Pixels::Whole(decode(input)?), placement, system });
        }
        let mut tiff = TiffPhoto::open(input)?;
        let placement = placement.or(tiff.placement()).ok_or(ImageryError::NoPlacement)?;
        let system = if system.is_some() { system } else { tiff.system()? };
        Ok(Self { pixels: Pixels::Tiff(tiff.into()), placement, system })
    }

    /// Reads a part, and gives the fraction that is done, or nothing at the end.
    pub fn read_on(&mut self) -> Option<f64> {
        match &mut self.pixels {
            Pixels::Tiff(tiff) => tiff.read_on(),
            Pixels::Whole(_) => None,
        }
    }

    pub fn finish(self) -> Result<Photo, ImageryError> {
        let (image, step, warnings) = match self.pixels {
            Pixels::Tiff(tiff) => tiff.finish()?,
            Pixels::Whole(image) => (image, 1, Vec::new()),
        };
        let placement = self.placement * DAffine2::from_scale(DVec2::splat(step as f64));
        Ok(Photo { pyramid: Pyramid::new(image), placement, system: self.system, warnings })
    }
}
