// Which object a ray meets next, judged by bounding cylinders.

import package::bench::tables::{Column, Cylinder, FAR, HELD, NOTHING, STREAM};
import package::bench::scene::{bench, is_among, reciprocal, FULL};
import package::bench::room::table_distance;

struct Next {
    object: i32,
    distance: f32,
    // The ray passes where something is changing.
    is_dirty: bool,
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
    return Next(select(next.object, object, is_nearer), select(next.distance, span.x, is_nearer), false);
}

fn or_column(next: Next, probe: Probe, column: Column, object: i32) -> Next {
    return nearer(next, object, span_in_column(probe, column, object));
}

// Unrolled, so that every column is at a fixed address. A bench that is half empty skips the rest.
fn nearest_standing(probe: Probe) -> Next {
    var next = Next(NOTHING, probe.end, false);
    next = or_column(next, probe, bench.columns[0], 0);
    next = or_column(next, probe, bench.columns[1], 1);
    next = or_column(next, probe, bench.columns[2], 2);
    next = or_column(next, probe, bench.columns[3], 3);
    next = or_column(next, probe, bench.columns[4], 4);
    next = or_column(next, probe, bench.columns[5], 5);
    next = or_column(next, probe, bench.columns[6], 6);
    next = or_column(next, probe, bench.columns[7], 7);
    next = or_column(next, probe, bench.columns[8], 8);
    if bench.standing > 9 {
        next = or_column(next, probe, bench.columns[9], 9);
        next = or_column(next, probe, bench.columns[10], 10);
        next = or_column(next, probe, bench.columns[11], 11);
        next = or_column(next, probe, bench.columns[12], 12);
        next = or_column(next, probe, bench.columns[13], 13);
        next = or_column(next, probe, bench.columns[14], 14);
        next = or_column(next, probe, bench.columns[15], 15);
    }
    return Next(next.object, select(next.distance, FAR, next.object == NOTHING), false);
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

// Where everything stands in its place, the picture's rectangles know which object is in `front`.
fn first_from_eye(direction: vec3f, front: u32) -> Next {
    let table = table_distance(bench.camera.eye, direction);
    if FULL {
        return next_object(bench.camera.eye, direction, 0u, table, true);
    }
    let probe = probe_along(bench.camera.eye, direction, 0u, table, true);
    let object = min(i32(front), HELD - 1);
    let span = span_in_column(probe, bench.columns[object], object);
    let is_met = (front != u32(NOTHING)) & (span.x < min(span.y, probe.end));
    return Next(select(NOTHING, object, is_met), select(FAR, span.x, is_met), false);
}

fn next_object(origin: vec3f, direction: vec3f, passed: u32, table: f32, mirrors: bool) -> Next {
    let probe = probe_along(origin, direction, passed, table, mirrors);
    var next = nearest_standing(probe);
    if FULL {
        let start = select(0.0, FAR, is_among(HELD, passed));
        next = nearer(next, HELD, vec2f(cylinder_distance(bench.held, origin, direction, start, table, probe.mirror), FAR));
        // The stream falls into glass, whose traversal looks for it too and so must come first.
        let stream = span_in_column(probe, bench.stream, STREAM);
        let rank = select(stream.y, min(stream.y, table - 0.01), stream.x < table);
        next = nearer(next, STREAM, vec2f(select(FAR, rank, stream.x < min(stream.y, probe.end)), FAR));

        let near_stream = span_in_column(probe, bench.dirty.stream, STREAM);
        let near_held = cylinder_distance(bench.dirty.held, origin, direction, 0.0, table, probe.mirror) < FAR;
        next.is_dirty = (near_stream.x < min(near_stream.y, probe.end)) | near_held | is_among(next.object, bench.dirty.objects);
    }
    return next;
}
