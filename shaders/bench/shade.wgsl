// The light that a traced path brings back.

import package::generated::{object_band_color, object_black_below, object_body, object_holder_albedo, object_ink_color, object_is_prop};
import package::bench::tables::{FAR, OBJECTS, PAPER_ANGLE};
import package::bench::scene::{bench, decode_irradiance, label_map, linear_sampler, reciprocal, world_from_object, PI};
import package::bench::decal::{decal_uv, ink_coverage};
import package::bench::path::{Path, IN_ROOM, ON_HOLDER, ON_PAPER};
import package::bench::room::{backdrop, coat, table_distance, table_irradiance, table_radiance, TABLE_SCATTERS};
import package::bench::filters::spread;
import package::bench::sky::TOP_LIGHT_RADIANCE;

const PAPER = vec3f(0.922, 0.913, 0.88);
const BLACK = vec3f(0.02);
const PAPER_BACK = vec3f(0.85, 0.84, 0.8);
// The coloured band takes this much of a label's height.
const BAND = 0.218;

// The radiance of the label or holder that a path ends on.
fn solid_radiance(path: Path) -> vec3f {
    let object = path.last_object;
    let normal = path.direction;
    var albedo: vec3f;
    var irradiance: vec3f;
    if path.end == ON_HOLDER {
        albedo = select(object_holder_albedo(object), BLACK, path.origin.y < object_black_below(object));
        // The light map holds what lands on a holder's top as well as beside it. Half of the ambient
        // light is taken to be in the way of its vessel.
        let ambient = 0.5 * bench.room.table_ambient.rgb;
        let beside = max(table_irradiance(path.origin.xz + 1.5 * normal.xz) - ambient, vec3f(0.0)) / bench.room.sun.y;
        let is_prop = object_is_prop(object);
        let sunlight = mix(beside, bench.room.sunlight, is_prop);
        // A prop's side is brightest towards the left strip light, and its underside has the table's light.
        let sides = PI * bench.room.mean_radiance.rgb * (1.0 + 0.75 * is_prop * dot(normal.xz, bench.room.left_strip.turn.xy));
        irradiance = mix(sides, ambient, max(normal.y, (is_prop - 1.0) * normal.y)) + sunlight * max(dot(normal, bench.room.sun), 0.0);
    } else {
        let body = object_body(object);
        let decal = body.decal;
        let uv = decal_uv(decal, PAPER_ANGLE, (path.origin - body.origin) * world_from_object(object));
        let chart = (vec2f(f32(object), f32(path.end - ON_PAPER)) + clamp(uv, vec2f(0.02), vec2f(0.98))) / vec2f(f32(OBJECTS), 2.0);
        let root = textureSampleLevel(label_map, linear_sampler, chart, 0.0).rgb;
        irradiance = decode_irradiance(root);
        let footprint = bench.camera.pixel_angle * path.travelled / (decal.y - decal.x);
        let printed = mix(PAPER, object_ink_color(object), ink_coverage(object, uv, 0.8 * footprint));
        let front = mix(printed, object_band_color(object), saturate((BAND - uv.y) / footprint + 0.5));
        albedo = select(PAPER_BACK, front, path.end == ON_PAPER);
    }
    return albedo * irradiance * (1.0 / PI);
}

struct Shaded {
    radiance: vec3f,
    // The point of the table whose light shows in it, or one far from any.
    table: vec2f,
}

// It takes derivatives, so every pixel of a quad must call it.
fn shade(path: Path, lattice: vec2f, is_branch: bool) -> Shaded {
    let in_room = path.end == IN_ROOM;
    let on_table = in_room & (table_distance(path.origin, path.direction) < FAR);
    // A ray that misses the table still gives its neighbours a point to measure against.
    let ahead = path.origin.xz - path.origin.y * reciprocal(path.direction.y) * path.direction.xz;
    // Only the first sight of the table has its rules and its varnish.
    let mirrored = path.table.z > 0.0;
    let mirrors = on_table & !mirrored;
    let reflectance = select(1.0, coat(path.direction.y), mirrors);
    let table_point = select(ahead, path.table.xy, mirrored);
    let table_weight = select(path.throughput * (1.0 - reflectance), vec3f(path.table.z), mirrored);
    let footprint = spread(table_point, lattice);

    var end = backdrop(
        select(path.origin, vec3f(ahead.x, 0.0, ahead.y), mirrors),
        path.direction * vec3f(1.0, select(1.0, -1.0, mirrors), 1.0),
        lattice,
        is_branch,
    );
    // The varnish blurs away the thin lines that a lens makes of the sun and the strip lights.
    end = select(end, min(end, TOP_LIGHT_RADIANCE), mirrored);
    if on_table & mirrored {
        end = bench.room.table_albedo * table_irradiance(ahead) * (TABLE_SCATTERS / PI);
    }
    if !in_room {
        end = solid_radiance(path);
    }
    var table = vec3f(0.0);
    if mirrors | mirrored {
        table = table_radiance(table_point, footprint);
    }
    let lit = select(select(vec2f(FAR), path.origin.xz, path.end == ON_HOLDER), table_point, mirrors | mirrored);
    return Shaded(path.radiance + path.throughput * reflectance * end + table_weight * table, lit);
}
