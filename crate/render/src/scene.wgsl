// Positions are relative to the eye. Colours stay gamma-encoded throughout, so both back ends show the same.

struct Frame {
    projection: mat4x4f,
    right: vec4f,
    up: vec4f,
    forward: vec4f,
    ground: vec4f,
    grid: vec4f,
    shadow: vec4f,
    horizon: vec4f,
    zenith: vec4f,
    accent: vec4f,
    grid_origin: vec2f,
    grid_spacing: f32,
    fine_grid_strength: f32,
    eye_height: f32,
    haze_distance: f32,
    pixel_angle: f32,
    pixel_ratio: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var features: texture_2d<u32>;

const TABLE_WIDTH = 2048u;
const BOLD_RANK = 15.0;
const SUN = vec3f(-0.42, -0.5, 0.757);
// Shares of the distance by which things in one plane are pulled toward the eye: about a tenth of a pixel a rank.
const RANK_PULL = 1e-4;
const PAINT_PULL = 2.5e-3;

struct Instance {
    @location(4) offset_and_scale: vec4f,
    @location(5) rotation: vec4f,
    @location(6) pull: vec2f,
}

struct Feature {
    colour: vec3f,
    rank: f32,
    // How strongly it is highlighted.
    tint: f32,
}

fn feature(id: u32) -> Feature {
    let texel = textureLoad(features, vec2u(id % TABLE_WIDTH, id / TABLE_WIDTH), 0);
    let highlight = f32(texel.a >> 4u);
    return Feature(vec3f(texel.rgb) / 255.0, f32(texel.a & 15u), min(highlight * 0.3, 0.5));
}

fn rotate(instance: Instance, vector: vec3f) -> vec3f {
    let q = instance.rotation;
    return vector + 2.0 * cross(q.xyz, cross(q.xyz, vector) + q.w * vector);
}

fn place(instance: Instance, position: vec3f) -> vec3f {
    return instance.offset_and_scale.xyz + rotate(instance, position) * instance.offset_and_scale.w;
}

// A pull changes depth alone, so it opens no crack. The lift gives it a least size in metres.
fn project(instance: Instance, position: vec3f, pull: f32, lift: f32) -> vec4f {
    let clip = frame.projection * vec4f(position, 1.0);
    let share = (instance.pull.x + lift) / max(abs(position.z), 1.0);
    return vec4f(clip.xy, clip.z * (1.0 + pull + instance.pull.y + min(share, 0.2)), clip.w);
}

fn haze(position: vec3f) -> f32 {
    let depth = dot(position, position) / (frame.haze_distance * frame.haze_distance);
    return depth / (1.0 + depth);
}

// Ground and sky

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

@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4f {
    let position = in.ray * (frame.eye_height / max(-in.ray.z, 1e-6));
    let cells = (position.xy + frame.grid_origin) / frame.grid_spacing;
    let cells_per_pixel = max(fwidth(cells), vec2f(1e-9)) * frame.pixel_ratio;
    let fine = grid_lines(cells, cells_per_pixel) * frame.fine_grid_strength;
    let lines = max(fine, grid_lines(cells / 10.0, cells_per_pixel / 10.0));
    let ground = mix(mix(frame.ground.rgb, frame.grid.rgb, lines), frame.horizon.rgb, haze(position));
    let sky = mix(frame.horizon.rgb, frame.zenith.rgb, saturate(in.ray.z * 3.0));
    return vec4f(select(ground, sky, in.ray.z >= 0.0), 1.0);
}

// Surfaces

struct SurfaceVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(3) feature: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(perspective, centroid) colour: vec4f,
}

// Level ground keeps its colour exactly. Triangles have two sides: roads are lit from above, walls toward the eye.
fn light(normal: vec3f, position: vec3f) -> f32 {
    let side = select(-dot(normal, position), normal.z, abs(normal.z) > 0.3);
    let facing = normalize(normal) * select(-1.0, 1.0, side >= 0.0);
    return 1.0 + 0.26 * (dot(facing, SUN) - SUN.z) + 0.08 * (facing.z - 1.0);
}

