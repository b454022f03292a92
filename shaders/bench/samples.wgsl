// How traced samples are stored, and shown.

import package::bench::scene::bench;
import package::common::display::{dither, encode_srgb, pixel_noise, tone_map};

// Samples are averaged as linear light, which keeps thin highlights bright. Where floats cannot
// be drawn into, an sRGB texture holds light up to this.
const BRIGHTEST_SAMPLE = 1.6;

// This keeps one glint from outshining all of its pixel's other samples.
const BRIGHTEST_GLINT = 3.0;

fn are_floats() -> bool {
    return bench.camera.has_floats != 0u;
}

fn store_sample(radiance: vec3f, pixel: vec2f) -> vec3f {
    let exposed = clamp(bench.camera.exposure * radiance, vec3f(0.0), vec3f(BRIGHTEST_GLINT));
    // The root is close to sRGB, in whose steps the dither must be even.
    let root = dither(sqrt(exposed / BRIGHTEST_SAMPLE), pixel);
    return select(root * root, exposed, are_floats());
}

// A change to a mean of samples, which may be negative.
fn store_change(radiance: vec3f, pixel: vec2f) -> vec3f {
    // A sample's share of less than this is under a step of mid-grey sRGB, and would be rounded away.
    const LEAST = 0.04;
    // Such a change is made this many times as large, at as few of the samples.
    const GATHERED = 4.0;
    let change = clamp(bench.camera.exposure * radiance, vec3f(-BRIGHTEST_GLINT), vec3f(BRIGHTEST_GLINT));
    let is_due = GATHERED * fract(pixel_noise(pixel) + bench.sampling.random) < 1.0;
    let gain = select(1.0, GATHERED * f32(is_due), all(abs(change) < vec3f(LEAST)));
    return change * select(gain / BRIGHTEST_SAMPLE, 1.0, are_floats());
}

fn load_sample(stored: vec3f) -> vec3f {
    return select(BRIGHTEST_SAMPLE * stored, max(stored, vec3f(0.0)), are_floats());
}

// The pixel that a texel of the samples stands for.
fn pixel_of(texel: vec2f) -> vec2f {
    let shift = f32((i32(texel.y) + i32(bench.sampling.parity)) & 1) - 0.5;
    return vec2f(texel.x + bench.sampling.is_checkered * (texel.x + shift), texel.y);
}

// What a moving frame's sample says of its path, in its alpha. That is 0 where nothing was traced.
struct Tag {
    // How far off its path's focus is, as 1 / (1 + distance / the camera's `reach`).
    nearness: f32,
    // It may look different in the next frame, though the camera stands still.
    is_dirty: bool,
}

// A path with no focus is less near than this.
const NO_FOCUS = 0.03;

fn nearness_at(distance: f32) -> f32 {
    return 1.0 / (1.0 + distance / bench.camera.reach);
}

fn distance_at(nearness: f32) -> f32 {
    return (1.0 / nearness - 1.0) * bench.camera.reach;
}

fn store_tag(tag: Tag) -> f32 {
    return 0.5 * (clamp(tag.nearness, 0.02, 0.98) + f32(tag.is_dirty));
}

fn load_tag(alpha: f32) -> Tag {
    return Tag(fract(2.0 * alpha), alpha > 0.5);
}

// How different two colours look.
fn contrast(a: vec3f, b: vec3f) -> f32 {
    return dot(abs(a - b), vec3f(0.35, 0.5, 0.15));
}

fn display(exposed: vec3f, pixel: vec2f) -> vec4f {
    return vec4f(dither(encode_srgb(tone_map(exposed)), pixel), 1.0);
}
