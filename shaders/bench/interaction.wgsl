// What a ray finds at a hit, and what the branch mirrored there would see.

import package::bench::tables::{FAR, PAPER_ANGLE};
import package::bench::scene::{bench, FAINT};
import package::bench::decal::is_on_decal;
import package::bench::lathe::Patch;
import package::bench::liquid::is_submerged;
import package::bench::room::environment;
import package::bench::vessel::{leaving, to_world, Hit, Ray, Vessel, WATER};
import package::bench::wall::{enter_wall, leave_wall, Within};

// In millimetres below a vessel's top: the rounding that the plane of its mouth is allowed, and
// the rim's round edge, which is as deep as half the glass is thick.
const MOUTH_DEPTH = 0.0025;
const RIM_DEPTH = 0.22;
// Per millimetre. Nothing but a rim bends more sharply than the second.
const RIM_CURVATURE = 4.0;
const LEAST_RIM_CURVATURE = 3.0;

struct Interaction {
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
    // The far face mirrors all of it.
    is_trapped: bool,
    // The wall beneath the rim holds on to it.
    is_piped: bool,
    // The ray divides into two branches.
    forks: bool,
}

fn interact(vessel: Vessel, ray: Ray, hit: Hit) -> Interaction {
    let is_hit = hit.distance < FAR;
    let distance = select(0.0, hit.distance, is_hit);
    let point = ray.origin + distance * ray.direction;

    var face = hit.face;
    let on_glass = is_hit & hit.on_glass;
    let on_holder = on_glass & (face.thickness == 0.0);
    let in_mouth = on_glass & !on_holder & (point.y > vessel.top - MOUTH_DEPTH);
    let on_wall = on_glass & !on_holder & !in_mouth;
    let on_surface = !hit.on_glass & !hit.on_splash;
    // A ray that enters just short of the rim leaves through the rim's round edge.
    face.curvature.y = select(face.curvature.y, RIM_CURVATURE, on_wall & ray.inside & (point.y > vessel.top - RIM_DEPTH));
    let on_rim = on_wall & (face.curvature.y > LEAST_RIM_CURVATURE);

    let within = enter_wall(face, ray.direction, select(1.0, WATER, ray.submerged) / hit.index);
    let is_piped = on_rim & heads_down_wall(vessel, ray, point, within.direction);
    let beyond = point + within.length * within.direction;
    let into_liquid = is_submerged(vessel.level, beyond, on_wall & !ray.inside & !on_rim) | (on_surface & !ray.submerged);
    let out = leave_wall(within, hit.index / select(1.0, WATER, into_liquid));
    let is_trapped = out.is_trapped & !on_rim & !hit.on_splash & !on_holder;

    let on_decal = on_wall & is_on_decal(vessel.decal, cos(PAPER_ANGLE), select(point, beyond, ray.inside));
    let on_paper = on_decal & vessel.has_paper & !(ray.inside & is_trapped);
    let is_open = !is_hit | in_mouth;
    let forks = !is_open & !is_trapped & !(on_paper & !ray.inside);
    let far_reflectance = select((1.0 - within.reflectance) * out.reflectance, 0.0, on_holder);
    return Interaction(
        distance, point, beyond, face, within, out.direction, into_liquid,
        far_reflectance, select(0.0, within.reflectance + far_reflectance, forks),
        is_open, in_mouth, on_wall, on_rim, on_surface, on_holder, on_paper, is_trapped, is_piped, forks,
    );
}

// Whether a ray inside the rim heads down the wall beneath, too flatly to get out of it.
fn heads_down_wall(vessel: Vessel, ray: Ray, point: vec3f, direction: vec3f) -> bool {
    let outward = dot(direction.xz, normalize(point.xz));
    let from_above = (ray.direction.y < 0.0) | (point.y > vessel.top - RIM_DEPTH);
    // Rims flare at about 45 degrees. These are root 2 times the ray's parts along the wall and across it.
    const LEAST_ALONG = 0.55;
    // Past the critical angle of glass, which gives 1.05, with a little for the flare's bend.
    const MOST_ACROSS = 1.15;
    return from_above & (outward + direction.y < -LEAST_ALONG) & (abs(outward - direction.y) < MOST_ACROSS);
}

// A faint image mirrors the sky, and this much for the studio's lights.
const FAINT_STUDIO = 0.1;
// Two reflections are spread over this many times their separation, when they are equally bright.
const MERGED_SPREAD = 7.0;
// Per millimetre: twice the curvature of a meniscus, which a surface has no record of.
const SURFACE_BEND = 0.4;
// Per millimetre: even a flat face spreads a pixel, by its angle at arm's length.
const LEAST_BEND = 0.006;
// The angle over which a vessel of liquid spreads a beam.
const LENS_BLUR = 0.6;
// The most of a branch that is taken to be mirrored again, and so to see the whole room.
const MOST_REFLECTED_AGAIN = 0.08;

// The mirrored branch, in the room's frame.
struct Reflection {
    origin: vec3f,
    direction: vec3f,
    blur: vec2f,
    meets_paper: bool,
    // The share that is mirrored again and again, and so sees all the lights.
    again: f32,
}

// A pixel is `pixel` wide at `met`. A branch that `is_blurred` goes back through a lens or a mirror,
// and no longer sees the lights sharply.
fn reflection(vessel: Vessel, ray: Ray, met: Interaction, pixel: f32, is_blurred: bool) -> Reflection {
    // By symmetry, light that the far face mirrors leaves as if the near face had its normal.
    // The two images are taken as one, wide enough for both.
    let near = met.within.reflectance;
    let normal = normalize(near * met.face.normal + (met.far_reflectance + 1e-6) * met.within.normal);
    let direction = reflect(ray.direction, normal);
    let apart = MERGED_SPREAD * min(near, met.far_reflectance) / (met.reflectance + 1e-4) * distance(met.face.normal, met.within.normal);
    let bend = select(abs(met.face.curvature) * (2.0 / max(met.within.cosine, 0.2)), vec2f(SURFACE_BEND), met.on_surface);
    let blur = pixel * (bend + LEAST_BEND) + select(vec2f(apart, 0.0), vec2f(LENS_BLUR), is_blurred);
    let opposite = met.point + direction * leaving(met.point, direction, vessel.paper_radius);
    let meets_paper = ray.inside & vessel.has_paper & is_on_decal(vessel.decal, cos(PAPER_ANGLE), opposite);
    let again = min(0.5 * met.reflectance, MOST_REFLECTED_AGAIN) * f32(!is_blurred);
    return Reflection(to_world(vessel, met.point) + vessel.position, to_world(vessel, direction), blur, meets_paper, again);
}

// What the mirrored branch sees, without tracing it.
fn look_up(mirrored: Reflection) -> vec3f {
    if FAINT {
        return bench.room.horizon + FAINT_STUDIO * bench.room.studio;
    }
    let room = environment(mirrored.origin, mirrored.direction, mirrored.blur);
    return mix(select(room, bench.room.table_radiance.rgb, mirrored.meets_paper), bench.room.mean_radiance.rgb, mirrored.again);
}
