// These shaders draw lines: paint, outlines and guides.

// Paint fades out between these factors of widening, before far tiles leave it out.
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
    // The factor by which the line is drawn too wide.
    @location(3) widening: f32,
    @location(4) strength: f32,
}

// A line thinner than a pixel would flicker, so it is widened and made fainter. Outlines and guides do not fade.
@vertex
fn stripe_vertex(vertex: StripeVertex) -> Stripe {
    let style = unpack(vertex.style);
    let is_outline = style.tint.a > 0.0;
    let centre = place(vertex.position);
    let spread = vertex.spread;
    let half_width = max(length(spread), 1e-6);
    let along = cross(spread, vec3f(0.0, 0.0, 1.0));
    let thickness = cross(view_vector(centre), along);
    let seen = abs(dot(spread, thickness)) / max(length(thickness), 1e-12);
    let min_pixels = select(select(0.0, 0.9, is_outline || style.pattern == HAIRLINE), 2.0, style.pattern == BOLD);
    let min_half_width = length(view_vector(centre)) * frame.pixel_angle * max(min_pixels * frame.pixel_ratio, 0.55);
    let widening = max(min_half_width / max(seen, 0.15 * half_width), 1.0);
    let position = centre + spread * widening;
    let colour = select(style.colour, style.tint.rgb, is_outline);
    let clip = select(CLIPPED, project(position, PAINT_BIAS, PAINT_BIAS_METRES), style.is_shown);
    let never_fades = min_pixels > 0.0 || (style.layer > SIGNALS && style.layer != EARTHWORKS);
    let strength = select(saturate((FADED - min_half_width / half_width) / (FADED - FADING)), 1.0, never_fades);
    return Stripe(clip, position, colour, vertex.dash, select(widening, 1.0, min_pixels > 0.0), strength * (1.0 - draw.transparency));
}

@fragment
fn stripe_fragment(in: Stripe) -> @location(0) vec4f {
    let painted = coverage(in.dash.x, max(fwidth(in.dash.x), 1e-4) / 2.0, in.dash.y);
    // A widened line is a little stronger than its true coverage, because colours blend gamma-encoded.
    return vec4f(hazed(in.colour, in.position), in.strength * painted * pow(max(in.widening, 1.0), -0.55));
}
