// Positions are relative to the eye. Colours stay gamma-encoded throughout, so both back ends show the same.

struct FrameUniforms {
    projection: mat4x4f,
    right: vec4f,
    up: vec4f,
    forward: vec4f,
    ground: vec4f,
    grid: vec4f,
    shadow: vec4f,
    window: vec4f,
    horizon: vec4f,
    zenith: vec4f,
    grid_origin: vec2f,
    grid_spacing: f32,
    fine_grid_strength: f32,
    eye_height: f32,
    haze_distance: f32,
    pixel_angle: f32,
    pixel_ratio: f32,
    // The distance to the target in an orthographic view, and 0 in perspective.
    orthographic_distance: f32,
    depth_per_metre: f32,
    // Each entry is a colour, followed by the rank plus 16 times the pattern.
    materials: array<vec4f, 64>,
}

struct GroupUniforms {
    layers: u32,
    coloured_lanes: u32,
    presence_count: u32,
    // A feature's slot in `tints` is the top 7 bits of its product with this number.
    tint_multiplier: u32,
    // Each slot holds a feature, a colour and the bits of a strength.
    tints: array<vec4u, 128>,
}

struct DrawUniforms {
    // The drawable's origin, relative to the eye.
    offset: vec4f,
    tint_colour: u32,
    tint_strength: f32,
    // The depth bias moves the drawable toward the eye by some metres and by a fraction of its distance.
    bias_metres: f32,
    bias_fraction: f32,
    // Each instance or point is drawn at least this many CSS pixels wide.
    min_pixels: f32,
    point_metres: f32,
    transparency: f32,
    // The six colours of a scale are the materials from this one on.
    first_step: u32,
    // Points between the first two heights are shown. The scale runs between the others, unless they are equal.
    heights: vec4f,
    dimming: f32,
}

@group(0) @binding(0) var<uniform> frame: FrameUniforms;
@group(1) @binding(0) var<uniform> group: GroupUniforms;
@group(1) @binding(1) var presences: texture_2d<u32>;
@group(1) @binding(2) var lane_colours: texture_2d<u32>;
@group(2) @binding(0) var<uniform> draw: DrawUniforms;

const TABLE_WIDTH = 2048u;
const SUN = vec3f(-0.6, -0.32, 0.733);
// These depth biases order what lies in one plane. They are fractions of the distance.
// Each rank is worth about a tenth of a pixel.
const RANK_BIAS = 1e-4;
const PAINT_BIAS = 2.5e-3;
// Paint still shows if it lies at most this many metres under a surface.
const PAINT_BIAS_METRES = 0.04;
// Nothing is drawn at this place in clip space.
const CLIPPED = vec4f(2.0, 2.0, 2.0, 1.0);

const LANES = 0u;
const JUNCTIONS = 2u;
const OBJECTS = 3u;
const SIGNALS = 4u;
const JUNCTION_LANES = 11u;
const EARTHWORKS = 12u;

const HIDDEN = 1u;
const APART = 2u;

const GRAIN = 1u;
const SLABS = 2u;
const TUFTS = 3u;
const JOINTS = 4u;
const WINDOWS = 5u;
const SEE_THROUGH = 7u;
const HAIRLINE = 8u;
const BOLD = 9u;
const VERTEX_COLOUR = 10u;
const EMISSIVE = 11u;

const MATERIAL_BITS = 0x3f0u;

struct Style {
    colour: vec3f,
    rank: f32,
    pattern: u32,
    layer: u32,
    feature: u32,
    // The fourth component is the strength.
    tint: vec4f,
    is_shown: bool,
}

fn cell(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

fn unpack_colour(word: u32) -> vec3f {
    return vec3f((vec3u(word) >> vec3u(16u, 8u, 0u)) & vec3u(255u)) / 255.0;
}

fn dimmed(colour: vec3f) -> vec3f {
    return mix(colour, frame.ground.rgb, draw.dimming);
}

fn unpack(bits: u32) -> Style {
    let feature = bits >> 10u;
    let layer = bits & 15u;
    let material = frame.materials[(bits >> 4u) & 63u];
    var presence = 0u;
    if feature < group.presence_count {
        presence = textureLoad(presences, cell(feature), 0).r;
    }
    let is_needed = layer != JUNCTION_LANES || presence == APART || group.coloured_lanes > 0u;
    let is_shown = ((group.layers >> layer) & 1u) == 1u && presence != HIDDEN && is_needed;
    let own = group.tints[(feature * group.tint_multiplier) >> 25u];
    let strength = bitcast<f32>(own.z);
    let has_own = all(vec3<bool>(own.x == feature, layer != EARTHWORKS, strength > draw.tint_strength));
    let tint = vec4f(unpack_colour(select(draw.tint_colour, own.y, has_own)), select(draw.tint_strength, strength, has_own));
    let code = u32(material.w);
    return Style(select(dimmed(material.rgb), material.rgb, has_own), f32(code & 15u), code >> 4u, layer, feature, tint, is_shown);
}

fn rotate(q: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(q.xyz, cross(q.xyz, vector) + q.w * vector);
}

// Makes a position of the drawable relative to the eye.
fn place(position: vec3f) -> vec3f {
    return draw.offset.xyz + position;
}

// Returns the width in metres of a CSS pixel at a distance from the eye.
fn css_pixel(distance: f32) -> f32 {
    return distance * frame.pixel_angle * frame.pixel_ratio;
}

// Returns the vector from the eye to a point, for sizing and lighting. An orthographic view has one for all points.
fn view_vector(position: vec3f) -> vec3f {
    return select(position, frame.forward.xyz * frame.orthographic_distance, frame.orthographic_distance > 0.0);
}

// A bias changes only the depth, so it opens no crack.
fn project(position: vec3f, bias_fraction: f32, bias_metres: f32) -> vec4f {
    let clip = frame.projection * vec4f(position, 1.0);
    let metres = draw.bias_metres + bias_metres;
    let fraction = draw.bias_fraction + bias_fraction;
    let in_perspective = clip.z * (fraction + min(metres / max(abs(position.z), 1.0), 0.2));
    let from_above = (fraction * frame.orthographic_distance + metres) * frame.depth_per_metre;
    return vec4f(clip.xy, clip.z + select(in_perspective, from_above, frame.orthographic_distance > 0.0), clip.w);
}

fn haze(position: vec3f) -> f32 {
    let depth = dot(view_vector(position), view_vector(position)) / (frame.haze_distance * frame.haze_distance);
    return depth / (1.0 + depth);
}

fn hazed(colour: vec3f, position: vec3f) -> vec3f {
    return mix(colour, frame.horizon.rgb, haze(position));
}

// Returns the painted fraction within `reach` of a place, if `duty` of each period is painted. Lengths are in periods.
fn coverage(periods: f32, reach: f32, duty: f32) -> f32 {
    let ends = fract(periods) + vec2f(reach, -reach);
    let painted = floor(ends) * duty + min(fract(ends), vec2f(duty));
    return saturate((painted.x - painted.y) / (2.0 * reach));
}
