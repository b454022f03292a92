// What every pass knows of the bench. Lengths are millimetres.

import package::bench::tables::{Bench, CAPSULES, CAPSULE_TEXELS, HELD};

@group(0) @binding(0) var<uniform> bench: Bench;
@group(0) @binding(1) var linear_sampler: sampler;
// Tables are read through this. It stays in bounds by itself, where `textureLoad` is made to.
@group(0) @binding(2) var nearest_sampler: sampler;
@group(0) @binding(3) var objects: texture_2d<f32>;
@group(0) @binding(4) var capsules: texture_2d<f32>;
@group(0) @binding(5) var shapes: texture_2d<f32>;
@group(0) @binding(6) var surfaces: texture_2d<f32>;
@group(0) @binding(7) var tints: texture_2d<f32>;
@group(0) @binding(8) var ink: texture_2d<f32>;
@group(0) @binding(9) var light_map: texture_2d<f32>;
@group(0) @binding(10) var label_map: texture_2d<f32>;
@group(0) @binding(11) var sky_map: texture_2d<f32>;
@group(0) @binding(12) var wall_map: texture_2d<f32>;
@group(0) @binding(13) var neighbours: texture_2d<f32>;

// False leaves out the code for a held vessel, liquid in the air, tilted levels, plumes, precipitates
// and kept pixels.
override FULL = true;
// False leaves out the code for what is raised above the table, or lies on its side.
override RAISED = true;
// Whether a path may take a mirrored branch, as it does at rest.
override BRANCHES = false;
// For glassware's faint image in the table, in which highlights, menisci and graduations do not show.
override FAINT = false;
// False leaves out billows, bubbles, flakes and ribbon, which are too small for their shadows to show.
override DRIFTS = true;

const PI = 3.14159265;
// Maps of light hold the root of irradiance over this.
const BRIGHTEST = 16.0;

fn encode_irradiance(irradiance: vec3f) -> vec4f {
    return vec4f(sqrt(irradiance / BRIGHTEST), 1.0);
}

fn decode_irradiance(root: vec3f) -> vec3f {
    return BRIGHTEST * root * root;
}

fn capsule_texel(index: i32, texel: i32) -> vec4f {
    let size = vec2f(vec2i(CAPSULE_TEXELS, CAPSULES));
    return textureSampleLevel(capsules, nearest_sampler, (vec2f(vec2i(texel, index)) + 0.5) / size, 0.0);
}

fn capsule_start(index: i32) -> vec4f {
    return capsule_texel(index, 0);
}

fn capsule_end(index: i32) -> vec4f {
    return capsule_texel(index, 1);
}

fn capsule_tint(index: i32) -> f32 {
    return capsule_texel(index, 2).x;
}

fn world_from_object(object: i32) -> mat3x3f {
    let is_held = FULL & (object == HELD);
    return mat3x3f(
        select(vec3f(1.0, 0.0, 0.0), bench.held_across[0].xyz, is_held),
        select(vec3f(0.0, 1.0, 0.0), bench.held.axis, is_held),
        select(vec3f(0.0, 0.0, 1.0), bench.held_across[1].xyz, is_held),
    );
}

// Whether `object` is among those that `set_bits` has a bit for.
fn is_among(object: i32, set_bits: u32) -> bool {
    return ((set_bits >> u32(object)) & 1u) == 1u;
}

// 1 / x, for a direction's component that may be zero.
fn reciprocal(x: f32) -> f32 {
    return 1.0 / select(x, 1e-6, abs(x) < 1e-6);
}

fn largest(v: vec3f) -> f32 {
    return max(max(v.x, v.y), v.z);
}
