// The history buffer: a moving frame's samples, blended into the last frame's picture.
//
// A frame traces every other pixel, and the rest are filled in along edges. What glass shows does not
// move with any one surface, so history counts only where a path has a focus, or the eye has hardly moved.
// The buffer holds the root of exposed light over the brightest, and an alpha of 1 where it holds anything.

import package::common::quad::{clip_position, from_top};
import package::bench::scene::{bench, linear_sampler, nearest_sampler};
import package::bench::rectangles::rectangle_corner;
import package::bench::camera::pixel_ray;
import package::bench::samples::{contrast, display, distance_at, load_sample, load_tag, BRIGHTEST_GLINT, NO_FOCUS};

@group(0) @binding(15) var history: texture_2d<f32>;
// A moving frame's samples, or the mean.
@group(0) @binding(16) var samples: texture_2d<f32>;

// The share that history has in a pixel that is sure, and in one that is a guess.
const KEPT_SURE = 0.65;
const KEPT_GUESS = 0.8;
// How far it may lie from each towards its neighbours' extremes.
const REACH_SURE = 0.85;
const REACH_GUESS = 1.0;
// Its share halves when it lies this much of their range further still.
const SURPRISE = 0.25;
// Without a focus it has no share from this many pixels of parallax.
const MOST_PARALLAX = 2.0;
// Less of a filter than this lay on pixels that were traced, so it has found nothing.
const LEAST_FOUND = 0.3;
// A smaller contrast is as good as none.
const FLAT = 0.005;
// In pixels.
const STILL = 0.02;

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_position(rectangle_corner(vertex) / bench.camera.size);
}

fn history_at(pixel: vec2f) -> vec4f {
    return textureSampleLevel(history, linear_sampler, pixel / bench.camera.size, 0.0);
}

// Catmull-Rom's spline without its four corners, which does not blur as it is moved again and again.
// It is not scaled to a weight of 1, since its alpha does that.
fn sharp_history_at(pixel: vec2f) -> vec4f {
    let centre = floor(pixel - 0.5) + 0.5;
    let t = pixel - centre;
    let before = -0.5 * t * (1.0 - t) * (1.0 - t);
    let after = -0.5 * t * t * (1.0 - t);
    let within = 1.0 - before - after;
    let middle = centre + t * (0.5 + t * (2.0 - 1.5 * t)) / within;
    return within.x * within.y * history_at(middle)
        + within.y * (before.x * history_at(vec2f(centre.x - 1.0, middle.y)) + after.x * history_at(vec2f(centre.x + 2.0, middle.y)))
        + within.x * (before.y * history_at(vec2f(middle.x, centre.y - 1.0)) + after.y * history_at(vec2f(middle.x, centre.y + 2.0)));
}

// Where the last frame showed what `pixel` shows now, `distance` away. Off the picture if it did not.
fn last_place(pixel: vec2f, distance: f32) -> vec2f {
    // In millimetres, for a distance that has been rounded.
    const MARGIN = 1.0;
    let point = bench.camera.eye + distance * pixel_ray(pixel);
    let offset = point - bench.held.base;
    let height = dot(offset, bench.held.axis);
    let reach = bench.held.radius + MARGIN;
    let is_held = (height > -MARGIN) & (height < bench.held.length + MARGIN) & (dot(offset, offset) - height * height < reach * reach);
    let seen = select(bench.last.standing * vec4f(point, 1.0), bench.last.held * vec4f(point, 1.0), is_held);
    return select(vec2f(-1.0), seen.xy / seen.z, seen.z > 0.0);
}

// That of `pixel`, or of the other in its pair.
fn sample_at(pixel: vec2f) -> vec4f {
    return textureSampleLevel(samples, nearest_sampler, pixel / vec2f(textureDimensions(samples) * vec2u(2u, 1u)), 0.0);
}

fn sample_or(own: vec4f, pixel: vec2f) -> vec4f {
    let sample = sample_at(pixel);
    return select(own, sample, sample.a > 0.0);
}

fn root_of(stored: vec3f) -> vec3f {
    return sqrt(load_sample(stored) / BRIGHTEST_GLINT);
}

