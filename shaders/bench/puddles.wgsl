// What lies on the table, as factors on the light map: white tiles, spills, whose wet gloss is the table's
// own varnish, and the ring that marks a newly picked vessel. Each gives half its factor's root,
// which the blend doubles, so that it can brighten too.

import package::bench::tables::{FIRST_PUDDLE, TILES};
import package::bench::scene::{bench, capsule_start, capsule_tint};
import package::bench::medium::transmittance;

// Of water on the table, over which a puddle's edge rises to its full depth.
const CAPILLARY_LENGTH = 2.7;
// Puddles this close run together.
const JOIN = 1.5;

fn table_point(uv: vec2f) -> vec2f {
    return (uv - bench.map_from_table.zw) / bench.map_from_table.xy;
}

@fragment
fn marker(@location(0) uv: vec2f) -> @location(0) vec4f {
    let ring = saturate(2.0 - 2.0 * abs(distance(table_point(uv), bench.marker.xy) - bench.marker.z));
    return vec4f(0.5 * mix(vec3f(1.0), vec3f(0.2, 0.6, 1.0), bench.marker.w * ring), 0.5);
}

@fragment
fn tiles(@location(0) uv: vec2f) -> @location(0) vec4f {
    const CORNER = 3.0;
    const CROSS_WIDTH = 0.11;
    var outside = 1e3;
    var ink = 0.0;
    for (var index = 0; index < TILES; index++) {
        let tile = bench.tiles[index];
        let beyond = abs(table_point(uv) - tile.xy) - tile.z + CORNER;
        outside = min(outside, length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - CORNER);
        let offset = abs(table_point(uv) - tile.xy);
        let off_cross = max(0.707 * abs(offset.x - offset.y) - CROSS_WIDTH * tile.w, 0.707 * (offset.x + offset.y) - tile.w);
        ink = max(ink, saturate(0.5 - 1.5 * off_cross) * f32(tile.w > 0.0));
    }
    // It is let into the table, with a dark joint and a rounded edge.
    let joint = saturate(1.5 - 1.6 * abs(outside));
    let edge = select(0.0, exp(0.7 * outside), outside < 0.0);
    return vec4f(vec3f(0.5 * (1.0 - 0.4 * joint) * (1.0 - 0.1 * edge) * (1.0 - 0.85 * ink)), 0.5 * saturate(2.0 * outside + 0.5));
}

@fragment
fn puddles(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = table_point(uv);
    // A smooth maximum of the distances inside each puddle's edge, and what goes with each.
    var total = 1e-9;
    var inward = vec2f(0.0);
    var depth = 0.0;
    var nearest = vec2f(0.0);
    for (var index = 0; index < bench.puddles; index++) {
        let puddle = capsule_start(FIRST_PUDDLE + index);
        let offset = puddle.xz - point;
        let way = normalize(offset + 1e-5);
        // No table is so level that a puddle is round.
        let lobes = way.x * way.y * (0.16 + 0.2 * way.x) + 0.07 * way.y * (4.0 * way.x * way.x - 1.0);
        let inside = puddle.w * (1.0 + lobes * cos(2.0 * f32(index))) - length(offset);
        let weight = exp(clamp(inside / JOIN, -30.0, 70.0));
        total += weight;
        inward += weight * way;
        depth += weight * puddle.y;
        nearest = select(nearest, vec2f(weight, capsule_tint(FIRST_PUDDLE + index)), weight > nearest.x);
    }
    // The map's last texels stand for all of the table beyond it, so they stay dry.
    let to_margin = (0.495 - abs(uv - 0.5)) / bench.map_from_table.xy;
    let inside = min(JOIN * log(total), min(to_margin.x, to_margin.y));
    let edge = exp(-max(inside, 0.0) / CAPILLARY_LENGTH);
    // The edge is a lens, with a dark line at its foot. It gathers the sun on the side facing it.
    let facing = -dot(inward / total, normalize(bench.room.sun.xz));
    let foot = edge * edge * edge * edge;
    let lens = 0.8 + 2.2 * facing * edge * (1.0 - edge) - 0.5 * foot;
    // The sun goes down through it at a slant, and the table's light comes back up.
    let wet = max(lens, 0.1) * transmittance(nearest.y, 0.3 + 3.2 * depth / total * (1.0 - edge));
    return vec4f(0.5 * sqrt(mix(vec3f(1.0), wet, saturate(inside / 0.5 + 0.5))), 0.5);
}
