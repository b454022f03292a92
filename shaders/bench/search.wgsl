// Which object a ray meets next, judged by bounding cylinders.

import package::generated::object_column;
import package::bench::tables::{Column, Cylinder, FAR, HELD, NOTHING, OBJECTS, STREAM};
import package::bench::scene::{bench, is_among, nearest_sampler, neighbours, reciprocal, FULL};

struct Next {
    object: i32,
    distance: f32,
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

// Where the ray enters and leaves a column round `object`.
fn span_in_column(probe: Probe, column: Column, object: i32) -> vec2f {
    let offset = column.centre - probe.origin;
    let middle = dot(offset, probe.per_length2);
    let aside = offset.x * probe.unit.y - offset.y * probe.unit.x;
    // Negative for a ray that passes by, which then leaves before it enters.
    let room = column.radius * column.radius - aside * aside;
    let half = room * inverseSqrt(abs(room) + 1e-9) * probe.per_length;
    let reach = column.top * probe.per_height;
    // What the ray has passed, it can meet again only in the mirror.
    let start = select(0.0, probe.mirror, (probe.passed & (1u << u32(object))) != 0u);
    return vec2f(max(max(middle - half, probe.level - reach), start), min(middle + half, probe.level + reach));
}

// `next`, or `object` if the ray enters `span` sooner.
fn nearer(next: Next, object: i32, span: vec2f) -> Next {
    let is_nearer = span.x < min(span.y, next.distance);
    return Next(select(next.object, object, is_nearer), select(next.distance, span.x, is_nearer));
}

// `candidates` has a bit for each standing object that the ray may meet.
fn nearest_standing(probe: Probe, candidates: u32) -> Next {
    var next = Next(NOTHING, probe.end);
    var left = candidates & select(~0u, ~probe.passed, probe.mirror == FAR);
    loop {
        // WebGL2 cannot count bits, but a power of two's exponent is its bit's number.
        let object = max((bitcast<i32>(f32(left & (~left + 1u))) >> 23u) - 127, 0);
        next = nearer(next, object, span_in_column(probe, object_column(object), object));
        left &= left - 1u;
        if left == 0u {
            break;
        }
    }
    return Next(next.object, select(next.distance, FAR, next.object == NOTHING));
}

// The candidates of a ray that leaves `object` along `direction`.
fn candidates_after(object: i32, direction: vec3f) -> u32 {
    // From 0 to 2 over half a turn, like an angle but with no arctangent.
    let half_turn = 1.0 - direction.x / (abs(direction.x) + abs(direction.z) + 1e-9);
    let uv = vec2f(0.5 + select(0.25, -0.25, direction.z < 0.0) * half_turn, (f32(object) + 0.5) / f32(OBJECTS));
    return u32(textureSampleLevel(neighbours, nearest_sampler, uv, 0.0).x);
}

// Where a ray enters and leaves a cylinder, between `start` and `end`.
fn span_in_cylinder(cylinder: Cylinder, origin: vec3f, direction: vec3f, start: f32, end: f32) -> vec2f {
    let offset = origin - cylinder.base;
    let height = dot(offset, cylinder.axis);
    let climb = dot(direction, cylinder.axis);
    let a = max(1.0 - climb * climb, 1e-6);
    let b = dot(offset, direction) - height * climb;
    let c = dot(offset, offset) - height * height - cylinder.radius * cylinder.radius;
    let sides = (vec2f(-1.0, 1.0) * sqrt(max(b * b - a * c, 0.0)) - b) / a;
    let ends = vec2f(-height, cylinder.length - height) * reciprocal(climb);
    return vec2f(max(max(sides.x, min(ends.x, ends.y)), start), min(min(sides.y, max(ends.x, ends.y)), end));
}

// How far off a ray enters a cylinder, from `start` up to the `table` or else as its image from `mirror`; or FAR.
fn cylinder_distance(cylinder: Cylinder, origin: vec3f, direction: vec3f, start: f32, table: f32, mirror: f32) -> f32 {
    let flip = vec3f(1.0, -1.0, 1.0);
    let direct = span_in_cylinder(cylinder, origin, direction, start, table - 0.01);
    let image = span_in_cylinder(cylinder, origin * flip, direction * flip, mirror, FAR);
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

fn next_object(origin: vec3f, direction: vec3f, candidates: u32, passed: u32, table: f32, mirrors: bool) -> Next {
    let probe = probe_along(origin, direction, passed, table, mirrors);
    var next = nearest_standing(probe, candidates);
    if FULL & (bench.held.radius + bench.stream.radius > 0.0) {
        let start = select(0.0, FAR, is_among(HELD, passed));
        next = nearer(next, HELD, vec2f(cylinder_distance(bench.held, origin, direction, start, table, probe.mirror), FAR));
        // The stream falls into glass, whose traversal looks for it too and so must come first.
        let stream = span_in_column(probe, bench.stream, STREAM);
        let rank = select(stream.y, min(stream.y, table - 0.01), stream.x < table);
        next = nearer(next, STREAM, vec2f(select(FAR, rank, stream.x < min(stream.y, probe.end)), FAR));
    }
    return next;
}

// Whether a straight ray, or its image in the table, passes where the held vessel or the stream may move.
fn crosses_dirty_region(origin: vec3f, direction: vec3f, table: f32) -> bool {
    let probe = probe_along(origin, direction, 0u, table, true);
    let stream = span_in_column(probe, bench.dirty.stream, STREAM);
    return (stream.x < min(stream.y, probe.end)) | (cylinder_distance(bench.dirty.held, origin, direction, 0.0, table, table) < FAR);
}
