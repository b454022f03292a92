// Two triangles for each tile that can show a blob, and a ray for each of their pixels.

import package::common::display::dither;
import package::common::quad::{clip_position, from_top, quad_corner};
import package::metaballs::backdrop::{backdrop, headline_at, picture_at};
import package::metaballs::blobs::{blobs, ray_through};
import package::metaballs::field::{Ray, TRACED, aim, last_rise};
import package::metaballs::glass::{Through, through_glass};
import package::metaballs::shade::{GLASS, shade};
import package::metaballs::trace::{Surface, plain_surface_at, settle, surface_at, trace};

@group(0) @binding(1) var table: texture_2d<u32>;

const DEPTH_STEP = 1.0 / 1024.0;
// A ray may graze this many surfaces, or skim along one, before it ends.
const LAYERS = 8;

struct Tile {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) depths: vec2f,
    @location(1) @interpolate(flat, either) first_x: vec4f,
    @location(2) @interpolate(flat, either) first_y: vec4f,
    @location(3) @interpolate(flat, either) first_z: vec4f,
    @location(4) @interpolate(flat, either) second_x: vec4f,
    @location(5) @interpolate(flat, either) second_y: vec4f,
    @location(6) @interpolate(flat, either) second_z: vec4f,
}

fn centre(index: u32) -> vec3f {
    return blobs.centres[index & 31u].xyz;
}

