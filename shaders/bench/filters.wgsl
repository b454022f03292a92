// Box filters, so that no edge or line in the room needs a second sample.

// The share of a window `width` wide, centred on `x`, that lies within `half` of zero.
fn overlap(x: vec2f, half: vec2f, width: vec2f) -> vec2f {
    return saturate(min(half - abs(x) + 0.5 * width, 2.0 * half) / width);
}

// The share of `footprint` that lines `width` wide and `pitch` apart cover.
fn grid(point: vec2f, footprint: vec2f, pitch: vec2f, width: f32) -> f32 {
    let nearest = overlap(point - pitch * round(point / pitch), vec2f(0.5 * width), footprint);
    let lines = mix(nearest, width / pitch, saturate(2.0 * footprint / pitch - 1.0));
    return lines.x + lines.y - lines.x * lines.y;
}

// A lattice says how a quad's samples lie: the inverse of its columns' distance in pixels, and how
// far right of its first row the second is.
const EVERY_PIXEL = vec2f(1.0, 0.0);

fn lattice_of(pixel: vec2f) -> vec2f {
    return vec2f(1.0 / dpdx(pixel.x), dpdy(pixel.x));
}

// How far `point` moves across a pixel, along each of its axes. Every pixel of a quad must call it.
fn spread(point: vec2f, lattice: vec2f) -> vec2f {
    let across = lattice.x * dpdx(point);
    let down = dpdy(point) - lattice.y * across;
    return 1.45 * sqrt(across * across + down * down) + 1e-4;
}
