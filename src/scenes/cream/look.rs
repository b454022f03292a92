//! The options that light the cream, as the shaders want them.

use super::options::PIGMENTS;
use crate::options::Options;
use crate::uniforms;
use glam::{Mat3, Vec2, Vec3, Vec4};

/// Real pigments reflect broad bands that overlap, which is why blue and yellow share some green.
/// Each column is one band's share of red, green and blue.
const BANDS: Mat3 = Mat3::from_cols_array(&[0.92, 0.06, 0.02, 0.08, 0.74, 0.18, 0.01, 0.05, 0.94]);

uniforms! {
    /// See `shaders/cream/look.wgsl`.
    Look {
        absorptions: [Vec4; 3],
        from_bands: [Vec4; 3],
        ground: Vec4,
        under: Vec4,
        to_light: Vec2,
        extinction: f32,
        gloss: f32,
    }
}

impl Look {
    pub fn new(options: &Options) -> Self {
        let number = |name| options.number(name) as f32;
        let columns = |matrix: Mat3| [0, 1, 2].map(|index| matrix.col(index).extend(0.0));
        let ground = options.linear_color("ground");
        Self {
            absorptions: PIGMENTS
                .map(|name| absorption(options.linear_color(name).truncate()).extend(0.0)),
            from_bands: columns(BANDS.inverse()),
            ground,
            under: BANDS.transpose_mul_vec3(ground.truncate()).extend(0.0),
            to_light: Vec2::from_angle(number("light").to_radians()).rotate(Vec2::NEG_Y),
            extinction: 0.2 * 64f32.powf(number("opacity")),
            gloss: number("gloss"),
        }
    }
}

/// Kubelka and Munk's K / S for a pigment whose thick layers have this linear colour.
fn absorption(color: Vec3) -> Vec3 {
    // Pure black and pure white would divide by zero.
    let reflectance = BANDS
        .transpose_mul_vec3(color)
        .clamp(Vec3::splat(0.001), Vec3::splat(0.998));
    (1.0 - reflectance) * (1.0 - reflectance) / (2.0 * reflectance)
}
