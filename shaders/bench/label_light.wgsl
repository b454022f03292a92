// The irradiance on each label: its front in the upper half of the map, and its back in the lower.

import package::generated::object_body;
import package::bench::tables::Panel;
import package::bench::scene::{bench, encode_irradiance, world_from_object, PI};
import package::bench::decal::label_point;
import package::bench::photon::{block_of, unpack_photon, LABEL};
import package::bench::sky::{form_factor, in_panel, lights};

@group(0) @binding(5) var photons: texture_2d<u32>;

// Of the left strip's light, what reaches a label's back: the rest meets its front or the glass.
const THROUGH_TO_BACK = 0.5;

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

// The share of the sun's light that reaches a texel of a label, and in `a` that of the left strip's.
fn visibility(object: i32, texel: vec2i) -> vec4f {
    var sum = vec4f(0.0);
    // Even rows came from the sun, and odd ones from the left strip light, whose shadows are softer.
    for (var i = 0; i < 32; i++) {
        let is_strip = i >= 6;
        let offset = select(vec2i(i % 3 - 1, i / 3), vec2i((i - 6) % 13 - 6, (i - 6) / 13), is_strip);
        let cell = clamp(vec2i(texel.x, (texel.y - 1) / 2) + offset, vec2i(0), vec2i(LABEL.x, LABEL.y / 2) - 1);
        let photon = unpack_photon(textureLoad(photons, block_of(object) + vec2i(cell.x, 2 * cell.y + i32(is_strip)), 0));
        sum += select(vec4f(photon.weight / 6.0, 0.0), vec4f(0.0, 0.0, 0.0, photon.weight.g / 26.0), is_strip) * f32(photon.landed);
    }
    return sum;
}

@fragment
fn label_light(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let chart = vec2i(position.xy) / LABEL;
    let texel = vec2i(position.xy) % LABEL;
    let is_back = chart.y == 1;
    let local = label_point(chart.x, (vec2f(texel) + 0.5) / vec2f(LABEL));
    let rotation = world_from_object(chart.x);
    let normal = rotation * normalize(local * vec3f(1.0, 0.0, 1.0)) * select(1.0, -1.0, is_back);
    let seen = visibility(chart.x, texel);
    let sun = bench.room.sunlight * seen.rgb * max(dot(normal, bench.room.sun), 0.0);
    let rest = ambient(normal, rotation * local + object_body(chart.x).origin, select(seen.a, THROUGH_TO_BACK, is_back));
    return encode_irradiance(sun + rest);
}
