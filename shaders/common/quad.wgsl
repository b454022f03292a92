// Rectangles without a vertex buffer, and which way up a target is.

// Set for a target whose first row is the picture's lowest, as on WebGL2's canvas.
override BOTTOM_UP = false;

// Corner `vertex` of two triangles that fill the unit square.
fn quad_corner(vertex: u32) -> vec2u {
    return (vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u);
}

// From a share of the way across and down a target.
fn clip_position(share: vec2f) -> vec4f {
    return vec4f(2.0 * share.x - 1.0, select(1.0 - 2.0 * share.y, 2.0 * share.y - 1.0, BOTTOM_UP), 0.0, 1.0);
}

// Where a fragment's `position` is in a picture of this `height`, counted from the top left.
fn from_top(position: vec2f, height: f32) -> vec2f {
    return vec2f(position.x, select(position.y, height - position.y, BOTTOM_UP));
}
