// A ray on its way through clear blobs to the backdrop, bent at every surface that it meets.
// It is green's ray. Red's and blue's follow from its differential (Igehy 1999), as does its blur.

import package::metaballs::backdrop::backdrop;
import package::metaballs::blobs::{blobs, positive, total};
import package::metaballs::neighbours::{KEY, SWARM};

const MOST_SURFACES = 6;
const MOST_STEPS = 72;
// Through a blob's outer field, where no surface is in sight.
const STRIDE = 0.3;
// A ray is on a surface when its next step is shorter than this, and then starts twice as far on.
const CLOSE = 0.004;
const NEVER = 1e4;

// Sums over blobs, with w their weights: w² times the way to the centre, w² and w³.
struct Probe {
    inwards: vec3f,
    squares: f32,
    cubes: f32,
    // How far the ray can go before any blob has enough weight for a surface.
    gap: f32,
}

fn probe_group(sums: Probe, group: u32, point: vec3f, heading: vec3f) -> Probe {
    let centres = blobs.groups[group];
    let offsets = mat3x4f(centres[0] - point.x, centres[1] - point.y, centres[2] - point.z);
    let own = 1.0 + blobs.radius * blobs.radius - offsets[0] * offsets[0] - offsets[1] * offsets[1] - offsets[2] * offsets[2];
    let weight = positive(own);
    let squared = weight * weight;
    let ahead = offsets * heading;
    let spare = own + ahead * ahead - select(select(0.31, 0.39, SWARM == 4), 0.5, SWARM == 2);
    let half = sqrt(abs(spare));
    let gaps = select(vec4f(NEVER), ahead - half, min(spare, ahead + half) > vec4f(0.0));
    let gap = min(min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)), sums.gap);
    return Probe(sums.inwards + squared * offsets, sums.squares + total(squared), sums.cubes + dot(squared, weight), gap);
}

fn probe_two(sums: Probe, group: u32, point: vec3f, heading: vec3f) -> Probe {
    return probe_group(probe_group(sums, group, point, heading), group + 1u, point, heading);
}

fn probe(point: vec3f, heading: vec3f) -> Probe {
    var sums = probe_two(Probe(vec3f(0.0), 0.0, 1e-9, NEVER), 0u, point, heading);
    if SWARM > 2 {
        sums = probe_two(sums, 2u, point, heading);
    }
    if SWARM > 4 {
        sums = probe_two(probe_two(sums, 4u, point, heading), 6u, point, heading);
    }
    return sums;
}

// By Hölder's inequality the field along the ray is never under a parabola that touches it here.
// So a step to its far root stays inside, and one to its near root gets there. Both are exact for one blob.
fn step_from(here: Probe, heading: vec3f, is_inside: bool) -> f32 {
    let middle = dot(here.inwards, heading) / (here.squares + 1e-9);
    let room = (here.cubes - pow(here.cubes, 2.0 / 3.0)) / (here.squares + 1e-9);
    let discriminant = middle * middle + room;
    let half = sqrt(max(discriminant, 0.0));
    let is_in_sight = (here.squares > 1e-4) & (discriminant > 0.0) & (middle + half > 0.0);
    let outside = select(max(here.gap, STRIDE), min(middle - half, max(here.gap, STRIDE)), is_in_sight);
    return select(outside, middle + half, is_inside);
}

// What a ray that leaves the scene sees: the page's light, the softbox, and the body's colour from
// below. On a pale page that side is dark, which is what draws the edges of glass.
fn studio(heading: vec3f, spread: f32) -> vec3f {
    let sharpness = 1.0 / (1.0 + 60.0 * spread * spread);
    let keyed = saturate(14.0 * dot(heading, KEY) - 12.4);
    let low = saturate(0.25 - dot(heading.xy, KEY.xy));
    let page = (blobs.page.base + blobs.page.change) * (1.0 - 0.8 * low);
    return page + (blobs.rim.base * (14.0 * keyed * keyed) + blobs.vivid.rgb * (1.5 * low * (1.0 - 0.8 * blobs.finish.z))) * sharpness;
}

// Schlick's, for the cosine on the air's side.
fn reflectance(cosine: f32) -> f32 {
    let grazing = 1.0 - cosine;
    return 0.04 + 0.96 * grazing * grazing * grazing * grazing * grazing;
}

// What the body lets through over this distance, in the scene's units.
fn transmittance(distance: f32) -> vec3f {
    return exp(blobs.absorption.rgb * -distance);
}

// How squarely a ray must meet the backdrop to see only that.
fn backdrop_share(heading: vec3f) -> f32 {
    return smoothstep(0.15, 0.6, -heading.z);
}

// The pixel that shows a point of the backdrop, or how far that moves with it.
fn backdrop_offset(offset: vec3f) -> vec2f {
    return offset.xy * vec2f(1.0, -1.0) / (blobs.distance * blobs.pixel_angle);
}

// How a ray's place and heading change with its pixel, or with its colour.
struct Differential {
    place: vec3f,
    heading: vec3f,
}

