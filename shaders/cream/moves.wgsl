// What every pass that changes the cream is given.

import package::cream::dollop::Dollop;

struct Push {
    start: vec2f,
    end: vec2f,
    // It moves nothing further than this from its path.
    reach: f32,
    // Cream's speed with the finger and away from its path, as shares of the finger's own.
    forwards: f32,
    sideways: f32,
    // The height that passes under the fingertip.
    gap: f32,
}

struct Moves {
    pushes: array<Push, 64>,
    dollop: Dollop,
    // Of what is dragged, and of what is levelled: the least x + y and x - y, and then the greatest.
    diamonds: array<vec4f, 2>,
    table_origin: vec2i,
    stiffness: f32,
    // The softness lost in one pass.
    stiffening: i32,
}

@group(0) @binding(0) var<uniform> moves: Moves;
@group(0) @binding(1) var cells: texture_2d<i32>;
@group(0) @binding(2) var table: texture_2d<i32>;

// Shifts are whole numbers of these to a cell, so that neighbours agree on the face they share.
const WHOLE_CELL = 65536;
