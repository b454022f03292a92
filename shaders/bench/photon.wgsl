// One photon as it is stored. Each object has a grid of them, side by side in one texture.

import package::generated::{object_sun_across, object_sun_along, object_sun_centre};
import package::bench::tables::{BLOCKS_ACROSS, GRID_COLUMNS, GRID_ROWS, HELD, LABEL_COLUMNS, LABEL_ROWS};
import package::bench::scene::{bench, is_among};

const GRID = vec2i(GRID_COLUMNS, GRID_ROWS);
const LABEL = vec2i(LABEL_COLUMNS, LABEL_ROWS);
const BLOCK = GRID + vec2i(0, LABEL.y);

// The first texel of an object's photons.
fn block_of(object: i32) -> vec2i {
    return BLOCK * vec2i(object % BLOCKS_ACROSS, object / BLOCKS_ACROSS);
}

// While an object moves, it has a quarter of the photons. Light from the air is soft, and has an eighth.
fn grid_of(object: i32) -> vec2i {
    return select(GRID, GRID / vec2i(2, select(2, 4, object >= HELD)), is_among(object, bench.coarse));
}

struct Photon {
    landing: vec2f,
    weight: vec3f,
    // Whether this object was the first that it met, and whether it then came down on the table.
    owned: bool,
    landed: bool,
    signature: u32,
    // From where it first met glass: to its landing, and to where it would have landed.
    flight: f32,
    shadow_length: f32,
}

fn pack_photon(photon: Photon) -> vec4u {
    let weight = vec3u(saturate(photon.weight) * 1023.0 + 0.5);
    let lengths = min(vec2u(4.0 * max(vec2f(photon.flight, photon.shadow_length), vec2f(0.0))), vec2u(4095u));
    return vec4u(
        bitcast<vec2u>(photon.landing),
        weight.r | (weight.g << 10u) | (weight.b << 20u) | (u32(photon.owned) << 30u) | (u32(photon.landed) << 31u),
        lengths.x | (lengths.y << 12u) | ((photon.signature % 251u) << 24u),
    );
}

fn unpack_photon(bits: vec4u) -> Photon {
    return Photon(
        bitcast<vec2f>(bits.xy),
        vec3f((vec3u(bits.z) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0,
        ((bits.z >> 30u) & 1u) == 1u,
        (bits.z >> 31u) == 1u,
        bits.w >> 24u,
        0.25 * f32(bits.w & 4095u),
        0.25 * f32((bits.w >> 12u) & 4095u),
    );
}

// A point that the photon at `cell` of an object's grid passes through.
fn aim(object: i32, cell: vec2f) -> vec3f {
    let offset = 2.0 * cell / vec2f(grid_of(object)) - 1.0;
    return object_sun_centre(object).xyz + offset.x * object_sun_across(object).xyz + offset.y * object_sun_along(object).xyz;
}

// Where a sunbeam through `point` meets the table's plane.
fn along_sun(point: vec3f) -> vec2f {
    return point.xz - bench.room.sun.xz * (point.y / bench.room.sun.y);
}
