// From thickness to colour, normal and shadow. Heights are kept as roots, to suit ten bits.

import package::common::display::{dither, encode_srgb};
import package::common::quad::clip_position;
import package::cream::look::{key_light, look};
import package::cream::occupied::{TILE, tile_corner};
import package::cream::pigment::layer_color;
import package::cream::plate::{FILM, QUANTA, SIDE, sides_of, total};

@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var cells: texture_2d<i32>;
@group(0) @binding(3) var heaps: texture_2d<f32>;
@group(0) @binding(4) var shelter: texture_2d<f32>;
@group(0) @binding(5) var bounce: texture_2d<f32>;
@group(0) @binding(6) var occupied: texture_2d<f32>;

const COARSE = 4;
const TALLEST = 128.0;
// The light's rays fall this far for each cell that they travel along the plate.
const LIGHT_SLOPE = 0.7;
const SHADOW_TAPS = 9;

fn packed(heights: vec3f) -> vec4f {
    return vec4f(sqrt(heights / TALLEST), 1.0);
}

fn unpacked(heights: texture_2d<f32>, point: vec2f) -> vec3f {
    let roots = textureSampleLevel(heights, smoothly, point / f32(SIDE), 0.0).rgb;
    return roots * roots * TALLEST;
}

// Each pigment's mean height in a block of cells.
@fragment
fn gather_heaps(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = vec2i(position.xy) * COARSE;
    var sum = vec3i(0);
    for (var index = 0; index < COARSE * COARSE; index++) {
        sum += textureLoad(cells, corner + vec2i(index & 3, index >> 2u), 0).xyz;
    }
    return packed(vec3f(sum) / (QUANTA * f32(COARSE * COARSE)));
}

struct Targets {
    @location(0) first: vec4f,
    @location(1) second: vec4f,
}

// The heights below which the light's lower and upper edges are hidden, and the mean height
// round about. Then the colour of the cream round about, which tints the shadows.
@fragment
fn find_shelter(@builtin(position) position: vec4f) -> Targets {
    let point = position.xy * f32(COARSE);
    var hidden = vec2f(0.0);
    var around = vec3f(0.0);
    var spoke = vec2f(1.0, 0.0);
    for (var tap = 0; tap < SHADOW_TAPS; tap++) {
        let away = 5.0 * f32(tap) + 4.0;
        let height = dot(unpacked(heaps, point + away * look.to_light), vec3f(1.0));
        // A shadow fades out before its last tap, however tall the heap.
        let fade = saturate(f32(SHADOW_TAPS - tap) / 4.0);
        hidden = max(hidden, fade * (height - away * LIGHT_SLOPE * vec2f(0.45, 1.3)));
        let offset = spoke * (2.5 + 1.8 * f32(tap));
        around += unpacked(heaps, point + offset) + unpacked(heaps, point - offset);
        spoke = mat2x2f(0.3624, 0.932, -0.932, 0.3624) * spoke;
    }
    around /= f32(2 * SHADOW_TAPS);
    let tint = layer_color(100.0 * around);
    return Targets(packed(vec3f(hidden, around.x + around.y + around.z)), vec4f(tint, 1.0));
}

// Whether any cream or shadow falls in a tile, or near enough to be filtered into it.
@fragment
fn find_occupied(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let across = i32(TILE) / COARSE + 2;
    let corner = vec2i(position.xy) * (across - 2) - 1;
    var most = vec3f(0.0);
    for (var index = 0; index < across * across; index++) {
        let block = clamp(corner + vec2i(index % across, index / across), vec2i(0), vec2i(SIDE / COARSE - 1));
        most = max(most, max(textureLoad(heaps, block, 0).rgb, textureLoad(shelter, block, 0).rgb));
    }
    return vec4f(f32(any(most > vec3f(0.0))));
}

@vertex
fn on_plate(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_position(tile_corner(occupied, vertex) / f32(SIDE));
}

// A cell's thickness of each pigment, and their sum.
fn layer_at(cell: vec2i) -> vec4i {
    let stored = textureLoad(cells, cell, 0);
    return vec4i(stored.xyz, total(stored));
}

