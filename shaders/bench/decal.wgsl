// Paper labels and graduations. A `decal` is its lower and upper edge, and the (x, z) that it faces.

import package::generated::{object_body, object_decal_radius, object_ink_folds, object_ink_rect};
import package::bench::tables::{INK_SIDE, PAPER_ANGLE};
import package::bench::scene::{ink, linear_sampler};

fn is_on_decal(decal: vec4f, half_cosine: f32, point: vec3f) -> bool {
    return (point.y > decal.x) & (point.y < decal.y) & (dot(point.xz, decal.zw) > length(point.xz) * half_cosine);
}

// From (0, 0) at the decal's top left to (1, 1).
fn decal_uv(decal: vec4f, half_angle: f32, point: vec3f) -> vec2f {
    // The tangent of half the angle is at most 1.14 on a decal, where this arctangent is within 0.002.
    let t = dot(point.xz, vec2f(decal.w, -decal.z)) / (dot(point.xz, decal.zw) + length(point.xz) + 1e-4);
    let half = t * (0.9926 + t * t * (-0.2757 + t * t * 0.0672));
    return vec2f(0.5 + half / half_angle, (decal.y - point.y) / (decal.y - decal.x));
}

// `footprint` is the share of the decal's height that a pixel takes.
fn ink_coverage(object: i32, uv: vec2f, footprint: f32) -> f32 {
    let rect = object_ink_rect(object);
    let folds = object_ink_folds(object);
    let down = folds * clamp(uv.y, 0.0, 0.99999);
    // A float's bits are its logarithm, to within a tenth.
    let lod = f32(bitcast<i32>(footprint * folds * rect.w * INK_SIDE)) / 8388608.0 - 126.95;
    return textureSampleLevel(ink, linear_sampler, rect.xy + vec2f(saturate(uv.x) + floor(down), fract(down)) * rect.zw, lod).r;
}

// The point of an object's label at `uv`, in the object's frame.
fn label_point(object: i32, uv: vec2f) -> vec3f {
    let decal = object_body(object).decal;
    let angle = (2.0 * uv.x - 1.0) * PAPER_ANGLE;
    let radial = object_decal_radius(object) * (cos(angle) * decal.zw + sin(angle) * vec2f(decal.w, -decal.z));
    return vec3f(radial.x, mix(decal.y, decal.x, uv.y), radial.y);
}
