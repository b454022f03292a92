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
    let place = cell - PATCH * moves.table_origin;
    let along = dot(place, axis);
    let controls = textureLoad(table, vec2i(2 * (along >> 4u) + axis.y, dot(place, axis.yx)), 0);
    let step = along & (PATCH - 1);
    return vec2i(dot(controls, spline(step)), dot(controls, spline(step + 1))) >> vec2u(10u);
}
