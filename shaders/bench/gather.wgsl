// Sums the atlas into the light map, with the sky's light.

import package::bench::scene::{bench, decode_irradiance, encode_irradiance, linear_sampler};
import package::bench::atlas::{atlas_uv, encoding};

@group(0) @binding(6) var atlas: texture_2d<f32>;
@group(0) @binding(7) var skylight: texture_2d<f32>;
@group(0) @binding(8) var soft: texture_2d<f32>;

// The shares of the map's width and depth over which it fades to the open table.
const FADE = vec2f(0.05, 0.025);
// Where overlapping shadows take away more than the sun gave, this much of the ambient light stays.
const DARKEST = 0.25;

fn open_sunlight() -> vec3f {
    return bench.room.sunlight * bench.room.sun.y;
}

fn gained(uv: vec2f, level: f32) -> vec3f {
    return textureSampleLevel(atlas, linear_sampler, atlas_uv(uv, level), 0.0).rgb - encoding.zero;
}

// Everything but the finest level, at half its resolution, and encoded as the atlas is.
@fragment
fn gather_soft(@location(0) uv: vec2f) -> @location(0) vec4f {
    let root = textureSampleLevel(skylight, linear_sampler, uv * bench.skylight_from_map.xy + bench.skylight_from_map.zw, 0.0).rgb;
    let from_sky = (decode_irradiance(root) - bench.skylight_ambient.rgb) / open_sunlight();
    let sum = gained(uv, 1.0) + gained(uv, 2.0) + gained(uv, 3.0) + gained(uv, 4.0);
    return vec4f(encoding.zero + sum + encoding.unit * from_sky, 1.0);
}

@fragment
fn gather(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let sum = textureLoad(atlas, vec2i(position.xy), 0).rgb + textureSampleLevel(soft, linear_sampler, uv, 0.0).rgb;
    // Past the map's edges the table takes their light, which must be the open table's.
    let inside = saturate((0.499 - abs(uv - 0.5)) / FADE);
    let change = inside.x * inside.y * (sum - 2.0 * encoding.zero) / encoding.unit;
    let irradiance = max(open_sunlight() * (1.0 + change) + bench.room.table_ambient.rgb, DARKEST * bench.room.table_ambient.rgb);
    return encode_irradiance(irradiance);
}
