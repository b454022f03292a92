// Rectangles without a vertex buffer.

// Corner `vertex` of two triangles that fill the unit square.
fn quad_corner(vertex: u32) -> vec2u {
    return (vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u);
}

// From a share of the way across and down a target.
fn clip_position(share: vec2f) -> vec4f {
    return vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}
