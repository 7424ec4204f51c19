//! Lays the tiles of an orthophoto or of a tile server on the map, each on a grid that reprojects it.

use std::{collections::VecDeque, f64::consts::PI};

use glam::{DAffine2, DVec2, DVec3};
use roadlens_geo::Projection;
use roadlens_imagery::{Pyramid, TILE_PIXELS};
use roadlens_scene::{Bounds, Camera};

use super::{DatasetFacts, Node, NodeKey, Placing, Site};
use crate::OverlayError;

const GRID_CELLS: u32 = 16;
const MAX_TILES: usize = 160;
/// A tile is divided while one of its pixels covers more CSS pixels than this.
const MAX_MAGNIFICATION: f64 = 1.2;
/// Web Mercator's square has this side, in metres.
const WORLD: f64 = 2.0 * PI * 6_378_137.0;
/// A background reaches at least this many metres past the map.
const BACKGROUND_MARGIN: f64 = 2000.0;
const MAX_ZOOM: u32 = 24;

pub struct Quadtree {
    /// This leads from the pixels of the finest level to the raster's system.
    placement: DAffine2,
    size: DVec2,
    /// Only the tiles of these levels have pictures.
    levels: [u32; 2],
    roots: Vec<NodeKey>,
    pyramid: Option<Pyramid>,
}

impl Quadtree {
    pub fn of_photo(pyramid: Pyramid, placement: DAffine2) -> Self {
        let (size, levels) = (pyramid.size().map(f64::from).into(), [0, pyramid.finest_level()]);
        Self { placement, size, levels, roots: vec![[0; 3]], pyramid: Some(pyramid) }
    }

    pub fn of_tiles([least, most]: [u32; 2], site: &Site) -> Result<Self, OverlayError> {
        let (map, most) = (site.georeference.as_ref().ok_or(OverlayError::NoGeoreference)?, most.min(MAX_ZOOM));
        let size = f64::from(TILE_PIXELS) * 2_f64.powi(most as i32);
        let placement = DAffine2::from_scale_angle_translation(
            DVec2::new(WORLD, -WORLD) / size,
            0.0,
            DVec2::new(-WORLD, WORLD) / 2.0,
        );
        let (mercator, margin) =
            (Projection::web_mercator(), BACKGROUND_MARGIN.max(site.bounds.min.distance(site.bounds.max)));
        let pixel = |corner: DVec3| {
            Some(
                placement.inverse().transform_point2(mercator.project(map.geographic(corner.truncate())?)?).extend(0.0),
            )
        };
        let Bounds { min, max } = Bounds::around(site.bounds.grown(margin).corners().into_iter().filter_map(pixel))
            .ok_or(OverlayError::OutsideProjection)?;
        // The roots are a quarter to a half as wide as the area.
        let level = ((size / (max - min).max_element()).log2() as u32).saturating_add(2).min(most);
        let [first, last] = [min, max]
            .map(|at| (at.truncate() / size).clamp(DVec2::ZERO, DVec2::splat(1.0 - 1e-12)) * 2_f64.powi(level as i32));
        let roots =
            (first.x as u32..=last.x as u32).flat_map(|x| (first.y as u32..=last.y as u32).map(move |y| [level, x, y]));
        Ok(Self { placement, size: DVec2::splat(size), levels: [least, most], roots: roots.collect(), pyramid: None })
    }

    /// Gives the side of a level's pixels in those of the finest.
    fn scale(&self, level: u32) -> f64 {
        2_f64.powi(self.levels[1] as i32 - level as i32)
    }

    /// Gives a point of a tile in the raster's system. The fractions count from its top left corner.
    fn point(&self, [level, column, row]: NodeKey, fractions: DVec2) -> DVec2 {
        let corner = DVec2::new(column.into(), row.into()) * f64::from(TILE_PIXELS);
        let pixels = ((self.size / self.scale(level)).ceil() - corner).min(DVec2::splat(TILE_PIXELS.into()));
        self.placement.transform_point2((corner + pixels * fractions) * self.scale(level))
    }

