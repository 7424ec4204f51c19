// These shaders fill most of a picture. Each does one thing, because a software renderer pays for every branch, taken
// or not, and for every value that it interpolates.

struct Plain {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) colour: vec3f,
}

struct Patterned {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) colour: vec3f,
    @location(1) chart: vec2f,
    @location(2) @interpolate(flat, either) sizes: vec4f,
}

fn plain(vertex: SurfaceVertex, instance: Instance, style: Style) -> Plain {
    let position = position_of(vertex, instance);
    let colour = mix(style.colour, style.tint.rgb, style.tint.a) * light(normal_of(vertex, instance), position, style.layer);
    return Plain(select(CLIPPED, project(position, solid_bias(style), 0.0), style.is_shown), hazed(colour, position));
}

@vertex
fn plain_vertex(vertex: SurfaceVertex, instance: Instance) -> Plain {
    return plain(vertex, instance, unpack(vertex.style | instance.style));
}

@fragment
fn plain_fragment(in: Plain) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}

@vertex
fn patterned_vertex(vertex: SurfaceVertex, instance: Instance) -> Patterned {
    let style = unpack(vertex.style | instance.style);
    let lit = plain(vertex, instance, style);
    return Patterned(lit.clip, lit.colour, vertex.chart.xy, grain(style.pattern) + joint_pattern(style.pattern));
}

@fragment
fn rough_fragment(in: Patterned) -> @location(0) vec4f {
    return vec4f(in.colour * (1.0 + roughness(in.sizes, in.chart, fwidth(in.chart))), 1.0);
}

@fragment
fn paved_fragment(in: Patterned) -> @location(0) vec4f {
    return vec4f(in.colour * (1.0 + paving(in.sizes, in.chart, max(fwidth(in.chart), vec2f(1e-5)))), 1.0);
}

struct Hill {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) colour: vec3f,
    @location(1) cells: vec2f,
    // The fraction of the grid's colour that the haze leaves visible.
    @location(2) visibility: f32,
}

@vertex
fn hill_vertex(vertex: SurfaceVertex, instance: Instance) -> Hill {
    let position = position_of(vertex, instance);
    let lit = plain(vertex, instance, unpack(vertex.style));
    return Hill(lit.clip, lit.colour, (position.xy + frame.grid_origin) / frame.grid_spacing, 1.0 - haze(position));
}

@fragment
fn hill_fragment(in: Hill) -> @location(0) vec4f {
    return vec4f(in.colour + (frame.grid.rgb - frame.ground.rgb) * (grid(in.cells) * in.visibility), 1.0);
}
