// The fluid's hold on the cream.

import package::cream::moves::{moves, table};

const PATCH = 16;

// A cubic B-spline's weights at `step` sixteenths of the way, times 6 x 16³.
fn spline(step: i32) -> vec4i {
    let rest = PATCH - step;
    let ends = vec2i(rest * rest * rest, step * step * step);
    let middle = 3 * ends.yx - 96 * vec2i(step * step, rest * rest) + 16384;
    return vec4i(ends.x, middle, ends.y);
}

// How far the fluid shifts cream through a cell's two faces along `axis`.
fn drag_shifts(cell: vec2i, axis: vec2i) -> vec2i {
    let within = cell & vec2i(PATCH - 1);
    let texel = ((cell >> vec2u(4u)) - moves.table_origin) * vec2i(2, 1) + vec2i(axis.y, 0);
    let across = axis.yx * vec2i(2, 1);
    let rows = mat4x4f(
        textureLoad(table, texel - across, 0),
        textureLoad(table, texel, 0),
        textureLoad(table, texel + across, 0),
        textureLoad(table, texel + 2 * across, 0),
    );
    // Each row is rounded alone, which gives the same number whichever patch reads it. The ninth
    // takes out both sixes and leaves a power of two.
    let weights = vec4f(spline(dot(within, axis.yx))) / 9.0;
    let controls = vec4i(rows[0] * weights.x) + vec4i(rows[1] * weights.y)
        + vec4i(rows[2] * weights.z) + vec4i(rows[3] * weights.w);
    let step = dot(within, axis);
    return vec2i(dot(controls, spline(step)), dot(controls, spline(step + 1))) >> vec2u(10u);
}
