// What liquid does to light on its way through: Beer-Lambert, a spreading plume, and a precipitate.

import package::bench::scene::{bench, datum, smoothly, tints, FULL, CLOUD, CLOUD_COLOR, PLANE, PLUME, PLUME_CLOUD};

// A row of `tints` holds the root of transmittance, at paths that grow as squares up to this.
const LONGEST_PATH = 120.0;
const TINT_SIZE = vec2f(32.0, 64.0);
// A vessel's plume has the row this far after the vessel's own.
const PLUME_ROW = 9.0;

fn transmittance(row: f32, path: f32) -> vec3f {
    let uv = (0.5 + vec2f((TINT_SIZE.x - 1.0) * sqrt(path * (1.0 / LONGEST_PATH)), row)) / TINT_SIZE;
    let root = textureSampleLevel(tints, smoothly, uv, 0.0).rgb;
    return root * root;
}

struct Passage {
    transmittance: vec3f,
    // The light that a precipitate scatters into the ray.
    glow: vec3f,
}

// The length of a ray in a ball whose density falls from 1.6 at its centre as 1 - r².
fn in_plume(ball: vec4f, origin: vec3f, direction: vec3f, distance: f32) -> f32 {
    let offset = (ball.xyz - origin) / ball.w;
    let middle = dot(offset, direction);
    let half2 = max(1.0 - dot(offset, offset) + middle * middle, 0.0);
    let ends = clamp(vec2f(-middle, distance / ball.w - middle), vec2f(-sqrt(half2)), vec2f(sqrt(half2)));
    let integral = ends * (half2 - ends * ends / 3.0);
    return min(1.6 * ball.w * (integral.y - integral.x), distance);
}

// The length of a ray under a level that fades out over `softness`, when it starts `depth` under it.
fn under_level(depth: f32, rise: f32, distance: f32, softness: f32) -> f32 {
    let depths = vec2f(depth, depth - rise * distance);
    let within = clamp(depths + 0.5 * softness, vec2f(0.0), vec2f(softness));
    let integral = 0.5 * within * within / softness + max(depths - 0.5 * softness, vec2f(0.0));
    return clamp((integral.x - integral.y) / rise, 0.0, distance);
}

fn through_stirred(object: i32, row: f32, origin: vec3f, direction: vec3f, distance: f32) -> Passage {
    let plume_length = in_plume(datum(object, PLUME), origin, direction, distance);
    let plume_tint = select(transmittance(row + PLUME_ROW, plume_length), vec3f(1.0), plume_length == 0.0);
    let clear = transmittance(row, distance - plume_length) * plume_tint;

    // The haze's top, the sediment's top, and the haze's scattering; then its albedo.
    let haze = datum(object, CLOUD);
    let up = datum(object, PLANE).xyz;
    let slope = dot(direction, up);
    let rise = select(slope, 1e-3, abs(slope) < 1e-3);
    let height = dot(origin, up);
    let settled = haze.z * under_level(haze.x - height, rise, distance, 3.0) * (1.0 - plume_length / max(distance, 1e-3))
        + 3.0 * under_level(haze.y - height, rise, distance, 0.6);
    let fresh = datum(object, PLUME_CLOUD);
    let cloud = vec4f(datum(object, CLOUD_COLOR).rgb, 1.0) * settled + vec4f(fresh.rgb, 1.0) * (fresh.w * plume_length);

    // Scattered light has crossed about as much liquid as it takes to scatter, coming and going.
    let unscattered = exp(-cloud.w);
    let tinted = pow(clear + 1e-4, vec3f(min(3.0 / (cloud.w + 1.5), 1.0)));
    let lit = bench.room.table_glow * (0.95 + 0.35 * dot(direction, bench.room.sun));
    return Passage(clear * unscattered, cloud.rgb / max(cloud.w, 1e-6) * tinted * lit * (1.0 - unscattered));
}

fn through_liquid(object: i32, row: f32, origin: vec3f, direction: vec3f, distance: f32) -> Passage {
    var passage = Passage(transmittance(row, distance), vec3f(0.0));
    if FULL & (((bench.stirred >> u32(object)) & 1u) != 0u) {
        passage = through_stirred(object, row, origin, direction, distance);
    }
    return passage;
}
