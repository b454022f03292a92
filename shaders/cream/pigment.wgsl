// Kubelka and Munk (1931), in three bands of the spectrum.

import package::cream::look::look;

// The linear colour of a layer with these heights of each pigment, over the ground.
fn layer_color(heights: vec3f) -> vec3f {
    let height = heights.x + heights.y + heights.z;
    let ratio = look.absorptions * ((heights + 1e-6) * (1.0 / (height + 3e-6)));
    let b = sqrt(ratio * (ratio + 2.0));
    let thick = 1.0 / (1.0 + ratio + b);
    let under = look.under.rgb;
    // A grain stops light of every band alike, so K + S is fixed and S is what K leaves of it.
    let scattering = look.extinction / (1.0 + ratio);
    let showing = (under - thick) * exp(-2.0 * b * scattering * height);
    let between = 1.0 - under * thick;
    return saturate((showing + thick * between) / (showing * thick + between) * look.from_bands);
}
