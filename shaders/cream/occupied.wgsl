// The plate in tiles, of which only those with cream or its shadow are drawn.

import package::common::quad::quad_corner;
import package::cream::plate::SIDE;

const TILE = 32u;
const TILES = u32(SIDE) / TILE;

// A corner of two triangles a tile, in cells. An empty tile's corners all coincide.
fn tile_corner(occupied: texture_2d<f32>, vertex: u32) -> vec2f {
    let tile = vec2u(vertex / 6u % TILES, vertex / (6u * TILES));
    return vec2f((tile + quad_corner(vertex)) * TILE) * textureLoad(occupied, tile, 0).r;
}