// The centres of the four blobs whose indices are the bytes of `list`.
fn listed(list: u32) -> mat3x4f {
    return transpose(mat4x3f(centre(list), centre(list >> 8u), centre(list >> 16u), centre(list >> 24u)));
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Tile {
    let tile = index / 6u;
    let texel = textureLoad(table, vec2u(tile & 255u, tile >> 8u), 0);
    let corner = vec2f(quad_corner(index));
    let square = vec3f((vec3u(texel.x) >> vec3u(0u, 12u, 24u)) & vec3u(0xfffu));
    let uv = (square.xy + corner * square.z) * blobs.half_tile / blobs.size;
    let depths = vec2f(vec2u(texel.y & 0xffffu, (texel.y >> 16u) + 1u)) * DEPTH_STEP / blobs.unit;
    let first = listed(texel.z);
    var second = first;
    if TRACED == 2 {
        second = listed(texel.w);
    }
    return Tile(clip_position(uv), depths, first[0], first[1], first[2], second[0], second[1], second[2]);
}

fn ray_in(tile: Tile, pixel: vec2f) -> Ray {
    let first = mat3x4f(tile.first_x, tile.first_y, tile.first_z);
    return aim(ray_through(pixel), first, mat3x4f(tile.second_x, tile.second_y, tile.second_z));
}

// Premultiplied. Only glass over a transparent background is less than opaque.
fn color_of(ray: vec3f, depth: f32, surface: Surface, width: f32) -> Through {
    var behind = Through(vec4f(0.0, 0.0, 0.0, 1.0), false);
    if GLASS {
        behind = through_glass(ray, depth, surface.normal, width);
    }
    let color = shade(ray, depth, surface.normal, surface.turn, behind.color.rgb);
    let alpha = max(mix(1.0, behind.color.a, blobs.glass), max(color.r, max(color.g, color.b)));
    return Through(vec4f(color, select(1.0, alpha, GLASS)), behind.grazed);
}

@fragment
fn paint_picture(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return picture_at(from_top(position.xy, blobs.size.y), 1.0);
}

@fragment
fn paint_headline(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return headline_at(from_top(position.xy, blobs.size.y), 1.0);
}

// A tile that one smooth surface fills needs no search and no antialiasing.
@fragment
fn paint_plain(tile: Tile) -> @location(0) vec4f {
    let pixel = from_top(tile.position.xy, blobs.size.y);
    let ray = ray_in(tile, pixel);
    let depth = settle(ray, tile.depths.x, tile.depths.y);
    let surface = plain_surface_at(ray, depth);
    return vec4f(dither(shade(ray.heading, depth, surface.xyz, surface.w, vec3f(0.0)), pixel), 1.0);
}

// A tile in which only one blob has weight shows a sphere, whose outline is as in `surface_at`.
@fragment
fn paint_lone(tile: Tile) -> @location(0) vec4f {
    let pixel = from_top(tile.position.xy, blobs.size.y);
    let ray = ray_through(pixel);
    let centre = vec3f(tile.first_x.x, tile.first_y.x, tile.first_z.x);
    let closest = dot(centre, ray);
    let across = closest * ray - centre;
    let top = blobs.radius * blobs.radius - dot(across, across);
    let depth = closest - sqrt(max(top, 0.0));
    let width = depth * blobs.pixel_angle * -ray.z;
    let change = 2.0 * (length(across) + 5e-5) * width;
    let coverage = saturate(0.5 + top / change);
    let rise = sqrt(max(top, 0.45 * change * coverage)) + 5e-5;
    let color = shade(ray, depth, normalize(across - rise * ray), min(width / rise, 1.0), vec3f(0.0));
    return mix(blobs.background, vec4f(select(color, dither(color, pixel), coverage > 0.998), 1.0), coverage);
}

struct Sample {
    color: vec4f,
    covered: f32,
    // How many more samples the pixel needs, and the way out from the last surface on the screen.
    wanted: f32,
    outwards: vec2f,
}

// The square of side `width` round `pixel`, with each outline blended over what is behind it.
fn sample(tile: Tile, pixel: vec2f, width: f32) -> Sample {
    let ray = ray_in(tile, pixel);
    var seen = Sample();
    var near = tile.depths.x;
    let last = last_rise(ray);
    let far = min(tile.depths.y, last);
    var layers = LAYERS;
    loop {
        let depth = trace(ray, near, far);
        let surface = surface_at(ray, depth, width);
        let share = surface.coverage * (1.0 - seen.covered);
        // Two outlines in one pixel may overlap or not, and only more samples can tell.
        let crossing = (seen.covered > 0.0) & (surface.coverage < 1.0);
        let wanted = select(2.0 * f32(surface.rounded), 4.0, surface.creased | crossing);
        seen.wanted = max(seen.wanted, select(0.0, wanted, share > 0.0));
        seen.outwards = select(seen.outwards, surface.normal.xy, share > 0.5 * seen.covered);
        if share > 0.0 {
            let shaded = color_of(ray.heading, depth, surface, width);
            seen.color += share * shaded.color;
            seen.wanted = select(seen.wanted, 4.0, shaded.grazed);
            seen.covered += share;
        }
        near = min(surface.behind, far);
        layers -= 1;
        if (seen.covered > 0.998) | (surface.behind >= last) | (layers == 0) {
            break;
        }
    }
    return seen;
}

@fragment
fn paint(tile: Tile) -> @location(0) vec4f {
    let pixel = from_top(tile.position.xy, blobs.size.y);
    // A round outline changes only across itself, so it takes one more sample to each side. Any
    // other sharp turn takes four on a rotated grid. The loop keeps `sample` to one call site.
    var color = vec4f(0.0);
    var covered = 0.0;
    var offset = vec2f(0.0);
    var wanted = 0.0;
    var taken = 0.0;
    loop {
        let whole = taken == 0.0;
        let seen = sample(tile, pixel + offset, select(0.5, 1.0, whole));
        wanted = select(wanted, seen.wanted, whole);
        let paired = wanted == 2.0;
        let weight = select(1.0 / max(wanted, 1.0), f32(wanted == 0.0), whole);
        color += seen.color * weight;
        covered += seen.covered * weight;
        let across = seen.outwards * vec2f(0.25, -0.25) * inverseSqrt(dot(seen.outwards, seen.outwards) + 1e-6);
        let first = select(vec2f(0.125, 0.33), across, paired);
        offset = select(select(vec2f(-offset.y, offset.x), -offset, paired), first, whole);
        if taken >= wanted {
            break;
        }
        taken += 1.0;
    }
    // Dither only what is opaque: a premultiplied colour may not exceed its alpha.
    let dithered = select(color.rgb, dither(color.rgb, pixel), color.a > 0.998);
    var behind = blobs.background;
    if GLASS {
        behind = backdrop(pixel, 1.0);
    }
    return vec4f(dithered, color.a) + (1.0 - covered) * behind;
}
