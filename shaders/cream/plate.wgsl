// A cell holds each pigment's thickness as a whole number, and then how soft the cream is.
// Lengths and heights are in cells, with y down.

const SIDE = 1024;
// Stored units to a height of one cell, and to fully soft.
const QUANTA = 4096.0;
// This height clings to the plate wherever cream has been.
const FILM = 0.16;

fn cell_at(cells: texture_2d<i32>, cell: vec2i) -> vec4i {
    return textureLoad(cells, clamp(cell, vec2i(0), vec2i(SIDE - 1)), 0);
}

// The cells before and after `cell` each way, or itself at an edge: west, north, east, south.
fn sides_of(cell: vec2i) -> vec4i {
    return vec4i(max(cell - 1, vec2i(0)), min(cell + 1, vec2i(SIDE - 1)));
}

// In stored units.
fn total(cell: vec4i) -> i32 {
    return cell.x + cell.y + cell.z;
}
