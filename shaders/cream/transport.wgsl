// The passes of a step. Each runs twice: along x and then along y, where that matters.

import package::common::quad::{clip_position, quad_corner};
import package::cream::drag::drag_shifts;
import package::cream::finger::{Finger, finger_of, push_shift, softening, square_to};
import package::cream::level::levelled;
import package::cream::moves::{WHOLE_CELL, moves};
import package::cream::plate::{QUANTA, SIDE};
import package::cream::remap::remap;

struct Sweep {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) axis: vec2i,
}

// Six vertices a pass.
fn axis_of(vertex: u32) -> vec2i {
    let down = i32((vertex / 6u) & 1u);
    return vec2i(1 - down, down);
}

// The scissor cuts it to an octagon. Its first pass has a margin, which the second reads.
@vertex
fn over_plate(@builtin(vertex_index) vertex: u32) -> Sweep {
    let diamond = moves.diamonds[vertex / 12u];
    let axis = axis_of(vertex);
    let margin = 0.5 + 3.0 * f32(axis.x);
    let corner = mix(diamond.xy - margin, diamond.zw + margin, vec2f(quad_corner(vertex)));
    return Sweep(clip_position((corner.x + vec2f(corner.y, -corner.y)) / f32(2 * SIDE)), axis);
}

@fragment
fn drag(sweep: Sweep) -> @location(0) vec4i {
    let cell = vec2i(sweep.position.xy);
    return remap(cell, sweep.axis, drag_shifts(cell, sweep.axis), Finger(), false);
}

@fragment
fn level(sweep: Sweep) -> @location(0) vec4i {
    return levelled(vec2i(sweep.position.xy));
}

struct Footprint {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) axis: vec2i,
    // The fields of a Finger.
    @location(1) @interpolate(flat, either) path: vec4f,
    @location(2) @interpolate(flat, either) sizes: vec4f,
    @location(3) @interpolate(flat, either) strengths: vec3f,
}

// The rectangle that a push reaches. Its first pass has a margin, which the second reads.
@vertex
fn under_finger(@builtin(vertex_index) vertex: u32) -> Footprint {
    let finger = finger_of(moves.pushes[vertex / 12u]);
    let axis = axis_of(vertex);
    let corner = vec2f(quad_corner(vertex));
    let place = (2.0 * corner - 1.0) * (finger.reach + 0.75 + 1.5 * f32(axis.x));
    let along = place.x + corner.x * finger.travel * finger.reach;
    let point = finger.start + along * finger.along + place.y * square_to(finger.along);
    return Footprint(
        clip_position(point / f32(SIDE)),
        axis,
        vec4f(finger.start, finger.along),
        vec4f(finger.reach, finger.per_reach, finger.travel, finger.scoring),
        vec3f(finger.forwards, finger.sideways, finger.gap),
    );
}

@fragment
fn plough(in: Footprint) -> @location(0) vec4i {
    let finger = Finger(
        in.path.xy, in.path.zw,
        in.sizes.x, in.sizes.y, in.sizes.z, in.sizes.w,
        in.strengths.x, in.strengths.y, in.strengths.z,
    );
    let cell = vec2i(in.position.xy);
    let axis = vec2f(in.axis);
    let centre = vec2f(cell) + 0.5;
    let shifts = vec2f(push_shift(finger, centre - 0.5 * axis, axis), push_shift(finger, centre + 0.5 * axis, axis));
    let moved = remap(cell, in.axis, vec2i(shifts * f32(WHOLE_CELL)), finger, true);
    return vec4i(moved.xyz, max(moved.w, i32(QUANTA * softening(finger, centre))));
}
