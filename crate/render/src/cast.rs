use roadlens_scene::{Camera, Placement};

use crate::{GpuTile, Stage, frame::Instance, gpu_tile::Triangles, pipelines::Pipelines};

/// From afar the car is enlarged, so that a metre of it takes this many pixels.
const CAR_PIXELS_PER_METRE: f64 = 4.0;
const CAR_PULL: [f32; 2] = [0.0, 3e-3];
/// A junction's surface may lie above a lane's own.
const HIGHLIGHT_PULL: [f32; 2] = [0.05, 0.0];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Map,
    Highlight,
    Car,
}

/// What is drawn in one frame. Each tile has the instance with the same index.
pub struct Cast<'a> {
    tiles: Vec<(&'a GpuTile, Role)>,
    pub instances: Vec<Instance>,
}

impl<'a> Cast<'a> {
    pub fn new(stage: &'a Stage, camera: &Camera) -> Self {
        let mut cast = Self { tiles: Vec::new(), instances: Vec::new() };
        let mut add = |tile: &'a GpuTile, role, placement, scale, pull| {
            cast.tiles.push((tile, role));
            cast.instances.push(Instance::new(camera, placement, scale, pull));
        };
        for tile in stage.tiles.to_draw(camera, stage.ground) {
            add(tile, Role::Map, Placement::at(tile.origin), 1.0, [0.0; 2]);
        }
        for tile in stage.highlights.iter().flatten().map(|(_, tile)| tile).chain(stage.overlays.iter().flatten()) {
            add(tile, Role::Highlight, Placement::at(tile.origin), 1.0, HIGHLIGHT_PULL);
        }
        if let (Some(model), Some(car)) = (&stage.car_model, stage.car) {
            add(model, Role::Car, car, (camera.metres_per_pixel() * CAR_PIXELS_PER_METRE).max(1.0), CAR_PULL);
        }
        cast
    }

    pub fn record(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines, instances: &wgpu::Buffer) {
        pass.set_pipeline(&pipelines.backdrop);
        pass.draw(0..3, 0..1);
        let mut layer = |pipeline: &wgpu::RenderPipeline,
                         part: fn(&GpuTile) -> &Option<Triangles>,
                         is_in_layer: fn(Role) -> bool| {
            pass.set_pipeline(pipeline);
            for (index, (tile, role)) in self.tiles.iter().enumerate() {
                let index_limit = if *pipeline == pipelines.shadow { tile.shadow_index_count } else { u32::MAX };
                if let Some(triangles) = part(tile).as_ref().filter(|_| is_in_layer(*role) && index_limit > 0) {
                    // WebGL2 cannot start a draw at a later instance, but it can bind a later part of the buffer.
                    pass.set_vertex_buffer(1, instances.slice((index * size_of::<Instance>()) as u64..));
                    triangles.draw(pass, index_limit);
                }
            }
        };
        layer(&pipelines.shadow, |tile| &tile.surfaces, |role| role == Role::Map);
        layer(&pipelines.surface, |tile| &tile.surfaces, |role| role == Role::Map);
        layer(&pipelines.overlay, |tile| &tile.surfaces, |role| role == Role::Highlight);
        layer(&pipelines.stripe, |tile| &tile.stripes, |_| true);
        layer(&pipelines.surface, |tile| &tile.surfaces, |role| role == Role::Car);
    }
}
