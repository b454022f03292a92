// Chooses the quads of 2x2 pixels that need tracing, again or more finely, and shows the samples.
//
// Both choices are drawn at half size. Alpha is the choice. The colour is the light map's, straight
// ahead, from when the quad was last traced, and each choice hands it on to the other.

import package::common::quad::{clip_position, from_top};
import package::bench::scene::{bench, nearest_sampler};
import package::bench::rectangles::rectangle_corner;
import package::bench::camera::{pixel_ray, table_in_line};
import package::bench::room::light_map_at;
import package::bench::samples::{display, load_sample, load_tag, UNTRACED};

@group(0) @binding(15) var traced: texture_2d<f32>;
@group(0) @binding(16) var last_choice: texture_2d<f32>;

// A smaller step between neighbours does not show as a stair.
const VISIBLE_STEP = 0.16;
// A change in the light map that moves a pixel by about one step in 255.
const VISIBLE_LIGHT = 0.003;

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_position(rectangle_corner(vertex).pixel / vec2f(textureDimensions(traced)));
}

@vertex
fn half_size_corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_position(rectangle_corner(vertex).pixel / vec2f((textureDimensions(traced) + 1u) & vec2u(~1u)));
}

fn stored_at(pixel: vec2f) -> vec4f {
    return textureSampleLevel(traced, nearest_sampler, pixel / bench.camera.size, 0.0);
}

fn light_ahead(quad: vec2f) -> vec3f {
    let ray = pixel_ray(2.0 * quad);
    return select(vec3f(1.0), light_map_at(table_in_line(ray)), ray.y < 0.0);
}

// Whether a quad that the last frame drew may now look different.
@fragment
fn find_stale(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let centre = 2.0 * position.xy;
    let tags = vec4f(
        stored_at(centre + vec2f(-0.5, -0.5)).a, stored_at(centre + vec2f(0.5, -0.5)).a,
        stored_at(centre + vec2f(-0.5, 0.5)).a, stored_at(centre + vec2f(0.5, 0.5)).a,
    );
    let light = textureLoad(last_choice, vec2i(position.xy), 0).rgb;
    let is_relit = any(abs(light - light_ahead(position.xy)) > vec3f(VISIBLE_LIGHT));
    return vec4f(light, f32(is_relit | load_tag(max(max(tags.x, tags.y), max(tags.z, tags.w))).is_dirty));
}

// A pixel's colour, about as it is seen, and its path's name.
fn traced_at(pixel: vec2f) -> vec4f {
    let stored = stored_at(pixel);
    return vec4f(sqrt(saturate(load_sample(stored.rgb))), f32(load_tag(stored.a).name));
}

// Along one path, lines, text and highlights are filtered already.
fn step_between(a: vec4f, b: vec4f) -> f32 {
    let parted = (max(a.a, b.a) < f32(UNTRACED)) & ((a.a != b.a) | (a.a == 0.0));
    return select(0.0, dot(abs(a.rgb - b.rgb), vec3f(0.35, 0.5, 0.15)), parted);
}

// Whether an edge runs through a quad that has just been traced, or along it.
@fragment
fn find_edges(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = 2.0 * position.xy - 0.5;
    let a = traced_at(pixel);
    let b = traced_at(pixel + vec2f(1.0, 0.0));
    let c = traced_at(pixel + vec2f(0.0, 1.0));
    let d = traced_at(pixel + vec2f(1.0, 1.0));
    let within = vec4f(step_between(a, b), step_between(a, c), step_between(d, b), step_between(d, c));
    let beside = vec4f(
        step_between(a, traced_at(pixel + vec2f(-1.0, 0.0))),
        step_between(b, traced_at(pixel + vec2f(1.0, -1.0))),
        step_between(c, traced_at(pixel + vec2f(0.0, 2.0))),
        step_between(d, traced_at(pixel + vec2f(2.0, 1.0))),
    );
    let stale = textureLoad(last_choice, vec2i(position.xy), 0);
    let is_fresh = (bench.dirty.keeps_pixels == 0u) | (stale.a > 0.5);
    let is_edge = any(max(within, beside) > vec4f(VISIBLE_STEP));
    return vec4f(select(stale.rgb, light_ahead(position.xy), is_fresh), f32(is_fresh & is_edge));
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = from_top(position.xy, bench.camera.size.y);
    return display(load_sample(stored_at(pixel).rgb), pixel);
}
