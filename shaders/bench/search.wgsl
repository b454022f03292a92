// Which object a ray meets next, judged by bounding cylinders.

import package::bench::scene::{bench, datum, reciprocal, Places, Rod, BOUND, FAR, HELD, FULL, NOTHING, PLACE, STREAM};
import package::bench::room::table_distance;

struct Next {
    object: i32,
    distance: f32,
    // The ray passes where something is changing.
    is_restless: bool,
}

// A ray, and what its tests against upright cylinders have in common.
struct Probe {
    origin: vec2f,
    // The horizontal direction, over its length squared and over its length.
    per_length2: vec2f,
    unit: vec2f,
    per_length: f32,
    // The ray is at height h at `level` -/+ h `per_height`, counting its image under the table.
    level: f32,
    per_height: f32,
    // How far off the table mirrors it, or FAR; and how far it goes in all.
    mirror: f32,
    end: f32,
    passed: u32,
}

// A distance that sorts as an integer, with an object in its lowest bits.
fn keyed(distance: vec3f, object: vec3u) -> vec3u {
    return (bitcast<vec3u>(distance) & vec3u(~15u)) | object;
}

// Where the ray enters and leaves three upright cylinders.
fn spans(probe: Probe, places: Places, object: vec3u) -> mat2x3f {
    let x = places.x - probe.origin.x;
    let z = places.z - probe.origin.y;
    let middle = x * probe.per_length2.x + z * probe.per_length2.y;
    let aside = x * probe.unit.y - z * probe.unit.x;
    // Negative for a ray that passes by, which then leaves before it enters.
    let room = places.radius * places.radius - aside * aside;
    let half = room * inverseSqrt(abs(room) + 1e-9) * probe.per_length;
    let reach = places.top * probe.per_height;
    // What the ray has passed, it can meet again only in the mirror.
    let start = select(vec3f(0.0), vec3f(probe.mirror), (vec3u(probe.passed) & (vec3u(1u) << object)) != vec3u(0u));
    let enter = max(max(middle - half, probe.level - reach), start);
    let leave = min(middle + half, probe.level + reach);
    return mat2x3f(enter, leave);
}

fn nearest_place(probe: Probe, places: Places, object: vec3u) -> u32 {
    let span = spans(probe, places, object);
    let keys = select(vec3u(~0u), keyed(span[0], object), span[0] < span[1]);
    return min(min(keys.x, keys.y), keys.z);
}

// Where a ray enters and leaves a rod, between `start` and `end`.
fn span_in_rod(rod: Rod, origin: vec3f, direction: vec3f, start: f32, end: f32) -> vec2f {
    let offset = origin - rod.base;
    let height = dot(offset, rod.axis);
    let climb = dot(direction, rod.axis);
    let a = max(1.0 - climb * climb, 1e-6);
    let b = dot(offset, direction) - height * climb;
    let c = dot(offset, offset) - height * height - rod.radius * rod.radius;
    let sides = (vec2f(-1.0, 1.0) * sqrt(max(b * b - a * c, 0.0)) - b) / a;
    let ends = vec2f(-height, rod.length - height) * reciprocal(climb);
    return vec2f(max(max(sides.x, min(ends.x, ends.y)), start), min(min(sides.y, max(ends.x, ends.y)), end));
}

// How far off a ray enters a rod, from `start` up to the `table` or else as its image from `mirror`; or FAR.
fn rod_distance(rod: Rod, origin: vec3f, direction: vec3f, start: f32, table: f32, mirror: f32) -> f32 {
    let flip = vec3f(1.0, -1.0, 1.0);
    let direct = span_in_rod(rod, origin, direction, start, table - 0.01);
    let image = span_in_rod(rod, origin * flip, direction * flip, mirror, FAR);
    return select(select(FAR, image.x, image.x < image.y), direct.x, direct.x < direct.y);
}

// `passed` has a bit for each object that this straight ray is known to miss. The ray meets the
// table at `table`, and goes on as its own mirror image if `mirrors`.
fn probe_along(origin: vec3f, direction: vec3f, passed: u32, table: f32, mirrors: bool) -> Probe {
    let per_length = inverseSqrt(max(dot(direction.xz, direction.xz), 1e-8));
    let unit = direction.xz * per_length;
    let per_rise = reciprocal(direction.y);
    let level = -origin.y * per_rise;
    let mirror = select(FAR, table, mirrors);
    let end = select(level, FAR, (mirror < FAR) | (direction.y >= 0.0));
    return Probe(origin.xz, unit * per_length, unit, per_length, level, abs(per_rise), mirror, end, passed);
}

// Where everything stands in its place, the picture's rectangles know which object is in `front`.
fn first_from_eye(direction: vec3f, front: u32) -> Next {
    let table = table_distance(bench.lens.eye, direction);
    if FULL {
        return next_object(bench.lens.eye, direction, 0u, table, true);
    }
    let probe = probe_along(bench.lens.eye, direction, 0u, table, true);
    let place = datum(i32(front), PLACE);
    let bound = datum(i32(front), BOUND);
    let span = spans(probe, Places(place.xxx, place.zzz, bound.xxx, place.yyy + bound.yyy, vec3f(0.0)), vec3u(front));
    let is_met = (front != u32(NOTHING)) & (span[0].x < span[1].x) & (span[0].x < probe.end);
    return Next(select(NOTHING, i32(front), is_met), select(FAR, span[0].x, is_met), false);
}

fn next_object(origin: vec3f, direction: vec3f, passed: u32, table: f32, mirrors: bool) -> Next {
    let probe = probe_along(origin, direction, passed, table, mirrors);
    var key = min(
        min(nearest_place(probe, bench.places[0], vec3u(0u, 1u, 2u)), nearest_place(probe, bench.places[1], vec3u(3u, 4u, 5u))),
        nearest_place(probe, bench.places[2], vec3u(6u, 7u, 8u)),
    );
    key = select(~0u, key, bitcast<f32>(key & ~15u) < probe.end);
    var is_restless = false;
    if FULL {
        let start = select(0.0, FAR, (passed & (1u << u32(HELD))) != 0u);
        let held = rod_distance(bench.held, origin, direction, start, table, probe.mirror);
        key = select(key, min(key, keyed(vec3f(held), vec3u(u32(HELD))).x), held < FAR);
        // The stream's bound, and beside it the same with room to move.
        let bounds = transpose(mat3x4f(bench.stream, bench.unrest.stream, vec4f(0.0)));
        let span = spans(probe, Places(bounds[0], bounds[1], bounds[2], bounds[3], vec3f(0.0)), vec3u(u32(STREAM)));
        let crosses = span[0].xy < min(span[1].xy, vec2f(probe.end));
        // The stream falls into glass, whose visit looks for it too and so must come first.
        let rank = select(span[1].x, min(span[1].x, table - 0.01), span[0].x < table);
        key = select(key, min(key, keyed(vec3f(rank), vec3u(u32(STREAM))).x), crosses.x);
        is_restless = crosses.y | (rod_distance(bench.unrest.held, origin, direction, 0.0, table, probe.mirror) < FAR);
    }
    let object = key & 15u;
    let meets_unrest = is_restless | (((bench.restless >> object) & 1u) == 1u);
    return Next(i32(object), select(bitcast<f32>(key | 15u), FAR, key == ~0u), meets_unrest);
}
