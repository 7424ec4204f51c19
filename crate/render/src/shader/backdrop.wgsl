// Ground and sky.

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Backdrop(vec4f(corner, 0.0, 1.0), (frame.forward + frame.right * corner.x + frame.up * corner.y).xyz);
}

// Lines fade as their cells shrink toward a pixel.
fn grid_lines(cells: vec2f, cells_per_pixel: vec2f) -> f32 {
    let pixels_away = abs(fract(cells + 0.5) - 0.5) / cells_per_pixel;
    let lines = saturate(1.0 - pixels_away) * saturate(1.2 - 8.0 * cells_per_pixel);
    return max(lines.x, lines.y);
}

// What the grid adds to the ground's colour.
fn grid(place: vec2f, metres_per_pixel: vec2f) -> vec3f {
    let cells = (place + frame.grid_origin) / frame.grid_spacing;
    let cells_per_pixel = max(metres_per_pixel / frame.grid_spacing, vec2f(1e-9)) * frame.pixel_ratio;
    let fine = grid_lines(cells, cells_per_pixel) * frame.fine_grid_strength;
    return (frame.grid.rgb - frame.ground.rgb) * max(fine, grid_lines(cells / 10.0, cells_per_pixel / 10.0));
}

@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4f {
    let position = in.ray * select(frame.eye_height / max(-in.ray.z, 1e-6), frame.flat_distance, frame.flat_distance > 0.0);
    let ground = hazed(frame.ground.rgb + grid(position.xy, fwidth(position.xy)), position);
    let sky = mix(frame.horizon.rgb, frame.zenith.rgb, saturate(in.ray.z * 3.0));
    return vec4f(select(ground, sky, in.ray.z >= 0.0), 1.0);
}
