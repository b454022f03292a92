// Where a bar lies on the screen, closely enough to bound it and to blur it.

import package::xylophone::helix::{helix, Pose};

struct Footprint {
    centre: vec2f,
    // The bar's three unit axes, as they appear.
    axes: mat3x2f,
    // The size on the screen of a unit length at the bar.
    scale: f32,
}

fn footprint(pose: Pose) -> Footprint {
    let scale = helix.focal_length / -pose.centre.z;
    let slope = pose.centre.xy / pose.centre.z;
    let end = pose.axes[0] * helix.plate.x;
    let outer = (pose.centre + end).xy * helix.focal_length / -(pose.centre + end).z;
    let inner = (pose.centre - end).xy * helix.focal_length / -(pose.centre - end).z;
    let axes = mat3x2f(
        (outer - inner) / (2.0 * helix.plate.x),
        (pose.axes[1].xy - slope * pose.axes[1].z) * scale,
        (pose.axes[2].xy - slope * pose.axes[2].z) * scale,
    );
    return Footprint(0.5 * (outer + inner), axes, scale);
}

// How far the bar reaches from its centre in a unit direction.
fn reach(bar: Footprint, direction: vec2f) -> f32 {
    let local = direction * bar.axes;
    return dot(abs(local.xy), helix.plate) + length(local * helix.rounding);
}

// An axis seen end on has no direction, and then any will do.
fn square_to(axis: vec2f) -> vec2f {
    return normalize(vec2f(-axis.y, axis.x + 1e-7));
}

// A rectangle round the bar, as the two vectors from its centre to the middles of its sides.
fn bounds(bar: Footprint, margin: f32) -> mat2x2f {
    let across = square_to(bar.axes[0]);
    let along = vec2f(across.y, -across.x);
    return mat2x2f(along * (reach(bar, along) + margin), across * (reach(bar, across) + margin));
}

// Room for the nearer end, which perspective makes wider, and for a soft edge.
fn slack(bar: Footprint) -> f32 {
    return 0.045 * bar.scale + helix.pixel;
}

// The rectangle that the bar's tile covers.
fn frame(bar: Footprint) -> mat2x2f {
    return bounds(bar, slack(bar));
}

// Takes an offset on the screen to the square from -1 to 1 that a rectangle covers.
fn square_from_screen(rectangle: mat2x2f) -> mat2x2f {
    let u = rectangle[0];
    let v = rectangle[1];
    return transpose(mat2x2f(u / dot(u, u), v / dot(v, v)));
}

// A point of bar `index`'s frame, in the texture of eight by eight tiles.
fn tile_uv(index: u32, square: vec2f) -> vec2f {
    return (vec2f(vec2u(index % 8u, index / 8u)) + 0.5 + 0.5 * square) / 8.0;
}

// The outline is where three strips overlap. A point's place across each, in units at the bar.
struct Strips {
    offsets: vec3f,
    half_widths: vec3f,
}

fn strips(bar: Footprint, screen: vec2f) -> Strips {
    let normals = mat3x2f(square_to(bar.axes[0]), square_to(bar.axes[1]), square_to(bar.axes[2]));
    let half_widths = vec3f(reach(bar, normals[0]), reach(bar, normals[1]), reach(bar, normals[2]));
    return Strips((screen - bar.centre) * normals / bar.scale, half_widths / bar.scale);
}

// Signed, and negative inside.
fn outline_distance(offsets: vec3f, half_widths: vec3f) -> f32 {
    let past = abs(offsets) - half_widths;
    let corner = past.xy + 0.16;
    let rounded = length(max(corner, vec2f(0.0))) + min(max(corner.x, corner.y), 0.0) - 0.16;
    // A smooth maximum, which rounds the corners that the third strip cuts.
    let near = max(0.1 - abs(rounded - past.z), 0.0);
    return max(rounded, past.z) + 2.5 * near * near;
}

// A step from 1 inside to 0 outside, blurred over `blur` each way.
fn soft_inside(distance: f32, blur: f32) -> f32 {
    let x = saturate(0.5 - 0.5 * distance / blur);
    return x * x * (3.0 - 2.0 * x);
}
