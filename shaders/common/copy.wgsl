// Copies a texture into a viewport of the same size.

@group(0) @binding(0) var exactly: sampler;
@group(0) @binding(1) var source: texture_2d<f32>;

@fragment
fn copy(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSampleLevel(source, exactly, uv, 0.0);
}
