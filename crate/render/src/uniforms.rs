//! The uniforms of a frame, a group and a draw call. Each mirrors the struct of the same name in `common.wgsl`.
//! Positions are relative to the eye, so f32 is enough.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use roadlens_scene::{Camera, Material, Style, Theme};

use crate::tint_table::TintTable;

/// Unpacks 0xRRGGBB, and adds a fourth component.
fn channels(colour: u32, fourth: f32) -> [f32; 4] {
    let [_, red, green, blue] = colour.to_be_bytes().map(|part| f32::from(part) / 255.0);
    [red, green, blue, fourth]
}

fn materials(theme: Theme) -> [[f32; 4]; Style::MATERIALS] {
    let mut table = [[0.0; 4]; Style::MATERIALS];
    for (entry, material) in table.iter_mut().zip(Material::ALL) {
        *entry = channels(material.colour(theme), f32::from(material.rank() + 16 * material.pattern() as u8));
    }
    table
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FrameUniforms {
    projection: [f32; 16],
    right_up_forward: [[f32; 4]; 3],
    colours: [[f32; 4]; 6],
    grid_origin: [f32; 2],
    grid_spacing: f32,
    fine_grid_strength: f32,
    eye_height: f32,
    haze_distance: f32,
    pixel_angle: f32,
    pixel_ratio: f32,
    orthographic_distance: f32,
    depth_per_metre: f32,
    padding: [f32; 2],
    materials: [[f32; 4]; Style::MATERIALS],
}

impl FrameUniforms {
    pub fn new(camera: &Camera, theme: Theme, pixel_rows: u32, ground: f64, shows_grid: bool) -> Self {
        let ([right, up, forward], half, eye) = (camera.axes(), camera.half_extent(), camera.eye());
        let palette = theme.palette();
        let grid = if shows_grid { palette.grid } else { palette.ground };
        let colours = [palette.ground, grid, palette.shadow, palette.window, palette.horizon, palette.zenith];
        let eye_height = if camera.is_orthographic() { camera.distance } else { (eye.z - ground).max(0.1) };
        let decades = (camera.distance.max(eye_height) / 6.0).log10().max(0.0);
        let grid_spacing = 10.0_f64.powf(decades.floor());
        Self {
            projection: camera.projection().as_mat4().to_cols_array(),
            right_up_forward: [right * half.x, up * half.y, forward].map(|axis| axis.as_vec3().extend(0.0).into()),
            colours: colours.map(|colour| channels(colour, 0.0)),
            grid_origin: eye.truncate().rem_euclid(DVec2::splat(10.0 * grid_spacing)).as_vec2().into(),
            grid_spacing: grid_spacing as f32,
            fine_grid_strength: (1.0 - decades.fract()) as f32,
            eye_height: eye_height as f32,
            haze_distance: (7.0 * camera.distance + 700.0) as f32,
            pixel_angle: (2.0 * half.y / f64::from(pixel_rows)) as f32,
            pixel_ratio: (f64::from(pixel_rows) / camera.viewport.y) as f32,
            orthographic_distance: if camera.is_orthographic() { camera.distance as f32 } else { 0.0 },
            depth_per_metre: (0.5 / camera.depth_reach()) as f32,
            padding: [0.0; 2],
            materials: materials(theme),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GroupUniforms {
    pub layers: u32,
    pub coloured_lanes: u32,
    pub presence_count: u32,
    pub tints: TintTable,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DrawUniforms {
    pub offset: [f32; 4],
    pub tint_colour: u32,
    pub tint_strength: f32,
    pub bias_metres: f32,
    pub bias_fraction: f32,
    pub min_pixels: f32,
    pub point_metres: f32,
    pub transparency: f32,
    pub first_step: u32,
    pub heights: [[f32; 2]; 2],
    pub dimming: f32,
    /// Uniforms are bound at multiples of 256 bytes.
    pub padding: [u32; 47],
}

const _: () = assert!(size_of::<DrawUniforms>() == 256);
