// What the other blobs do to the light at a point. They count as soft spheres, so no ray is traced.

import package::metaballs::blobs::{blobs, total};

// How many groups of four blobs there are: 2, 4 or 8.
override SWARM: u32 = 8;

const KEY = vec3f(0.4674, 0.7223, 0.5098);

// Each is a sum over the blobs, and may pass 1.
struct Neighbours {
    // How much of the sky, of the key light and of the mirrored ray they block.
    occlusion: f32,
    shadow: f32,
    mirrored: f32,
}

// A point that the eye sees, in the terms that the sums need.
struct Spot {
    ray: vec3f,
    depth: f32,
    normal: vec3f,
    facing: f32,
}

// Twice the greater of each lane and zero. The caller takes the twos out of its sums.
fn doubled(lanes: vec4f) -> vec4f {
    return lanes + abs(lanes);
}

// The sums, in four lanes.
struct Lanes {
    occlusion: vec4f,
    shadow: vec4f,
    mirrored: vec4f,
}

// No offset from the point is ever formed: only its lengths along the ray, the normal and the key.
fn gather(sums: Lanes, group: u32, spot: Spot) -> Lanes {
    let centres = blobs.groups[group];
    let along = centres * spot.ray;
    let above = centres * spot.normal + spot.depth * spot.facing;
    let to_key = centres * KEY - spot.depth * dot(spot.ray, KEY);
    let squared = blobs.squares[group] + (spot.depth * spot.depth - (2.0 * spot.depth) * along);
    let nearness = inverseSqrt(abs(squared));
    // A point's own blob is under its horizon, and far ones fade.
    let seen = doubled(above * nearness + 0.28) * nearness;
    // Each is a soft spot of directions. Spots add, so blobs that merge do so in the mirror too.
    let narrowness = squared * blobs.narrowness;
    let floor = 1.0 - narrowness;
    let rise = narrowness * nearness;
    let shadow = doubled(floor + rise * to_key);
    let image = doubled(floor + rise * (along - spot.depth + (2.0 * spot.facing) * above));
    return Lanes(sums.occlusion + seen * nearness, sums.shadow + seen * shadow * shadow, sums.mirrored + seen * image * image);
}

fn neighbours(spot: Spot) -> Neighbours {
    var sums = gather(gather(Lanes(), 0u, spot), 1u, spot);
    if SWARM > 2 {
        sums = gather(gather(sums, 2u, spot), 3u, spot);
    }
    if SWARM > 4 {
        sums = gather(gather(gather(gather(sums, 4u, spot), 5u, spot), 6u, spot), 7u, spot);
    }
    // A sphere occludes by the squared sine of its angular radius (Quilez 2006).
    let size = (2.6 / 8.0) * blobs.radius;
    return Neighbours(0.5 * blobs.radius * blobs.radius * total(sums.occlusion), size * total(sums.shadow), size * total(sums.mirrored));
}
