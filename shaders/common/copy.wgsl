// Copies a texture into a viewport of the same size, on a target that is the same way up.

import package::common::quad::from_top;

@group(0) @binding(0) var exactly: sampler;
@group(0) @binding(1) var source: texture_2d<f32>;

@fragment
fn copy(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSampleLevel(source, exactly, from_top(uv, 1.0), 0.0);
}
