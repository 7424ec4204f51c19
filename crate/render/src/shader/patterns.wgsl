// What tells materials apart. Each pattern fades to its mean before it is finer than a pixel, so that none flickers.

fn hash(cell: vec2f) -> f32 {
    var mixed = fract(cell.xyx * 0.1031);
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z) - 0.5;
}

// From -0.5 to 0.5, with blotches of a size in metres.
fn noise(chart: vec2f, size: f32, pixel: f32) -> f32 {
    let strength = saturate(1.3 - 1.6 * pixel / size);
    if strength == 0.0 {
        return 0.0;
    }
    let cell = floor(chart / size);
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(chart / size));
    let near = mix(hash(cell), hash(cell + vec2f(1.0, 0.0)), share.x);
    let far = mix(hash(cell + vec2f(0.0, 1.0)), hash(cell + 1.0), share.x);
    return mix(near, far, share.y) * strength;
}

// How much darker than its mean a place is, for joints 15 mm wide.
fn joints(along: f32, pixel: f32, spacing: f32) -> f32 {
    let duty = 0.015 / spacing;
    return coverage(along / spacing, pixel / spacing / 2.0, duty) - duty;
}

// `pixel` is how much of the chart a pixel covers.
fn patterned(colour: vec3f, pattern: u32, chart: vec2f, pixel: vec2f) -> vec3f {
    let size = max(pixel.x, pixel.y);
    if pattern == GRAIN {
        return colour * (1.0 + 0.11 * noise(chart, 0.035, size) + 0.045 * noise(chart * vec2f(0.3, 1.0), 0.7, size));
    }
    if pattern == TUFTS {
        return colour * (1.0 + 0.13 * noise(chart, 0.09, size) + 0.035 * noise(chart, 0.6, size));
    }
    if pattern == SLABS {
        let slab = hash(floor(chart / 0.7)) * saturate(1.0 - 4.0 * size);
        return colour * (1.0 + 0.035 * slab - 0.2 * (joints(chart.x, pixel.x, 0.7) + joints(chart.y, pixel.y, 0.7)));
    }
    if pattern == JOINTS {
        return colour * (1.0 - 0.3 * joints(chart.x, pixel.x, 1.0));
    }
    return colour;
}

// The chart of a wall counts bays and storeys.
fn glazed(colour: vec3f, pattern: u32, chart: vec2f, pixel: vec2f) -> vec3f {
    let pane = coverage(chart.x - 0.25, pixel.x / 2.0, 0.5) * coverage(chart.y - 0.32, pixel.y / 2.0, 0.46);
    return select(colour, mix(colour, frame.window.rgb, pane), pattern == WINDOWS && chart.y >= 0.0);
}