@vertex
fn surface_vertex(vertex: SurfaceVertex, instance: Instance) -> Surface {
    let style = feature(vertex.feature);
    let position = place(instance, vertex.position);
    let colour = mix(style.colour, frame.accent.rgb, style.tint) * light(rotate(instance, vertex.normal.xyz), position);
    return Surface(project(instance, position, style.rank * RANK_PULL, 0.0), position, vec4f(colour, 1.0));
}

@vertex
fn overlay_vertex(vertex: SurfaceVertex, instance: Instance) -> Surface {
    let position = place(instance, vertex.position);
    let colour = vec4f(frame.accent.rgb, feature(vertex.feature).tint);
    return Surface(project(instance, position, PAINT_PULL, 0.0), position, colour);
}

@fragment
fn surface_fragment(in: Surface) -> @location(0) vec4f {
    return vec4f(mix(in.colour.rgb, frame.horizon.rgb, haze(in.position)), in.colour.a);
}

// Shadows of raised roads on the ground

struct Shadow {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) height: f32,
}

@vertex
fn shadow_vertex(vertex: SurfaceVertex, instance: Instance) -> Shadow {
    let caster = place(instance, vertex.position);
    let height = caster.z + frame.eye_height;
    let position = caster - SUN * (max(height, 0.0) / SUN.z);
    return Shadow(project(instance, position, 0.0, 0.0), position, height);
}

// The ground lies at the low roads, so the shadows of hills would be ghosts far below them.
@fragment
fn shadow_fragment(in: Shadow) -> @location(0) vec4f {
    return vec4f(mix(frame.shadow.rgb, frame.horizon.rgb, haze(in.position)), 1.0 - smoothstep(10.0, 25.0, in.height));
}

// Paint

struct StripeVertex {
    @location(0) position: vec3f,
    @location(1) spread: vec3f,
    @location(2) dash: vec2f,
    @location(3) feature: u32,
}

struct Stripe {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat, either) colour: vec3f,
    @location(2) dash: vec2f,
    // How many times too wide it is drawn.
    @location(3) widening: f32,
}

// A line thinner than a pixel would flicker, so it is widened and made fainter. Outlines and bold lines do not fade.
@vertex
fn stripe_vertex(vertex: StripeVertex, instance: Instance) -> Stripe {
    let style = feature(vertex.feature);
    let is_outline = style.tint > 0.0;
    let centre = place(instance, vertex.position);
    let half_width = max(length(vertex.spread), 1e-6);
    let along = cross(vertex.spread, vec3f(0.0, 0.0, 1.0));
    let thickness = cross(centre, along);
    let seen = abs(dot(vertex.spread, thickness)) / max(length(thickness), 1e-12);
    let least_pixels = select(select(0.0, 0.9, is_outline), 2.0, style.rank == BOLD_RANK) * frame.pixel_ratio;
    let least = length(centre) * frame.pixel_angle * max(least_pixels, 0.55);
    let widening = max(least / max(seen, 0.15 * half_width), 1.0);
    let position = centre + vertex.spread * widening;
    let colour = select(style.colour, frame.accent.rgb, is_outline);
    let clip = project(instance, position, PAINT_PULL, 0.015);
    return Stripe(clip, position, colour, vertex.dash, select(widening, 1.0, least_pixels > 0.0));
}

// How much is painted up to a number of periods.
fn painted(periods: f32, duty: f32) -> f32 {
    return floor(periods) * duty + min(fract(periods), duty);
}

@fragment
fn stripe_fragment(in: Stripe) -> @location(0) vec4f {
    let reach = max(fwidth(in.dash.x), 1e-4) / 2.0;
    let phase = fract(in.dash.x);
    let coverage = (painted(phase + reach, in.dash.y) - painted(phase - reach, in.dash.y)) / (2.0 * reach);
    // A little stronger than its true share, since colours blend gamma-encoded.
    let strength = pow(max(in.widening, 1.0), -0.55);
    return vec4f(mix(in.colour, frame.horizon.rgb, haze(in.position)), saturate(coverage) * strength);
}
