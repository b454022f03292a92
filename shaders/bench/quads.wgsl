// Chooses the quads of 2x2 samples that need tracing: again in motion, or more often at rest.
// A choice has a texel for each quad, and is in its alpha.

import package::common::quad::clip_position;
import package::bench::scene::{bench, nearest_sampler};
import package::bench::rectangles::rectangle_corner;
import package::bench::camera::{pixel_ray, table_in_line};
import package::bench::room::{light_map_at, table_distance};
import package::bench::search::crosses_dirty_region;
import package::bench::samples::{contrast, load_sample, load_tag};

@group(0) @binding(15) var last_choice: texture_2d<f32>;
// The last moving frame's samples.
@group(0) @binding(16) var samples: texture_2d<f32>;
// The history buffer, or the mean.
@group(0) @binding(17) var picture: texture_2d<f32>;

// A change in the light map that moves a pixel by about one step in 255.
const VISIBLE_LIGHT = 0.003;

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let pixels = vec2f(2u * textureDimensions(last_choice)) * vec2f(1.0 + bench.sampling.is_checkered, 1.0);
    return clip_position(rectangle_corner(vertex) / pixels);
}

fn picture_at(pixel: vec2f) -> vec4f {
    return textureSampleLevel(picture, nearest_sampler, pixel / bench.camera.size, 0.0);
}

fn tag_at(texel: vec2f) -> f32 {
    return textureSampleLevel(samples, nearest_sampler, texel / vec2f(textureDimensions(samples)), 0.0).a;
}

// Whether a quad of a moving frame may look different from how the history buffer has it.
// The colour is the light map's, straight ahead, as far as the history buffer has caught up with it.
@fragment
fn find_stale(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let centre = 2.0 * position.xy;
    let pixel = vec2f(2.0 * centre.x, centre.y);
    let ray = pixel_ray(pixel);
    let light = select(vec3f(1.0), light_map_at(table_in_line(ray)).rgb, ray.y < 0.0);
    let shown = select(light, textureLoad(last_choice, vec2i(position.xy), 0).rgb, bench.dirty.keeps_pixels != 0u);
    let tag = max(max(tag_at(centre + vec2f(-0.5, -0.5)), tag_at(centre + vec2f(0.5, -0.5))), max(tag_at(centre + vec2f(-0.5, 0.5)), tag_at(centre + vec2f(0.5, 0.5))));
    let is_stale = any(abs(light - shown) > vec3f(VISIBLE_LIGHT)) | load_tag(tag).is_dirty | (picture_at(pixel).a == 0.0)
        | crosses_dirty_region(bench.camera.eye, ray, table_distance(bench.camera.eye, ray));
    return vec4f(mix(shown, light, 0.6 * f32(is_stale)), f32(is_stale));
}

// A pixel's colour, about as it is seen.
fn seen_at(pixel: vec2f) -> vec4f {
    let stored = picture_at(pixel);
    return vec4f(sqrt(saturate(load_sample(stored.rgb))), stored.a);
}

// How far the middle one of three pixels in a row is from what the others suggest.
fn kink(before: vec4f, middle: vec4f, after: vec4f) -> f32 {
    return before.a * after.a * contrast(middle.rgb, 0.5 * (before.rgb + after.rgb));
}

// Whether a quad that was chosen for the last round still shows grain or stairs.
@fragment
fn find_grain(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = 2.0 * position.xy - 0.5;
    let a = seen_at(pixel);
    let b = seen_at(pixel + vec2f(1.0, 0.0));
    let c = seen_at(pixel + vec2f(0.0, 1.0));
    let d = seen_at(pixel + vec2f(1.0, 1.0));
    let kinks = vec4f(
        kink(b, a, seen_at(pixel + vec2f(-1.0, 0.0))),
        kink(d, b, seen_at(pixel + vec2f(1.0, -1.0))),
        kink(a, c, seen_at(pixel + vec2f(0.0, 2.0))),
        kink(c, d, seen_at(pixel + vec2f(2.0, 1.0))),
    );
    let was_chosen = (bench.sampling.is_masked == 0u) | (textureLoad(last_choice, vec2i(position.xy), 0).a > 0.5);
    return vec4f(f32(was_chosen & any(kinks > vec4f(bench.sampling.most_grain))));
}
