use std::{fs::File, io::BufReader, path::Path};

use glam::DVec2;
use roadlens_scene::Image;

use super::colours::{Rgb, difference};

pub struct Picture(pub Image);

impl Picture {
    /// Reads a PNG file that has 8-bit RGB.
    pub fn read(path: &Path) -> Self {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgb);
        let pixels = bytes.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        Self(Image { size: [info.width, info.height], pixels })
    }

    pub fn write(&self, path: &Path) {
        let mut encoder = png::Encoder::new(File::create(path).unwrap(), self.0.size[0], self.0.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let bytes: Vec<_> = self.colours().flatten().map(|channel| channel as u8).collect();
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    }

    pub fn cropped(&self, [left, top]: [u32; 2], size: [u32; 2]) -> Self {
        let rows = self.0.pixels.chunks(self.0.size[0] as usize).skip(top as usize).take(size[1] as usize);
        Self(Image { size, pixels: rows.flat_map(|row| &row[left as usize..][..size[0] as usize]).copied().collect() })
    }

    fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.0.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue].map(i32::from))
    }

    pub fn at(&self, pixel: DVec2) -> Rgb {
        let [width, height] = self.0.size;
        let is_inside = (0.0..f64::from(width)).contains(&pixel.x) && (0.0..f64::from(height)).contains(&pixel.y);
        assert!(is_inside, "{pixel} is not in the picture");
        let [red, green, blue, _] = self.0.pixels[pixel.y as usize * width as usize + pixel.x as usize];
        [red, green, blue].map(i32::from)
    }

    /// Returns the centres of the pixels that have a colour.
    pub fn find(&self, colour: impl Fn(Rgb) -> bool) -> Vec<DVec2> {
        let width = self.0.size[0];
        let found = (0..).zip(self.colours()).filter(|(_, own)| colour(*own));
        found.map(|(index, _)| DVec2::new(f64::from(index % width), f64::from(index / width)) + 0.5).collect()
    }

    /// Returns the left, top, right and bottom of the pixels that have a colour, which must fill that rectangle.
    #[track_caller]
    pub fn rectangle(&self, colour: impl Fn(Rgb) -> bool) -> [f64; 4] {
        let found = self.find(colour);
        let min = found.iter().copied().reduce(DVec2::min).expect("the colour is in the picture") - 0.5;
        let max = found.iter().copied().fold(min, DVec2::max) + 0.5;
        assert_eq!(found.len() as f64, (max - min).element_product(), "the colour does not fill {min} to {max}");
        [min.x, min.y, max.x, max.y]
    }

    /// Counts the pixels that differ visibly from another picture's, in red, green or blue.
    pub fn differences(&self, other: &Self) -> usize {
        assert_eq!(self.0.size, other.0.size);
        self.colours().zip(other.colours()).filter(|(a, b)| difference(*a, *b) > 20).count()
    }
}

pub fn centroid(pixels: &[DVec2]) -> DVec2 {
    pixels.iter().sum::<DVec2>() / pixels.len() as f64
}
