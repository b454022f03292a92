// Where a ray meets a surface of revolution, in the surface's own frame.
//
// A surface is a stack of slabs. In each, the radius squared is a quadratic in height, which is
// exact for cylinders, cones and spheres, and close for a short piece of a torus.

import package::bench::tables::{Slab, FAR, OBJECTS, SLABS};
import package::bench::scene::{nearest_sampler, reciprocal, shapes};

const SHAPES_TEXEL = 0.5 / vec2f(f32(SLABS), f32(OBJECTS));
const NEXT_TEXEL = SHAPES_TEXEL * vec2f(1.0, 0.0);

fn load_slab(slab: i32, row: i32) -> Slab {
    let uv = (vec2f(vec2i(2 * slab, row)) + 0.5) * SHAPES_TEXEL;
    let first = textureSampleLevel(shapes, nearest_sampler, uv, 0.0);
    let second = textureSampleLevel(shapes, nearest_sampler, uv + NEXT_TEXEL, 0.0);
    return Slab(first.xy, first.z, first.w, second.x, second.y, second.z, second.w);
}

struct Crossing {
    // FAR if there is none.
    distance: f32,
    slab: i32,
    heights: vec2f,
    // The slab's `radial`, `vertical` and `curvature`.
    arc: vec3f,
    // The ray met a horizontal face, where one slab is wider than the next.
    on_step: bool,
}

// The first crossing between `start` and `end`, from outside if `side` is 1 or inside if it is -1.
// The search walks from `slab` to the ray, and then along it.
fn cross_lathe(row: i32, slab: i32, side: f32, origin: vec3f, direction: vec3f, start: f32, end: f32) -> Crossing {
    let per_rise = reciprocal(direction.y);
    let onward = select(-1, 1, per_rise > 0.0);
    let flat2 = dot(direction.xz, direction.xz);
    var found = Crossing(FAR, slab, vec2f(0.0), vec3f(0.0), false);
    var located = false;
    loop {
        let piece = load_slab(found.slab, row);
        let heights = piece.heights;
        let span = (heights - origin.y) * per_rise;
        let ordered = select(span.yx, span, onward > 0);
        let near = ordered.x;
        let far = ordered.y;
        located = located | (near <= start);

        let begin = max(near, start);
        let point = origin + begin * direction;
        let h = point.y - heights.x;
        let q = vec3f(piece.constant, piece.linear, piece.quadratic);
        let a = flat2 - q.z * direction.y * direction.y;
        let b = side * (dot(point.xz, direction.xz) - (0.5 * q.y + q.z * h) * direction.y);
        let c = dot(point.xz, point.xz) - (q.x + (q.y + q.z * h) * h);
        let discriminant = b * b - a * c;
        let root = sqrt(abs(discriminant));
        // Of the two forms of the root, the one that does not cancel.
        let t = select(-(b + root), c, b < 0.0) / (side * select(a, root - b, b < 0.0));

        // A ray that has just left this surface may start a hair on the wrong side of it.
        let stepped = (near > start) & (side * c < 0.0) & ((b < 0.0) | (near > start + 0.3) | (side * c < -8.0));
        let met = (discriminant >= 0.0) & (t > 0.0) & (begin + t <= far);
        let is_found = located & (stepped | met);
        let next = found.slab + select(select(-onward, onward, located), 0, is_found);
        let is_step = stepped & (abs(c) > 1.5);
        found = Crossing(select(FAR, begin + select(t, 0.0, stepped), is_found), next, heights, vec3f(piece.radial, piece.vertical, piece.curvature), is_step);
        if is_found | (located & (far >= end)) | (u32(next) >= u32(SLABS)) {
            break;
        }
    }
    return found;
}

// A surface near a point, to second order.
struct Patch {
    // Towards the ray.
    normal: vec3f,
    // The direction of the first curvature.
    tangent: vec3f,
    // Positive where it bulges towards the ray.
    curvature: vec2f,
    // Of the glass behind it. Zero where it is opaque.
    thickness: f32,
}

// The true normal of the profile's line or arc, whatever quadric stood in for it.
fn lathe_patch(crossing: Crossing, side: f32, point: vec3f, direction: vec3f, thickness: f32) -> Patch {
    let arc = crossing.arc;
    let per_radius = inverseSqrt(dot(point.xz, point.xz) + 1e-8);
    let radial = point.xz * per_radius;
    let curved = side * normalize(arc.xy + arc.z * vec2f(1.0 / per_radius, point.y));
    let normal = select(curved, vec2f(0.0, -sign(direction.y)), crossing.on_step);
    return Patch(
        vec3f(radial.x * normal.x, normal.y, radial.y * normal.x),
        vec3f(-radial.y, 0.0, radial.x),
        vec2f(normal.x * per_radius, select(side * arc.z, 0.0, crossing.on_step)),
        thickness,
    );
}
