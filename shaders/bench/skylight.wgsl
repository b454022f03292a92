// The light on the table and the wall from everything but the sun's beam, with the soft shade of
// whatever stands there. A light is taken as a range of azimuths by a range of elevations, and an
// occluder hides its own such range of it.

import package::bench::tables::{Occluder, Occluders, Panel};
import package::bench::scene::{bench, encode_irradiance, PI};
import package::bench::room::coat;
import package::bench::sky::form_factor;

@group(0) @binding(3) var<uniform> occluders: Occluders;

// An occluder, from a point that it may shade.
struct Silhouette {
    // Towards it, along x and z.
    way: vec2f,
    distance: f32,
    // An angle.
    half_width: f32,
    // The sines of the elevations of its foot and its top.
    rise: vec2f,
}

fn silhouette(occluder: Occluder, point: vec3f) -> Silhouette {
    let offset = occluder.centre - point.xz + 1e-4;
    let distance = length(offset);
    // A cylinder's near side is on average this much nearer than its axis.
    let near = max(distance - 0.25 * PI * occluder.radius, 0.1);
    let heights = occluder.heights - point.y;
    let half_width = select(asin(min(occluder.radius / distance, 1.0)), PI, distance < occluder.radius);
    return Silhouette(offset / distance, distance, half_width, heights * inverseSqrt(heights * heights + near * near));
}

// The share of a light `light` wide to each side that lies within `half` of an angle `aside` from it.
fn share_across(aside: f32, half: f32, light: f32) -> f32 {
    return saturate(min(half + light - aside, 2.0 * min(half, light)) / (2.0 * light));
}

// The share of a light's elevations that are `hidden`. The table weighs each by its sine.
fn share_up(hidden: vec2f, light: vec2f, on_table: bool) -> f32 {
    let sines = vec4f(clamp(hidden, light.xx, light.yy), light);
    let weighed = select(sines, sines * sines, on_table);
    return (weighed.y - weighed.x) / (weighed.w - weighed.z);
}

// The share of a panel's light that gets past. None comes from below the sine `lowest`.
fn past(occluder: Occluder, seen: Silhouette, panel: Panel, lowest: f32, on_table: bool) -> vec3f {
    let aside = acos(clamp(dot(seen.way, panel.turn.xy), -1.0, 1.0));
    let light = panel.half_size.x / panel.turn.w;
    // Liquid is a lens, which takes light out of its shadow and spreads it over a fan.
    let fan = seen.half_width + occluder.spread;
    let given_back = occluder.transmittance * (share_across(aside, fan, light) * seen.half_width / fan);
    let up = share_up(seen.rise, vec2f(max(panel.rise.x, lowest), panel.rise.y), on_table);
    return 1.0 - up * (share_across(aside, seen.half_width, light) - given_back);
}

// Sunlight that an occluder's faces mirror onto the table, which photons do not follow, as a share of
// the open sun's. An upright cylinder sends it out on a cone, so each height lights one distance.
fn mirrored_sun(occluder: Occluder, seen: Silhouette) -> f32 {
    // In millimetres of height. Flares, heels and second reflections blur the cone's edge.
    const SOFTNESS = 12.0;
    let run = length(bench.room.sun.xz);
    let height = max(seen.distance - occluder.radius, 0.0) * bench.room.sun.y / run;
    let under = saturate((occluder.heights - height) / SOFTNESS + 0.5) * vec2f(f32(occluder.heights.x > 0.0), 1.0);
    // The angle by which a beam is turned to get here. It leaves from the side, so none reaches the shadow.
    let from_shadow = acos(clamp(dot(seen.way, bench.room.sun.xz) / run, -1.0, 1.0));
    let turn = max(from_shadow - min(seen.half_width, 0.5 * PI) * (1.0 - from_shadow / PI), 0.0);
    let facing = sin(0.5 * turn);
    let face = coat(run * facing);
    // Stokes's pile of plates.
    let reflectance = occluder.faces * face / (1.0 + max(occluder.faces - 1.0, 0.0) * face);
    return (under.y - under.x) * reflectance * facing * 0.5 * min(occluder.radius / seen.distance, 1.0);
}

