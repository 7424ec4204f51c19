//! What the shader is told for each frame and for each tile. Both are relative to the eye, so f32 is enough.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use roadlens_scene::{Camera, Placement, Theme};

/// Mirrors `Frame` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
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
}

impl Frame {
    pub fn new(camera: &Camera, theme: Theme, ground: f64, pixel_rows: u32) -> Self {
        let ([right, up, forward], half, eye) = (camera.axes(), camera.half_extent(), camera.eye());
        let palette = theme.palette();
        let colours = [palette.ground, palette.grid, palette.shadow, palette.horizon, palette.zenith, palette.accent];
        let eye_height = (eye.z - ground).max(0.1);
        let decades = (camera.distance.max(eye_height) / 6.0).log10().max(0.0);
        let grid_spacing = 10.0_f64.powf(decades.floor());
        Self {
            projection: camera.projection().as_mat4().to_cols_array(),
            right_up_forward: [right * half.x, up * half.y, forward].map(|axis| axis.as_vec3().extend(0.0).into()),
            colours: colours.map(|colour| (colour << 8).to_be_bytes().map(|part| f32::from(part) / 255.0)),
            grid_origin: eye.truncate().rem_euclid(DVec2::splat(10.0 * grid_spacing)).as_vec2().into(),
            grid_spacing: grid_spacing as f32,
            fine_grid_strength: (1.0 - decades.fract()) as f32,
            eye_height: eye_height as f32,
            haze_distance: (7.0 * camera.distance + 700.0) as f32,
            pixel_angle: (2.0 * half.y / f64::from(pixel_rows)) as f32,
            pixel_ratio: (f64::from(pixel_rows) / camera.viewport.y) as f32,
        }
    }
}

/// Mirrors `Instance` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    offset_and_scale: [f32; 4],
    rotation: [f32; 4],
    /// Metres, and a share of the distance, by which it is pulled toward the eye in the depth test.
    pull: [f32; 2],
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x2];

    pub fn new(camera: &Camera, placement: Placement, scale: f64, pull: [f32; 2]) -> Self {
        let offset_and_scale = (placement.position - camera.eye()).extend(scale).as_vec4().into();
        Self { offset_and_scale, rotation: placement.rotation.as_quat().into(), pull }
    }
}
