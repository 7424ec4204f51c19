//! A camera's depth and class images. Its colour image is the renderer's.

use glam::{DQuat, DVec2, Vec3};
use png::{BitDepth, ColorType, Encoder, EncodingError};

use crate::{Class, Surroundings};

/// A depth image has this scale, as KITTI's do. 0 means that nothing was hit.
pub const DEPTH_STEPS_PER_METRE: f32 = 256.0;

#[derive(Clone, Copy, Debug)]
pub struct Pinhole {
    pub width: u32,
    pub height: u32,
    /// This is the angle from the left edge to the right.
    pub field_of_view: f64,
}

impl Pinhole {
    pub const RANGE: f64 = 255.0;

    /// Returns the focal length in pixels.
    pub fn focal_length(&self) -> f64 {
        f64::from(self.width) / 2.0 / (self.field_of_view / 2.0).tan()
    }

    /// The middle of the top left pixel is at (0, 0), as in OpenCV.
    pub fn principal_point(&self) -> DVec2 {
        (DVec2::new(self.width.into(), self.height.into()) - 1.0) / 2.0
    }

    /// Returns the two images as PNG files. Depth is along the line of sight.
    pub fn depth_and_class(&self, surroundings: &Surroundings, rotation: DQuat) -> Result<[Vec<u8>; 2], EncodingError> {
        let (rotation, centre, focal_length) = (rotation.as_quat(), self.principal_point(), self.focal_length());
        let (mut depths, mut classes) = (Vec::new(), Vec::new());
        for (row, column) in (0..self.height).flat_map(|row| (0..self.width).map(move |column| (row, column))) {
            let aside = ((centre - DVec2::new(column.into(), row.into())) / focal_length).as_vec2();
            let direction = Vec3::new(1.0, aside.x, aside.y).normalize();
            let hit = surroundings.cast(rotation * direction, Self::RANGE as f32);
            let depth = hit.map_or(0.0, |hit| hit.range * direction.x * DEPTH_STEPS_PER_METRE);
            depths.extend((depth.round() as u16).to_be_bytes());
            classes.push(hit.map_or(Class::Nothing, |hit| hit.class) as u8);
        }
        Ok([
            self.png(ColorType::Grayscale, BitDepth::Sixteen, &depths)?,
            self.png(ColorType::Indexed, BitDepth::Eight, &classes)?,
        ])
    }

    fn png(&self, colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Result<Vec<u8>, EncodingError> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == ColorType::Indexed {
            encoder.set_palette(Class::LEGEND.map(|(_, colour)| colour).concat());
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        writer.finish()?;
        Ok(file)
    }
}
