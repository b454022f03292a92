// Sums the atlas into the light map, with the sky's light; and softens the sun on the labels.

import package::bench::scene::{bench, smoothly, Places, BRIGHTEST};
import package::bench::atlas::{atlas_uv, encoding};
import package::bench::photon::{unpack_photon, COLUMNS, LABEL};

@group(0) @binding(5) var photons: texture_2d<u32>;
@group(0) @binding(6) var atlas: texture_2d<f32>;
@group(0) @binding(7) var soft: texture_2d<f32>;

fn open_sunlight() -> vec3f {
    return bench.room.sunlight * bench.room.sun.y;
}

fn gained(uv: vec2f, level: f32) -> vec3f {
    return textureSampleLevel(atlas, smoothly, atlas_uv(uv, level), 0.0).rgb - encoding.zero;
}

// The share of the sky that three vessels hide from a point on the table, and the share of
// sunlight that their glass mirrors onto it, which photons do not follow.
fn nearby(places: Places, point: vec2f) -> vec2f {
    let x = places.x - point.x;
    let z = places.z - point.y;
    let radius = places.body_radius;
    let distance2 = max(x * x + z * z, radius * radius + 1e-3);
    let width = radius * inverseSqrt(distance2);
    let top2 = places.top * places.top;
    let seen = width * top2 / (top2 + distance2);
    let hidden = seen * (0.17 + 0.35 * width * width * width);
    // It mirrors to every side but its own shadow's.
    let forward = saturate((x * bench.room.sun.x + z * bench.room.sun.z) * inverseSqrt(distance2));
    // What it mirrors inwards falls mostly beneath it.
    let beneath = saturate(4.0 - 4.0 * (x * x + z * z) / (radius * radius + 1e-3)) * saturate(radius / 4.0 - 2.5);
    return vec2f(dot(hidden, vec3f(1.0)), dot(seen * (0.095 - 0.095 * forward) + 0.16 * beneath, vec3f(1.0)));
}

// Everything but the finest level, at half its resolution, and encoded as the atlas is.
@fragment
fn gather_soft(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = (uv - bench.map_from_table.zw) / bench.map_from_table.xy;
    let near = nearby(bench.places[0], point) + nearby(bench.places[1], point) + nearby(bench.places[2], point);
    let from_nearby = near.y - min(near.x, 0.7) * bench.room.table_ambient / open_sunlight();
    let sum = gained(uv, 1.0) + gained(uv, 2.0) + gained(uv, 3.0) + gained(uv, 4.0);
    return vec4f(encoding.zero + sum + encoding.unit * from_nearby, 1.0);
}

@fragment
fn gather(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let sum = textureLoad(atlas, vec2i(position.xy), 0).rgb + textureSampleLevel(soft, smoothly, uv, 0.0).rgb;
    // Past the map's edges the table takes their light, which must be the open table's.
    let inside = saturate((0.499 - abs(uv - 0.5)) / vec2f(0.05, 0.025));
    let change = inside.x * inside.y * (sum - 2.0 * encoding.zero) / encoding.unit;
    let irradiance = max(open_sunlight() * (1.0 + change) + bench.room.table_ambient, 0.25 * bench.room.table_ambient);
    return vec4f(sqrt(irradiance / BRIGHTEST), 1.0);
}

@fragment
fn soften_labels(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let object = texel.x / LABEL.x;
    var sum = vec4f(0.0);
    // Even rows came from the sun, and odd ones from the left strip light, whose shadows are softer.
    for (var i = 0; i < 32; i++) {
        let from_strip = i >= 6;
        let offset = select(vec2i(i % 3 - 1, i / 3), vec2i((i - 6) % 13 - 6, (i - 6) / 13), from_strip);
        let cell = clamp(vec2i(texel.x % LABEL.x, (texel.y - 1) / 2) + offset, vec2i(0), vec2i(LABEL.x, LABEL.y / 2) - 1);
        let photon = unpack_photon(textureLoad(photons, vec2i(object * COLUMNS + cell.x, 2 * cell.y + i32(from_strip)), 0));
        sum += select(vec4f(photon.weight / 6.0, 0.0), vec4f(0.0, 0.0, 0.0, photon.weight.g / 26.0), from_strip) * f32(photon.landed);
    }
    return sum;
}
