//! From a spectrum to a colour on the screen, and to its name.

use std::sync::LazyLock;

use color::{ColorSpace, Hsl, LinearSrgb, OpaqueColor, XyzD65};
use glam::Vec3;

use super::observer::{CIE, SAMPLES};

/// Linear sRGB.
pub type Rgb = [f32; 3];

const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// What each wavelength of daylight adds to linear sRGB. They sum to white.
static WEIGHTS: LazyLock<[Vec3; SAMPLES]> = LazyLock::new(|| {
    let weights = CIE.map(|[x, y, z, power]| Vec3::from(XyzD65::to_linear_srgb([x, y, z])) * power);
    let white: Vec3 = weights.iter().sum();
    weights.map(|weight| weight / white)
});

/// Daylight after `path` metres of a liquid that absorbs `per_metre` at each sample (Beer-Lambert).
pub fn transmitted(per_metre: &[f32; SAMPLES], path: f32) -> Rgb {
    let light = |(weight, per_metre): (&Vec3, &f32)| *weight * (-per_metre * path).exp();
    let sum: Vec3 = WEIGHTS.iter().zip(per_metre).map(light).sum();
    into_gamut(sum.into())
}

/// Adds grey of the same luminance until no channel is negative, then dims until none is over 1.
/// Both steps keep the dominant wavelength.
pub fn into_gamut(rgb: Rgb) -> Rgb {
    let mut rgb = Vec3::from(rgb);
    let (grey, lowest) = (rgb.dot(LUMINANCE).max(0.0), rgb.min_element());
    if lowest < 0.0 {
        rgb = (grey + (rgb - grey) * (grey / (grey - lowest))).max(Vec3::ZERO);
    }
    (rgb / rgb.max_element().max(1.0)).into()
}

/// As CSS writes it: `#00c8ff`.
pub fn hex(rgb: Rgb) -> String {
    let srgb = OpaqueColor::<LinearSrgb>::new(rgb).to_rgba8();
    format!("#{:02x}{:02x}{:02x}", srgb.r, srgb.g, srgb.b)
}

/// What a student would write down: "colourless", "pale blue", "pink", "deep blue", as a depth and a hue. It takes
/// its hue from `tint`, which may be a weaker form of the `rgb` that is seen.
pub fn name(tint: Rgb, rgb: Rgb) -> (&'static str, &'static str) {
    let ([hue, _, tint_lightness], [.., lightness]) =
        [tint, rgb].map(LinearSrgb::convert::<Hsl>).into();
    let hue = match hue {
        _ if lightness > 98.0 => return ("", "colourless"),
        82.0..258.0 if lightness < 6.0 && tint_lightness > lightness => return ("", "blue-black"),
        _ if lightness < 6.0 => return ("", "black"),
        ..42.0 if tint_lightness < 42.0 && hue > 14.0 => "brown",
        ..14.0 | 340.0.. if lightness > 72.0 => "pink",
        ..14.0 | 340.0.. => "red",
        ..42.0 => "orange",
        ..82.0 => "yellow",
        ..170.0 => "green",
        ..258.0 => "blue",
        ..285.0 => "violet",
        _ if tint_lightness > 55.0 => "pink",
        _ => "purple",
    };
    let luminance = Vec3::from(rgb).dot(LUMINANCE);
    let depth = match hue {
        _ if lightness > 88.0 => "pale ",
        "blue" if luminance > 0.72 => "pale ",
        "blue" if luminance < 0.4 => "deep ",
        _ if lightness < 30.0 => "deep ",
        _ => "",
    };
    (depth, hue)
}
