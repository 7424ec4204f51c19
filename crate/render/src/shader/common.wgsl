// Positions are relative to the eye. Colours stay gamma-encoded throughout, so both back ends show the same.

struct Frame {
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
    accent: vec4f,
    grid_origin: vec2f,
    grid_spacing: f32,
    fine_grid_strength: f32,
    eye_height: f32,
    haze_distance: f32,
    pixel_angle: f32,
    pixel_ratio: f32,
    // To the target of an orthographic view; 0 in perspective.
    flat_distance: f32,
    depth_per_metre: f32,
    layers: u32,
    coloured_lanes: u32,
    hovered: u32,
    selected: u32,
    tints: vec2f,
    presence_count: u32,
    // Colour, then rank plus 16 times the pattern.
    materials: array<vec4f, 64>,
}

// Where a tile stands.
struct Site {
    offset: vec4f,
    // By so many metres, and by a fraction of the distance, it is pulled toward the eye in the depth test.
    lift: f32,
    pull: f32,
    tint: f32,
    // In CSS pixels, the least that the scale of each instance is drawn as.
    least_size: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var presences: texture_2d<u32>;
@group(0) @binding(2) var lane_colours: texture_2d<u32>;
@group(1) @binding(0) var<uniform> site: Site;

const TABLE_WIDTH = 2048u;
const SUN = vec3f(-0.6, -0.32, 0.733);
// Shares of the distance by which things in one plane are pulled toward the eye: about a tenth of a pixel a rank.
const RANK_PULL = 1e-4;
const PAINT_PULL = 2.5e-3;
// Paint that lies no further under a surface, in metres, still shows.
const PAINT_LIFT = 0.04;
// A place in clip space at which nothing is drawn.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);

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
const OWN = 10u;
const GLOW = 11u;

const MATERIAL_BITS = 0x3f0u;

struct Style {
    colour: vec3f,
    rank: f32,
    pattern: u32,
    layer: u32,
    feature: u32,
    // How strongly it is highlighted.
    tint: f32,
    is_shown: bool,
}

fn cell(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

fn unpack(bits: u32) -> Style {
    let feature = bits >> 10u;
    let layer = bits & 15u;
    let material = frame.materials[(bits >> 4u) & 63u];
    var presence = 0u;
    if feature < frame.presence_count {
        presence = textureLoad(presences, cell(feature), 0).r;
    }
    let is_needed = layer != JUNCTION_LANES || presence == APART || frame.coloured_lanes > 0u;
    let is_shown = ((frame.layers >> layer) & 1u) == 1u && presence != HIDDEN && is_needed;
    let own_tint = select(select(0.0, frame.tints.x, feature == frame.hovered), frame.tints.y, feature == frame.selected);
    let tint = max(site.tint, select(own_tint, 0.0, feature == 0u || layer == EARTHWORKS));
    let code = u32(material.w);
    return Style(material.rgb, f32(code & 15u), code >> 4u, layer, feature, tint, is_shown);
}

fn rotate(q: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(q.xyz, cross(q.xyz, vector) + q.w * vector);
}

fn place(position: vec3f) -> vec3f {
    return site.offset.xyz + position;
}

// The way from the eye to a point, as far as its size and lighting go.
fn sight(position: vec3f) -> vec3f {
    return select(position, frame.forward.xyz * frame.flat_distance, frame.flat_distance > 0.0);
}

// A pull changes depth alone, so it opens no crack. The lift gives it a least size in metres.
fn project(position: vec3f, pull: f32, lift: f32) -> vec4f {
    let clip = frame.projection * vec4f(position, 1.0);
    let metres = site.lift + lift;
    let fraction = site.pull + pull;
    let in_perspective = clip.z * (fraction + min(metres / max(abs(position.z), 1.0), 0.2));
    let from_above = (fraction * frame.flat_distance + metres) * frame.depth_per_metre;
    return vec4f(clip.xy, clip.z + select(in_perspective, from_above, frame.flat_distance > 0.0), clip.w);
}

fn haze(position: vec3f) -> f32 {
    let depth = dot(sight(position), sight(position)) / (frame.haze_distance * frame.haze_distance);
    return depth / (1.0 + depth);
}

fn hazed(colour: vec3f, position: vec3f) -> vec3f {
    return mix(colour, frame.horizon.rgb, haze(position));
}

// The fraction of a reach each way that is painted, where `duty` of every period is. Both are in periods.
fn coverage(periods: f32, reach: f32, duty: f32) -> f32 {
    let ends = fract(periods) + vec2f(reach, -reach);
    let painted = floor(ends) * duty + min(fract(ends), vec2f(duty));
    return saturate((painted.x - painted.y) / (2.0 * reach));
}
