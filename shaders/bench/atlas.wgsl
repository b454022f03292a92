// Sunlight is gathered at five resolutions, side by side in one texture, so that a wide, soft
// patch of it costs no more to draw than a sharp one.

import package::bench::tables::{Encoding, MAP_HEIGHT, MAP_WIDTH};

const MAP_SIZE = vec2f(MAP_WIDTH, MAP_HEIGHT);
const ATLAS_SIZE = MAP_SIZE * vec2f(1.5, 1.0);
const COARSEST = 4.0;

@group(0) @binding(4) var<uniform> encoding: Encoding;

// Where a point of the light map lies in one level, in texture coordinates.
fn atlas_uv(map_uv: vec2f, level: f32) -> vec2f {
    let shrink = exp2(-level);
    let lower_row = vec2f(1.5 - 2.0 * shrink, 0.5);
    let corner = select(select(lower_row, vec2f(1.0, 0.0), level == 1.0), vec2f(0.0), level == 0.0);
    return (corner + map_uv * shrink) * (MAP_SIZE / ATLAS_SIZE);
}
