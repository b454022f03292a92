// The eye is at the origin. Lengths are in a unit that makes a blob's weight at distance r
// simply 1 + radius² - r². The surface is where the cubes of the positive weights sum to 1.

// A colour, and how much it changes. Safari 26 may miscompile a column of a uniform `mat2x3f`.
struct Ramp {
    base: vec3f,
    change: vec3f,
}

struct Blobs {
    centres: array<vec4f, 32>,
    // The same, four at a time: their x, their y and their z.
    groups: array<mat3x4f, 8>,
    // And their squared distances from the eye.
    squares: array<vec4f, 8>,
    // Encoded and premultiplied.
    background: vec4f,
    // The colours are squared, which is close to linear. `vivid` is the body, lit from within.
    body: vec4f,
    vivid: vec4f,
    // These change with how open the sky is, how grazing the view is, and how little of the rim's
    // light there is.
    shadow: Ramp,
    page: Ramp,
    rim: Ramp,
    // The share of each channel that the rim's light leaves alone.
    spared: vec4f,
    // Encoded.
    lamp: vec4f,
    // How wet and how metallic it is, how pale the page is, and how strong the highlight.
    finish: vec4f,
    // Of the headline, encoded.
    ink: vec4f,
    // See `layer` in backdrop.wgsl.
    picture_fit: vec4f,
    headline_fit: vec4f,
    // Of the glass, for each of the scene's units.
    absorption: vec4f,
    size: vec2f,
    middle: vec2f,
    pixel_angle: f32,
    half_tile: f32,
    radius: f32,
    // The unit of length, in the scene's units.
    unit: f32,
    // How far from 1 the field can be on a partly covered pixel.
    margin: f32,
    detail: f32,
    count: f32,
    // How fast a blob's shadow and image shrink with its squared distance.
    narrowness: f32,
    // How clear the blobs are, their refractive index, and how much higher blue's is.
    glass: f32,
    index: f32,
    dispersion: f32,
    // From the eye to the backdrop.
    distance: f32,
}

@group(0) @binding(0) var<uniform> blobs: Blobs;

fn ray_through(pixel: vec2f) -> vec3f {
    return normalize(vec3f((pixel - blobs.middle) * vec2f(1.0, -1.0) * blobs.pixel_angle, -1.0));
}

fn total(lanes: vec4f) -> f32 {
    return lanes.x + lanes.y + lanes.z + lanes.w;
}

// The greater of each lane and zero. WGSL's `max` must also handle NaN, which some drivers pay for.
fn positive(lanes: vec4f) -> vec4f {
    return 0.5 * (lanes + abs(lanes));
}
