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
    let is_due = GATHERED * fract(pixel_noise(pixel) + bench.camera.random) < 1.0;
    let gain = select(1.0, GATHERED * f32(is_due), all(abs(change) < vec3f(LEAST)));
    return change * select(gain / BRIGHTEST_SAMPLE, 1.0, are_floats());
}

fn load_sample(stored: vec3f) -> vec3f {
    return select(BRIGHTEST_SAMPLE * stored, max(stored, vec3f(0.0)), are_floats());
}

// What a sample's alpha says of its path. An alpha of 1 is dirty and untraced.
struct Tag {
    // The same for neighbours that took the same turns; 0 if it scattered.
    name: u32,
    // It may look different in the next frame, though the camera stands still.
    is_dirty: bool,
}

const UNTRACED = 127u;

fn store_tag(tag: Tag) -> f32 {
    return f32(tag.name + select(0u, 128u, tag.is_dirty)) / 255.0;
}

fn load_tag(alpha: f32) -> Tag {
    return Tag(u32(255.0 * alpha + 0.5) & 127u, alpha > 0.5);
}

fn display(exposed: vec3f, pixel: vec2f) -> vec4f {
    return vec4f(dither(encode_srgb(tone_map(exposed)), pixel), 1.0);
}
