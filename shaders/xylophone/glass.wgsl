// The bars. Each one's exact shape is traced, in through the front and out through the back, so its
// outline is smooth without multisampling.

import package::xylophone::footprint::{footprint, frame, square_from_screen, tile_uv};
import package::xylophone::helix::{
    bilinear, clip_from_screen, helix, pane, reveal, square_corner, pose_of, wake_uv,
};
import package::xylophone::lighting::{film, lamps, sky};
import package::xylophone::shape::{Hit, outward, way_in, way_out};

@group(0) @binding(3) var tiles: texture_2d<f32>;
// Of the triangles that hold what shows of each bar: a place on the screen, and the bar.
@group(0) @binding(5) var corners: texture_2d<f32>;

const REFRACTIVE_INDEX = 1.5;
// The cosine of the critical angle.
const CRITICAL = 0.745;

struct Glass {
    @builtin(position) position: vec4f,
    // In the bar's own axes.
    @location(0) ray: vec3f,
    // The place in the bar's frame, from -1 to 1, and in the wake.
    @location(1) square_wake: vec4f,
    @location(2) @interpolate(flat, either) eye: vec3f,
    @location(3) @interpolate(flat, either) along_opacity: vec4f,
    @location(4) @interpolate(flat, either) across: vec3f,
    @location(5) @interpolate(flat, either) tint_flash: vec4f,
    @location(6) @interpolate(flat, either) square_from_bend: vec4f,
    @location(7) @interpolate(flat, either) tile_centre: vec2f,
}

fn place(index: u32, screen: vec2f) -> Glass {
    let bar = helix.bars[index];
    let pose = pose_of(bar);
    let print = footprint(pose);
    let offset = screen - print.centre;
    let square = square_from_screen(frame(print));
    let bend = square * (helix.refraction * print.scale);
    return Glass(
        clip_from_screen(screen),
        vec3f(screen, -helix.focal_length) * pose.axes,
        vec4f(square * offset, wake_uv(screen)),
        -pose.centre * pose.axes / helix.rounding,
        vec4f(pose.axes[0], bar.opacity),
        pose.axes[1],
        vec4f(bar.tint, bar.flash),
        vec4f(bend[0], bend[1]),
        tile_uv(index, vec2f(0.0)),
    );
}

@vertex
fn place_bar(@builtin(vertex_index) vertex: u32) -> Glass {
    let corner = textureLoad(corners, vec2u(vertex & 255u, vertex >> 8u), 0);
    return place(u32(corner.z), corner.xy);
}

fn front_of(in: Glass) -> Hit {
    let ray = normalize(in.ray / helix.rounding);
    // Starting beside the bar keeps the squares in the trace small enough for f32.
    return way_in(in.eye - ray * dot(in.eye, ray), ray, helix.plate / helix.rounding.xy);
}

// Negative inside. It is exact only near the outline.
fn pixels_outside(front: Hit) -> f32 {
    let per_pixel = length(vec2f(dpdx(front.nearest), dpdy(front.nearest)));
    return (front.nearest - 1.0) / max(per_pixel, 1e-4);
}

// What lies behind the bar, seen along a ray turned by `bend`. Alpha is the contact shadow.
fn behind(in: Glass, bend: vec2f) -> vec4f {
    let moved = in.square_wake.xy + mat2x2f(in.square_from_bend.xy, in.square_from_bend.zw) * bend;
    let inset = 1.0 - 1.0 / helix.tile_size;
    let uv = in.tile_centre + clamp(moved, -inset, inset) / 16.0;
    return textureSampleLevel(tiles, bilinear, uv, 0.0);
}

// From -0.5 to 0.5, fixed to the bar.
fn grain(point: vec2f) -> f32 {
    let cell = fract(floor(point) * vec2f(0.1031, 0.2973));
    let mixed = cell + dot(cell, cell.yx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.y) - 0.5;
}

