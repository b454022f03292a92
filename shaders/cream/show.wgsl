// Adds the highlights, one pixel at a time. Squaring stands in for the sRGB curve, and undoes exactly.

import package::common::quad::{clip_position, from_top};
import package::cream::occupied::tile_corner;
import package::cream::plate::SIDE;

struct Framing {
    // The point of the plate at the picture's top left.
    corner: vec2f,
    ring: vec2f,
    cells_per_pixel: f32,
    ring_radius: f32,
    // In pixels.
    size: vec2f,
}

@group(0) @binding(0) var<uniform> framing: Framing;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var colors: texture_2d<f32>;
@group(0) @binding(3) var normals: texture_2d<f32>;
@group(0) @binding(4) var matcap: texture_2d<f32>;
@group(0) @binding(5) var occupied: texture_2d<f32>;

fn point_at(position: vec4f) -> vec2f {
    return framing.corner + from_top(position.xy, framing.size.y) * framing.cells_per_pixel;
}

@vertex
fn on_canvas(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_position((tile_corner(occupied, vertex) - framing.corner) / (framing.cells_per_pixel * framing.size));
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = point_at(position) / f32(SIDE);
    let paint = textureSampleLevel(colors, smoothly, uv, 0.0);
    var color = paint.rgb;
    if paint.a > 0.0 {
        let normal = textureSampleLevel(normals, smoothly, uv, 0.0).xy;
        let mirrored = textureSampleLevel(matcap, smoothly, normal, 0.0).r;
        color = sqrt(mix(color * color, vec3f(1.0), mirrored * mirrored * paint.a));
    }
    return vec4f(color, 1.0);
}

// The keyboard's finger: a white ring edged with black, which shows on any colour.
@fragment
fn ring(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let off = abs(distance(point_at(position), framing.ring) - framing.ring_radius);
    let inks = saturate(vec2f(1.5, 3.0) - off / framing.cells_per_pixel);
    return vec4f(vec3f(inks.x), mix(0.75 * inks.y, 1.0, inks.x));
}
