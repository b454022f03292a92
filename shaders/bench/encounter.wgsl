// What a ray finds at a hit, and what the branch mirrored there would see.

import package::bench::scene::{bench, FAR, FAINT};
import package::bench::decal::{is_on_decal, PAPER_RADIUS};
import package::bench::lathe::Patch;
import package::bench::liquid::is_submerged;
import package::bench::room::glance;
import package::bench::vessel::{leaving, to_world, Hit, Ray, Vessel, WATER};
import package::bench::wall::{enter_wall, leave_wall, Within};

struct Encounter {
    distance: f32,
    // On the near face and on the far one.
    point: vec3f,
    beyond: vec3f,
    face: Patch,
    within: Within,
    // The ray's direction past the far face, and whether liquid is there.
    onward: vec3f,
    into_liquid: bool,
    // The share of the ray that the far face mirrors, and that both do.
    far_reflectance: f32,
    reflectance: f32,
    // Nothing is there, or only the plane of the vessel's mouth.
    is_open: bool,
    in_mouth: bool,
    on_wall: bool,
    on_rim: bool,
    on_surface: bool,
    on_holder: bool,
    on_paper: bool,
    on_graduations: bool,
    // The far face mirrors all of it.
    is_trapped: bool,
    // The ray divides into two branches.
    forks: bool,
}

fn encounter(vessel: Vessel, ray: Ray, hit: Hit) -> Encounter {
    let is_hit = hit.distance < FAR;
    let distance = select(0.0, hit.distance, is_hit);
    let point = ray.origin + distance * ray.direction;

    var face = hit.face;
    let on_glass = is_hit & hit.on_glass;
    let on_holder = on_glass & (face.thickness == 0.0);
    let in_mouth = on_glass & !on_holder & (point.y > vessel.top - 0.0025);
    let on_wall = on_glass & !on_holder & !in_mouth;
    let on_surface = !hit.on_glass & !hit.on_splash;
    // A ray that enters just short of the rim leaves through the rim's round edge.
    face.curvature.y = select(face.curvature.y, 4.0, on_wall & ray.inside & (point.y > vessel.top - 0.22));
    let on_rim = on_wall & (face.curvature.y > 3.0);

    let within = enter_wall(face, ray.direction, select(1.0, WATER, ray.submerged) / hit.index);
    let beyond = point + within.length * within.direction;
    let into_liquid = is_submerged(vessel.level, beyond, on_wall & !ray.inside & !on_rim) | (on_surface & !ray.submerged);
    let out = leave_wall(within, hit.index / select(1.0, WATER, into_liquid));
    let is_trapped = out.is_trapped & !on_rim & !hit.on_splash & !on_holder;

    let on_decal = on_wall & is_on_decal(vessel.decal, vessel.decal_cosine, select(point, beyond, ray.inside));
    let on_paper = on_decal & vessel.has_paper & !(ray.inside & is_trapped);
    let is_open = !is_hit | in_mouth;
    let forks = !is_open & !is_trapped & !(on_paper & !ray.inside);
    let far_reflectance = select((1.0 - within.reflectance) * out.reflectance, 0.0, on_holder);
    let on_graduations = !FAINT & on_decal & !vessel.has_paper;
    return Encounter(
        distance, point, beyond, face, within, out.direction, into_liquid,
        far_reflectance, select(0.0, within.reflectance + far_reflectance, forks),
        is_open, in_mouth, on_wall, on_rim, on_surface, on_holder, on_paper, on_graduations, is_trapped, forks,
    );
}

// Whether a ray inside the rim heads down the wall beneath, too flatly to get out of it.
fn is_piped(vessel: Vessel, ray: Ray, met: Encounter) -> bool {
    let direction = met.within.direction;
    let outward = dot(direction.xz, normalize(met.point.xz));
    let from_above = (ray.direction.y < 0.0) | (met.point.y > vessel.top - 0.2);
    // Rims flare at about 45 degrees.
    return met.on_rim & from_above & (outward + direction.y < -0.55) & (abs(outward - direction.y) < 1.15);
}

// What the mirrored branch sees, without tracing it. A pixel is `pixel` wide there. A branch that
// `is_blurred` goes back through a lens or a mirror, and no longer sees the lights sharply.
fn guess(vessel: Vessel, ray: Ray, met: Encounter, pixel: f32, is_blurred: bool) -> vec3f {
    if FAINT {
        return bench.room.horizon + 0.1 * bench.room.studio;
    }
    // By symmetry, light that the far face mirrors leaves as if the near face had its normal.
    // The two images are taken as one, wide enough for both.
    let near = met.within.reflectance;
    let normal = normalize(near * met.face.normal + (met.far_reflectance + 1e-6) * met.within.normal);
    let direction = reflect(ray.direction, normal);
    let apart = 7.0 * min(near, met.far_reflectance) / (met.reflectance + 1e-4) * distance(met.face.normal, met.within.normal);
    let bend = select(abs(met.face.curvature) * (2.0 / max(met.within.cosine, 0.2)), vec2f(0.4), met.on_surface);
    let blur = pixel * (bend + 0.006) + select(vec2f(apart, 0.0), vec2f(0.6), is_blurred);
    let room = glance(to_world(vessel, met.point) + vessel.position, to_world(vessel, direction), blur);

    let opposite = met.point + direction * leaving(met.point, direction, PAPER_RADIUS);
    let meets_paper = ray.inside & vessel.has_paper & is_on_decal(vessel.decal, vessel.decal_cosine, opposite);
    // Where glass mirrors strongly, the branch is mirrored again and again, and sees all the lights.
    let all_round = bench.room.horizon + 0.6 * bench.room.studio;
    let again = min(0.9 * met.reflectance, 0.3) * f32(!is_blurred);
    return mix(select(room, bench.room.table_glow, meets_paper), all_round, again);
}
