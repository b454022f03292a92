// The studio round the bench: a dim sky, two dark flags, two strip lights and a top light.

import package::bench::tables::Panel;
import package::bench::scene::{bench, PI};
import package::bench::filters::overlap;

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
    let turn = select(bench.room.right_strip.turn, bench.room.left_strip.turn, is_left);
    let strip = panel_coverage(turn, select(bench.room.right_strip.half_size, bench.room.left_strip.half_size, is_left), direction, blur);
    let top = panel_coverage(bench.room.top_light.turn, bench.room.top_light.half_size, direction, blur);
    return vec3f(select(vec2f(0.0, strip), vec2f(strip, 0.0), is_left), top);
}

// `shares` is how much of each light shows.
fn lights(shares: vec3f) -> vec3f {
    return mat3x3f(bench.room.left_strip.radiance, bench.room.right_strip.radiance, bench.room.top_light.radiance) * (shares * bench.room.studio);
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

// A strip's irradiance for a radiance of 1, at `height` and `to_edge` behind the table's front.
fn from_strip(strip: Panel, normal: vec3f, height: f32, to_edge: f32) -> f32 {
    let slope = height * strip.turn.y / to_edge;
    let rise = vec2f(max(-slope * inverseSqrt(1.0 + slope * slope), strip.rise.x), strip.rise.y);
    let facing = dot(normal, vec3f(strip.turn.x, 0.5 * (rise.x + rise.y), strip.turn.y));
    return 2.0 * strip.half_size.x * (rise.y - rise.x) * max(facing, 0.0);
}

// Irradiance from everything but the sun, on a surface among the glassware.
// `left_seen` is the share of the brightest light that reaches it.
fn ambient(normal: vec3f, point: vec3f, left_seen: f32) -> vec3f {
    let behind = point.z - bench.room.back;
    let in_front = max(bench.room.lit_depth - behind, 1.0);
    let top_size = bench.room.top_light.half_size;
    let shares = vec3f(
        from_strip(bench.room.left_strip, normal, point.y, in_front) * left_seen,
        from_strip(bench.room.right_strip, normal, point.y, in_front),
        4.0 * top_size.x * top_size.y * max(in_panel(bench.room.top_light.turn, normal).z, 0.0),
    );
    // The table ends in front and behind. Over a surface's view, the mean square of z is (1 + its own) / 3.
    let to_edge = mix(behind, in_front, 0.5 + 0.5 * normal.z) * inverseSqrt((1.0 + normal.z * normal.z) / 3.0);
    let table = (1.0 - normal.y) * form_factor(point.y, to_edge);
    let rest = mix(bench.room.horizon, bench.room.wall_radiance.rgb, 0.5 - 0.5 * normal.z);
    return lights(shares) + PI * mix(rest, bench.room.table_radiance.rgb, table);
}
