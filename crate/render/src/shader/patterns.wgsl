// Patterns tell materials apart. Each fades to its mean before it is finer than a pixel, so that none flickers.

// Returns a number from 0 to 1 for each of four cells.
fn hash(columns: vec4f, rows: vec4f) -> vec4f {
    return fract((fract(columns * 0.1031) + 0.3) * (fract(rows * 0.1379) + 0.6) * 971.7);
}

// Returns value noise from -0.5 to 0.5. `pixel` is measured in cells too.
fn noise(cells: vec2f, pixel: f32) -> f32 {
    let cell = floor(cells);
    let fraction = cells - cell;
    let corners = hash(cell.x + vec4f(0.0, 1.0, 0.0, 1.0), cell.y + vec4f(0.0, 0.0, 1.0, 1.0));
    let eased = fraction * fraction * (3.0 - 2.0 * fraction);
    let sides = mix(corners.xy, corners.zw, eased.y);
    return (mix(sides.x, sides.y, eased.x) - 0.5) * saturate(1.3 - 1.6 * pixel);
}

// Returns the fine noise's cells per metre, the coarse noise's along and across, and the fine noise's strength.
fn grain(pattern: u32) -> vec4f {
    return select(select(vec4f(0.0), vec4f(11.0, 1.7, 1.7, 0.13), pattern == TUFTS), vec4f(28.0, 0.43, 1.43, 0.11), pattern == GRAIN);
}

// Returns how much lighter than its mean a place is. `pixel` is how much of the chart a pixel covers.
fn roughness(grain: vec4f, chart: vec2f, pixel: vec2f) -> f32 {
    let size = max(pixel.x, pixel.y);
    return grain.w * (noise(chart * grain.x, size * grain.x) + 0.35 * noise(chart * grain.yz, size * grain.z));
}

// Returns the joints per metre, the strengths of the joints across and along the road, and how much slabs differ.
fn joint_pattern(pattern: u32) -> vec4f {
    return select(select(vec4f(0.0), vec4f(1.0, 0.3, 0.0, 0.0), pattern == JOINTS), vec4f(1.43, 0.2, 0.2, 0.035), pattern == SLABS);
}

// Returns how much lighter than its mean a place on paving is. Joints are 15 mm wide.
fn paving(joint_pattern: vec4f, chart: vec2f, pixel: vec2f) -> f32 {
    let rate = max(joint_pattern.x, 1.0);
    let cells = chart * rate;
    let duty = 0.015 * rate;
    let joints = vec2f(coverage(cells.x, pixel.x * rate / 2.0, duty), coverage(cells.y, pixel.y * rate / 2.0, duty));
    let slab = (hash(floor(cells.xxxx), floor(cells.yyyy)).x - 0.5) * saturate(1.0 - 4.0 * max(pixel.x, pixel.y));
    return joint_pattern.w * slab - dot(joint_pattern.yz, joints - duty);
}

// The chart of a wall counts bays and storeys.
fn with_windows(colour: vec3f, pattern: u32, chart: vec2f, pixel: vec2f) -> vec3f {
    let pane = coverage(chart.x - 0.25, pixel.x / 2.0, 0.5) * coverage(chart.y - 0.32, pixel.y / 2.0, 0.46);
    return select(colour, mix(colour, frame.window.rgb, pane), pattern == WINDOWS && chart.y >= 0.0);
}
