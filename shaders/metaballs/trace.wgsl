// Sphere tracing that knows the ray's direction. Each step goes to where the field's parabola meets
// the surface, or to its top if it does not. How far that top falls short gives the pixel's coverage.

import package::metaballs::blobs::blobs;
import package::metaballs::field::{FAR, Parabola, Ray, Sums, fit, sums_at};

// The step to where the parabola rises through zero, or else to its top. FAR if it has neither.
fn step_to_surface(curve: Parabola) -> f32 {
    let discriminant = curve.slope * curve.slope + 4.0 * curve.bend * curve.excess;
    let root = sqrt(max(discriminant, 0.0));
    // Two forms of the same root, each free of cancellation on its own side.
    let rising = (curve.slope > 0.0) & (discriminant > 0.0);
    let step = select(curve.slope - root, -2.0 * curve.excess, rising) / select(2.0 * curve.bend, curve.slope + root, rising);
    return select(FAR, step, rising | (curve.bend > 1e-3));
}

// The depth of a surface that is known to lie squarely across the ray, between two close depths.
fn settle(ray: Ray, near: f32, far: f32) -> f32 {
    let middle = 0.5 * (near + far);
    return clamp(middle + step_to_surface(fit(sums_at(ray, middle).powers)), near, far);
}

// The depth of the first surface that touches the pixel between `near` and `far`, or FAR.
fn trace(ray: Ray, near: f32, far: f32) -> f32 {
    let stride = 0.25 + 2.5 / blobs.detail;
    // Nothing before `cleared` is wanted, and `inside` is known to be past the surface.
    var cleared = near;
    var inside = FAR;
    var depth = near;
    var steps = blobs.detail;
    loop {
        let sums = sums_at(ray, depth);
        let curve = fit(sums.powers);
        // A root that seems to lie in cleared space is misjudged, but the top after it may be real.
        let to_root = step_to_surface(curve);
        let step = select(to_root, curve.to_top, depth + to_root <= cleared);
        let goal = depth + step;
        let promising = (goal > cleared) & (curve.top > -blobs.margin - 0.2 * abs(step));
        // The last step may be longer the more squarely it meets the surface.
        let squareness = saturate(curve.slope - 2.0 * curve.bend * step);
        let trusted = 0.04 + 0.2 * squareness * squareness;
        let arrived = promising & (abs(step) < trusted) & (abs(curve.excess) < 0.25);
        let within = curve.excess > blobs.margin;
        let onwards = !within & (!promising | (step > 0.0));
        inside = select(inside, depth, within);
        cleared = select(cleared, depth, onwards);
        let ahead = max(depth + select(stride, min(step, stride), promising), sums.entry);
        let wanted = select(goal, ahead, onwards);
        let astray = (inside < FAR) & ((wanted <= cleared) | (wanted >= inside));
        let next = select(wanted, 0.5 * (cleared + inside), astray);
        let missed = (inside == FAR) & ((cleared >= far) | (next >= FAR));
        depth = select(select(min(next, far), FAR, missed), goal, arrived);
        // Strides through open space count for little, so that low detail cannot leave a hole.
        steps -= select(0.125, 1.0, (promising & (step < stride)) | (inside < FAR));
        if arrived | missed | (inside <= cleared) | (steps <= 0.0) {
            break;
        }
    }
    return depth;
}

struct Surface {
    normal: vec3f,
    // How far the normal turns within the pixel, in radians.
    turn: f32,
    // Whether it turns too far for one sample: round an outline, or in a crease or a pinching neck.
    rounded: bool,
    creased: bool,
    // The share of the pixel that it covers.
    coverage: f32,
    // Where to look for whatever shows past its edge.
    behind: f32,
}

// The trace of the field's Hessian, apart: what rounds each blob, and what hollows a neck.
fn curvatures(sums: Sums, scale: f32, steepness_squared: f32) -> vec2f {
    let rounding = scale * sums.powers.z;
    let spread = (1.0 + blobs.radius * blobs.radius) * sums.weight - sums.powers.z;
    return vec2f(rounding, 4.0 * scale * spread - 2.0 * steepness_squared - 1.5 * rounding);
}

// The normal and the turn of a surface that fills the pixel. The field is 1 there, and needs no fit.
fn plain_surface_at(ray: Ray, depth: f32) -> vec4f {
    let sums = sums_at(ray, depth);
    let outwards = sums.powers.z * depth * ray.heading - sums.centre;
    let squared = dot(outwards, outwards);
    let pixel = depth * blobs.pixel_angle * -ray.heading.z;
    let turns = curvatures(sums, 2.0, 4.0 * squared);
    return vec4f(outwards * inverseSqrt(squared), max(turns.x, turns.y) * pixel / (2.0 * sums.powers.y));
}

// `width` is the side of the sample, in pixels.
fn surface_at(ray: Ray, depth: f32, width: f32) -> Surface {
    let sums = sums_at(ray, depth);
    let curve = fit(sums.powers);
    let across = curve.scale * (sums.powers.z * depth * ray.heading - sums.centre) + curve.slope * ray.heading;
    let pixel = width * depth * blobs.pixel_angle * -ray.heading.z;
    let change = max(length(across), 1e-4) * pixel;
    // A ray that missed, or ran out of steps short of the surface, covers nothing.
    let reached = (depth < FAR) & (curve.excess > -blobs.margin - 0.005);
    let top = select(-FAR, curve.top, reached);
    let coverage = saturate(0.5 + top / change);
    // At an outline, shade the middle of the covered part and not the very edge.
    let least_slope = sqrt(max(curve.bend, 0.0) * change * coverage * 1.8);
    let slope = max(curve.slope, least_slope + 1e-4);
    let steepness_squared = dot(across, across) + slope * slope;
    let normal = (across - slope * ray.heading) * inverseSqrt(steepness_squared);
    let turns = curvatures(sums, curve.scale, steepness_squared / (1.0 + curve.excess)) * (pixel / slope);
    let turn = min(max(turns.x, turns.y), 1.0);
    let sharp = turns * sqrt(coverage) > vec2f(0.2, 0.1);
    // A top that falls short may be only a shoulder, so the ray must not leap on from it.
    let behind = depth + clamp(curve.to_top, 0.0, select(0.05, 0.5, top > 0.0)) + 0.05;
    return Surface(normal, turn, sharp.x, sharp.y, coverage, behind);
}
