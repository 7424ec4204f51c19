use bytemuck::Zeroable;
use glam::DVec3;
use roadlens_scene::{CachedTile, Camera, Detail, Layers, Material, Theme, TileSpec};

use crate::{
    drawable::Shape,
    feature_tables::FeatureTables,
    gpu_points::GpuPoints,
    gpu_raster::GpuRaster,
    gpu_tile::GpuTile,
    group::Group,
    resource::ResourceId,
    scene::Scene,
    tint_table::{FeatureTint, TintTable},
    uniforms::{DrawUniforms, FrameUniforms, GroupUniforms},
};

/// No pattern shows where a pixel covers more metres than this.
const PATTERN_PIXEL: f64 = 0.25;
/// The shader has faded out paint that is this many times thinner than a pixel.
const FADED_PAINT: f64 = 10.0;
/// Far paint is lost in a few rows of pixels when it is seen at a flatter angle than this, in radians.
const GRAZING: f64 = 0.04;
/// Meshes are biased toward the eye by this fraction of their distance, so that the road does not cover them from afar.
const MESH_BIAS: f32 = 3e-3;
/// Lines and highlights are biased by this many metres, because a junction's surface may lie above a lane's own.
const OVERLAY_BIAS: f32 = 0.05;
/// A raster on top is biased by so many metres and by this fraction of its distance, since its mesh is coarse.
const RASTER_BIAS: [f32; 2] = [0.6, 0.015];
const SUNKEN_BIAS: [f32; 2] = [-0.7, -0.006];

/// How a scene is to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct DrawOptions {
    pub camera: Camera,
    pub theme: Theme,
    /// The picture's width and height in device pixels.
    pub size: [u32; 2],
    /// Without annotations, the picture is what a real camera would see. It has no grid and no drawables that are
    /// annotations, and it ignores the groups' layers and feature tables.
    pub is_annotated: bool,
}

/// Decides which pipelines draw a tile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shading {
    /// The tile is near enough for the materials' patterns to show.
    Near,
    Far,
    /// The tile is so far away that none of its paint can be seen.
    FarUnpainted,
    ColouredLanes,
    Hills,
    Mesh,
    Lines,
    Highlight,
}

