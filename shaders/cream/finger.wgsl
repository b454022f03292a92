// A fingertip's push, in its own frame: along its path and across it, in reaches from its start.

import package::cream::moves::{Push, moves};
import package::cream::plate::SIDE;

struct Finger {
    start: vec2f,
    // Of length 1.
    along: vec2f,
    reach: f32,
    per_reach: f32,
    travel: f32,
    // The depth of the marks that its ridges leave.
    scoring: f32,
    forwards: f32,
    sideways: f32,
    gap: f32,
}

fn finger_of(push: Push) -> Finger {
    let travel = distance(push.start, push.end);
    let along = (push.end - push.start) / travel;
    let scoring = (0.1 + 0.9 * moves.stiffness) * min(push.gap, 1.5) * push.reach / 56.0;
    let per_reach = 1.0 / push.reach;
    return Finger(push.start, along, push.reach, per_reach, travel * per_reach, scoring, push.forwards, push.sideways, push.gap);
}

fn square_to(along: vec2f) -> vec2f {
    return vec2f(-along.y, along.x);
}

fn place_of(finger: Finger, point: vec2f) -> vec2f {
    let offset = point - finger.start;
    return vec2f(dot(offset, finger.along), dot(offset, square_to(finger.along))) * finger.per_reach;
}

// The integral of (1 - x²)² from 0.
fn bump_integral(x: vec2f) -> vec2f {
    let inside = clamp(x, vec2f(-1.0), vec2f(1.0));
    let squared = inside * inside;
    return inside * (1.0 + squared * (squared * 0.2 - 2.0 / 3.0));
}

// The fine ridges of a fingertip, `across` reaches from its middle: within 1 either way.
fn ridges(across: f32) -> f32 {
    return dot(sin(across * vec4f(13.0, 24.0, 41.0, 59.0) + vec4f(1.0, 4.1, 2.3, 0.4)), vec4f(0.36, 0.32, 0.2, 0.12));
}

// How far it shifts cream at `point` along `axis`. The fingertip's bump is integrated along the
// path, so pushes laid end to end add up to an even stroke with no ribs.
fn push_shift(finger: Finger, point: vec2f, axis: vec2f) -> f32 {
    let place = place_of(finger, point);
    let swept = bump_integral(vec2f(place.x, place.x - finger.travel));
    let across = max(1.0 - place.y * place.y, 0.0);
    // Uneven grip draws the colours out into streaks. The finest ridges would leave ripples.
    let grip = finger.forwards * (1.0 + dot(sin(place.y * vec2f(13.0, 24.0) + vec2f(1.0, 4.1)), vec2f(0.028, 0.016)));
    let heading = grip * dot(finger.along, axis) + finger.sideways * place.y * dot(square_to(finger.along), axis);
    let from_edge = min(0.5 * f32(SIDE) - abs(dot(point, axis) - 0.5 * f32(SIDE)), finger.reach);
    return heading * from_edge * (swept.x - swept.y) * across * across * across;
}

// The height that it leaves behind: the fingertip's curve, scored by its fine ridges.
fn push_floor(finger: Finger, point: vec2f) -> f32 {
    let across = place_of(finger, point).y;
    return finger.gap + finger.scoring * ridges(across) + 0.55 * finger.reach * across * across;
}

// From 0 to 1.
fn softening(finger: Finger, point: vec2f) -> f32 {
    let place = place_of(finger, point);
    let past = place.x - clamp(place.x, 0.0, finger.travel);
    return smoothstep(0.0, 0.5, 1.0 - past * past - place.y * place.y);
}
