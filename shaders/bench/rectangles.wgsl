// The rectangles that the picture is divided into, as triangles.

import package::common::quad::quad_corner;
import package::bench::tables::{RECTANGLES_ACROSS, TILE_COLUMNS, TILE_ROWS};

@group(0) @binding(14) var rectangles: texture_2d<u32>;

const TILE_QUADS = vec2u(TILE_COLUMNS, TILE_ROWS);

struct Vertex {
    pixel: vec2f,
    candidates: u32,
}

fn rectangle(index: u32) -> vec4u {
    return textureLoad(rectangles, vec2u(index & (RECTANGLES_ACROSS - 1u), index >> firstTrailingBit(RECTANGLES_ACROSS)), 0);
}

// Six vertices make a rectangle.
fn rectangle_corner(vertex: u32) -> Vertex {
    let sides = rectangle(vertex / 6u);
    let is_far = quad_corner(vertex) == vec2u(1u);
    return Vertex(vec2f(select(sides.xy, vec2u(sides.z, sides.y + 2u * TILE_QUADS.y), is_far)), sides.w);
}

// The top left pixel of a pair of quads, one above the other, counting through the tiles.
fn pair_origin(pair: u32) -> Vertex {
    const PAIRS = TILE_QUADS / vec2u(1u, 2u);
    const BITS = firstTrailingBit(PAIRS);
    let tile = rectangle(pair >> (BITS.x + BITS.y));
    return Vertex(vec2f(tile.xy + vec2u(2u, 4u) * (vec2u(pair, pair >> BITS.x) & (PAIRS - 1u))), tile.w);
}

// A corner of a triangle that holds the centres of the chosen quads' pixels, and no other's.
// Its tip runs on between two columns of centres. With neither chosen, it has no size.
fn round_pair(corner: u32, upper: f32, lower: f32) -> vec2f {
    let from_first = select(vec2f(-0.375 + 2.75 * f32(corner), 0.375), vec2f(1.0, 3.0 * (upper + lower)), corner == 2u);
    return (from_first + vec2f(0.0, 2.0 - 2.0 * upper)) * max(upper, lower);
}
