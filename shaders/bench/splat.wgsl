// Draws each photon as a soft ellipse that holds exactly its light (photon differentials,
// Schjøth et al. 2007). The ellipse reaches to where its neighbours land, and widens with distance
// as the sun's disc does. A photon is also taken away from where it would have landed.

import package::generated::{object_sun_across, object_sun_along};
import package::bench::scene::bench;
import package::bench::atlas::{atlas_uv, encoding, COARSEST, MAP_SIZE};
import package::bench::photon::{aim, along_sun, block_of, grid_of, unpack_photon, Photon, LABEL};
import package::common::display::pixel_noise;
import package::common::quad::clip_position;

@group(0) @binding(5) var photons: texture_2d<u32>;

struct Corner {
    @builtin(position) position: vec4f,
    // The place in the ellipse, where 1 is its edge, and in the light map.
    @location(0) places: vec4f,
    @location(1) @interpolate(flat, either) peak: vec4f,
}

fn photon_at(object: i32, cell: vec2i) -> Photon {
    return unpack_photon(textureLoad(photons, clamp(cell, vec2i(0), grid_of(object) - 1) + block_of(object) + vec2i(0, LABEL.y), 0));
}

fn cell_at(object: i32, index: i32) -> vec2i {
    let columns = grid_of(object).x;
    return vec2i(index % columns, index / columns);
}

// Covariances are (xx, xz, zz).
fn covariance_along(axis: vec2f) -> vec3f {
    return vec3f(axis.x * axis, axis.y * axis.y);
}

// One grid cell's sides, cast on the table.
fn cell_shadow(object: i32) -> mat2x2f {
    let cell = 2.0 / vec2f(grid_of(object));
    return mat2x2f(along_sun(object_sun_across(object).xyz * cell.x), along_sun(object_sun_along(object).xyz * cell.y));
}

fn penumbra(flight: f32) -> vec3f {
    // A uniform disc's deviation is half its radius.
    // The ellipse has softer edges than a disc of that deviation, so it is drawn a little smaller.
    let deviation = 0.44 * bench.room.sun_radius * flight;
    return deviation * deviation * (vec3f(1.0, 0.0, 1.0) + covariance_along(bench.room.sun.xz / bench.room.sun.y));
}

// The spacing of landings along one side of the grid, from the neighbours that took the same turns.
fn spacing(photon: Photon, before: Photon, after: Photon) -> vec3f {
    let alike = vec2f(
        f32(before.landed && before.signature == photon.signature),
        f32(after.landed && after.signature == photon.signature),
    );
    let sum = alike.x * covariance_along(before.landing - photon.landing) + alike.y * covariance_along(after.landing - photon.landing);
    // A photon unlike both neighbours went through something small, and could have gone anywhere near.
    let astray = 0.3 + 0.08 * photon.flight;
    return select(sum / max(alike.x + alike.y, 1.0), astray * astray * vec3f(1.0, 0.0, 1.0), alike.x + alike.y == 0.0);
}

// One corner of the triangle round an ellipse that carries `light`, in mm² of open sunlight.
fn ellipse(corner: u32, centre: vec2f, covariance: vec3f, light: vec3f) -> Corner {
    let texels_per_mm = bench.map_from_table.xy * MAP_SIZE;
    var c = covariance * covariance_along(texels_per_mm) + vec3f(0.22, 0.0, 0.22);
    let mean = 0.5 * (c.x + c.z);
    let apart = length(vec2f(0.5 * (c.x - c.z), c.y));
    // Needles and very wide ellipses cost much and show little.
    let fatten = max((mean + apart) / 36.0 - (mean - apart), 0.0);
    let shrink = min(1600.0 / (mean + apart), 1.0);
    c = (c + vec3f(fatten, 0.0, fatten)) * shrink;
    let level = clamp(floor(0.5 * log2((mean - apart + fatten) * shrink / 0.62)), 0.0, COARSEST);
    // Gathering a level widens it by a tent of its texel, and coarse ones by a second of two texels.
    c -= (select(0.0, exp2(2.0 * level), level > 0.0) + select(0.0, 4.0, level > 1.0)) / 6.0 * vec3f(1.0, 0.0, 1.0);

    // The kernel (1 - r²)² has a deviation of its radius over root 8, and a volume of pi / 3.
    let first = sqrt(c.x);
    let axes = 2.8284 * mat2x2f(first, c.y / first, 0.0, sqrt(max(c.z - c.y * c.y / c.x, 0.01)));
    let angle = 2.0944 * f32(corner);
    // The triangle's sides cut off a thousandth of the light.
    let place = 1.85 * vec2f(cos(angle), sin(angle));
    let map_uv = centre * bench.map_from_table.xy + bench.map_from_table.zw + axes * place / MAP_SIZE;
    let peak = light * (0.95493 * texels_per_mm.x * texels_per_mm.y / (axes[0].x * axes[1].y));
    let uv = atlas_uv(map_uv, level);
    let shown = any(light > vec3f(0.0)) && all(abs(map_uv - 0.5) < vec2f(0.8));
    return Corner(
        select(vec4f(2.0, 2.0, 0.0, 1.0), clip_position(uv), shown),
        vec4f(place, map_uv),
        vec4f(peak * encoding.unit, fract(dot(centre, vec2f(37.1, 91.7)))),
    );
}

@vertex
fn landing(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let index = i32(vertex / 3u);
    let object = i32(instance);
    let cell = cell_at(object, index);
    let photon = photon_at(object, cell);
    var light = vec3f(0.0);
    var covariance = vec3f(0.0);
    if photon.owned && photon.landed {
        light = photon.weight * abs(determinant(cell_shadow(object)));
        covariance = penumbra(photon.flight) + 0.27 * (
            spacing(photon, photon_at(object, cell - vec2i(1, 0)), photon_at(object, cell + vec2i(1, 0)))
                + spacing(photon, photon_at(object, cell - vec2i(0, 1)), photon_at(object, cell + vec2i(0, 1))));
    }
    return ellipse(vertex % 3u, photon.landing, covariance, light);
}

// Shadows are smoother than caustics, so two photons, one above the other, share an ellipse.
@vertex
fn shadow(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let index = i32(vertex / 3u);
    let object = i32(instance);
    let cell = cell_at(object, index) * vec2i(1, 2);
    let lower = photon_at(object, cell);
    let upper = photon_at(object, cell + vec2i(0, 1));
    let count = f32(lower.owned) + f32(upper.owned);
    let sides = cell_shadow(object);
    let centre = along_sun(aim(object, vec2f(cell) + vec2f(0.5, 0.5 + f32(upper.owned) / max(count, 1.0))));
    let covariance = penumbra(select(upper.shadow_length, lower.shadow_length, lower.owned))
        + 0.27 * (covariance_along(sides[0]) + covariance_along(2.0 * sides[1]));
    return ellipse(vertex % 3u, centre, covariance, vec3f(count * abs(determinant(sides))));
}

@fragment
fn splat(corner: Corner) -> @location(0) vec4f {
    let falloff = max(1.0 - dot(corner.places.xy, corner.places.xy), 0.0);
    let in_map = all(abs(corner.places.zw - 0.5) < vec2f(0.5));
    let light = corner.peak.rgb * select(0.0, falloff * falloff, in_map);
    // Blenders round fractions of a step each in their own way, so they are given whole steps.
    let steps = floor(light / max(encoding.grain, 1e-6) + fract(pixel_noise(corner.position.xy) + corner.peak.w));
    return vec4f(select(light, steps * encoding.grain, encoding.grain > 0.0), 0.0);
}