// Cream under two shares of the light. What is missing is partly made up from within, by light that
// has been coloured several times, so shadows deepen in hue and never turn grey.
fn dimmed(albedo: vec3f, exposure: f32, diffuse: f32) -> vec3f {
    let hue = albedo * (1.0 / max(max(albedo.r, albedo.g), max(albedo.b, 1e-3)));
    let within = hue * hue * (0.3 + 0.22 * albedo.g);
    return albedo * (exposure + within * (1.0 - exposure)) * (diffuse + within * max(1.0 - diffuse, 0.0));
}

// Light spreads under the surface, so it wraps well past the terminator. Level cream gets 1.
fn wrapped_light(normal: vec3f) -> f32 {
    let wrapped = (dot(normal, key_light()) + 0.55) / (key_light().z + 0.55);
    return 0.06 + 0.18 * normal.z + 0.76 * max(wrapped, 0.0);
}

// The encoded colour without highlights, and how much it shines. Then the normal.
@fragment
fn describe(@builtin(position) position: vec4f) -> Targets {
    let cell = vec2i(position.xy);
    let here = layer_at(cell);
    let sides = sides_of(cell);
    let west = layer_at(vec2i(sides.x, cell.y));
    let east = layer_at(vec2i(sides.z, cell.y));
    let north = layer_at(vec2i(cell.x, sides.y));
    let south = layer_at(vec2i(cell.x, sides.w));
    let north_west = layer_at(sides.xy);
    let north_east = layer_at(sides.zy);
    let south_west = layer_at(sides.xw);
    let south_east = layer_at(sides.zw);
    let side = vec4i(west.w, east.w, north.w, south.w);
    let corner = vec4i(north_west.w, north_east.w, south_west.w, south_east.w);
    let height = f32(here.w) / QUANTA;
    // Scharr's gradient, which favours no direction.
    let rise = 10 * (side.yw - side.xz) + 3 * (corner.yz + corner.w - corner.x - corner.zy);
    let slope = vec2f(rise) * (1.0 / (32.0 * QUANTA));
    let normal = vec3f(-slope, 1.0) * inverseSqrt(1.0 + dot(slope, slope));

    let above = max(unpacked(shelter, position.xy) - height, vec3f(0.0));
    let shadow = dot(above.xy * above.xy / (above.xy * above.xy + vec2f(160.0, 50.0)), vec2f(0.6, 0.4));
    let enclosed = above.z / (above.z + 7.0);
    // Even a film hides the ground, so an outline would show the grid's steps. Next to bare ground,
    // a cell's height is read as the share of it that its tallest neighbour's cream covers.
    let tent = 4 * here + 2 * (west + east + north + south) + north_west + north_east + south_west + south_east;
    let near = vec4f(tent) * (1.0 / (16.0 * QUANTA));
    let highs = max(side, corner);
    let lows = min(side, corner);
    let tallest = f32(max(max(max(highs.x, highs.y), max(highs.z, highs.w)), i32(FILM * QUANTA))) / QUANTA;
    let inland = f32(min(min(min(lows.x, lows.y), min(lows.z, lows.w)), i32(FILM * QUANTA))) / floor(FILM * QUANTA);
    let cover = min(max(1.8 * near.w / tallest, 2.0 * inland), 1.0);
    let heights = near.xyz * ((1.0 - inland) / (cover + 1e-4)) + vec3f(here.xyz) * (inland / QUANTA);
    let tint = textureSampleLevel(bounce, smoothly, position.xy / f32(SIDE), 0.0).rgb;
    // Light that reaches a hollow, or the ground beside an edge, has been through the cream.
    let bled = mix(vec3f(1.0), 0.7 * tint, min(enclosed * mix(1.25, 0.55, cover) + 0.15 * shadow, 1.0));
    let albedo = mix(look.ground.rgb, layer_color(heights), cover * cover * (3.0 - 2.0 * cover)) * bled;
    // Deep cream is exposed a little under white, to leave room for its highlights.
    let exposure = (1.0 - 0.55 * shadow) * (1.0 - 0.12 * min(0.2 * height, 1.0));
    let encoded = dither(encode_srgb(dimmed(albedo, exposure, mix(1.0, wrapped_light(normal), cover))), position.xy);
    // Where the normal turns far within a cell, a highlight would break into dots.
    let turn = vec2f(side.xz + side.yw - 2 * here.w) * (normal.z * normal.z / QUANTA);
    let shine = cover * (1.0 - shadow) / (1.0 + 40.0 * dot(turn, turn));
    return Targets(vec4f(encoded, shine), vec4f(0.5 + 0.5 * normal.xy, 0.0, 1.0));
}
