// Takes a path into one object and out again, a wall or a surface at each step.
// Neighbouring rays take different turns, so a step chooses among its outcomes and seldom branches.

import package::generated::{object_holder_radii, object_ink_color};
import package::bench::tables::{FAR, FIRST_SLAB, GRADUATION_ANGLE, NOTHING, STREAM};
import package::bench::scene::{bench, capsule_tint, BRANCHES, FAINT, FULL};
import package::bench::decal::{decal_uv, ink_coverage, is_on_decal};
import package::bench::interaction::{interact, look_up, reflection, Interaction};
import package::bench::medium::{through_liquid, transmittance, Passage};
import package::bench::path::{focus_here, has, is_negligible, Path, IN_ROOM, MAIN, MIRRORED, ON_HOLDER, ON_PAPER, SCATTERED, TURN, WET};
import package::bench::vessel::{laid, leaving, load_vessel, next_hit, paper_distance, to_vessel, to_world, Hit, Ray, Vessel};

const MOST_STEPS = 8;
const STEEP_IN_LIQUID = 0.5;
// Enamel is thin, and glows by this much with the sun that reaches either of its sides.
const SUN_ON_ENAMEL = 0.2;
// White marks are printed on a dark keyline, so that they show against the table too. From too far
// off to be read, it would only be a smear.
const KEYLINE_MM = 0.3;
const KEYLINE_COVERAGE = 0.72;

// The graduations at `point`: their radiance times their coverage, and their coverage.
fn graduations(vessel: Vessel, point: vec3f, pixel: f32) -> vec4f {
    let uv = decal_uv(vessel.decal, GRADUATION_ANGLE, point);
    let enamel = object_ink_color(vessel.object) * (0.5 * (bench.room.table_radiance.rgb + bench.room.mean_radiance.rgb) + SUN_ON_ENAMEL);
    let per_height = 1.0 / (vessel.decal.y - vessel.decal.x);
    let ink = ink_coverage(vessel.object, uv, 0.8 * pixel * per_height);
    let keyline = min(3.0 * ink_coverage(vessel.object, uv, (KEYLINE_MM + 1.5 * pixel) * per_height), KEYLINE_COVERAGE * saturate(2.0 - 2.0 * pixel));
    return vec4f(enamel * ink, mix(keyline, 1.0, ink));
}

// Up to its fork a branch is the main path, whose light is not counted twice.
fn is_before_fork(path: Path, branch: i32) -> bool {
    return BRANCHES & (path.forks <= branch);
}

fn add_light(path: ptr<function, Path>, light: vec3f, branch: i32) {
    (*path).radiance += (*path).throughput * select(light, vec3f(0.0), is_before_fork(*path, branch));
}

// Takes the path as far as `hit`, through any liquid and graduations. Returns the liquid's tint.
fn approach(path: ptr<function, Path>, vessel: Vessel, ray: Ray, hit: Hit, branch: i32) -> vec3f {
    let distance = select(0.0, hit.distance, hit.distance < FAR);
    (*path).travelled += distance;
    var liquid = Passage(vec3f(1.0), vec3f(0.0));
    if ray.submerged {
        liquid = through_liquid(vessel.object, vessel.tint, ray.origin, ray.direction, distance);
    }
    add_light(path, liquid.glow, branch);
    (*path).throughput *= liquid.transmittance;

    let point = ray.origin + distance * ray.direction;
    var print = vec4f(0.0);
    // A ray that a meniscus has sent down its tube would glance off a random few of them.
    let is_piped = ray.submerged & (ray.direction.y < -STEEP_IN_LIQUID);
    if !FAINT & !is_piped & hit.on_glass & (distance > 0.0) & !vessel.has_paper & is_on_decal(vessel.decal, cos(GRADUATION_ANGLE), point) {
        print = graduations(vessel, point, bench.camera.pixel_angle * (*path).travelled);
    }
    focus_here(path, print.a > 0.1);
    add_light(path, print.rgb, branch);
    (*path).throughput *= 1.0 - print.a;
    return liquid.transmittance;
}

