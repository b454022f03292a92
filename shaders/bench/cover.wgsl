// The rectangles that the picture is divided into, as triangles.

import package::common::quad::quad_corner;

// Left, top and right, in pixels, and the nearest object that may show there.
@group(0) @binding(11) var rectangles: texture_2d<u32>;

const PER_ROW = 256u;
// Quads of 2x2 pixels are chosen from tiles of this many.
const TILE_QUADS = vec2u(4u, 8u);

struct Vertex {
    pixel: vec2f,
    front: u32,
}

fn rectangle(index: u32) -> vec4u {
    return textureLoad(rectangles, vec2u(index & (PER_ROW - 1u), index >> firstTrailingBit(PER_ROW)), 0);
}

// Six vertices make a rectangle.
fn rectangle_corner(vertex: u32) -> Vertex {
    let sides = rectangle(vertex / 6u);
    let is_far = quad_corner(vertex) == vec2u(1u);
    return Vertex(vec2f(select(sides.xy, vec2u(sides.z, sides.y + 2u * TILE_QUADS.y), is_far)), sides.w);
}

// Three vertices make a quad of a tile. This is its top left pixel.
fn quad_origin(vertex: u32) -> Vertex {
    let quad = vertex / 3u;
    let tile = rectangle(quad / (TILE_QUADS.x * TILE_QUADS.y));
    return Vertex(vec2f(tile.xy + 2u * (vec2u(quad, quad / TILE_QUADS.x) % TILE_QUADS)), tile.w);
}

// A corner of a triangle that holds the centres of a quad's four pixels, and no other's.
fn round_quad(vertex: u32) -> vec2f {
    let corner = vertex % 3u;
    return select(vec2f(-0.375 + 2.75 * f32(corner), 0.375), vec2f(1.0, 3.0), corner == 2u);
}
