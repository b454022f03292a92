// What liquid does to light on its way through: Beer-Lambert, a spreading plume, and a precipitate.

import package::generated::{object_body, object_medium};
import package::bench::tables::{LONGEST_PATH, PLUME_ROW, TINT_ROWS, TINT_STEPS};
import package::bench::scene::{bench, is_among, linear_sampler, tints, FULL};

const TINT_SIZE = vec2f(TINT_STEPS, TINT_ROWS);
// In millimetres: how gradually the haze and the sediment end.
const HAZE_EDGE = 3.0;
const SEDIMENT_EDGE = 0.6;
// Per millimetre: enough that a sediment is opaque.
const SEDIMENT_SCATTERING = 3.0;

fn transmittance(row: f32, path: f32) -> vec3f {
    let uv = (0.5 + vec2f((TINT_SIZE.x - 1.0) * sqrt(path * (1.0 / LONGEST_PATH)), row)) / TINT_SIZE;
    let root = textureSampleLevel(tints, linear_sampler, uv, 0.0).rgb;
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

fn through_medium(object: i32, row: f32, origin: vec3f, direction: vec3f, distance: f32) -> Passage {
    let medium = object_medium(object);
    let plume_length = in_plume(medium.plume, origin, direction, distance);
    let plume_tint = select(transmittance(row + PLUME_ROW, plume_length), vec3f(1.0), plume_length == 0.0);
    let clear = transmittance(row, distance - plume_length) * plume_tint;

    let up = object_body(object).plane.xyz;
    let slope = dot(direction, up);
    let rise = select(slope, 1e-3, abs(slope) < 1e-3);
    let height = dot(origin, up);
    let settled = medium.haze_scattering * under_level(medium.haze_top - height, rise, distance, HAZE_EDGE) * (1.0 - plume_length / max(distance, 1e-3))
        + SEDIMENT_SCATTERING * under_level(medium.sediment_top - height, rise, distance, SEDIMENT_EDGE);
    let cloud = vec4f(medium.haze_albedo, 1.0) * settled + vec4f(medium.plume_albedo, 1.0) * (medium.plume_scattering * plume_length);

    // Scattered light has crossed about as much liquid as it takes to scatter, coming and going.
    let unscattered = exp(-cloud.w);
    let tinted = pow(clear + 1e-4, vec3f(min(3.0 / (cloud.w + 1.5), 1.0)));
    let lit = bench.room.table_radiance.rgb * (0.95 + 0.35 * dot(direction, bench.room.sun));
    return Passage(clear * unscattered, cloud.rgb / max(cloud.w, 1e-6) * tinted * lit * (1.0 - unscattered));
}

fn through_liquid(object: i32, row: f32, origin: vec3f, direction: vec3f, distance: f32) -> Passage {
    var passage = Passage(transmittance(row, distance), vec3f(0.0));
    if FULL & is_among(object, bench.with_medium) {
        passage = through_medium(object, row, origin, direction, distance);
    }
    return passage;
}
