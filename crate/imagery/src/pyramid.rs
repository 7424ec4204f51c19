//! A picture at full size, at half of that and so on, from which tiles are cut.

use roadlens_scene::Image;

pub const TILE_PIXELS: u32 = 256;
/// So many pixels take 0.8 GB with their coarser levels.
pub(crate) const MAX_PIXELS: u64 = 150_000_000;

/// The coarsest level comes first, and fits in one tile.
pub struct Pyramid(Vec<Image>);

/// Each new pixel stands for two by two old ones, also at an odd edge, so that no level is stretched.
fn halved(Image { size, pixels }: &Image) -> Image {
    let (half, width) = (size.map(|side| side.div_ceil(2)), size[0] as usize);
    let mut means = Vec::with_capacity(half[0] as usize * half[1] as usize);
    for rows in pixels.chunks(2 * width) {
        let (upper, lower) = (&rows[..width], &rows[rows.len() - width..]);
        means.extend(upper.chunks(2).zip(lower.chunks(2)).map(|(upper, lower)| {
            let four = [upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]].map(|it| it.map(u32::from));
            let alpha: u32 = four.iter().map(|pixel| pixel[3]).sum();
            let mean =
                |band: usize| (four.iter().map(|pixel| pixel[band] * pixel[3]).sum::<u32>() + alpha / 2) / alpha.max(1);
            [mean(0), mean(1), mean(2), alpha / 4].map(|value| value as u8)
        }));
    }
    Image { size: half, pixels: means }
}

impl Pyramid {
    pub fn new(image: Image) -> Self {
        let coarser = |image: &Image| image.size.iter().any(|side| *side > TILE_PIXELS).then(|| halved(image));
        let mut levels: Vec<_> = std::iter::successors(Some(image), coarser).collect();
        levels.reverse();
        Self(levels)
    }

    pub fn finest_level(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    pub fn size(&self) -> [u32; 2] {
        self.0[self.0.len() - 1].size
    }

    /// A tile at the right or the lower edge is smaller, and there is none past them.
    pub fn tile(&self, level: u32, place: [u32; 2]) -> Option<Image> {
        let Image { size, pixels } = self.0.get(level as usize)?;
        let [left, top] = place.map(|tiles| tiles.saturating_mul(TILE_PIXELS));
        let own = [size[0].saturating_sub(left), size[1].saturating_sub(top)].map(|side| side.min(TILE_PIXELS));
        let rows = pixels.chunks(size[0] as usize).skip(top as usize).take(own[1] as usize);
        let parts = rows.map(|row| &row[left as usize..][..own[0] as usize]);
        (!own.contains(&0)).then(|| Image { size: own, pixels: parts.collect::<Vec<_>>().concat() })
    }
}
