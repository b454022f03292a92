// The studio round the bench: a dim sky, two dark flags, two strip lights and a top light.

import package::bench::scene::{bench, PI};
import package::bench::filters::overlap;

// A rectangle of sky: its azimuth and elevation, and its half width and half height, in degrees.
const LEFT_FLAG = vec4f(-95.0, 10.0, 22.0, 40.0);
const RIGHT_FLAG = vec4f(100.0, 10.0, 24.0, 40.0);
const LEFT_STRIP = vec4f(-40.0, -7.0, 5.5, 25.0);
const RIGHT_STRIP = vec4f(56.0, -6.0, 3.0, 26.0);
const TOP_LIGHT = vec4f(20.0, 62.0, 16.0, 6.0);
const LEFT_RADIANCE = vec3f(12.9, 13.1, 13.5);
const RIGHT_RADIANCE = vec3f(10.9, 11.5, 12.5);
const TOP_RADIANCE = vec3f(1.26, 1.35, 1.62);

// The sines and cosines of each one's four angles.
const LEFT_FLAG_TRIG = mat2x4f(sin(radians(LEFT_FLAG)), cos(radians(LEFT_FLAG)));
const RIGHT_FLAG_TRIG = mat2x4f(sin(radians(RIGHT_FLAG)), cos(radians(RIGHT_FLAG)));
const LEFT_STRIP_TRIG = mat2x4f(sin(radians(LEFT_STRIP)), cos(radians(LEFT_STRIP)));
const RIGHT_STRIP_TRIG = mat2x4f(sin(radians(RIGHT_STRIP)), cos(radians(RIGHT_STRIP)));
const TOP_LIGHT_TRIG = mat2x4f(sin(radians(TOP_LIGHT)), cos(radians(TOP_LIGHT)));

// `direction` across a panel, up it and towards it.
fn in_panel(trig: mat2x4f, direction: vec3f) -> vec3f {
    let ahead = direction.x * trig[0].x + direction.z * trig[1].x;
    return vec3f(
        direction.x * trig[1].x - direction.z * trig[0].x,
        direction.y * trig[1].y - ahead * trig[0].y,
        direction.y * trig[0].y + ahead * trig[1].y,
    );
}

fn panel(trig: mat2x4f, direction: vec3f, blur: vec2f) -> f32 {
    let local = in_panel(trig, direction);
    let cover = overlap(local.xy, trig[0].zw / trig[1].zw * local.z, blur);
    return cover.x * cover.y;
}

fn sky_gradient(direction: vec3f) -> vec3f {
    let pole = select(bench.room.nadir, bench.room.zenith, direction.y > 0.0);
    return mix(bench.room.horizon, pole, abs(direction.y));
}

fn light_covers(direction: vec3f, blur: vec2f) -> vec3f {
    // A ray can meet only the strip on its own side.
    let is_left = direction.x < 0.0;
    let trig = mat2x4f(select(RIGHT_STRIP_TRIG[0], LEFT_STRIP_TRIG[0], is_left), select(RIGHT_STRIP_TRIG[1], LEFT_STRIP_TRIG[1], is_left));
    let strip = panel(trig, direction, blur);
    return vec3f(select(vec2f(0.0, strip), vec2f(strip, 0.0), is_left), panel(TOP_LIGHT_TRIG, direction, blur));
}

// `shares` is how much of each light shows.
fn lights(shares: vec3f) -> vec3f {
    return mat3x3f(LEFT_RADIANCE, RIGHT_RADIANCE, TOP_RADIANCE) * (shares * bench.room.studio);
}

// The sun hangs in front of the wall, like a studio lamp.
fn sun_disc(direction: vec3f, blur: vec2f) -> vec3f {
    // Blurred, it grows and dims, and sends the same light.
    let radius2 = bench.room.sun_radius * bench.room.sun_radius;
    let spread2 = radius2 + 0.25 * dot(blur, blur);
    let aside2 = 2.0 - 2.0 * dot(direction, bench.room.sun);
    let falloff = saturate(1.0 - aside2 / (3.0 * spread2));
    return bench.room.sun_disc * (falloff * falloff * radius2 / spread2);
}

fn unlit_sky(direction: vec3f, blur: vec2f) -> vec3f {
    let flagged = bench.room.studio * (panel(LEFT_FLAG_TRIG, direction, blur) + panel(RIGHT_FLAG_TRIG, direction, blur));
    return sky_gradient(direction) * (1.0 - 0.96 * flagged);
}

// The sky map holds the fourth root of radiance over this.
const SKY_BRIGHTEST = 16.0;

// Lambert's equal-area map about +z. Its rim is the one direction that the wall always hides.
fn sky_uv(direction: vec3f) -> vec2f {
    return 0.5 + direction.xy * inverseSqrt(8.001 + 8.0 * direction.z);
}

fn sky_direction(uv: vec2f) -> vec3f {
    let point = 2.0 * uv - 1.0;
    let radius2 = min(dot(point, point), 1.0);
    return vec3f(2.0 * point * sqrt(1.0 - radius2), 1.0 - 2.0 * radius2);
}

// A point of the left strip that is above the horizon, for `uv` from 0 to 1.
fn towards_left_strip(uv: vec2f) -> vec3f {
    let azimuth = radians(LEFT_STRIP.x + LEFT_STRIP.z * (2.0 * uv.x - 1.0));
    return normalize(vec3f(sin(azimuth), 0.01 + 0.1 * uv.y, cos(azimuth)));
}

// Irradiance from everything but the sun, on a surface among the glassware.
// `left_seen` is the share of the brightest light that reaches it.
fn ambient(normal: vec3f, height: f32, left_seen: f32) -> vec3f {
    let facing = max(vec3f(
        (in_panel(LEFT_STRIP_TRIG, normal).z + 0.2 * normal.y) * left_seen,
        in_panel(RIGHT_STRIP_TRIG, normal).z + 0.2 * normal.y,
        in_panel(TOP_LIGHT_TRIG, normal).z,
    ), vec3f(0.0));
    // Each light's solid angle above the table's edge, which grows with height.
    let solid_angle = vec3f(0.079, 0.046, 0.117) + vec3f(0.00047, 0.00028, 0.0) * min(height, 60.0);
    // The table runs far to either side, but ends soon in front.
    let ahead = max(normal.z, 0.0);
    let table_seen = (0.5 - 0.5 * normal.y) * (1.2 - (0.0042 + 0.0058 * ahead * ahead) * min(height, 90.0));
    return lights(facing * solid_angle) + PI * mix(1.25 * bench.room.horizon, bench.room.table_glow, table_seen);
}
