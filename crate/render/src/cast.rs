use roadlens_scene::{Camera, Detail, Held, Layers, Pass, TileSpec};

use crate::{
    GpuTile, Stage,
    frame::{Emphasis, Site, TINTS},
    pipelines::Pipelines,
};

/// No pattern shows where a pixel is more, in metres.
const PATTERN_PIXEL: f64 = 0.25;
/// As in the shader.
const BACKDROP_CELLS: u32 = 6 * 24;
/// The shader has faded out paint that is so many times thinner than a pixel.
const FADED_PAINT: f64 = 10.0;
/// Far paint that is seen at a flatter angle, in radians, is lost in a few rows of pixels.
const GRAZING: f64 = 0.04;
const ACTOR_PULL: f32 = 3e-3;
/// In CSS pixels. Smaller points would fall between the samples.
const MIN_POINT: f32 = 1.5;
/// A junction's surface may lie above a lane's own.
const OVERLAY_LIFT: f32 = 0.05;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Near,
    Far,
    /// And none of its paint can be seen.
    Bare,
    Coloured,
    Hills,
    Overlay,
    Actors,
}

const PAINTED: &[Role] = &[Role::Near, Role::Far, Role::Coloured];
const MAP: &[Role] = &[Role::Near, Role::Far, Role::Bare, Role::Coloured];

fn role(tile: &GpuTile, stage: &Stage, camera: &Camera, pixel_rows: u32) -> Role {
    let (pixel, eye) = (camera.height_seen_at(tile.bounds) / f64::from(pixel_rows), camera.eye());
    let rise = (eye.z - tile.bounds.min.z).max(tile.bounds.max.z - eye.z);
    let is_lost = pixel > FADED_PAINT * f64::from(tile.widest_stripe)
        || (rise < GRAZING * tile.bounds.distance_to(eye) && !camera.is_orthographic());
    match tile.spec() {
        _ if tile.is_backdrop => Role::Hills,
        _ if stage.coloured_lanes > 0 && !stage.is_sensed => Role::Coloured,
        TileSpec { detail, .. } if detail < Detail::FAR && pixel < PATTERN_PIXEL => Role::Near,
        TileSpec { guides: Layers::NONE, .. } if is_lost => Role::Bare,
        _ => Role::Far,
    }
}

/// What is drawn in one frame. Each tile has the site with the same index.
pub struct Cast<'a> {
    tiles: Vec<(&'a GpuTile, Role)>,
    pub sites: Vec<Site>,
}

impl<'a> Cast<'a> {
    pub fn new(stage: &'a Stage, camera: &Camera, pixel_rows: u32) -> Self {
        let mut cast = Self { tiles: Vec::new(), sites: Vec::new() };
        let mut add = |tile: &'a GpuTile, role, emphasis| {
            cast.tiles.push((tile, role));
            cast.sites.push(Site::new(camera, tile.origin, emphasis));
        };
        for tile in stage.tiles.choose(&stage.demand(camera, pixel_rows)).shown {
            add(tile, role(tile, stage, camera, pixel_rows), Emphasis::default());
        }
        let lit = stage.highlights.iter().zip(TINTS).filter_map(|(lit, tint)| Some((&lit.as_ref()?.1, tint)));
        let [path, solids @ .., points] = &stage.observations;
        for (tile, tint) in
            lit.chain(stage.route.iter().chain(path).map(|tile| (tile, 0.0))).filter(|_| !stage.is_sensed)
        {
            add(tile, Role::Overlay, Emphasis { lift: OVERLAY_LIFT, tint, ..Emphasis::default() });
        }
        for tile in stage.actor_meshes.iter().chain(solids.iter().flatten().filter(|_| !stage.is_sensed)) {
            add(tile, Role::Actors, Emphasis { pull: ACTOR_PULL, ..Emphasis::default() });
        }
        for tile in stage.cloud.iter().chain(points).filter(|_| !stage.is_sensed) {
            add(tile, Role::Actors, Emphasis { pull: ACTOR_PULL, least_size: MIN_POINT, ..Emphasis::default() });
        }
        cast
    }

    pub fn serials(&self) -> Vec<u32> {
        self.tiles.iter().map(|(tile, _)| tile.serial).collect()
    }

    pub fn record(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines, sites: &wgpu::BindGroup) {
        // No passes stands for the stripes.
        let draw = |pass: &mut wgpu::RenderPass, pipeline, roles: &[Role], passes: &[Pass]| {
            pass.set_pipeline(pipeline);
            for (index, (tile, _)) in self.tiles.iter().enumerate().filter(|(_, (_, own))| roles.contains(own)) {
                pass.set_bind_group(1, sites, &[(index * size_of::<Site>()) as u32]);
                if passes.is_empty() { tile.draw_stripes(pass) } else { tile.draw_surfaces(pass, passes) }
            }
        };
        // From front to back, so that what is hidden is not shaded.
        draw(pass, &pipelines.solid, MAP, &[Pass::Caster]);
        draw(pass, &pipelines.solid, &[Role::Coloured], &[Pass::Solid, Pass::Paved]);
        draw(pass, &pipelines.rough, &[Role::Near], &[Pass::Solid]);
        draw(pass, &pipelines.paved, &[Role::Near], &[Pass::Paved]);
        draw(pass, &pipelines.plain, &[Role::Far, Role::Bare], &[Pass::Solid, Pass::Paved]);
        draw(pass, &pipelines.hill, &[Role::Hills], &[Pass::Solid]);
        pass.set_bind_group(1, sites, &[0]);
        pass.set_pipeline(&pipelines.backdrop);
        pass.draw(0..6 * BACKDROP_CELLS, 0..1);

        draw(pass, &pipelines.decal, MAP, &[Pass::Underlay, Pass::Decal]);
        draw(pass, &pipelines.highlight, &[Role::Overlay], &Pass::ALL);
        draw(pass, &pipelines.stripe, PAINTED, &[]);
        draw(pass, &pipelines.shadow, MAP, &[Pass::Caster]);
        draw(pass, &pipelines.stripe, &[Role::Overlay], &[]);
        draw(pass, &pipelines.solid, &[Role::Actors], &Pass::ALL);
    }
}
