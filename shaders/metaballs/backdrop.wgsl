// What lies behind the blobs: the background, the page's picture over that, and a line of text.

import package::metaballs::blobs::blobs;

@group(0) @binding(2) var smoothly: sampler;
@group(0) @binding(3) var picture: texture_2d<f32>;
@group(0) @binding(4) var headline: texture_2d<f32>;

// `fit` is a layer's share of its width and height in a pixel, and its texels in one.
fn layer(texture: texture_2d<f32>, fit: vec3f, pixel: vec2f, width: f32) -> vec4f {
    let uv = 0.5 + (pixel - 0.5 * blobs.size) * fit.xy;
    return textureSampleLevel(texture, smoothly, uv, log2(max(width * fit.z, 1.0)));
}

fn picture_at(pixel: vec2f, width: f32) -> vec4f {
    return layer(picture, blobs.picture_fit.xyz, pixel, width);
}

fn headline_at(pixel: vec2f, width: f32) -> vec4f {
    return blobs.ink * layer(headline, blobs.headline_fit.xyz, pixel, width).r;
}

fn over(above: vec4f, below: vec4f) -> vec4f {
    return above + (1.0 - above.a) * below;
}

// Encoded and premultiplied, over a square of `width` pixels.
fn backdrop(pixel: vec2f, width: f32) -> vec4f {
    return over(headline_at(pixel, width), over(picture_at(pixel, width), blobs.background));
}
