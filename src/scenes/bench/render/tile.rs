//! A surface as a square of heights and slopes, in its vessel's frame: a liquid's, or a heap's.

use crate::liquid::{MM, Surface};
use crate::scenes::bench::glassware::Glass;
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

/// Texels along a tile's side.
pub const SIDE: u32 = 96;

/// As in a [`Surface`].
pub struct Tile {
    pub origin: DVec3,
    pub u: DVec3,
    pub up: DVec3,
    pub v: DVec3,
    pub half_extents: DVec2,
    pub texels: Vec<[f32; 3]>,
}

impl Tile {
    pub fn of(surface: &Surface) -> Self {
        let mut texels = vec![[0.0; 3]; (SIDE * SIDE) as usize];
        surface.tile(SIDE as usize, &mut texels);
        let &Surface {
            origin,
            u,
            up,
            v,
            half_extents,
            ..
        } = surface;
        Self {
            origin,
            u,
            up,
            v,
            half_extents,
            texels,
        }
    }

    /// A cone of crystals with this `volume`, which rises between the walls once it reaches them.
    pub fn heap(glass: &Glass, volume: f64) -> Self {
        /// The tangent of their angle of repose.
        const SLOPE: f64 = 0.62;
        let level = glass.level_of(volume);
        let (free, wall) = (
            (3.0 * volume / (PI * SLOPE)).cbrt(),
            glass.inner.radius_at(level),
        );
        let peak = match free < wall {
            true => glass.inner.floor() + SLOPE * free,
            false => level + SLOPE * wall * 2.0 / 3.0,
        };
        let reach = glass.inner.reach(DVec2::X) + MM;
        let texel = |index: u32| {
            let place = reach
                * ((2.0 * DVec2::new((index % SIDE).into(), (index / SIDE).into()) + 1.0)
                    / f64::from(SIDE)
                    - 1.0);
            let radius = place.extend(1.5 * MM).length();
            // Each crystal faces its own way.
            let facet = DVec2::from_angle(f64::from(
                index.wrapping_mul(index).wrapping_mul(0x9E37_79B9) >> 16,
            ));
            let slopes = -SLOPE * place / radius + 0.12 * facet;
            [-SLOPE * radius, slopes.x, slopes.y].map(|number| number as f32)
        };
        Self {
            origin: DVec3::Y * peak,
            u: DVec3::X,
            up: DVec3::Y,
            v: DVec3::Z,
            half_extents: DVec2::splat(reach),
            texels: (0..SIDE * SIDE).map(texel).collect(),
        }
    }
}