fn carried(change: Differential, distance: f32, heading: vec3f, normal: vec3f) -> vec3f {
    let place = change.place + distance * change.heading;
    return place + heading * (dot(place, normal) / max(-dot(heading, normal), 0.05));
}

// `normal` faces the ray, which becomes `ratio * before + kick * normal`.
struct Bend {
    before: vec3f,
    after: vec3f,
    normal: vec3f,
    ratio: f32,
    kick: f32,
    curvature: f32,
}

fn bent(change: Differential, distance: f32, bend: Bend, ratio_change: f32) -> Differential {
    let place = carried(change, distance, bend.before, bend.normal);
    let free = ratio_change * bend.before + bend.ratio * change.heading + bend.kick * bend.curvature * place;
    let cosine = dot(bend.normal, bend.after);
    return Differential(place, free - bend.normal * (dot(free, bend.after) * cosine / (cosine * cosine + 0.002)));
}

struct Through {
    // Squared, with how much of the page it hides.
    color: vec4f,
    // Whether the ray grazed a later surface, so that its pixel holds an edge.
    grazed: bool,
}

// What comes out of the surface at `depth` along `ray`.
fn through_glass(ray: vec3f, depth: f32, first_normal: vec3f, width: f32) -> Through {
    var point = ray * depth;
    var heading = ray;
    var is_inside = false;
    let aside = normalize(first_normal - ray * dot(first_normal, ray) + 1e-5) * (width * blobs.pixel_angle);
    var blur = Differential(aside * depth, aside);
    var hue = Differential();
    var travelled = 0.0;
    var passed = vec3f(1.0);
    var color = vec3f(0.0);
    var grazed = false;
    var surfaces = 0;
    var steps = MOST_STEPS;
    loop {
        // The march has a loop of its own, so that rays wait for one another only to be bent.
        var here: Probe;
        var step = 0.0;
        loop {
            here = probe(point, heading);
            step = select(step_from(here, heading, is_inside), 0.0, surfaces == 0);
            steps -= 1;
            if (abs(step) < CLOSE) | (step > 0.5 * NEVER) | (steps <= 0) {
                break;
            }
            point += heading * step;
            travelled += step;
        }
        if abs(step) >= CLOSE {
            break;
        }
        let side = select(1.0, -1.0, is_inside);
        let steepness = length(here.inwards) + 1e-6;
        let normal = select(here.inwards * (-side / steepness), first_normal, surfaces == 0);
        let ratio = select(1.0 / blobs.index, blobs.index, is_inside);
        let incoming = saturate(-dot(heading, normal));
        let squared = 1.0 - ratio * ratio * (1.0 - incoming * incoming);
        let crosses = squared > 0.0;
        let outgoing = select(-incoming, sqrt(abs(squared)), crosses);
        let used = select(1.0, ratio, crosses);
        let kick = used * incoming - outgoing;
        let bend = Bend(heading, normalize(used * heading + kick * normal), normal, used, kick, side * here.squares / steepness);
        blur = bent(blur, travelled, bend, 0.0);
        hue = bent(hue, travelled, bend, select(0.0, -side * ratio * blobs.dispersion / blobs.index, crosses));
        let turn = length(blur.place) * abs(bend.curvature);
        // The first surface's own reflection is the coat's.
        let mirrored = select(0.0, reflectance(select(incoming, outgoing, is_inside)), crosses & (surfaces > 0));
        passed *= transmittance(select(0.0, travelled * blobs.unit, is_inside));
        color += passed * mirrored * studio(reflect(heading, normal), 2.0 * turn);
        passed *= 1.0 - mirrored;
        // An edge is where it only just meets a surface, or only just gets out or fails to.
        grazed |= (surfaces > 0) & (min(incoming * incoming, abs(squared)) < 4.0 * turn);
        travelled = 2.0 * CLOSE;
        point += heading * step + bend.after * travelled;
        heading = bend.after;
        is_inside = is_inside != crosses;
        surfaces += 1;
        if (surfaces == MOST_SURFACES) | (steps <= 0) {
            break;
        }
    }
    let distance = (point.z + blobs.distance) / max(-heading.z, 0.05);
    let towards_eye = vec3f(0.0, 0.0, 1.0);
    let pixel = blobs.middle + backdrop_offset(point + heading * distance);
    let fringe = backdrop_offset(carried(hue, travelled + distance, heading, towards_eye));
    let size = length(backdrop_offset(carried(blur, travelled + distance, heading, towards_eye)));
    // Each channel stands for a third of the spectrum, so a wide fringe blurs it too.
    let spread = max(0.6 * size, 0.25 * length(fringe));
    let green = backdrop(pixel, spread);
    let seen = vec3f(backdrop(pixel - fringe, spread).r, green.g, backdrop(pixel + fringe, spread).b);
    let share = select(backdrop_share(heading), 0.0, is_inside);
    let shown = share * (1.0 - green.a) * dot(passed, vec3f(1.0 / 3.0));
    return Through(vec4f(color + passed * mix(studio(heading, length(blur.heading)), seen * seen, share), 1.0 - shown), grazed);
}
