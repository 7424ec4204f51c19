//! What the shader is told for each frame and for each tile. Both are relative to the eye, so f32 is enough.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3};
use roadlens_scene::{Camera, FeatureId, Layer, Material, Style, Theme};

use crate::Stage;

/// Of what is hovered, and of what is selected.
pub const TINTS: [f32; 2] = [0.3, 0.5];

/// Mirrors `Frame` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    projection: [f32; 16],
    right_up_forward: [[f32; 4]; 3],
    colours: [[f32; 4]; 7],
    grid_origin: [f32; 2],
    grid_spacing: f32,
    fine_grid_strength: f32,
    eye_height: f32,
    haze_distance: f32,
    pixel_angle: f32,
    pixel_ratio: f32,
    flat_distance: f32,
    depth_per_metre: f32,
    layers: u32,
    coloured_lanes: u32,
    highlights: [u32; 2],
    tints: [f32; 2],
    presence_count: u32,
    padding: [u32; 3],
    materials: [[f32; 4]; Style::MATERIALS],
}

fn channels(colour: u32) -> [f32; 4] {
    (colour << 8).to_be_bytes().map(|part| f32::from(part) / 255.0)
}

fn materials(theme: Theme) -> [[f32; 4]; Style::MATERIALS] {
    let mut table = [[0.0; 4]; Style::MATERIALS];
    for (entry, material) in table.iter_mut().zip(Material::ALL) {
        *entry = channels(material.colour(theme));
        entry[3] = f32::from(material.rank() + 16 * material.pattern() as u8);
    }
    table
}

impl Frame {
    pub fn new(stage: &Stage, camera: &Camera, theme: Theme, pixel_rows: u32) -> Self {
        let ([right, up, forward], half, eye) = (camera.axes(), camera.half_extent(), camera.eye());
        let palette = theme.palette();
        let grid = if stage.shown_layers().has(Layer::Grid) { palette.grid } else { palette.ground };
        let colours =
            [palette.ground, grid, palette.shadow, palette.window, palette.horizon, palette.zenith, palette.accent];
        let eye_height = if camera.is_orthographic() { camera.distance } else { (eye.z - stage.ground).max(0.1) };
        let decades = (camera.distance.max(eye_height) / 6.0).log10().max(0.0);
        let grid_spacing = 10.0_f64.powf(decades.floor());
        let unless_sensed = |value: u32| if stage.is_sensed { 0 } else { value };
        let highlighted =
            |lit: &Option<(FeatureId, _)>| unless_sensed(lit.as_ref().map_or(0, |(feature, _)| feature.0));
        Self {
            projection: camera.projection().as_mat4().to_cols_array(),
            right_up_forward: [right * half.x, up * half.y, forward].map(|axis| axis.as_vec3().extend(0.0).into()),
            colours: colours.map(channels),
            grid_origin: eye.truncate().rem_euclid(DVec2::splat(10.0 * grid_spacing)).as_vec2().into(),
            grid_spacing: grid_spacing as f32,
            fine_grid_strength: (1.0 - decades.fract()) as f32,
            eye_height: eye_height as f32,
            haze_distance: (7.0 * camera.distance + 700.0) as f32,
            pixel_angle: (2.0 * half.y / f64::from(pixel_rows)) as f32,
            pixel_ratio: (f64::from(pixel_rows) / camera.viewport.y) as f32,
            flat_distance: if camera.is_orthographic() { camera.distance as f32 } else { 0.0 },
            depth_per_metre: (0.5 / camera.depth_reach()) as f32,
            layers: stage.shown_layers().0.into(),
            coloured_lanes: unless_sensed(stage.coloured_lanes),
            highlights: stage.highlights.each_ref().map(highlighted),
            presence_count: unless_sensed(stage.presence_count),
            tints: TINTS,
            padding: [0; 3],
            materials: materials(theme),
        }
    }
}

/// How a tile stands out from the map.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Emphasis {
    /// Metres, and a fraction of the distance, by which it is pulled toward the eye in the depth test.
    pub lift: f32,
    pub pull: f32,
    pub tint: f32,
    /// In CSS pixels, the least that the scale of each instance is drawn as.
    pub least_size: f32,
}

/// Mirrors `Site` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Site {
    offset: [f32; 4],
    emphasis: Emphasis,
    /// Uniforms are bound at multiples of 256 bytes.
    padding: [f32; 56],
}

impl Site {
    pub fn new(camera: &Camera, origin: DVec3, emphasis: Emphasis) -> Self {
        Self { offset: (origin - camera.eye()).extend(0.0).as_vec4().into(), emphasis, padding: [0.0; 56] }
    }
}
