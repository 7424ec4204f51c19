//! The small files beside a picture: a world file, and a `.prj` or GDAL's `.aux.xml`.

use glam::{DAffine2, DVec2};
use roadlens_geo::{Projection, SystemError, Wkt};
use roadlens_source::parse_number;

use crate::ImageryError;

#[derive(Default)]
pub struct Sidecars {
    pub placement: Option<DAffine2>,
    pub system: Option<Projection>,
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Option<[f64; 6]> {
    words.take(6).map(|word| parse_number(word.trim())).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A system without a code is as good as none.
pub fn coded(system: Result<Projection, SystemError>) -> Result<Option<Projection>, SystemError> {
    match system {
        Err(SystemError::NoCode) => Ok(None),
        system => system.map(Some),
    }
}

impl Sidecars {
    pub fn read(files: &[Vec<u8>]) -> Result<Self, ImageryError> {
        let mut found = Self::default();
        for text in files.iter().map(|bytes| encoding_rs::UTF_8.decode(bytes).0) {
            if text.split_whitespace().next().and_then(parse_number).is_some() {
                // A world file places the middle of the first pixel.
                let stated = six_numbers(text.split_whitespace()).map(|numbers| DAffine2::from_cols_array(&numbers));
                let stated = stated.filter(|it| it.matrix2.determinant().is_normal()).ok_or(ImageryError::WorldFile)?;
                found.placement = Some(stated * DAffine2::from_translation(DVec2::splat(-0.5)));
            }
            let of_gdal = text.split_once("<GeoTransform>").and_then(|(_, rest)| six_numbers(rest.split([',', '<'])));
            found.placement =
                found.placement.or(of_gdal.map(|[x, a, b, y, c, d]| DAffine2::from_cols_array(&[a, c, b, d, x, y])));
            found.system = found.system.or(coded(Wkt(&text).projection())?);
        }
        Ok(found)
    }
}