// Takes the path past `met` or, if it `branches`, back off it.
fn divide(path: ptr<function, Path>, hit: Hit, met: Interaction, branch: i32, branches: bool) {
    (*path).throughput *= select(1.0 - met.reflectance, met.reflectance, branches);
    if FULL & hit.on_splash & !branches {
        (*path).throughput *= transmittance(capsule_tint(hit.capsule), met.within.length);
    }
    // Light that the wall holds on to comes out somewhere low, and so is the light of the room's floor.
    let is_lost = met.is_piped & !branches;
    add_light(path, select(vec3f(0.0), bench.room.nadir, is_lost), branch);
    (*path).throughput *= f32(!is_lost);
    (*path).table.z = select((*path).table.z, 0.0, branches);
    (*path).forks += i32(met.forks);
}

fn extend_signature(path: ptr<function, Path>, vessel: Vessel, ray: Ray, hit: Hit, met: Interaction) {
    let is_curved = !hit.on_glass | (abs(met.face.curvature.y) > 0.2) | (met.within.cosine < 0.3);
    let turn = TURN * (u32(4 * vessel.object + 1) + select(0u, 2u, met.is_trapped));
    let signature = ((*path).signature + 32u * ((*path).signature & ~(TURN - 1u)) + turn)
        | select(0u, SCATTERED, is_curved) | select(0u, WET, ray.submerged & (met.distance > 2.0));
    (*path).signature = select(signature, (*path).signature, met.is_open);
    focus_here(path, !met.is_open & (is_curved | met.on_paper | met.on_holder));
    let is_first = !met.is_open & ((*path).first_object == NOTHING);
    (*path).first_object = select((*path).first_object, select(vessel.object, STREAM, hit.on_splash), is_first);
}

struct Step {
    normal: vec3f,
    met_anything: bool,
    // Whether the traversal is over.
    is_last: bool,
}

// Moves `ray` to `hit` and through it.
fn take_step(path: ptr<function, Path>, ray: ptr<function, Ray>, vessel: Vessel, hit: Hit, branch: i32) -> Step {
    let was = *ray;
    let tint = approach(path, vessel, was, hit, branch);
    let met = interact(vessel, was, hit);
    let branches = BRANCHES & met.forks & ((*path).forks == branch);
    let is_past = BRANCHES & (branch != MAIN) & !is_before_fork(*path, branch);
    let pixel = bench.camera.pixel_angle * (*path).travelled * select(1.0, 8.0, is_past);
    let mirrored = reflection(vessel, was, met, pixel, was.submerged | has(*path, WET | MIRRORED));
    // From under the liquid, the mirrored branch has about as far again to go through it.
    // A traced one takes back what was looked up for it.
    let weight = (*path).throughput * tint * (met.reflectance * select(1.0, -f32(branches), is_before_fork(*path, branch)));
    divide(path, hit, met, branch, branches);
    extend_signature(path, vessel, was, hit, met);

    let ends = (met.on_holder | met.on_paper) & !branches;
    let stays = met.is_open | ends;
    let passes = !stays & !met.is_trapped & !branches;
    (*path).end = select(IN_ROOM, select(ON_PAPER + i32(was.inside), ON_HOLDER, met.on_holder), ends);

    // From one sample to the next, a traced branch is mirrored by the near face or the far one.
    let by_near_face = branches & (bench.sampling.random * met.reflectance >= met.far_reflectance);
    let turned_back = reflect(was.direction, select(met.within.normal, met.face.normal, by_near_face));
    let came_back = select(met.beyond + reflect(met.beyond - met.point, met.within.normal), met.point + 0.02 * met.face.normal, by_near_face);
    let origin = select(select(came_back, met.beyond, passes), met.point, stays);
    let direction = select(select(turned_back, met.onward, passes), was.direction, stays);
    let inside = was.inside != (met.in_mouth | (passes & met.on_wall));
    let stays_submerged = was.submerged & !met.in_mouth;
    let submerged = select(stays_submerged, met.into_liquid, passes);
    let end = leaving(origin, direction, vessel.radius);
    *ray = Ray(origin, direction, inside, submerged, hit.slab, 0.0, end);

    // Nothing more is in the way of a ray that leaves a convex wall and its bound in one slab.
    let exit = origin.y + direction.y * end;
    let is_clear = (met.face.curvature.y <= 0.0) & (exit > max(hit.heights.x, vessel.holder_top)) & (exit < hit.heights.y);
    let is_out = passes & met.on_wall & (met.on_rim | (!inside & (is_clear | (origin.y < vessel.holder_top))));
    // This comes last, when the fewest values are waiting in registers.
    if met.forks {
        (*path).radiance += weight * look_up(mirrored);
    }
    let is_last = ends | is_out | (met.is_open & !(met.in_mouth & inside));
    return Step(met.face.normal, !met.is_open, is_last);
}

