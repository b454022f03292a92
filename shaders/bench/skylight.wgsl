// The light on the table and the wall from everything but the sun's beam, with the soft shade of
// whatever stands there. A light is taken as a range of azimuths by a range of elevations, and an
// occluder hides its own such range of it.

import package::bench::tables::{Occluder, Occluders};
import package::bench::scene::{bench, encode_irradiance, PI};
import package::bench::room::coat;
import package::bench::sky::form_factor;

@group(0) @binding(3) var<uniform> occluders: Occluders;

// A place, from a point that what stands there may shade.
struct Bearing {
    distance: f32,
    // The angles from it to the left strip, the right one, the top light and the sun.
    aside: vec4f,
}

fn bearing(centre: vec2f, point: vec3f) -> Bearing {
    let offset = centre - point.xz + 1e-4;
    let distance = length(offset);
    let lights = mat4x2f(bench.room.left_strip.turn.xy, bench.room.right_strip.turn.xy, bench.room.top_light.turn.xy, normalize(bench.room.sun.xz));
    return Bearing(distance, acos(clamp((offset / distance) * lights, vec4f(-1.0), vec4f(1.0))));
}

struct Silhouette {
    // An angle.
    half_width: f32,
    // The sines of the elevations of its foot and its top.
    rise: vec2f,
}

fn silhouette(occluder: Occluder, distance: f32, height: f32) -> Silhouette {
    // A cylinder's near side is on average this much nearer than its axis.
    let near = max(distance - 0.25 * PI * occluder.radius, 0.1);
    let heights = occluder.heights - height;
    let half_width = select(asin(min(occluder.radius / distance, 1.0)), PI, distance < occluder.radius);
    return Silhouette(half_width, heights * inverseSqrt(heights * heights + near * near));
}

// Each light's share of something: the left strip's, the right one's, the top light's and the sky's.
alias Shares = vec4f;

// The share of each light that lies within `half` of an occluder's middle. The sky is all round it.
fn share_across(aside: vec3f, half: f32) -> Shares {
    let room = bench.room;
    let light = vec3f(room.left_strip.half_size.x, room.right_strip.half_size.x, room.top_light.half_size.x)
        / vec3f(room.left_strip.turn.w, room.right_strip.turn.w, room.top_light.turn.w);
    return Shares(saturate(min(half + light - aside, 2.0 * min(vec3f(half), light)) * (0.5 / light)), half / PI);
}

// The sines of each light's least and greatest elevation, as seen from `height`.
struct Elevations {
    low: vec4f,
    high: vec4f,
    // One over its whole weight.
    per_weight: vec4f,
}

// The table weighs each elevation by its sine.
fn weighed(sines: vec4f, on_table: bool) -> vec4f {
    return select(sines, sines * sines, on_table);
}

fn elevations(height: f32, on_table: bool) -> Elevations {
    let room = bench.room;
    // The strips reach below the horizon, as far as the table's edge lets them show.
    let lowest = -height * inverseSqrt(height * height + room.lit_depth * room.lit_depth);
    let low = max(vec4f(room.left_strip.rise.x, room.right_strip.rise.x, room.top_light.rise.x, 0.0), vec4f(lowest));
    let high = vec4f(room.left_strip.rise.y, room.right_strip.rise.y, room.top_light.rise.y, 1.0);
    return Elevations(low, high, 1.0 / (weighed(high, on_table) - weighed(low, on_table)));
}

// The share of each light's elevations that a silhouette hides.
fn share_up(seen: Silhouette, lights: Elevations, on_table: bool) -> Shares {
    let foot = weighed(clamp(seen.rise.xxxx, lights.low, lights.high), on_table);
    return (weighed(clamp(seen.rise.yyyy, lights.low, lights.high), on_table) - foot) * lights.per_weight;
}

// Sunlight that an occluder's faces mirror onto the table, which photons do not follow, as a share of
// the open sun's. An upright cylinder sends it out on a cone, so each height lights one distance.
fn mirrored_sun(occluder: Occluder, place: Bearing, half_width: f32) -> f32 {
    // In millimetres of height. Flares, heels and second reflections blur the cone's edge.
    const SOFTNESS = 12.0;
    let run = length(bench.room.sun.xz);
    let height = max(place.distance - occluder.radius, 0.0) * bench.room.sun.y / run;
    let under = saturate((occluder.heights - height) / SOFTNESS + 0.5) * vec2f(f32(occluder.heights.x > 0.0), 1.0);
    // The angle by which a beam is turned to get here. It leaves from the side, so none reaches the shadow.
    let turn = max(place.aside.w - min(half_width, 0.5 * PI) * (1.0 - place.aside.w / PI), 0.0);
    let facing = sin(0.5 * turn);
    let face = coat(run * facing);
    // Stokes's pile of plates.
    let reflectance = occluder.faces * face / (1.0 + (occluder.faces - 1.0) * face);
    return (under.y - under.x) * reflectance * facing * 0.5 * min(occluder.radius / place.distance, 1.0);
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
    let lights = elevations(point.y, on_table);
    var past_opaque = Shares(1.0);
    var seen = Visibility(vec3f(1.0), vec3f(1.0), vec3f(1.0), vec3f(1.0), 0.0);
    var index = 0;
    for (var stack_index = 0; stack_index < occluders.stack_count; stack_index++) {
        let stack = occluders.stacks[stack_index];
        let place = bearing(stack.centre, point);
        for (; index < stack.first_glass; index++) {
            let occluder = occluders.list[index];
            let outline = silhouette(occluder, place.distance, point.y);
            // Beneath a holder, the map holds the light on its top.
            let is_beside = f32(place.distance > occluder.radius);
            past_opaque *= 1.0 - is_beside * share_up(outline, lights, on_table) * share_across(place.aside.xyz, outline.half_width);
        }
        for (; index < stack.end; index++) {
            let occluder = occluders.list[index];
            let outline = silhouette(occluder, place.distance, point.y);
            let up = share_up(outline, lights, on_table);
            let past = 1.0 - up * share_across(place.aside.xyz, outline.half_width);
            // Liquid is a lens, which takes light out of its shadow and spreads it over a fan.
            let fan = outline.half_width + occluder.spread;
            let given_back = up * share_across(place.aside.xyz, fan) * (outline.half_width / fan);
            seen.left *= past.x + given_back.x * occluder.transmittance;
            seen.right *= past.y + given_back.y * occluder.transmittance;
            seen.top *= past.z + given_back.z * occluder.transmittance;
            seen.sky *= past.w + given_back.w * occluder.transmittance;
            seen.mirrored_sun += mirrored_sun(occluder, place, outline.half_width);
        }
    }
    return Visibility(seen.left * past_opaque.x, seen.right * past_opaque.y, seen.top * past_opaque.z, seen.sky * past_opaque.w, seen.mirrored_sun);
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
