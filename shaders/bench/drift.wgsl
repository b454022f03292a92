// Small things in a liquid: billows of precipitate, bubbles, flakes and a coil of ribbon. None is
// stored. Lengths are millimetres, in the vessel's frame.

import package::bench::scene::{reciprocal, PI};

// Specks lie in this many upright layers across a ray's way, each a grid of cells of this side.
const SPECK_LAYERS = 7;
const SPECK_CELL = 2.2;
const RIBBON_PITCH = 5.5;

// Smooth lumps about 6 apart, from -1 to 1. It is a gyroid, bent so that it does not repeat.
fn billow(point: vec3f) -> f32 {
    let bent = point + 0.9 * sin(0.63 * point.yzx + 1.3);
    return 0.67 * dot(sin(bent), cos(1.17 * bent.zxy));
}

// Three numbers from 0 to 1.
fn scatter(cell: vec3f) -> vec3f {
    let folded = fract(cell * vec3f(0.1031, 0.103, 0.0973));
    let mixed = folded + dot(folded, folded.yxz + 33.33);
    return fract((mixed.xxy + mixed.yxx) * mixed.zyx);
}

struct Speck {
    // From its centre to the ray, over its radius. With no speck it is longer than 1.
    offset: vec2f,
    distance: f32,
    seed: f32,
}

// The speck that a ray passes nearest the middle of. `specks` is as in `Medium`.
fn nearest_speck(specks: vec4f, seconds: f32, origin: vec3f, direction: vec3f, distance: f32) -> Speck {
    // Layers face along whichever level axis the ray is nearer to, which is x from here on.
    let faces_x = abs(direction.x) > abs(direction.z);
    let start = select(origin.zyx, origin, faces_x);
    let way = select(direction.zyx, direction, faces_x);
    let per_x = reciprocal(way.x);
    let first = floor(clamp(start.x, -specks.w, specks.w) / SPECK_CELL) + 0.5;
    var nearest = Speck(vec2f(2.0), 0.0, 0.0);
    for (var index = 0; index < SPECK_LAYERS; index++) {
        let layer = first + sign(way.x) * f32(index);
        let along = (SPECK_CELL * layer - start.x) * per_x;
        let point = start + along * way;
        let column = floor(point.z / SPECK_CELL);
        // Each column drifts at its own speed.
        let pace = 0.7 + 0.6 * fract(0.618 * column + 0.377 * layer * column + 0.31 * layer);
        let height = point.y / SPECK_CELL - pace * specks.z * seconds / SPECK_CELL + 7.3 * pace;
        let random = scatter(vec3f(column, floor(height), 2.0 * layer) + 17.0);
        let radius = specks.y * (0.35 + 0.65 * random.y * random.y);
        let room = 1.0 - 2.2 * radius / SPECK_CELL;
        let place = vec2f(fract(point.z / SPECK_CELL), fract(height)) - 0.5 - (fract(7.0 * random.xz) - 0.5) * room;
        let offset = place * vec2f(SPECK_CELL * abs(way.x), SPECK_CELL) / radius;
        let is_there = (random.x < specks.x) & (along > 0.0) & (along < distance) & (length(vec2f(layer, column + 0.5)) * SPECK_CELL < specks.w + 0.08 * point.y);
        if is_there & (dot(offset, offset) < dot(nearest.offset, nearest.offset)) {
            nearest = Speck(offset, along, random.z);
        }
    }
    return nearest;
}

// Where a ray first meets a coil, and how squarely; or 0. `coil` is as in `Medium`.
fn meet_ribbon(coil: vec4f, origin: vec3f, direction: vec3f, distance: f32) -> vec2f {
    let a = max(dot(direction.xz, direction.xz), 1e-6);
    let b = dot(origin.xz, direction.xz);
    let squared = b * b - a * (dot(origin.xz, origin.xz) - coil.x * coil.x);
    let half = sqrt(max(squared, 0.0));
    let along = (vec2f(-half, half) - b) / a;
    let angle = atan2(origin.x + along * direction.x, origin.z + along * direction.z) / (2.0 * PI);
    let height = (origin.y + along * direction.y - coil.y) / RIBBON_PITCH;
    let turns = angle + floor(height - angle) + 0.5;
    let is_on = (fract(height - angle) < vec2f(coil.w / RIBBON_PITCH)) & (turns > vec2f(0.0)) & (turns < vec2f(coil.z))
        & (along > vec2f(0.0)) & (along < vec2f(distance * f32(squared > 0.0)));
    let facing = half / (coil.x * sqrt(a));
    // Its inside is in its own shade.
    return select(select(vec2f(0.0), vec2f(along.y, 0.55 * facing), is_on.y), vec2f(along.x, facing), is_on.x);
}
