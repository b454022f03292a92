// Draws the sky once, for the many rays that would otherwise each test every panel.

import package::bench::sky::{light_coverage, lights, sky_direction, unlit_sky, SKY_BRIGHTEST};

@fragment
fn draw_sky(@location(0) uv: vec2f) -> @location(0) vec4f {
    let direction = sky_direction(uv);
    let blur = vec2f(0.03);
    // The lights' edges are ramps in the stored root, so that they filter into straight lines.
    let coverage = light_coverage(direction, blur);
    let radiance = unlit_sky(direction, blur) + lights(coverage * coverage * coverage * coverage);
    return vec4f(sqrt(sqrt(radiance / SKY_BRIGHTEST)), 1.0);
}