fn map_shading(tile: &GpuTile, camera: &Camera, pixel_rows: u32, has_coloured_lanes: bool) -> Shading {
    let (pixel, eye) = (camera.height_seen_at(tile.bounds) / f64::from(pixel_rows), camera.eye());
    let rise = (eye.z - tile.bounds.min.z).max(tile.bounds.max.z - eye.z);
    let is_paint_lost = pixel > FADED_PAINT * f64::from(tile.widest_stripe)
        || (rise < GRAZING * tile.bounds.distance_to(eye) && !camera.is_orthographic());
    match tile.spec() {
        _ if tile.is_backdrop => Shading::Hills,
        _ if has_coloured_lanes => Shading::ColouredLanes,
        TileSpec { detail, .. } if detail < Detail::FAR && pixel < PATTERN_PIXEL => Shading::Near,
        TileSpec { guides: Layers::NONE, .. } if is_paint_lost => Shading::FarUnpainted,
        _ => Shading::Far,
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Geometry<'a> {
    Tile(&'a GpuTile, Shading),
    Points(&'a GpuPoints),
    Raster(&'a GpuRaster),
}

pub(crate) struct Draw<'a> {
    pub geometry: Geometry<'a>,
    /// An index into [`DrawList::groups`].
    pub group: usize,
    id: ResourceId,
}

/// Everything that a picture depends on. Two draw lists with equal keys give the same picture.
#[derive(PartialEq, Eq)]
pub struct FrameKey(Vec<u8>);

/// What is drawn in one frame: the chosen tiles and the drawables in view, with their uniforms.
pub struct DrawList<'a> {
    pub(crate) size: [u32; 2],
    pub(crate) frame_uniforms: FrameUniforms,
    pub(crate) groups: Vec<(&'a FeatureTables, GroupUniforms)>,
    pub(crate) draws: Vec<Draw<'a>>,
    /// Each draw has the uniforms with the same index.
    pub(crate) draw_uniforms: Vec<DrawUniforms>,
}

impl<'a> DrawList<'a> {
    pub fn new<K: Ord>(scene: &'a Scene<K>, options: &DrawOptions) -> Self {
        let DrawOptions { camera, theme, size, is_annotated } = *options;
        let mut list = Self {
            size,
            frame_uniforms: FrameUniforms::new(&camera, theme, size[1], scene.ground, scene.shows_grid && is_annotated),
            groups: Vec::new(),
            draws: Vec::new(),
            draw_uniforms: Vec::new(),
        };
        for group in scene.groups.values() {
            list.add_group(group, options, scene.max_error(size[1]));
        }
        list
    }

    fn add_group<K: Ord>(&mut self, group: &'a Group<K>, options: &DrawOptions, max_error: f64) {
        let (tables, mut tints) = (&group.tables, Vec::new());
        let [coloured_lanes, presence_count] =
            if options.is_annotated { [tables.coloured_lanes, tables.presence_count] } else { [0; 2] };
        let (demand, eye) = (group.demand(&options.camera, max_error), options.camera.eye());
        let mut add = |geometry, (id, origin): (ResourceId, DVec3), style: DrawUniforms| {
            let offset = (origin - eye).extend(0.0).as_vec4().into();
            self.draws.push(Draw { geometry, group: self.groups.len(), id });
            self.draw_uniforms.push(DrawUniforms { offset, ..style });
        };
        let dimming = if options.is_annotated { group.dimming } else { 0.0 };
        for tile in group.tiles.choose(&demand).shown {
            let shading = map_shading(tile, &demand.camera, options.size[1], coloured_lanes > 0);
            add(Geometry::Tile(tile, shading), (tile.id, tile.origin), DrawUniforms { dimming, ..Zeroable::zeroed() });
        }
        for drawable in group.drawables.values().filter(|drawable| options.is_annotated || !drawable.is_annotation) {
            let Some((geometry, style)) = prepare(&drawable.shape, &demand.camera, options.theme) else { continue };
            if let Shape::Highlight { feature, .. } = drawable.shape {
                let (colour, strength) = (style.tint_colour, style.tint_strength);
                tints.push(FeatureTint { feature: feature.0, colour, strength, padding: 0 });
            }
            add(geometry, drawable.shape.id_and_origin(), style);
        }
        let uniforms = GroupUniforms {
            layers: group.shown_layers(options.is_annotated).0.into(),
            coloured_lanes,
            presence_count,
            tints: TintTable::new(&tints),
        };
        self.groups.push((tables, uniforms));
    }

    pub fn key(&self) -> FrameKey {
        let mut bytes = Vec::new();
        let mut add = |part: &[u8]| bytes.extend_from_slice(part);
        add(bytemuck::bytes_of(&[self.size[0], self.size[1], self.groups.len() as u32, self.draws.len() as u32]));
        add(bytemuck::bytes_of(&self.frame_uniforms));
        add(bytemuck::cast_slice(&self.draw_uniforms));
        for (tables, uniforms) in &self.groups {
            add(bytemuck::bytes_of(&tables.id.0));
            add(bytemuck::bytes_of(uniforms));
        }
        for draw in &self.draws {
            add(bytemuck::bytes_of(&[draw.id.0, draw.group as u32]));
            if let Geometry::Tile(tile, shading) = draw.geometry {
                add(&[shading as u8]);
                tile.mutable_bytes().into_iter().for_each(&mut add);
            }
        }
        FrameKey(bytes)
    }
}

/// Returns a shape's geometry and the uniforms of its style, or `None` if it is known to be out of view.
fn prepare<'a>(shape: &'a Shape, camera: &Camera, theme: Theme) -> Option<(Geometry<'a>, DrawUniforms)> {
    let mut style = DrawUniforms::zeroed();
    let geometry = match shape {
        Shape::Mesh { tile, min_instance_pixels } => {
            (style.bias_fraction, style.min_pixels) = (MESH_BIAS, *min_instance_pixels);
            Geometry::Tile(tile, Shading::Mesh)
        }
        Shape::Lines { tile, opacity } => {
            (style.bias_metres, style.transparency) = (OVERLAY_BIAS, 1.0 - opacity);
            Geometry::Tile(tile, Shading::Lines)
        }
        Shape::Highlight { tile, tint, .. } => {
            style.bias_metres = OVERLAY_BIAS;
            (style.tint_colour, style.tint_strength) = (tint.colour.unwrap_or(theme.palette().accent), tint.strength);
            Geometry::Tile(tile, Shading::Highlight)
        }
        Shape::Points { points, size, heights } => {
            [style.bias_metres, style.bias_fraction] = if heights.is_sunken { SUNKEN_BIAS } else { [0.0; 2] };
            let ends = [heights.shown, heights.coloured.unwrap_or_default()];
            (style.heights, style.first_step) =
                (ends.map(|range| range.map(|z| (z - points.origin.z) as f32)), Material::STEPS[0] as u32);
            (style.point_metres, style.min_pixels) = (size.metres, size.min_pixels);
            let pixel = camera.height_seen_at(points.bounds) / camera.viewport.y;
            let margin = f64::from(size.metres).max(f64::from(size.min_pixels) * pixel);
            camera.sees(points.bounds.grown(margin)).then_some(Geometry::Points(points))?
        }
        Shape::Raster { raster, opacity, is_on_top } => {
            style.transparency = 1.0 - opacity;
            [style.bias_metres, style.bias_fraction] = if *is_on_top { RASTER_BIAS } else { [0.0; 2] };
            camera.sees(raster.bounds).then_some(Geometry::Raster(raster))?
        }
    };
    Some((geometry, style))
}
