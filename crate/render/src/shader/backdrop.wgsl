// These shaders draw the ground and the sky.

// The screen is a grid of cells, whose corners carry the haze and the sky. One row of corners lies on the horizon.
// The render pass draws six vertices for each cell.
const BACKDROP_CELLS = vec2u(6u, 24u);
const SKY_ROWS = 3u;

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
    // The position in the ground's grid is the first two components divided by the third.
    @location(1) cells: vec3f,
    @location(2) visibility: f32,
}

fn backdrop_row(row: u32, across: f32) -> f32 {
    let horizon = select(clamp(-(frame.forward.z + frame.right.z * across) / max(frame.up.z, 1e-6), -1.0, 1.0), 1.0, frame.orthographic_distance > 0.0);
    // The haze changes fastest just under the horizon.
    let depth = max(f32(row) - f32(SKY_ROWS), 0.0) / f32(BACKDROP_CELLS.y - SKY_ROWS);
    return select(mix(horizon, -1.0, depth * depth * depth), mix(1.0, horizon, f32(row) / f32(SKY_ROWS)), row < SKY_ROWS);
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let cell = index / 6u;
    let corner = vec2u(cell % BACKDROP_CELLS.x, cell / BACKDROP_CELLS.x) + ((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u));
    let across = 2.0 * f32(corner.x) / f32(BACKDROP_CELLS.x) - 1.0;
    let screen = vec2f(across, backdrop_row(corner.y, across));
    let ray = (frame.forward + frame.right * screen.x + frame.up * screen.y).xyz;
    let fall = select(-ray.z / frame.eye_height, 1.0 / frame.orthographic_distance, frame.orthographic_distance > 0.0);
    let haze = select(1.0, haze(ray / max(fall, 1e-12)), fall > 1e-12);
    let sky = mix(frame.horizon.rgb, frame.zenith.rgb, saturate(ray.z * 3.0));
    let cells = vec3f(ray.xy + frame.grid_origin * fall, fall * frame.grid_spacing);
    return Backdrop(vec4f(screen, 0.0, 1.0), mix(frame.ground.rgb, sky, haze), cells, 1.0 - haze);
}

// Lines fade as their cells shrink toward a pixel.
fn grid_lines(cells: vec2f, pixels_per_cell: vec2f) -> f32 {
    let pixels_away = abs(cells - round(cells)) * pixels_per_cell;
    let lines = (1.0 - pixels_away) * saturate(0.05 * pixels_per_cell - 0.3);
    return max(lines.x, lines.y);
}

// Returns how much of the grid's colour a place has.
fn grid(cells: vec2f) -> f32 {
    let pixels_per_cell = 1.0 / (fwidth(cells) * frame.pixel_ratio + 1e-9);
    let fine = grid_lines(cells, pixels_per_cell) * frame.fine_grid_strength;
    return max(max(fine, grid_lines(cells * 0.1, pixels_per_cell * 10.0)), 0.0);
}

@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4f {
    let lines = grid(in.cells.xy / max(in.cells.z, 1e-9)) * in.visibility;
    return vec4f(in.colour + (frame.grid.rgb - frame.ground.rgb) * lines, 1.0);
}
