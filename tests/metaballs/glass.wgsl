
// Appended to brute_force.wgsl. Each channel's ray is marched in tiny steps with its own index,
// and reads the backdrop at one point. Only the lighting and the materials are the scene's.

// How far it is to the next surface, or -1.
fn plain_crossing(start: vec3f, heading: vec3f, is_inside: bool) -> f32 {
    var before = 0.0;
    var after = 0.002 / blobs.unit;
    loop {
        let field = plain_field(start + heading * after);
        if (field.x >= 1.0) != is_inside {
            break;
        }
        before = after;
        after += max(plain_gap(field.y), TINY_STEP / blobs.unit);
        if after * blobs.unit > 9.0 {
            return -1.0;
        }
    }
    for (var halving = 0; halving < 10; halving++) {
        let middle = 0.5 * (before + after);
        if (plain_field(start + heading * middle).x >= 1.0) != is_inside {
            after = middle;
        } else {
            before = middle;
        }
    }
    return after;
}

fn plain_path(ray: vec3f, depth: f32, index: f32) -> vec3f {
    var point = ray * depth;
    var heading = refract(ray, plain_normal(point), 1.0 / index);
    var is_inside = true;
    var passed = vec3f(1.0);
    var color = vec3f(0.0);
    for (var surface = 1; surface < 12; surface++) {
        let distance = plain_crossing(point, heading, is_inside);
        if distance < 0.0 {
            break;
        }
        point += heading * distance;
        passed *= transmittance(select(0.0, distance * blobs.unit, is_inside));
        let normal = plain_normal(point) * select(1.0, -1.0, is_inside);
        let onwards = refract(heading, normal, select(1.0 / index, index, is_inside));
        if dot(onwards, onwards) == 0.0 {
            heading = reflect(heading, normal);
            continue;
        }
        let mirrored = reflectance(-dot(select(heading, onwards, is_inside), normal));
        color += passed * mirrored * studio(reflect(heading, normal), 0.0);
        passed *= 1.0 - mirrored;
        heading = onwards;
        is_inside = !is_inside;
    }
    let landing = point + heading * ((point.z + blobs.distance) / max(-heading.z, 0.05));
    let pixel = blobs.middle + landing.xy / -landing.z * vec2f(1.0, -1.0) / blobs.pixel_angle;
    let seen = backdrop(pixel, 0.0).rgb;
    return color + passed * mix(studio(heading, 0.0), seen * seen, select(backdrop_share(heading), 0.0, is_inside));
}

@fragment
fn brute_force_glass(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy / SAMPLES_ACROSS;
    let ray = ray_through(pixel);
    let depth = plain_crossing(vec3f(0.0), ray, false);
    if depth < 0.0 {
        return backdrop(pixel, 0.0);
    }
    var behind = vec3f(0.0);
    for (var channel = 0; channel < 3; channel++) {
        behind[channel] = plain_path(ray, depth, blobs.index + f32(channel - 1) * blobs.dispersion)[channel];
    }
    return vec4f(shade(ray, depth, plain_normal(ray * depth), 0.0, behind), 1.0);
}
