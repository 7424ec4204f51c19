//! Point clouds, images and vectors over the map. Each has a slot, and is drawn as numbered nodes.

use glam::DVec3;
use roadlens_render::{Drawable, GpuPoints, GpuRaster, PointHeights, PointSize, Shape};
use roadlens_scene::{Image, Points, Raster};
use wasm_bindgen::prelude::*;

use super::{Key, View};
use crate::{error::ViewError, screen::Screen};

const POINT_SIZE: PointSize = PointSize { metres: 0.03, min_pixels: 2.0 };

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(getter)]
    pub fn ground(&self) -> f64 {
        self.scene.ground
    }

    #[wasm_bindgen(js_name = setPointsNode)]
    pub fn set_points_node(
        &mut self,
        screen: &Screen,
        slot: u32,
        node: u32,
        origin: &[f64],
        points: &[u8],
    ) -> Result<(), JsError> {
        let points = Points { origin: DVec3::from_slice(origin), points: bytemuck::pod_collect_to_vec(points) };
        let points = GpuPoints::new(&screen.renderer, &points).map_err(|_| ViewError::TileTooLarge)?;
        let shape = Shape::Points { points, size: POINT_SIZE, heights: PointHeights::default() };
        self.set_drawable(Key::Node(slot, node), Some(Drawable::annotation(shape)));
        Ok(())
    }

    /// A later slot or node covers an earlier one. `frame` has the origin of the grid, and the image's width and height.
    #[wasm_bindgen(js_name = setRasterNode)]
    pub fn set_raster_node(
        &mut self,
        screen: &Screen,
        slot: u32,
        node: u32,
        frame: &[f64],
        grid: &[u8],
        pixels: &[u8],
    ) -> Result<(), JsError> {
        let image = Image { size: [frame[3] as u32, frame[4] as u32], pixels: pixels.as_chunks().0.into() };
        let raster = Raster::grid(image, DVec3::from_slice(frame), &bytemuck::pod_collect_to_vec(grid));
        let raster = GpuRaster::new(&screen.renderer, &raster).map_err(|_| ViewError::TileTooLarge)?;
        let shape = Shape::Raster { raster, opacity: 1.0, is_on_top: false };
        self.set_drawable(Key::Node(slot, node), Some(Drawable::annotation(shape)));
        Ok(())
    }

    /// Without a tile, this removes a node of any kind.
    #[wasm_bindgen(js_name = setLinesNode)]
    pub fn set_lines_node(
        &mut self,
        screen: &Screen,
        slot: u32,
        node: u32,
        tile: Option<Vec<u8>>,
    ) -> Result<(), JsError> {
        self.set_overlay(screen, Key::Node(slot, node), tile, Shape::lines).map(drop)
    }

    /// Styles the nodes that a slot has now. `ranges` has the heights that are shown, and then those of the colour scale.
    #[wasm_bindgen(js_name = styleNodes)]
    pub fn style_nodes(&mut self, slot: u32, new_opacity: f32, covers: bool, ranges: &[f64]) {
        let ranges = ranges.as_chunks().0;
        for (key, drawable) in self.map().drawables.iter_mut() {
            match &mut drawable.shape {
                _ if !matches!(key, Key::Node(own, _) if *own == slot) => {}
                Shape::Points { heights, .. } => {
                    *heights = PointHeights { shown: ranges[0], coloured: ranges.get(1).copied(), is_sunken: !covers }
                }
                Shape::Raster { opacity, is_on_top, .. } => (*opacity, *is_on_top) = (new_opacity, covers),
                Shape::Lines { opacity, .. } => *opacity = new_opacity,
                _ => {}
            }
        }
    }
}
