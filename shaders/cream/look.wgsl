struct Look {
    // Each pigment's K / S in three bands.
    absorptions: mat3x3f,
    // Each column is the bands' shares of red, green or blue.
    from_bands: mat3x3f,
    // The ground's linear colour, and the same in bands.
    ground: vec4f,
    under: vec4f,
    // Along the plate, of length 1.
    to_light: vec2f,
    // Kubelka and Munk's K + S, per cell of height.
    extinction: f32,
    gloss: f32,
}

@group(0) @binding(0) var<uniform> look: Look;

fn key_light() -> vec3f {
    return vec3f(0.72 * look.to_light, 0.694);
}
