// Streams, rivulets and drops, as round cones.

import package::bench::tables::{FAR, LAYERS};
import package::bench::scene::{bench, capsule_end, capsule_start};
import package::bench::lathe::Patch;

// The liquid in the air, where a ray meets it.
struct Splash {
    distance: f32,
    // The nearest point of its centre line, and its radius there.
    ball: vec4f,
    // Along the centre line; zero for a drop.
    axis: vec3f,
    capsule: i32,
}

// The first and last cone that a ray may meet before `end`. They are listed by height.
fn cones_near(origin: vec3f, direction: vec3f, end: f32) -> vec2i {
    let bound = bench.stream;
    let offset = bound.centre - origin.xz;
    let a = max(dot(direction.xz, direction.xz), 1e-6);
    let b = dot(offset, direction.xz);
    let half = sqrt(max(b * b - a * (dot(offset, offset) - bound.radius * bound.radius), 0.0));
    let span = clamp(vec2f(b - half, b + half) / a, vec2f(0.0), vec2f(end));
    let layers = (origin.y + span * direction.y) * (f32(LAYERS) / max(bound.top, 1.0));
    var cones = vec2i(1, 0);
    if (span.x < span.y) & (min(layers.x, layers.y) < f32(LAYERS)) {
        let range = vec2i(clamp(vec2f(min(layers.x, layers.y), max(layers.x, layers.y)), vec2f(0.0), vec2f(f32(LAYERS - 1))));
        cones = vec2i(bench.layers[range.x].first, bench.layers[range.y].last);
    }
    return cones;
}

// The nearest of the round cones before `end`, in world space.
fn cross_stream(origin: vec3f, direction: vec3f, end: f32) -> Splash {
    let cones = cones_near(origin, direction, end);
    var cone = cones.x;
    var found = Splash(end, vec4f(0.0, 0.0, 0.0, 1.0), vec3f(0.0), 0);
    loop {
        var start = vec4f(0.0);
        var stop = vec4f(0.0);
        if cone <= cones.y {
            start = capsule_start(cone);
            stop = capsule_end(cone);
        }
        let along = stop.xyz - start.xyz;
        let offset = origin - start.xyz;
        let climb = dot(along, direction);
        let length2 = dot(along, along);
        let per_across2 = 1.0 / max(length2 - climb * climb, 1e-6);
        let nearest = (dot(offset, along) - dot(offset, direction) * climb) * per_across2;
        let gap = cross(offset - nearest * along, direction);
        let girth = mix(start.w, stop.w, saturate(nearest));
        // A slanting ray enters short of where it passes nearest. The ball there has the same point.
        let short = climb * sqrt(max(girth * girth - dot(gap, gap), 0.0) * per_across2 / (length2 + 1e-9));
        let ball = mix(start, stop, saturate(nearest - short));
        let radius = ball.w;
        let to_centre = ball.xyz - origin;
        let middle = dot(to_centre, direction);
        let aside = to_centre - middle * direction;
        let half2 = radius * radius - dot(aside, aside);
        let t = middle - sqrt(max(half2, 0.0));
        let is_nearer = (half2 > 0.0) & (t > 0.05) & (t < found.distance);
        found = Splash(
            select(found.distance, t, is_nearer),
            select(found.ball, ball, is_nearer),
            select(found.axis, along, is_nearer),
            select(found.capsule, cone, is_nearer),
        );
        cone++;
        if cone > cones.y {
            break;
        }
    }
    return Splash(select(FAR, found.distance, found.distance < end), found.ball, found.axis, found.capsule);
}

fn splash_patch(splash: Splash, point: vec3f) -> Patch {
    let normal = normalize(point - splash.ball.xyz);
    let is_ball = dot(splash.axis, splash.axis) == 0.0;
    let tangent = normalize(cross(normal, select(splash.axis, vec3f(1e-3, 1.0, 0.0), is_ball)));
    return Patch(normal, tangent, vec2f(1.0, f32(is_ball)) / splash.ball.w, 2.0 * splash.ball.w);
}
