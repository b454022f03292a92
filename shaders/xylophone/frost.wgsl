// One small tile for each bar, of what is behind that bar alone: the backdrop, then its neighbours,
// each blurred by its distance. The neighbours in front of it leave only their contact shadows.

import package::common::quad::clip_position;
import package::xylophone::backdrop::patterned;
import package::xylophone::footprint::{
    footprint, frame, outline_distance, reach, soft_inside, square_from_screen, strips, tile_uv,
};
import package::xylophone::helix::{helix, pane, reveal, square_corner, pose_of, wake_uv};

// In units at the bar.
const CONTACT_BLUR = 0.3;

// No edge in a tile may be sharper than its texels can hold.
fn sharpest() -> f32 {
    return 2.4 * helix.plate.x / helix.tile_size.x;
}

struct Tile {
    @builtin(position) position: vec4f,
    @location(0) screen_blur: vec3f,
}

@vertex
fn place_tile(@builtin(vertex_index) index: u32) -> Tile {
    let print = footprint(pose_of(helix.bars[index / 6u]));
    let corner = square_corner(index);
    let blur = (sharpest() + 0.24 * helix.frost) * print.scale;
    return Tile(clip_position(tile_uv(index / 6u, corner)), vec3f(print.centre + frame(print) * corner, blur));
}

@fragment
fn blur_backdrop(in: Tile) -> @location(0) vec4f {
    return vec4f(patterned(in.screen_blur.xy, in.screen_blur.z), 0.0);
}

struct Neighbour {
    @builtin(position) position: vec4f,
    @location(0) offsets: vec3f,
    @location(1) wake_uv: vec2f,
    @location(2) @interpolate(flat, either) half_widths: vec3f,
    @location(3) @interpolate(flat, either) tint_flash: vec4f,
    @location(4) @interpolate(flat, either) weight_blur: vec2f,
}

// Each bar in turn from the back is drawn into the tiles of the bars on either side of it: as a
// shadow where it is in front of them, or else as itself.
fn place_neighbour(index: u32, as_shadow: bool) -> Neighbour {
    let each_side = helix.neighbours;
    let source = helix.bars[index / (12u * each_side)].drawn;
    let pair = index / 6u % (2u * each_side);
    // Below the first bar this wraps round, and is past the last.
    let tile = source + pair + u32(pair >= each_side) - each_side;
    let bar = helix.bars[source];
    let viewer = helix.bars[min(tile, 63u)];
    let print = footprint(pose_of(bar));
    let tile_print = footprint(pose_of(viewer));
    let rectangle = frame(tile_print);

    // Weights pass through zero where two bars change order, so nothing jumps.
    let apart = abs(f32(source) - f32(tile));
    let ahead = 5.0 * (bar.layer - viewer.layer);
    let weight = select(saturate(-ahead), saturate(ahead) * saturate(1.5 - 0.5 * apart), as_shadow);
    let frosted = sharpest() + helix.frost * min(0.07 * apart - 0.04, 0.3);
    let blur = select(frosted, CONTACT_BLUR, as_shadow);

    // Only the part of the tile that the neighbour can touch is drawn.
    let sides = vec2f(length(rectangle[0]), length(rectangle[1]));
    let reaches = vec2f(reach(print, rectangle[0] / sides.x), reach(print, rectangle[1] / sides.y));
    let middle = square_from_screen(rectangle) * (print.centre - tile_print.centre);
    let corner = middle + square_corner(index) * (reaches + blur * print.scale) / sides;
    let square = clamp(corner, vec2f(-1.0), vec2f(1.0)) * f32(tile < helix.count && weight > 0.0);

    let screen = tile_print.centre + rectangle * square;
    let place = strips(print, screen);
    return Neighbour(
        clip_position(tile_uv(min(tile, 63u), square)),
        place.offsets,
        wake_uv(screen),
        place.half_widths,
        vec4f(bar.tint, bar.flash),
        vec2f(weight * bar.opacity, blur),
    );
}

@vertex
fn place_behind(@builtin(vertex_index) index: u32) -> Neighbour {
    return place_neighbour(index, false);
}

@fragment
fn blur_behind(in: Neighbour) -> @location(0) vec4f {
    let distance = outline_distance(in.offsets, in.half_widths);
    let blur = in.weight_blur.y;
    let body = soft_inside(distance, blur) * in.weight_blur.x;
    let rim = body * (1.0 - soft_inside(distance + 0.05, blur));
    let glass = pane(in.tint_flash.rgb, reveal(in.wake_uv, in.tint_flash.a));
    return vec4f(mix(vec3f(1.0), glass.rgb, body), 1.05 * glass.a * body + 0.55 * rim);
}

@vertex
fn place_contact(@builtin(vertex_index) index: u32) -> Neighbour {
    return place_neighbour(index, true);
}

// The share of the light that the bar in front keeps off this one.
@fragment
fn shade_contact(in: Neighbour) -> @location(0) vec4f {
    let inside = soft_inside(outline_distance(in.offsets, in.half_widths), CONTACT_BLUR);
    return vec4f(0.0, 0.0, 0.0, inside * in.weight_blur.x);
}
