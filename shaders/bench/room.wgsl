// The table, the wall and the sky. Every edge is box-filtered over the footprint that it is given.

import package::bench::tables::FAR;
import package::bench::scene::{bench, decode_irradiance, light_map, linear_sampler, reciprocal, sky_map, wall_map, PI};
import package::bench::filters::{grid, overlap, spread};
import package::bench::sky::{light_coverage, lights, sky_gradient, sky_uv, sun_disc, unlit_sky, SKY_BRIGHTEST};

const TILE = vec2f(50.0, 25.0);
// How much each tile's shade may differ from the next, and how much lighter their grout is.
const TILE_VARIETY = 0.03;
const WHITE_TILE = vec3f(0.88, 0.9, 0.94);
const GROUT = vec3f(0.135, 0.145, 0.145);

// Of the light that it gets, at a glancing view: what its rules and its varnish leave.
const TABLE_SCATTERS = 0.85;
// The same from above, between the rules.
const UNDER_VARNISH = 0.96;
// Of the open table's light, what is left near glassware and deep within it, where its shadows fall.
const NEAR_GLASSWARE = 0.7;
const WITHIN_GLASSWARE = 0.5;
// The share of the studio's lights that a vessel's walls, label and liquid hide from deep within it.
const HIDDEN_WITHIN = 0.7;

fn wall_irradiance(point: vec2f) -> vec3f {
    let root = textureSampleLevel(wall_map, linear_sampler, point * bench.map_from_wall.xy + bench.map_from_wall.zw, 0.0).rgb;
    return decode_irradiance(root);
}

// How far along the ray the table is, or FAR.
fn table_distance(origin: vec3f, direction: vec3f) -> f32 {
    let t = -origin.y * reciprocal(direction.y);
    let point = origin.xz + t * direction.xz;
    let on_table = (point.y > bench.room.back) & (point.y < bench.room.front) & (abs(point.x) < bench.room.half_width);
    return select(FAR, t, on_table & (direction.y < 0.0) & (origin.y >= 0.0));
}

// Schlick's Fresnel term, for the varnish on the table and the holders.
fn coat(cosine: f32) -> f32 {
    let grazing = 1.0 - abs(cosine);
    let squared = grazing * grazing;
    return 0.04 + 0.96 * squared * squared * grazing;
}

// Its alpha is 0 on a white tile.
fn light_map_at(point: vec2f) -> vec4f {
    return textureSampleLevel(light_map, linear_sampler, point * bench.map_from_table.xy + bench.map_from_table.zw, 0.0);
}

fn table_irradiance(point: vec2f) -> vec3f {
    return decode_irradiance(light_map_at(point).rgb);
}

// The light that the table scatters, beneath its varnish.
fn table_radiance(point: vec2f, footprint: vec2f) -> vec3f {
    let fine = grid(point, footprint, vec2f(10.0), 0.35);
    let bold = grid(point, footprint, vec2f(50.0), 0.6);
    let ruled = mix(mix(vec3f(1.0), vec3f(0.714, 0.731, 0.781), fine), vec3f(0.468, 0.51, 0.594), bold);
    let light = light_map_at(point);
    return mix(WHITE_TILE, bench.room.table_albedo * ruled, light.a) * decode_irradiance(light.rgb) * (1.0 / PI);
}

// The room without its patterns, for the weak branch at each interface.
// `blur` is the angle that one pixel spreads over, sideways and up.
fn environment(origin: vec3f, direction: vec3f, blur: vec2f) -> vec3f {
    let to_edge = select(origin.z - bench.room.back, bench.room.lit_depth + bench.room.back - origin.z, direction.z > 0.0);
    let run = max(abs(direction.z) / max(to_edge, 1.0), abs(direction.x) / max(bench.room.half_width, 1.0));
    let on_table = saturate(0.5 - (direction.y + origin.y * run) / blur.y) * min(bench.room.half_width, 1.0);
    var table = vec3f(0.0);
    if on_table > 0.0 {
        table = table_irradiance(origin.xz + direction.xz * (origin.y / max(-direction.y, 0.02)));
    }
    // A branch as blurred as this is deep in the glassware, which hides much of the room from it.
    let buried = saturate(2.0 * min(blur.x, blur.y)) * bench.room.studio;
    table = mix(bench.room.table_albedo * table * (UNDER_VARNISH / PI), mix(NEAR_GLASSWARE, WITHIN_GLASSWARE, buried) * bench.room.table_radiance.rgb, saturate(2.0 * max(blur.x, blur.y)));

    let onward = vec3f(direction.x, select(direction.y, -direction.y, on_table > 0.5), direction.z);
    let on_wall = (direction.z < 0.0) & (onward.y < (bench.room.wall_height - origin.y) * run);

    let beyond = select(sky_gradient(onward) + lights(light_coverage(onward, blur) * (1.0 - HIDDEN_WITHIN * buried)), bench.room.wall_radiance.rgb, on_wall) + sun_disc(onward, blur);
    return mix(beyond, table, on_table * (1.0 - coat(direction.y)));
}

// The wall and the sky. It takes derivatives, so every pixel of a quad must call it.
// A sky that `is_filtered` costs more, and does not sparkle after several reflections.
// The wall has one side, and so never hides the bench from behind.
fn backdrop(origin: vec3f, direction: vec3f, lattice: vec2f, is_filtered: bool) -> vec3f {
    let t = (bench.room.back - origin.z) * reciprocal(direction.z);
    let point = origin.xy + t * direction.xy;
    let footprint = spread(point, lattice);

    let index = floor(point / TILE);
    let variety = 3.0 * index.x + 5.0 * index.y + index.x * index.y * index.y;
    let shade = 1.0 + TILE_VARIETY * (variety - 7.0 * floor((variety + 0.5) / 7.0) - 3.0);
    let albedo = mix(bench.room.wall_albedo * shade, bench.room.wall_albedo + GROUT, grid(point, footprint, TILE, 1.1));
    let inside = saturate((vec2f(bench.room.half_width, bench.room.wall_height) - abs(point)) / min(footprint, vec2f(4.0)) + 0.5);
    let on_wall = select(0.0, inside.x * inside.y, (direction.z < 0.0) & (t > -1.0) & (point.y > -10.0));

    var sky = vec3f(0.0);
    let blur = vec2f(min(0.7 * length(fwidth(direction)) + 1e-4, 0.8));
    if is_filtered {
        sky = unlit_sky(direction, blur) + lights(light_coverage(direction, blur));
    } else if on_wall < 1.0 {
        let root = textureSampleLevel(sky_map, linear_sampler, sky_uv(direction), 0.0).rgb;
        sky = SKY_BRIGHTEST * (root * root) * (root * root);
    }
    var room = sky;
    if on_wall > 0.0 {
        room = mix(sky, albedo * wall_irradiance(point) * (1.0 / PI), on_wall);
    }
    // Through a lens, the sun would be a line too thin for one sample.
    const SUN_BLUR = 0.045;
    return room + sun_disc(direction, vec2f(SUN_BLUR));
}
