// These shaders draw each point as a square that faces the camera. It is an instance of four vertices, because WebGPU
// has no point size.

struct Point {
    @location(0) position: vec3f,
    @location(1) colour: u32,
}

struct PointCorner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) colour: vec3f,
}

@vertex
fn point_vertex(@builtin(vertex_index) index: u32, instance: Point) -> PointCorner {
    let centre = place(instance.position);
    let size = max(draw.point_metres, draw.min_pixels * css_pixel(dot(view_vector(centre), frame.forward.xyz)));
    let corner = (vec2f(f32(index & 1u), f32(index >> 1u)) - 0.5) * size;
    let position = centre + normalize(frame.right.xyz) * corner.x + normalize(frame.up.xyz) * corner.y;
    let height = instance.position.z;
    var colour = unpack_colour(instance.colour);
    if draw.heights.w > draw.heights.z {
        let steps = 4.999 * saturate((height - draw.heights.z) / (draw.heights.w - draw.heights.z));
        let below = draw.first_step + u32(steps);
        colour = mix(frame.materials[below].rgb, frame.materials[below + 1u].rgb, fract(steps));
    }
    let is_shown = height >= draw.heights.x && height <= draw.heights.y;
    // With a bias of half its size, a point on the ground is not half buried.
    return PointCorner(select(CLIPPED, project(position, PAINT_BIAS, size / 2.0), is_shown), hazed(colour, centre));
}

@fragment
fn point_fragment(in: PointCorner) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}
