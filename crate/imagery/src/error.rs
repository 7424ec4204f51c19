use roadlens_geo::{ProjectionError, SystemError};

/// Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum ImageryError {
    #[error("it does not say where it lies; drop its world file too, such as a .pgw, .jgw, .tfw or .wld")]
    NoPlacement,
    #[error("its world file does not hold six numbers, one on each line, that span an area")]
    WorldFile,
    #[error("it has {0} by {1} pixels, which is over the limit; crop it to the map, or save it as a GeoTIFF")]
    TooLarge(u32, u32),
    #[error("it has {0} by {1} pixels, which is over the limit; crop it to the map with gdal_translate")]
    TiffTooLarge(u32, u32),
    #[error("its pixels are not RGB in 8 or 16 bits; convert it with gdal_translate")]
    Colours,
    #[error("the TIFF cannot be read ({0}); save it whole, with deflate, LZW, JPEG or zstd")]
    Tiff(#[from] tiff::TiffError),
    #[error("the picture cannot be read ({0})")]
    Picture(#[from] image::ImageError),
    #[error("it is not whole JSON ({0})")]
    Json(#[from] serde_json::Error),
    #[error("it is over the limit of 256 MiB; cut it to the map with ogr2ogr")]
    TooLong,
    #[error("it has no point, line or polygon")]
    NoGeometry,
    #[error("its system \"{0:.60}\" cannot be used ({1}); reproject it")]
    NamedSystem(String, ProjectionError),
    #[error(transparent)]
    System(#[from] SystemError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
