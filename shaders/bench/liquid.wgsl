// A liquid's free surface, and where a ray meets it.

import package::generated::{object_surface_u, object_surface_v};
import package::bench::tables::{FAR, SURFACE_TILES};
import package::bench::scene::{linear_sampler, reciprocal, surfaces, FAINT, FULL};

const MOST_SAMPLES = 8;

// A free surface in its vessel's frame: a level plane, and a tile of heights above it.
struct Level {
    object: i32,
    // Up, and the plane's height along it.
    plane: vec4f,
    // The least and greatest height in the tile.
    range: vec2f,
    ceiling: f32,
}

fn above_plane(level: Level, point: vec3f) -> f32 {
    return dot(point, level.plane.xyz) - level.plane.w;
}

// A flask's neck can dip under the level that its shoulder holds back.
fn is_past_sill(level: Level, point: vec3f) -> bool {
    return FULL & (point.y > level.ceiling);
}

// How deep `point` lies under the surface, in `w`, and the gradient of that depth.
fn depth_under(level: Level, point: vec3f) -> vec4f {
    let u = object_surface_u(level.object);
    let v = object_surface_v(level.object);
    let uv = vec2f(dot(u.xyz, point) + u.w, dot(v.xyz, point) + v.w);
    // A texel holds its slopes, and its height less half of what they give from the tile's centre.
    // Filtered and put together again, that follows a parabola exactly, where heights alone would not.
    let tile = textureSampleLevel(surfaces, linear_sampler, uv * (1.0 / SURFACE_TILES), 0.0);
    let height = tile.x + dot(tile.yz, fract(uv) - 0.5) * 0.5;
    return vec4f(tile.y * u.xyz + tile.z * v.xyz - level.plane.xyz, height - above_plane(level, point));
}

// It is false unless the answer `matters`.
fn is_submerged(level: Level, point: vec3f, matters: bool) -> bool {
    let height = above_plane(level, point);
    var depth = level.range.x - height;
    if !FAINT & matters & (depth < 0.0) & (height < level.range.y) {
        depth = depth_under(level, point).w;
    }
    return matters & (depth > 0.0) & !is_past_sill(level, point);
}

// Where a ray first leaves its side of the surface before `end`, in `w`, and the gradient there.
// Newton's steps never overshoot a bare meniscus, which is convex; among waves, a bracket holds them.
fn cross_surface(level: Level, submerged: bool, origin: vec3f, direction: vec3f, end: f32) -> vec4f {
    let span = (level.range - above_plane(level, origin)) * reciprocal(dot(direction, level.plane.xyz));
    if FAINT {
        let is_met = (span.x > 0.01) & (span.x < end);
        return vec4f(select(1.0, -1.0, submerged) * level.plane.xyz, select(FAR, span.x, is_met));
    }
    let first = max(min(span.x, span.y), 0.0);
    var low = first;
    var high = min(max(span.x, span.y), end);
    let stride = 0.34 * (high - low);
    let side = select(-1.0, 1.0, submerged);
    var depth = vec4f(0.0, 1.0, 0.0, 1.0);
    var is_found = false;
    var t = low;
    var steps = select(MOST_SAMPLES, 0, low < high);
    loop {
        let is_sampled = steps < MOST_SAMPLES;
        if is_sampled {
            depth = side * depth_under(level, origin + t * direction);
        }
        let rate = dot(depth.xyz, direction);
        // A ray that has just come through may start a hair on the wrong side.
        let crossed = (depth.w < 0.0) & ((rate < 0.0) | ((t > first) & (depth.w < -0.02)));
        let is_close = (rate < 0.0) & (depth.w < 0.01) & ((depth.w > -0.01) | (t == first));
        is_found = is_found | crossed | is_close;
        steps++;
        let is_over = is_close | (!is_found & (t >= high)) | (steps >= MOST_SAMPLES);
        low = select(t, low, crossed);
        high = select(high, t, crossed);
        let newton = t - depth.w * reciprocal(rate);
        let onward = min(min(select(FAR, newton, rate < 0.0), t + stride), high);
        let between = select(0.5 * (low + high), newton, (newton > low) & (newton < high));
        t = select(select(onward, between, is_found), t, is_over);
        if is_over {
            break;
        }
    }
    return vec4f(depth.xyz, select(FAR, t, is_found & !is_past_sill(level, origin + t * direction)));
}