@fragment
fn shade_bar(in: Glass) -> @location(0) vec4f {
    let plate = helix.plate / helix.rounding.xy;
    let along = in.along_opacity.xyz;
    let view_from_bar = mat3x3f(along, in.across, cross(along, in.across));
    let ray = normalize(in.ray);
    let front = front_of(in);
    let outside = pixels_outside(front);
    let normal = normalize(outward(front.point, plate) / helix.rounding);
    let inner = refract(ray, normal, 1.0 / REFRACTIVE_INDEX);
    let back = way_out(front.point, normalize(inner / helix.rounding), plate);
    // A ray that runs down the length of the bar is lost in the frost, and sees no far side.
    let clearness = 1.0 - smoothstep(0.4, 1.0, length((back - front.point) * helix.rounding));
    let back_normal = clearness * normalize(outward(back, plate) / helix.rounding);
    // The surface turns so fast at the outline that its detail must fade there, or it would alias.
    let detail = saturate(-0.3 * outside - 0.1);

    // Through the body. Where the two faces are not parallel, the bar is a prism.
    let wedge = (view_from_bar * (normal + back_normal)).xy;
    let seen = behind(in, 0.13 * (view_from_bar * (inner - ray)).xy - 0.18 * wedge);
    let shown = reveal(in.square_wake.zw, in.tint_flash.a);
    let tint = mix(vec3f(1.0), in.tint_flash.rgb, shown);
    let glass = pane(in.tint_flash.rgb, shown);
    let gathered = saturate(0.4 - 0.8 * dot(wedge, helix.up));
    var color = glass.rgb * (seen.rgb + glass.a * (0.65 + 0.6 * gathered));
    // The frost thickens towards the free end.
    let outwards = saturate(0.5 + 0.42 * front.point.x / plate.x);
    let bloom = helix.frost * (0.1 + 1.05 * outwards * outwards * outwards);
    color = mix(color, 0.96 * helix.white * tint + 0.2 * shown, saturate(bloom));

    // Past the critical angle the back is a mirror, which gives thick glass its inner edge.
    let leaving = dot(inner, back_normal);
    let blur = 0.03 + 0.08 * helix.frost;
    let mirror = smoothstep(-blur, blur, CRITICAL - leaving + 0.27 - 0.3 * abs(back_normal.z));
    let bounced = view_from_bar * reflect(inner, back_normal);
    let room = sky(bounced) * (0.25 + 0.75 * tint) + 0.3 * (tint * shown + lamps(bounced, 0.5));
    color = mix(color, room, mirror * (0.3 + 0.7 * detail) * (1.0 - 0.4 * helix.frost));
    color *= mix(vec3f(1.0), mix(0.18 + helix.shade, 0.15 + 0.7 * tint, shown), 0.95 * seen.a);
    // Deep stacks of lit frost would clip to a flat white.
    color -= (1.0 - helix.shade) * (0.55 * max(min(color.r, min(color.g, color.b)) - 0.76, 0.0));

    // Off the surface: the film, the sky by Fresnel, and the lamps, sharp on the polished bevel.
    let grazing = saturate(1.0 + dot(ray, normal));
    let bevel = saturate(3.0 - 3.0 * abs(normal.z));
    let mirrored = view_from_bar * reflect(ray, normal);
    let sheen = 0.08 + 0.4 * grazing * grazing + 2.6 * mirror * (1.0 - mirror) * detail;
    let colors = film(1.4 * grazing + 0.25 * mirrored.y + 1.2 * leaving);
    color = mix(color, colors, saturate(helix.iridescence * sheen) * (1.0 - 0.6 * shown));
    let fresnel = min(grazing * grazing * grazing * (0.4 + 0.9 * bevel), 0.7);
    color = mix(color, mix(sky(mirrored), vec3f(1.0), 0.3 + 0.6 * bevel), fresnel);
    let highlight = lamps(mirrored, 0.4 + 0.2 * (2.0 - bevel - detail)) * (0.25 + 0.75 * bevel);
    color = mix(color, vec3f(1.0), highlight * (0.6 + 0.4 * detail));

    color += (0.004 + 0.024 * helix.frost) * grain(front.point.xy * helix.rounding.xy * 170.0);
    return vec4f(saturate(color), 1.0) * (saturate(0.5 - outside) * in.along_opacity.w);
}

@vertex
fn place_ring(@builtin(vertex_index) vertex: u32) -> Glass {
    let print = footprint(pose_of(helix.bars[helix.focus]));
    return place(helix.focus, print.centre + frame(print) * (1.5 * square_corner(vertex)));
}

// White between two dark lines, so that it shows on any colour.
@fragment
fn focus_ring(in: Glass) -> @location(0) vec4f {
    let half_width = max(0.0036 / helix.pixel, 1.0);
    let off_centre = abs(pixels_outside(front_of(in)));
    let white = saturate(half_width - off_centre + 0.5);
    let coverage = saturate(1.8 * half_width - off_centre + 0.5);
    return vec4f(mix(vec3f(0.04, 0.02, 0.16), vec3f(1.0), white), 1.0) * coverage;
}
