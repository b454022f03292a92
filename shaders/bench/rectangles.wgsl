// The rectangles that the picture is divided into, as triangles.

import package::common::quad::quad_corner;
import package::bench::tables::{CELL_HEIGHT, RECTANGLES_ACROSS};

@group(0) @binding(14) var rectangles: texture_2d<u32>;

struct Vertex {
    texel: vec2f,
    candidates: u32,
}

fn rectangle(index: u32) -> vec4u {
    return textureLoad(rectangles, vec2u(index & (RECTANGLES_ACROSS - 1u), index >> firstTrailingBit(RECTANGLES_ACROSS)), 0);
}

// Six vertices make a rectangle. It gives a pixel.
fn rectangle_corner(vertex: u32) -> vec2f {
    let sides = rectangle(vertex / 6u);
    return vec2f(select(sides.xy, vec2u(sides.z, sides.y + CELL_HEIGHT), quad_corner(vertex) == vec2u(1u)));
}

// The top left of a pair of quads, one above the other, counting down the columns of each cell.
// A cell has two columns, or one if it `is_checkered`, which is 1 or 0.
fn pair_origin(pair: u32, is_checkered: u32) -> Vertex {
    const ROWS = CELL_HEIGHT / 4u;
    let column = pair >> firstTrailingBit(ROWS);
    let cell = rectangle(column >> (1u - is_checkered));
    let left = (cell.x >> is_checkered) + 2u * (column & (1u - is_checkered));
    return Vertex(vec2f(vec2u(left, cell.y + 4u * (pair & (ROWS - 1u)))), cell.w);
}

// A corner of a triangle that holds the centres of the chosen quads' pixels, and no other's.
// Its tip runs on between two columns of centres. With neither chosen, it has no size.
fn round_pair(corner: u32, upper: f32, lower: f32) -> vec2f {
    let from_first = select(vec2f(-0.375 + 2.75 * f32(corner), 0.375), vec2f(1.0, 3.0 * (upper + lower)), corner == 2u);
    return (from_first + vec2f(0.0, 2.0 - 2.0 * upper)) * max(upper, lower);
}
