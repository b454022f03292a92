// The studio round the bench: a dim sky, two dark flags, two strip lights and a top light.

import package::bench::tables::{
    LEFT_STRIP_AZIMUTH, LEFT_STRIP_ELEVATION, LEFT_STRIP_WIDTH, LEFT_STRIP_HEIGHT, LEFT_STRIP_RED, LEFT_STRIP_GREEN, LEFT_STRIP_BLUE,
    RIGHT_STRIP_AZIMUTH, RIGHT_STRIP_ELEVATION, RIGHT_STRIP_WIDTH, RIGHT_STRIP_HEIGHT, RIGHT_STRIP_RED, RIGHT_STRIP_GREEN, RIGHT_STRIP_BLUE,
    TOP_LIGHT_AZIMUTH, TOP_LIGHT_ELEVATION, TOP_LIGHT_WIDTH, TOP_LIGHT_HEIGHT, TOP_LIGHT_RED, TOP_LIGHT_GREEN, TOP_LIGHT_BLUE,
};
import package::bench::scene::{bench, PI};
import package::bench::filters::overlap;

const LEFT_STRIP = radians(vec4f(LEFT_STRIP_AZIMUTH, LEFT_STRIP_ELEVATION, LEFT_STRIP_WIDTH, LEFT_STRIP_HEIGHT));
const LEFT_STRIP_TURN = vec4f(sin(LEFT_STRIP.x), cos(LEFT_STRIP.x), sin(LEFT_STRIP.y), cos(LEFT_STRIP.y));
const LEFT_STRIP_SIZE = tan(LEFT_STRIP.zw);
const LEFT_STRIP_RADIANCE = vec3f(LEFT_STRIP_RED, LEFT_STRIP_GREEN, LEFT_STRIP_BLUE);
const RIGHT_STRIP = radians(vec4f(RIGHT_STRIP_AZIMUTH, RIGHT_STRIP_ELEVATION, RIGHT_STRIP_WIDTH, RIGHT_STRIP_HEIGHT));
const RIGHT_STRIP_TURN = vec4f(sin(RIGHT_STRIP.x), cos(RIGHT_STRIP.x), sin(RIGHT_STRIP.y), cos(RIGHT_STRIP.y));
const RIGHT_STRIP_SIZE = tan(RIGHT_STRIP.zw);
const RIGHT_STRIP_RADIANCE = vec3f(RIGHT_STRIP_RED, RIGHT_STRIP_GREEN, RIGHT_STRIP_BLUE);
const TOP_LIGHT = radians(vec4f(TOP_LIGHT_AZIMUTH, TOP_LIGHT_ELEVATION, TOP_LIGHT_WIDTH, TOP_LIGHT_HEIGHT));
const TOP_LIGHT_TURN = vec4f(sin(TOP_LIGHT.x), cos(TOP_LIGHT.x), sin(TOP_LIGHT.y), cos(TOP_LIGHT.y));
const TOP_LIGHT_SIZE = tan(TOP_LIGHT.zw);
const TOP_LIGHT_RADIANCE = vec3f(TOP_LIGHT_RED, TOP_LIGHT_GREEN, TOP_LIGHT_BLUE);

// Of the sky behind it, what a flag hides.
const FLAG_OPACITY = 0.96;

// `direction` across a panel, up it and towards it.
fn in_panel(turn: vec4f, direction: vec3f) -> vec3f {
    let ahead = dot(direction.xz, turn.xy);
    return vec3f(
        direction.x * turn.y - direction.z * turn.x,
        direction.y * turn.w - ahead * turn.z,
        direction.y * turn.z + ahead * turn.w,
    );
}

fn panel_coverage(turn: vec4f, half_size: vec2f, direction: vec3f, blur: vec2f) -> f32 {
    let local = in_panel(turn, direction);
    let coverage = overlap(local.xy, half_size * local.z, blur);
    return coverage.x * coverage.y;
}

fn sky_gradient(direction: vec3f) -> vec3f {
    let pole = select(bench.room.nadir, bench.room.zenith, direction.y > 0.0);
    return mix(bench.room.horizon, pole, abs(direction.y));
}

fn light_coverage(direction: vec3f, blur: vec2f) -> vec3f {
    // A ray can meet only the strip on its own side.
    let is_left = direction.x < 0.0;
    let turn = select(RIGHT_STRIP_TURN, LEFT_STRIP_TURN, is_left);
    let strip = panel_coverage(turn, select(RIGHT_STRIP_SIZE, LEFT_STRIP_SIZE, is_left), direction, blur);
    let top = panel_coverage(TOP_LIGHT_TURN, TOP_LIGHT_SIZE, direction, blur);
    return vec3f(select(vec2f(0.0, strip), vec2f(strip, 0.0), is_left), top);
}

// `shares` is how much of each light shows.
fn lights(shares: vec3f) -> vec3f {
    return mat3x3f(LEFT_STRIP_RADIANCE, RIGHT_STRIP_RADIANCE, TOP_LIGHT_RADIANCE) * (shares * bench.room.studio);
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
    let flagged = panel_coverage(bench.room.left_flag.turn, bench.room.left_flag.half_size, direction, blur)
        + panel_coverage(bench.room.right_flag.turn, bench.room.right_flag.half_size, direction, blur);
    return sky_gradient(direction) * (1.0 - FLAG_OPACITY * bench.room.studio * flagged);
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

// A point of the left strip, for `uv` from 0 to 1. It keeps near the horizon, which is the middle
// of what a label sees of the strip.
fn towards_left_strip(uv: vec2f) -> vec3f {
    let turn = bench.room.left_strip.turn;
    let way = turn.xy + vec2f(turn.y, -turn.x) * (bench.room.left_strip.half_size.x * (2.0 * uv.x - 1.0));
    return normalize(vec3f(way.x, 0.01 + 0.1 * uv.y, way.y));
}

// The share of a surface's view that a long sheet takes, which is square to it. The surface is
// `distance` from the sheet's plane, and the sheet reaches `extent` from the surface's.
fn form_factor(distance: f32, extent: f32) -> f32 {
    return 0.5 - 0.5 * distance * inverseSqrt(distance * distance + extent * extent);
}
