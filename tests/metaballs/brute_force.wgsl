
// Appended to the scene's shader. It shares the lighting, and finds the surface by itself:
// one ray a sample, every blob, tiny steps, bisection, and a normal from differences.

const SAMPLES_ACROSS = 4.0;
const TINY_STEP = 0.008;

// The sum of the cubed weights, and the distance to the nearest centre.
fn plain_field(point: vec3f) -> vec2f {
    var cubes = 0.0;
    var nearest = vec4f(1e12);
    for (var group = 0u; 4u * group < u32(blobs.count); group++) {
        let x = blobs.groups[group][0] - point.x;
        let y = blobs.groups[group][1] - point.y;
        let z = blobs.groups[group][2] - point.z;
        let squared = x * x + y * y + z * z;
        let weight = max(1.0 + blobs.radius * blobs.radius - squared, vec4f(0.0));
        cubes += dot(weight * weight, weight);
        nearest = min(nearest, squared);
    }
    return vec2f(cubes, sqrt(min(min(nearest.x, nearest.y), min(nearest.z, nearest.w))));
}

// No weight can grow by more than the nearest blob's would.
fn plain_gap(nearest: f32) -> f32 {
    return nearest - sqrt(blobs.radius * blobs.radius + 1.0 - pow(blobs.count, -1.0 / 3.0));
}

fn plain_normal(point: vec3f) -> vec3f {
    let nudge = vec2f(0.01 / (1.0 + blobs.radius), 0.0);
    return normalize(vec3f(
        plain_field(point - nudge.xyy).x - plain_field(point + nudge.xyy).x,
        plain_field(point - nudge.yxy).x - plain_field(point + nudge.yxy).x,
        plain_field(point - nudge.yyx).x - plain_field(point + nudge.yyx).x,
    ));
}

@fragment
fn brute_force(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ray = ray_through(position.xy / SAMPLES_ACROSS);
    var outside = 0.0;
    var depth = 0.0;
    loop {
        let field = plain_field(ray * depth);
        if field.x >= 1.0 {
            break;
        }
        outside = depth;
        depth += max(plain_gap(field.y), TINY_STEP / blobs.unit);
        if depth * blobs.unit > 9.0 {
            return blobs.background;
        }
    }
    for (var halving = 0; halving < 10; halving++) {
        let middle = 0.5 * (outside + depth);
        if plain_field(ray * middle).x >= 1.0 {
            depth = middle;
        } else {
            outside = middle;
        }
    }
    return vec4f(shade(ray, depth, plain_normal(ray * depth), 0.0, vec3f(0.0)), 1.0);
}