    fn corners_of(&self, key: NodeKey) -> [DVec2; 4] {
        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|fractions| self.point(key, fractions))
    }

    pub fn corners(&self) -> Vec<DVec2> {
        self.roots.iter().flat_map(|root| self.corners_of(*root)).collect()
    }

    /// Gives the size on the map of a pixel of the finest level.
    fn metres_per_pixel(&self, near: DVec2, placing: &Placing) -> Option<f64> {
        Some(placing.to_map(near + self.placement.matrix2.x_axis)?.distance(placing.to_map(near)?))
    }

    pub fn facts(&self, placing: &Placing) -> DatasetFacts {
        let metres_per_pixel = self.metres_per_pixel(self.placement.translation, placing).unwrap_or(0.0);
        self.pyramid
            .as_ref()
            .map_or(DatasetFacts::Tiles, |pyramid| DatasetFacts::Photo { size: pyramid.size(), metres_per_pixel })
    }

    /// Tells how many CSS pixels one of a tile's pixels covers, if the tile is in view.
    fn magnification(&self, key: NodeKey, camera: &Camera, placing: &Placing) -> Option<f64> {
        let (site, corners) = (&placing.site, self.corners_of(key));
        (f64::from(key[1]) * f64::from(TILE_PIXELS) * self.scale(key[0]) < self.size.x).then_some(())?;
        (f64::from(key[2]) * f64::from(TILE_PIXELS) * self.scale(key[0]) < self.size.y).then_some(())?;
        let on_map = corners.into_iter().filter_map(|corner| placing.to_map(corner));
        let bounds = Bounds::around(on_map.flat_map(|at| [at.extend(site.ground), at.extend(site.surface(at))]))?;
        let metres = self.metres_per_pixel(corners[0], placing)? * self.scale(key[0]);
        camera.sees(bounds).then(|| metres * camera.viewport.y / camera.height_seen_at(bounds))
    }

    /// The tiles do not overlap. Those that are magnified most come first.
    pub fn wanted(&self, camera: &Camera, placing: &Placing) -> Vec<NodeKey> {
        let seen = |key: NodeKey| Some((key, self.magnification(key, camera, placing)?));
        let (mut queue, mut wanted): (VecDeque<_>, Vec<_>) =
            (self.roots.iter().copied().filter_map(seen).collect(), Vec::new());
        while let Some((key @ [level, column, row], magnification)) = queue.pop_front() {
            let is_coarse = level < self.levels[0] || (level < self.levels[1] && magnification > MAX_MAGNIFICATION);
            if is_coarse && queue.len() + wanted.len() + 4 <= MAX_TILES {
                queue.extend((0..4).filter_map(|part| seen([level + 1, 2 * column + part % 2, 2 * row + part / 2])));
            } else if level >= self.levels[0] {
                wanted.push(key);
            }
        }
        wanted.reverse();
        wanted
    }

    pub fn node(&self, key: NodeKey, is_draped: bool, placing: &Placing) -> Option<Node> {
        let vertex = |index: u32| {
            let steps = DVec2::new((index % (GRID_CELLS + 1)).into(), (index / (GRID_CELLS + 1)).into());
            let point = placing.to_map(self.point(key, steps / f64::from(GRID_CELLS)))?;
            Some(point.extend(if is_draped { placing.site.surface(point) } else { placing.site.ground }))
        };
        let grid: Vec<_> = (0..(GRID_CELLS + 1).pow(2)).map(vertex).collect::<Option<_>>()?;
        let (origin, image) =
            (grid[grid.len() / 2], self.pyramid.as_ref().and_then(|it| it.tile(key[0], [key[1], key[2]])));
        Some(Node::Raster {
            origin,
            offsets: grid.iter().map(|point| (point - origin).as_vec3().into()).collect(),
            image,
        })
    }
}
