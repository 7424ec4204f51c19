// Painted lines, outlines and guides.

// Paint that would be drawn so many times too wide fades out, before far tiles leave it out.
const FADING = 7.0;
const FADED = 11.0;

struct StripeVertex {
    @location(0) position: vec3f,
    @location(1) spread: vec3f,
    @location(2) dash: vec2f,
    @location(3) style: u32,
}

struct Stripe {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat, either) colour: vec3f,
    @location(2) dash: vec2f,
    // How many times too wide it is drawn.
    @location(3) widening: f32,
    @location(4) strength: f32,
}

// A line thinner than a pixel would flicker, so it is widened and made fainter. Outlines and guides do not fade.
@vertex
fn stripe_vertex(vertex: StripeVertex) -> Stripe {
    let style = unpack(vertex.style);
    let is_outline = style.tint > 0.0;
    let centre = place(vertex.position);
    let half_width = max(length(vertex.spread), 1e-6);
    let along = cross(vertex.spread, vec3f(0.0, 0.0, 1.0));
    let thickness = cross(sight(centre), along);
    let seen = abs(dot(vertex.spread, thickness)) / max(length(thickness), 1e-12);
    let least_pixels = select(select(0.0, 0.9, is_outline || style.pattern == HAIRLINE), 2.0, style.pattern == BOLD);
    let least = length(sight(centre)) * frame.pixel_angle * max(least_pixels * frame.pixel_ratio, 0.55);
    let widening = max(least / max(seen, 0.15 * half_width), 1.0);
    let position = centre + vertex.spread * widening;
    let colour = select(style.colour, frame.accent.rgb, is_outline);
    let clip = select(NOWHERE, project(position, PAINT_PULL, PAINT_LIFT), style.is_shown);
    let is_lasting = least_pixels > 0.0 || (style.layer > SIGNALS && style.layer != EARTHWORKS);
    let strength = select(saturate((FADED - least / half_width) / (FADED - FADING)), 1.0, is_lasting);
    return Stripe(clip, position, colour, vertex.dash, select(widening, 1.0, least_pixels > 0.0), strength);
}

@fragment
fn stripe_fragment(in: Stripe) -> @location(0) vec4f {
    let painted = coverage(in.dash.x, max(fwidth(in.dash.x), 1e-4) / 2.0, in.dash.y);
    // A little stronger than its true fraction, since colours blend gamma-encoded.
    return vec4f(hazed(in.colour, in.position), in.strength * painted * pow(max(in.widening, 1.0), -0.55));
}