struct Exit {
    turned: bool,
    // A drop outside the object's bound turned it last.
    is_astray: bool,
}

// The search for its glass begins `start` along the path.
fn traverse(path: ptr<function, Path>, object: i32, start: f32, branch: i32) -> Exit {
    let vessel = load_vessel(object);
    let origin = to_vessel(vessel, laid(object, (*path).origin - vessel.position));
    let direction = to_vessel(vessel, laid(object, (*path).direction));
    var ray = Ray(origin, direction, false, false, FIRST_SLAB, start, leaving(origin, direction, vessel.radius));
    // Only the first step can meet it. As a variable that the loop resets, it gets dark edges on Mesa 22.3's OpenGL llvmpipe.
    let paper = paper_distance(vessel, ray);
    var step: Step;
    var turned = false;
    var steps = 0;
    loop {
        step = take_step(path, &ray, vessel, next_hit(vessel, ray, select(FAR, paper, steps == 0)), branch);
        turned |= step.met_anything;
        steps++;
        if step.is_last | (steps >= MOST_STEPS) | is_negligible(*path) {
            break;
        }
    }
    (*path).radiance += select((*path).throughput * bench.room.nadir, vec3f(0.0), step.is_last);
    (*path).throughput *= f32(step.is_last);

    let onward = ray.direction;
    ray.direction = select(step.normal, onward, (*path).end == IN_ROOM);
    // A ray that comes down inside a holder sees the table through its hole, or the holder.
    if !FAINT & turned & (ray.origin.y < vessel.holder_top + 0.03) {
        let radii = object_holder_radii(object);
        let hole = radii.y;
        // The slabs of an empty ring have no hole, so the ray has ended on its lid.
        let on_lid = (*path).end == ON_HOLDER;
        let landing = ray.origin.xz - ray.origin.y * onward.xz / onward.y;
        let is_within = (onward.y < 0.0) & (length(ray.origin.xz) < select(radii.x, select(0.0, hole, vessel.top < vessel.holder_top), on_lid));
        let is_blocked = length(landing) >= hole;
        let normal = select(vec3f(0.0, 1.0, 0.0), -normalize(vec3f(landing.x, 1e-3, landing.y)), hole > 0.0);
        (*path).end = select((*path).end, select(IN_ROOM, ON_HOLDER, is_blocked), is_within);
        ray.direction = select(ray.direction, select(onward, normal, is_blocked), is_within);
    }
    (*path).origin = laid(object, to_world(vessel, ray.origin)) + vessel.position;
    (*path).direction = laid(object, to_world(vessel, ray.direction));
    (*path).last_object = object;
    let is_astray = FULL & turned & (dot(ray.origin.xz, ray.origin.xz) > vessel.radius * vessel.radius);
    return Exit(turned, is_astray);
}