// The share of each source that reaches a point.
struct Visibility {
    left: vec3f,
    right: vec3f,
    top: vec3f,
    sky: vec3f,
    mirrored_sun: f32,
}

fn visibility(point: vec3f, on_table: bool) -> Visibility {
    // The strips reach below the horizon, as far as the table's edge lets them show.
    let lowest = -point.y * inverseSqrt(point.y * point.y + bench.room.lit_depth * bench.room.lit_depth);
    var seen = Visibility(vec3f(1.0), vec3f(1.0), vec3f(1.0), vec3f(1.0), 0.0);
    for (var index = 0; index < occluders.count; index++) {
        let occluder = occluders.list[index];
        let outline = silhouette(occluder, point);
        // Beneath a holder, the map holds the light on its top.
        if occluder.faces > 0.0 || outline.distance > occluder.radius {
            seen.left *= past(occluder, outline, bench.room.left_strip, lowest, on_table);
            seen.right *= past(occluder, outline, bench.room.right_strip, lowest, on_table);
            seen.top *= past(occluder, outline, bench.room.top_light, lowest, on_table);
            let hidden = outline.half_width / PI * share_up(outline.rise, vec2f(0.0, 1.0), on_table);
            seen.sky *= 1.0 - hidden * (1.0 - occluder.transmittance);
            seen.mirrored_sun += mirrored_sun(occluder, outline);
        }
    }
    return seen;
}

// `weights` is each light's irradiance there for a radiance of 1.
fn studio_light(seen: Visibility, weights: vec3f) -> vec3f {
    return weights.x * seen.left * bench.room.left_strip.radiance
        + weights.y * seen.right * bench.room.right_strip.radiance
        + weights.z * seen.top * bench.room.top_light.radiance;
}

@fragment
fn table_skylight(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = (uv - bench.map_from_table.zw) / bench.map_from_table.xy;
    let seen = visibility(vec3f(point.x, 0.0, point.y), true);
    let wall = form_factor(max(point.y - bench.room.back, 0.0), bench.room.lit_height);
    let diffuse = mix(bench.room.sky_on_table.rgb, PI * bench.room.wall_radiance.rgb, wall);
    let weights = vec3f(bench.room.left_strip.on_table, bench.room.right_strip.on_table, bench.room.top_light.on_table);
    let sun = seen.mirrored_sun * bench.room.sun.y * bench.room.sunlight;
    return encode_irradiance(seen.sky * diffuse + studio_light(seen, weights) + sun);
}

@fragment
fn wall_light(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = (uv - bench.map_from_wall.zw) / bench.map_from_wall.xy;
    let seen = visibility(vec3f(point, bench.room.back), false);
    let table = form_factor(point.y, bench.room.lit_depth);
    // Just beneath the table's edge the wall sees it at a glance, where the varnish mirrors the sky in
    // its place. This is the integral of `coat`'s fifth power, whose mean `table_radiance` has lost already.
    let glancing = 0.96 * (pow(2.0 * table, 6.0) / (3.0 * PI) - table / 21.0);
    let diffuse = mix(seen.sky * bench.room.sky_on_wall.rgb, PI * bench.room.table_radiance.rgb, table - glancing);
    // Linear interpolation among the four heights.
    let heights = bench.room.wall_heights;
    let passed = saturate((point.y - heights.xyz) / (heights.yzw - heights.xyz));
    let blend = vec4f(1.0, passed) - vec4f(passed, 0.0);
    let weights = vec3f(dot(blend, bench.room.left_strip.on_wall), dot(blend, bench.room.right_strip.on_wall), dot(blend, bench.room.top_light.on_wall));
    let sun = max(bench.room.sun.z, 0.0) * bench.room.sunlight;
    return encode_irradiance(diffuse + studio_light(seen, weights) + sun);
}