// What this frame's samples say of a pixel.
struct Estimate {
    color: vec3f,
    // The range of its neighbours' colours.
    low: vec3f,
    high: vec3f,
    // From 0 where it was traced or lies along an edge, to 1 where it is a guess.
    doubt: f32,
    // The greatest round it, so that an outline moves with what it outlines.
    nearness: f32,
}

fn estimate(pixel: vec2f, own: vec4f) -> Estimate {
    let is_traced = ((i32(pixel.x) + i32(pixel.y) + i32(bench.sampling.parity)) & 1) == 0;
    let outward = f32(2 * (i32(pixel.x) & 1) - 1);
    // Round a traced pixel these are its corners. Round another they are its sides, and the sample next to the first.
    let above = sample_or(own, pixel - vec2f(0.0, 1.0));
    let below = sample_or(own, pixel + vec2f(0.0, 1.0));
    let beyond = sample_or(own, pixel + vec2f(outward, f32(is_traced)));
    let aslant = sample_or(own, pixel + vec2f(outward * select(2.0, 1.0, is_traced), -1.0));
    let nearness = max(max(load_tag(own.a).nearness, load_tag(beyond.a).nearness), max(load_tag(above.a).nearness, load_tag(below.a).nearness));

    let level = 0.5 * (own.rgb + beyond.rgb);
    let plumb = 0.5 * (above.rgb + below.rgb);
    // A bright line one pixel wide could run either way. In smooth glass it is an upright highlight.
    let line = contrast(level, plumb);
    let highlight = select(max(0.5 * line - 0.15, 0.0), 0.0, nearness > NO_FOCUS);
    let across = contrast(own.rgb, beyond.rgb) + contrast(above.rgb, aslant.rgb) + highlight + FLAT;
    let down = contrast(above.rgb, below.rgb) + 0.1 * line + FLAT;
    let filled = mix(level, plumb, across * across / (across * across + down * down));

    let fifth = select(own.rgb, aslant.rgb, is_traced);
    return Estimate(
        root_of(select(filled, own.rgb, is_traced)),
        root_of(min(min(min(own.rgb, beyond.rgb), min(above.rgb, below.rgb)), fifth)),
        root_of(max(max(max(own.rgb, beyond.rgb), max(above.rgb, below.rgb)), fifth)),
        select(saturate(2.0 * min(across, down) / (max(across, down) + 10.0 * FLAT)), 0.0, is_traced),
        nearness,
    );
}

@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    let own = sample_at(pixel);
    // Its quad is kept.
    if own.a == 0.0 {
        return history_at(pixel);
    }
    let now = estimate(pixel, own);
    let range = contrast(now.high, now.low);
    let has_focus = now.nearness > NO_FOCUS;
    let trust = select(1.0 - bench.last.parallax / MOST_PARALLAX, 1.0, has_focus);
    let place = last_place(pixel, distance_at(select(0.5, now.nearness, has_focus)));
    var found = vec4f(0.0);
    if distance(place, pixel) < STILL {
        found = history_at(pixel);
    } else if (trust > 0.0) & (range > FLAT) & all(place > vec2f(0.0)) & all(place < bench.camera.size) {
        found = sharp_history_at(place);
    }
    let past = found.rgb / max(found.a, LEAST_FOUND);
    let reach = mix(REACH_SURE, REACH_GUESS, now.doubt);
    let clamped = clamp(past, mix(now.color, now.low, reach), mix(now.color, now.high, reach));
    let surprise = contrast(past, clamped) / (range + 2.0 * FLAT);
    let kept = saturate(trust) * mix(KEPT_SURE, KEPT_GUESS, now.doubt) * SURPRISE / (SURPRISE + surprise);
    // As light, which keeps thin highlights bright.
    return vec4f(sqrt(mix(now.color * now.color, clamped * clamped, select(0.0, kept, found.a > LEAST_FOUND))), 1.0);
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = from_top(position.xy, bench.camera.size.y);
    let uv = pixel / bench.camera.size;
    let root = textureSampleLevel(history, nearest_sampler, uv, 0.0).rgb;
    var exposed = (1.0 - bench.sampling.fade) * BRIGHTEST_GLINT * root * root;
    if bench.sampling.fade > 0.0 {
        exposed += bench.sampling.fade * load_sample(textureSampleLevel(samples, nearest_sampler, uv, 0.0).rgb);
    }
    return display(exposed, pixel);
}
