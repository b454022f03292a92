// One object in its own frame, and the next thing in it that a ray meets.

import package::generated::object_body;
import package::bench::tables::{FAR, FOOT_HEIGHT, GLASS_THICKNESS, PAPER_ANGLE};
import package::bench::scene::{bench, is_among, world_from_object, FULL, RAISED};
import package::bench::decal::is_on_decal;
import package::bench::lathe::{cross_lathe, lathe_patch, Patch};
import package::bench::liquid::{cross_surface, Level};
import package::bench::stream::{cross_stream, splash_patch};

const GLASS = 1.5;
const WATER = 1.333;

struct Vessel {
    object: i32,
    position: vec3f,
    rotation: mat3x3f,
    radius: f32,
    top: f32,
    holder_top: f32,
    level: Level,
    tint: f32,
    decal: vec4f,
    paper_radius: f32,
    has_paper: bool,
}

fn load_vessel(object: i32) -> Vessel {
    let body = object_body(object);
    let has_paper = body.paper_radius > 0.0;
    // What is plain stands level on the table, and saying so frees the registers for that.
    let position = vec3f(body.origin.x, select(FOOT_HEIGHT, body.origin.y, RAISED), body.origin.z);
    let plane = select(vec4f(0.0, 1.0, 0.0, body.plane.w), body.plane, FULL);
    return Vessel(
        object, position, world_from_object(object), body.radius, body.height, body.holder_top,
        Level(object, plane, body.surface_range, body.ceiling), body.tint,
        body.decal, body.paper_radius, has_paper,
    );
}

fn to_world(vessel: Vessel, direction: vec3f) -> vec3f {
    return select(direction, vessel.rotation * direction, FULL);
}

fn to_vessel(vessel: Vessel, direction: vec3f) -> vec3f {
    return select(direction, direction * vessel.rotation, FULL);
}

// From the room's axes to those of a prop that lies on its side, or back.
fn laid(object: i32, vector: vec3f) -> vec3f {
    return select(select(vector, vector.yxz, RAISED & is_among(object, bench.along_x)), vector.xzy, RAISED & is_among(object, bench.along_z));
}

// A ray in a vessel's frame.
struct Ray {
    origin: vec3f,
    direction: vec3f,
    inside: bool,
    submerged: bool,
    // Where to start looking for glass: the slab, and how far along.
    slab: i32,
    start: f32,
    // Where it leaves the vessel's bound.
    end: f32,
}

// How far a ray goes before it is further than `radius` from the axis.
fn leaving(origin: vec3f, direction: vec3f, radius: f32) -> f32 {
    let a = max(dot(direction.xz, direction.xz), 1e-6);
    let b = dot(origin.xz, direction.xz);
    return (sqrt(max(b * b - a * (dot(origin.xz, origin.xz) - radius * radius), 0.0)) - b) / a;
}

// How far off a ray from outside meets the front of the paper, or FAR. Backwards, it leaves there.
fn paper_distance(vessel: Vessel, ray: Ray) -> f32 {
    let distance = ray.start - leaving(ray.origin + ray.start * ray.direction, -ray.direction, vessel.paper_radius);
    let point = ray.origin + distance * ray.direction;
    let on_cylinder = (distance > 0.0) & (dot(point.xz, point.xz) < 1.003 * vessel.paper_radius * vessel.paper_radius);
    return select(FAR, distance, vessel.has_paper & on_cylinder & is_on_decal(vessel.decal, cos(PAPER_ANGLE), point));
}

struct Hit {
    // FAR if there is none.
    distance: f32,
    face: Patch,
    // The refractive index of what lies just behind the face.
    index: f32,
    // If neither, it is the liquid's surface.
    on_glass: bool,
    on_splash: bool,
    // The slab of glass that it is in, and that slab's heights.
    slab: i32,
    heights: vec2f,
    capsule: i32,
}

// `paper` is the distance to the label's front, which counts as glass here.
fn next_hit(vessel: Vessel, ray: Ray, paper: f32) -> Hit {
    let side = select(1.0, -1.0, ray.inside);
    let row = 2 * vessel.object + i32(ray.inside);
    let end = ray.end;
    var glass = cross_lathe(row, ray.slab, side, ray.origin, ray.direction, ray.start, end);
    glass.distance = min(glass.distance, paper);
    glass.slab = select(glass.slab, ray.slab, paper < FAR);
    glass.on_step &= paper >= FAR;
    let surface = cross_surface(vessel.level, ray.submerged, ray.origin, ray.direction, select(0.0, min(glass.distance, end), ray.inside));

    let on_glass = glass.distance <= surface.w;
    let on_holder = !ray.inside & (glass.heights.y < vessel.holder_top) & (paper >= FAR);
    let thickness = select(GLASS_THICKNESS, 0.0, on_holder);
    let wall = lathe_patch(glass, side, ray.origin + glass.distance * ray.direction, ray.direction, thickness);
    let normal = select(normalize(surface.xyz), wall.normal, on_glass);

    var hit = Hit(
        min(glass.distance, surface.w),
        Patch(normal, wall.tangent, wall.curvature * f32(on_glass), wall.thickness * f32(on_glass)),
        select(select(1.0, WATER, ray.submerged), GLASS, on_glass),
        on_glass, false, select(ray.slab, glass.slab, on_glass), glass.heights, 0,
    );
    if FULL {
        let origin = to_world(vessel, ray.origin) + vessel.position;
        let direction = to_world(vessel, ray.direction);
        let splash = cross_stream(origin, direction, select(min(hit.distance, end), 0.0, ray.submerged | is_among(vessel.object, bench.along_x | bench.along_z)));
        if splash.distance < hit.distance {
            var face = splash_patch(splash, origin + splash.distance * direction);
            face.normal = to_vessel(vessel, face.normal);
            face.tangent = to_vessel(vessel, face.tangent);
            hit = Hit(splash.distance, face, WATER, false, true, ray.slab, glass.heights, splash.capsule);
        }
    }
    return hit;
}
