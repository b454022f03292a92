//! Waves too fine for the slosh modes: rings round a point, as a Fourier-Bessel series.
//!
//! The rings reflect at the distance of the farthest wall, which is exact for rings round the
//! middle of an upright vessel.

use super::Fluid;
use super::waves::Oscillator;
use glam::{DVec2, Vec2};
use std::f64::consts::PI;
use std::sync::LazyLock;

const MODES: usize = 24;
pub const SAMPLES: usize = 128;

/// The zeros of J₁, by McMahon's expansion.
fn root(mode: usize) -> f64 {
    let beta = (mode as f64 + 1.25) * PI;
    beta - 3.0 / (8.0 * beta)
}

/// Each mode's height and slope at even steps from the middle to the wall, at unit radius.
/// J₀(x) is the mean of cos(x·sin t) over a quarter turn, so it is summed from plane waves.
static SHAPES: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    const WAVES: u8 = 28;
    let mut shapes = vec![Vec2::ZERO; MODES * SAMPLES];
    for (mode, shape) in shapes.as_chunks_mut::<SAMPLES>().0.iter_mut().enumerate() {
        for wave in 0..WAVES {
            let k = root(mode) * (PI / 2.0 * (f64::from(wave) + 0.5) / f64::from(WAVES)).sin();
            let turn = DVec2::from_angle(k / (SAMPLES - 1) as f64);
            let mut phase = DVec2::X / f64::from(WAVES);
            for sample in shape.iter_mut() {
                *sample += DVec2::new(phase.x, -k * phase.y).as_vec2();
                phase = turn.rotate(phase);
            }
        }
    }
    shapes
});

#[derive(Clone, Debug)]
pub struct Rings {
    /// In metres along u and v from the surface's centre.
    pub centre: DVec2,
    span: f64,
    modes: [Oscillator; MODES],
}

/// Rings at one instant.
#[derive(Clone, Debug)]
pub struct RingTable {
    pub centre: Vec2,
    pub samples_per_metre: f32,
    /// Height and outward slope.
    pub samples: [Vec2; SAMPLES],
}

impl Rings {
    /// `wall_damping` is the damping ratio that the wall's boundary layer gives.
    pub fn new(centre: DVec2, span: f64, wall_damping: f64, fluid: &Fluid, gravity: f64) -> Self {
        let modes = std::array::from_fn(|mode| {
            let k = root(mode) / span;
            let frequency = (gravity * k + fluid.kinematic_tension() * k.powi(3)).sqrt();
            // The layer thins as the frequency rises.
            let lowest = (gravity * 1.84 / span).sqrt();
            let wall = wall_damping * (frequency * lowest).sqrt();
            Oscillator::new(frequency, wall + 2.0 * fluid.kinematic_viscosity() * k * k)
        });
        Self {
            centre,
            span,
            modes,
        }
    }

    /// Sets the surface moving towards a Gaussian heap in the middle, or a ridge round the wall.
    pub fn strike(&mut self, height: f64, width: f64, at_wall: bool) {
        // A narrower heap would need more modes than there are.
        let width = (width / self.span).max(2.2 / root(MODES - 1));
        for (mode, oscillator) in self.modes.iter_mut().enumerate() {
            let edge = f64::from(SHAPES[(mode + 1) * SAMPLES - 1].x);
            let overlap = if at_wall {
                edge * width * (PI / 2.0).sqrt()
            } else {
                width * width
            };
            let spectrum = (-0.5 * (root(mode) * width).powi(2)).exp();
            oscillator.state.y += height * overlap * spectrum * 2.0 / (edge * edge);
        }
    }

    pub fn step(&mut self) {
        self.modes.iter_mut().for_each(|mode| mode.step(0.0));
    }

    /// No crest is higher than this.
    pub fn bound(&self) -> f64 {
        self.modes.iter().map(|mode| mode.state.length()).sum()
    }

    pub fn scale(&mut self, factor: f64) {
        self.modes.iter_mut().for_each(|mode| mode.state *= factor);
    }

    /// The rings `ago` seconds before the last step ended.
    pub fn table(&self, ago: f64, strength: f64) -> RingTable {
        let mut samples = [Vec2::ZERO; SAMPLES];
        for (mode, shape) in self.modes.iter().zip(SHAPES.as_chunks::<SAMPLES>().0) {
            let height = mode.before(ago) * strength;
            let factor = DVec2::new(height, height / self.span).as_vec2();
            for (sample, shape) in samples.iter_mut().zip(shape) {
                *sample += *shape * factor;
            }
        }
        RingTable {
            centre: self.centre.as_vec2(),
            samples_per_metre: ((SAMPLES - 1) as f64 / self.span) as f32,
            samples,
        }
    }
}
