// What liquid does to light on its way through: Beer-Lambert, a spreading plume, a precipitate,
// and whatever drifts in it.

import package::generated::{object_body, object_medium};
import package::bench::drift::{billow, meet_ribbon, nearest_speck};
import package::bench::tables::{LONGEST_PATH, PLUME_ROW, TINT_ROWS, TINT_STEPS};
import package::bench::scene::{bench, is_among, linear_sampler, tints, DRIFTS, FULL};

const TINT_SIZE = vec2f(TINT_STEPS, TINT_ROWS);
// In millimetres: how gradually the haze and the sediment end.
const HAZE_EDGE = 9.0;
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

// What a coil of ribbon, bubbles and flakes put in a ray's way: their light, how much they hide, and where.
struct Obstacle {
    radiance: vec3f,
    cover: f32,
    distance: f32,
}

fn obstacle(object: i32, origin: vec3f, direction: vec3f, distance: f32) -> Obstacle {
    const METAL = vec3f(0.5, 0.52, 0.55);
    let medium = object_medium(object);
    var found = Obstacle(vec3f(0.0), 0.0, distance);
    if DRIFTS & (medium.ribbon.x > 0.0) {
        let met = meet_ribbon(medium.ribbon, origin, direction, distance);
        if met.x > 0.0 {
            found = Obstacle(METAL * (0.18 + 0.45 * met.y + 0.9 * pow(met.y, 14.0)), 1.0, met.x);
        }
    }
    if DRIFTS & (medium.specks.x > 0.0) {
        let speck = nearest_speck(medium.specks, medium.seconds, origin, direction, found.distance);
        let out = length(speck.offset);
        if out < 1.0 {
            // A bubble is a mirror past its critical angle, at three quarters of its radius: bright
            // with the sky above and dark with the table below. A flake flashes as it turns.
            let rim = smoothstep(0.45, 0.8, out);
            let glint = 2.2 * smoothstep(0.42, 0.15, length(speck.offset - vec2f(-0.25, 0.4)));
            let flash = 4.0 * medium.glitter * pow(abs(sin(40.0 * speck.seed + (1.0 + speck.seed) * medium.seconds)), 24.0);
            let is_bubble = medium.specks.z > 0.0;
            let radiance = select(medium.haze_albedo * (0.9 + 0.3 * speck.offset.y + flash) + 0.12 * flash, vec3f(0.3 + 0.28 * speck.offset.y + glint), is_bubble);
            let cover = select(0.9, max(0.85 * rim, min(glint, 1.0)), is_bubble) * smoothstep(1.0, 0.85, out);
            // What stands behind a bubble shows through it.
            let behind = found.cover * (1.0 - cover);
            found = Obstacle((radiance * cover + found.radiance * behind) / max(cover + behind, 1e-4), cover + behind, select(speck.distance, found.distance, found.cover > 0.0));
        }
    }
    return found;
}

fn through_medium(object: i32, row: f32, origin: vec3f, direction: vec3f, whole: f32) -> Passage {
    let ahead = obstacle(object, origin, direction, whole);
    let distance = mix(whole, ahead.distance, ahead.cover);
    let medium = object_medium(object);

    // A cloud billows at its edges, and its hollows are in shade. Both are taken just inside the glass.
    var billows = vec2f(0.0);
    if DRIFTS & (medium.clumps + medium.chips > 0.0) {
        let point = origin + direction * min(0.5 * distance, 2.5);
        let sunk = point + vec3f(0.0, 1.5 * medium.seconds, 0.0);
        let fine = billow(1.9 * sunk + 5.0);
        billows = vec2f(medium.clumps * (0.7 * billow(0.55 * sunk) + 0.4 * fine), billow(mix(2.3, 0.9, medium.chips) * point));
    }
    let ball = medium.plume * vec4f(1.0, 1.0, 1.0, 1.0 + billows.x * min(0.3, 2.5 / medium.plume.w));
    let plume_length = in_plume(ball, origin, direction, distance);
    let plume_tint = select(transmittance(row + PLUME_ROW, plume_length), vec3f(1.0), plume_length == 0.0);
    let clear = transmittance(row, distance - plume_length) * plume_tint;

    let up = object_body(object).plane.xyz;
    let slope = dot(direction, up);
    let rise = select(slope, 1e-3, abs(slope) < 1e-3);
    let height = dot(origin, up);
    let roughness = 0.3 * medium.clumps + 1.6 * medium.chips;
    let hazy = medium.haze_scattering * exp(1.3 * billows.x) * under_level(medium.haze_top + 3.0 * billows.x - height, rise, distance, HAZE_EDGE);
    let sediment = SEDIMENT_SCATTERING * under_level(medium.sediment_top + roughness * billows.y - height, rise, distance, SEDIMENT_EDGE);
    let afloat = vec4f(medium.haze_albedo, 1.0) * hazy * (1.0 - plume_length / max(distance, 1e-3))
        + vec4f(medium.plume_albedo, 1.0) * (medium.plume_scattering * plume_length);
    let grain = (0.1 * medium.clumps + 0.45 * medium.chips) * (1.0 - smoothstep(-0.5, 0.3, billows.y));
    let sparkle = 0.7 * medium.glitter * smoothstep(0.8, 0.95, billows.y);
    let cloud = afloat * vec4f(vec3f(0.95 + 0.17 * billows.x), 1.0) + vec4f(medium.sediment_albedo * (1.0 - grain + sparkle), 1.0) * sediment;

    // Scattered light has crossed about as much liquid as it takes to scatter, coming and going.
    let unscattered = exp(-cloud.w);
    let tinted = pow(clear + 1e-4, vec3f(min(3.0 / (cloud.w + 1.5), 1.0)));
    // It has the light that the table has, and the sky takes the sun's warmth out of it.
    let on_white = bench.room.table_radiance.rgb / bench.room.table_albedo;
    let sunny_side = dot(origin.xz, bench.room.sun.xz) * inverseSqrt(dot(origin.xz, origin.xz) + 9.0);
    let lit = mix(on_white, on_white.ggg, 0.6) * (0.88 + 0.3 * dot(direction, bench.room.sun) + 0.3 * sunny_side);
    let reaches = clear * unscattered;
    let glow = cloud.rgb / max(cloud.w, 1e-6) * tinted * (1.0 - unscattered) + reaches * ahead.radiance * ahead.cover;
    return Passage(reaches * (1.0 - ahead.cover), glow * lit);
}

fn through_liquid(object: i32, row: f32, origin: vec3f, direction: vec3f, distance: f32) -> Passage {
    var passage = Passage(transmittance(row, distance), vec3f(0.0));
    if FULL & is_among(object, bench.with_medium) {
        passage = through_medium(object, row, origin, direction, distance);
    }
    return passage;
}
