//! A burette's tap. It is an orifice, so its flow goes as the root of the head (Torricelli).

use super::{Cavity, EARTH_GRAVITY, ML, MM, Profile};
use glam::DVec3;
use std::f64::consts::PI;

/// What falls from the tip at a time, by Tate's law.
pub const DROP: f64 = 0.05 * ML;
/// The radius of the jet. With it a 50 mL burette drains in 45 s, as class AS allows.
const JET: f64 = 0.38 * MM;
/// In m³/s. Slower than this, the liquid leaves as drops.
pub const DRIPPING: f64 = 5.0 * DROP;

/// In m/s, from a wide open tap, while `volume` is left in a burette with this inside.
pub fn speed(inner: &Profile, volume: f64) -> f64 {
    let head = Cavity::new(inner, DVec3::Y).level_of(volume, inner.rim().y / 2.0);
    (2.0 * EARTH_GRAVITY * head).sqrt()
}

/// The same as a flow, in m³/s.
pub fn flow(inner: &Profile, volume: f64) -> f64 {
    PI * JET * JET * speed(inner, volume)
}

/// What leaves a wide open tap in `seconds`.
pub fn drained(inner: &Profile, volume: f64, seconds: f64) -> f64 {
    /// By then any burette is empty.
    const LONGEST: f64 = 100.0;
    let steps = seconds.min(LONGEST).ceil();
    let step = seconds.min(LONGEST) / steps;
    let midpoint = |left: f64, _| {
        let halfway = left - 0.5 * step * flow(inner, left);
        (left - step * flow(inner, halfway.max(0.5 * left))).max(0.0)
    };
    volume - (0..steps as u32).fold(volume, midpoint)
}
