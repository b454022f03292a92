// What every pass knows of the bars. The eye is at the origin and looks along -z. On the screen,
// y is up and lengths are in half heights of the canvas. Colours are sRGB-encoded throughout.

import package::common::quad::{clip_position, quad_corner};

struct Bar {
    centre: vec3f,
    // Higher is further in front.
    layer: f32,
    along: vec3f,
    opacity: f32,
    across: vec3f,
    // bars[n].drawn is the index of the nth bar from the back.
    drawn: u32,
    tint: vec3f,
    // How much of the tint shows without the wake.
    flash: f32,
}

struct Helix {
    top: vec3f,
    frost: f32,
    bottom: vec3f,
    refraction: f32,
    // A bar is a rectangle of half size `plate`, swept by an ellipsoid of these radii.
    rounding: vec3f,
    iridescence: f32,
    // The colour of lit frost.
    white: vec3f,
    // 0 for none, 1 for stripes, 2 for dots.
    pattern: u32,
    // The colour of shadows.
    shade: vec3f,
    // The index of the bar with the keyboard's ring.
    focus: u32,
    // Towards the sky. It turns with the helix, so that it is lit alike on any canvas.
    up: vec2f,
    focal_length: f32,
    // The size of one on the screen.
    pixel: f32,
    plate: vec2f,
    unused: vec2f,
    half_size: vec2f,
    wake_half_size: vec2f,
    // In texels.
    tile_size: vec2f,
    count: u32,
    // How many bars on each side can show through a bar or shade it.
    neighbours: u32,
    // From the bottom of the helix up.
    bars: array<Bar, 64>,
}

@group(0) @binding(0) var<uniform> helix: Helix;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var wake: texture_2d<f32>;

struct Pose {
    centre: vec3f,
    axes: mat3x3f,
}

fn pose_of(bar: Bar) -> Pose {
    return Pose(bar.centre, mat3x3f(bar.along, bar.across, cross(bar.along, bar.across)));
}

// Corner `index` of two triangles that fill the square from -1 to 1.
fn square_corner(index: u32) -> vec2f {
    return vec2f(quad_corner(index)) * 2.0 - 1.0;
}

fn clip_from_screen(screen: vec2f) -> vec4f {
    return clip_position(0.5 + screen / helix.half_size * vec2f(0.5, -0.5));
}

fn wake_uv(screen: vec2f) -> vec2f {
    return 0.5 + screen / helix.wake_half_size * vec2f(0.5, -0.5);
}

// How much of a bar's own colour shows, from 0 to 1.
fn reveal(uv: vec2f, flash: f32) -> f32 {
    let dye = textureSampleLevel(wake, bilinear, uv, 0.0).r;
    return smoothstep(0.0, 0.5, dye + 0.5 * flash);
}

// A bar filters what is behind it and scatters light of its own: rgb * (behind + a).
fn pane(tint: vec3f, shown: f32) -> vec4f {
    let milk = 0.06 + 0.42 * helix.frost;
    let through = mix((1.0 - milk) * helix.white, 0.08 + 0.66 * tint, shown);
    return vec4f(through, mix(milk / (1.0 - milk), 0.8, shown));
}
