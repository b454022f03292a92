//! Waves laid over a tile.

use crate::liquid::polynomial::TERMS;
use crate::liquid::ripples::{RingTable, SAMPLES};
use glam::{DVec3, Vec2};

/// All the waves at one instant, ready to draw.
#[derive(Clone, Debug)]
pub struct WaveField {
    pub centre: DVec3,
    pub(super) radii: Vec2,
    pub(super) slosh: Option<[[f32; TERMS]; TERMS]>,
    pub(super) rings: Vec<RingTable>,
}

impl WaveField {
    /// Adds height and slopes to texels that lie `pitch` apart along u, from `start`.
    pub fn add_to_row(&self, start: Vec2, pitch: f32, texels: &mut [[f32; 3]]) {
        self.add_slosh(start, pitch, texels);
        self.add_rings(start, pitch, texels);
    }

    fn add_slosh(&self, start: Vec2, pitch: f32, texels: &mut [[f32; 3]]) {
        // A polynomial runs wild outside the surface that it was fitted to.
        const REACH: f32 = 1.2;
        let Some(slosh) = &self.slosh else { return };
        let per_radius = self.radii.recip();
        let y = (start.y * per_radius.y).clamp(-REACH, REACH);
        let widest = (REACH * REACH - y * y).max(0.0).sqrt();
        let row = slosh.map(|terms| {
            (terms.iter()).rfold((0.0, 0.0), |(value, slope), term| {
                (value * y + term, slope * y + value)
            })
        });
        for (column, texel) in texels.iter_mut().enumerate() {
            let x = ((start.x + pitch * column as f32) * per_radius.x).clamp(-widest, widest);
            let (mut height, mut du, mut dv) = (0.0, 0.0, 0.0);
            for (value, slope) in row.iter().rev() {
                (height, du, dv) = (height * x + value, du * x + height, dv * x + slope);
            }
            *texel = [
                texel[0] + height,
                texel[1] + du * per_radius.x,
                texel[2] + dv * per_radius.y,
            ];
        }
    }

    fn add_rings(&self, start: Vec2, pitch: f32, texels: &mut [[f32; 3]]) {
        for rings in &self.rings {
            let from = start - rings.centre;
            for (column, texel) in texels.iter_mut().enumerate() {
                let u = from.x + pitch * column as f32;
                let distance = (u * u + from.y * from.y).sqrt() + 1e-9;
                let along = distance * rings.samples_per_metre;
                let step = (along as usize).min(SAMPLES - 2);
                let wave = rings.samples[step]
                    .lerp(rings.samples[step + 1], (along - step as f32).min(1.0));
                let outward = wave.y / distance;
                *texel = [
                    texel[0] + wave.x,
                    texel[1] + outward * u,
                    texel[2] + outward * from.y,
                ];
            }
        }
    }
}
