// These shaders draw triangles and their shadows.

struct SurfaceVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) chart: vec3f,
    @location(3) style: u32,
}

struct Instance {
    @location(4) position_and_clearance: vec4f,
    @location(5) rotation: vec4f,
    @location(6) scale: vec3f,
    @location(7) style: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) chart: vec3f,
    @location(1) @interpolate(perspective, centroid) light_and_haze: vec2f,
    @location(2) @interpolate(flat, either) colour: vec4f,
    // The pattern, then the first and last index of a coloured lane's colours.
    @location(3) @interpolate(flat, either) look: vec3u,
    @location(4) @interpolate(flat, either) tint: vec4f,
}

fn position_of(vertex: SurfaceVertex, instance: Instance) -> vec3f {
    return place(instance.position_and_clearance.xyz + rotate(instance.rotation, vertex.position * instance.scale));
}

fn normal_of(vertex: SurfaceVertex, instance: Instance) -> vec3f {
    return normalize(rotate(instance.rotation, vertex.normal.xyz / instance.scale));
}

// Level ground keeps its colour exactly. Triangles have two sides: roads are lit from above, the rest toward the eye.
fn light(normal: vec3f, position: vec3f, layer: u32) -> f32 {
    let is_ground = abs(normal.z) > 0.3 && layer != OBJECTS && layer != SIGNALS;
    let facing = normal * select(-1.0, 1.0, select(-dot(normal, view_vector(position)), normal.z, is_ground) >= 0.0);
    let contrast = select(1.0, 0.45, layer == SIGNALS);
    return 1.0 + contrast * (0.22 * (dot(facing, SUN) - SUN.z) + 0.07 * (facing.z - 1.0));
}

fn surface(vertex: SurfaceVertex, instance: Instance, style: Style, bias_fraction: f32, bias_metres: f32) -> Surface {
    let position = position_of(vertex, instance);
    var look = vec3u(style.pattern, 0u, 0u);
    if (style.layer == LANES || style.layer == JUNCTION_LANES) && style.feature - 1u < group.coloured_lanes {
        let first = textureLoad(lane_colours, cell(style.feature), 0).r;
        look = vec3u(0u, first, textureLoad(lane_colours, cell(style.feature + 1u), 0).r - 1u);
    }
    return Surface(
        select(CLIPPED, project(position, bias_fraction, bias_metres), style.is_shown),
        vertex.chart,
        vec2f(select(light(normal_of(vertex, instance), position, style.layer), 1.0, style.pattern == EMISSIVE), haze(position)),
        vec4f(select(style.colour, vertex.chart, style.pattern == VERTEX_COLOUR), select(1.0, 0.3, style.pattern == SEE_THROUGH)),
        look,
        // A highlighted traffic light still shows which lamp is lit.
        select(style.tint, vec4f(0.0), style.pattern == EMISSIVE),
    );
}

// Where lanes of one material overlap, the same lane is seen everywhere.
fn solid_bias(style: Style) -> f32 {
    return (style.rank + select(f32(style.feature % 7u) * 0.1, 0.8, style.layer == JUNCTIONS)) * RANK_BIAS;
}

fn enlarged(instance: Instance) -> Instance {
    let pixel = css_pixel(length(view_vector(place(instance.position_and_clearance.xyz))));
    let scale = select(instance.scale, max(instance.scale, vec3f(draw.min_pixels * pixel)), draw.min_pixels > 0.0);
    return Instance(instance.position_and_clearance, instance.rotation, scale, instance.style);
}

@vertex
fn solid_vertex(vertex: SurfaceVertex, instance: Instance) -> Surface {
    // An instance's material applies to the parts of its model that have none.
    let style = unpack(vertex.style | (instance.style & ~select(MATERIAL_BITS, 0u, (vertex.style & MATERIAL_BITS) == 0u)));
    return surface(vertex, enlarged(instance), style, solid_bias(style), 0.0);
}

@vertex
fn decal_vertex(vertex: SurfaceVertex, instance: Instance) -> Surface {
    return surface(vertex, instance, unpack(vertex.style | instance.style), PAINT_BIAS, PAINT_BIAS_METRES);
}

fn chart_pixel(in: Surface) -> vec2f {
    return max(fwidth(in.chart.xy), vec2f(1e-5));
}

fn shaded(in: Surface, own_colour: vec3f) -> vec4f {
    var colour = with_windows(own_colour, in.look.x, in.chart.xy, chart_pixel(in));
    if in.look.y > 0u {
        let step = bitcast<f32>(textureLoad(lane_colours, vec2u(0u), 0).r);
        let word = textureLoad(lane_colours, cell(min(in.look.y + u32(max(in.chart.z, 0.0) / step), in.look.z)), 0).r;
        colour = dimmed(unpack_colour(word));
    }
    colour = mix(colour, in.tint.rgb, in.tint.a) * in.light_and_haze.x;
    return vec4f(mix(colour, frame.horizon.rgb, in.light_and_haze.y), in.colour.a);
}

@fragment
fn decal_fragment(in: Surface) -> @location(0) vec4f {
    let pixel = chart_pixel(in);
    let shade = roughness(grain(in.look.x), in.chart.xy, pixel) + paving(joint_pattern(in.look.x), in.chart.xy, pixel);
    return shaded(in, in.colour.rgb * (1.0 + shade));
}

@fragment
fn solid_fragment(in: Surface) -> @location(0) vec4f {
    return shaded(in, in.colour.rgb);
}

@fragment
fn highlight_fragment(in: Surface) -> @location(0) vec4f {
    return vec4f(mix(in.tint.rgb, frame.horizon.rgb, in.light_and_haze.y), in.tint.a);
}

struct Shadow {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) strength: f32,
}

// A shadow lies in the plane that its caster stands on. Its bias makes it fall on pavements too.
@vertex
fn shadow_vertex(vertex: SurfaceVertex, instance: Instance) -> Shadow {
    let rise = rotate(instance.rotation, vertex.position * instance.scale).z + instance.position_and_clearance.w;
    let height = max(select(rise, vertex.chart.z, instance.style == 0u), 0.0);
    let position = position_of(vertex, instance) - SUN * (height / SUN.z);
    let is_shown = unpack(vertex.style | instance.style).is_shown;
    return Shadow(select(CLIPPED, project(position, PAINT_BIAS, 0.25), is_shown), 0.2 * (1.0 - haze(position)) * (1.0 - draw.dimming));
}

@fragment
fn shadow_fragment(in: Shadow) -> @location(0) vec4f {
    return vec4f(frame.shadow.rgb, in.strength);
}
