//! Where the blobs are, and the field that joins them.

use glam::{DVec3, Vec3};
use std::f64::consts::TAU;

const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// Whole turns a period, sideways and up. Blobs take them in rotation.
const TURNS: [(f64, f64); 3] = [(1.0, 3.0), (2.0, 2.0), (3.0, 4.0)];
pub const DEPTH_SHARE: f64 = 0.6;

/// Blob `index` on its Lissajous path of unit reach, `cycle` of the way round the loop.
pub fn place(index: usize, seed: f64, cycle: f64) -> Vec3 {
    let (across, up) = TURNS[index % TURNS.len()];
    let phase = 0.9 * seed + GOLDEN_ANGLE * index as f64;
    let angle = TAU * cycle;
    DVec3::new(
        (across * angle + phase).cos(),
        (up * angle + 1.7 * phase).sin(),
        DEPTH_SHARE * (across * angle + 2.3 * phase).sin(),
    )
    .as_vec3()
}

/// A smooth minimum of squared distances. A blob's weight is `(reach² - distance²) / band`:
/// 1 on its own sphere, and 0 from `reach` on. The surface is where the weights' cubes sum to 1.
///
/// Unlike a chain of pairwise minimums it has no order, so distant blobs can be left out exactly.
#[derive(Clone, Copy)]
pub struct Field {
    pub radius: f32,
    pub band: f32,
}

impl Field {
    /// Two blobs touch when both are `blend / 4` from their midpoint, as with the usual quadratic
    /// smooth minimum. A crease is rounded by a part of `pixel`, which antialiases it.
    pub fn new(radius: f32, blend: f32, pixel: f32) -> Self {
        let swollen = radius + (0.25 * blend).max(0.4 * pixel);
        let band = (swollen * swollen - radius * radius) / (1.0 - 0.5f32.cbrt());
        Self { radius, band }
    }

    pub fn reach_squared(&self) -> f32 {
        self.radius * self.radius + self.band
    }

    pub fn weight(&self, distance_squared: f32) -> f32 {
        (self.reach_squared() - distance_squared) / self.band
    }

    /// How far from 1 a field of `count` blobs can be on a partly covered pixel of this size.
    /// It changes fastest when they all coincide.
    pub fn margin(&self, pixel: f32, count: usize) -> f32 {
        let gain = (count.max(1) as f32).cbrt();
        (pixel * gain * (self.reach_squared() - self.band / gain).sqrt() / self.band).min(0.6)
    }
}
