// These shaders draw an image on triangles. The image's alpha is premultiplied.

@group(3) @binding(0) var raster_image: texture_2d<f32>;
@group(3) @binding(1) var raster_sampler: sampler;

struct RasterVertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
}

struct Raster {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
}

// In one plane, a raster covers the ground, and every lane with a rank covers the raster.
@vertex
fn raster_vertex(vertex: RasterVertex) -> Raster {
    let position = place(vertex.position);
    return Raster(project(position, 0.7 * RANK_BIAS, 0.0), position, vertex.uv);
}

@fragment
fn raster_fragment(in: Raster) -> @location(0) vec4f {
    let texel = textureSample(raster_image, raster_sampler, in.uv) * (1.0 - draw.transparency);
    return vec4f(mix(texel.rgb, frame.horizon.rgb * texel.a, haze(in.position)), texel.a);
}
