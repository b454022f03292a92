// The backdrop with the helix's soft shadow on it. A bar that shows its colour throws it there.

import package::common::display::dither;
import package::common::quad::from_top;
import package::xylophone::backdrop::{gradient, patterned};
import package::xylophone::footprint::{bounds, footprint};
import package::xylophone::helix::{
    bilinear, clip_from_screen, helix, reveal, square_corner, pose_of, wake_uv,
};

@group(0) @binding(4) var shadow: texture_2d<f32>;

// In units at the bar.
const SHADOW_BLUR = 1.1;
const SHADOW_OFFSET = vec2f(0.15, -0.6);
// The texture holds the shadow much stronger than it shows, so that eight bits leave no bands.
const SHADOW_STRENGTH = 0.42;

struct Shadow {
    @builtin(position) position: vec4f,
    // The place in the shadow's rectangle, from -1 to 1, and in the wake.
    @location(0) square_wake: vec4f,
    @location(1) @interpolate(flat, either) tint_flash: vec4f,
    @location(2) @interpolate(flat, either) opacity: f32,
}

@vertex
fn place_shadow(@builtin(vertex_index) index: u32) -> Shadow {
    let bar = helix.bars[index / 6u];
    let print = footprint(pose_of(bar));
    let corner = square_corner(index);
    let screen = print.centre + bounds(print, SHADOW_BLUR * print.scale) * corner;
    return Shadow(
        clip_from_screen(screen + SHADOW_OFFSET * print.scale),
        vec4f(corner, wake_uv(screen)),
        vec4f(bar.tint, bar.flash),
        bar.opacity,
    );
}

@fragment
fn cast_shadow(in: Shadow) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.square_wake.xy, in.square_wake.xy));
    let shown = reveal(in.square_wake.zw, in.tint_flash.a);
    let color = mix(0.7 * helix.shade, in.tint_flash.rgb, shown);
    return vec4f(color, 1.0) * (0.24 * inside * inside * in.opacity);
}

fn shaded(color: vec3f, uv: vec2f, position: vec4f) -> vec4f {
    let pixel = from_top(position.xy, round(2.0 / helix.pixel));
    let shade = SHADOW_STRENGTH * textureSampleLevel(shadow, bilinear, uv, 0.0);
    return vec4f(dither(color * (1.0 - shade.a) + shade.rgb, pixel), 1.0);
}

fn screen_from_uv(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(2.0, -2.0) * helix.half_size;
}

@fragment
fn plain_wall(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    return shaded(gradient(screen_from_uv(uv)), uv, position);
}

@fragment
fn patterned_wall(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    return shaded(patterned(screen_from_uv(uv), helix.pixel), uv, position);
}
