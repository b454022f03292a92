//! The opaque part of a vessel: what it stands in or on. Lengths are millimetres.

use super::Glass;
use crate::chemistry::{CELSIUS, Surroundings};
use crate::liquid::MM;
use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holder {
    pub radius: f32,
    pub height: f32,
    /// The radius of its rounded top edge.
    pub edge: f32,
    /// The radius of the hole through it, or 0.
    pub hole: f32,
    pub albedo: [f32; 3],
}

impl Holder {
    /// Between the top of a vessel and the floor of the gas syringe on it.
    pub const BUNG_HEIGHT: f64 = 12.0;

    /// A ring does. A foot goes with its vessel.
    pub fn stays_on_table(&self) -> bool {
        self.hole > 0.0
    }

    /// A cup or a bath round `glass`, in place of its own holder. It fits within the gap between
    /// vessels, and ends under any label.
    pub fn jacket(glass: &Glass, surroundings: Surroundings) -> Option<Self> {
        let rim = glass.outer.rim().y / MM;
        let (height, albedo) = match surroundings {
            Surroundings::Air => return None,
            Surroundings::InsulatedCup if glass.kind.scale.is_some() => {
                (0.62 * rim, [0.86, 0.85, 0.8])
            }
            Surroundings::InsulatedCup => (0.42 * rim, [0.86, 0.85, 0.8]),
            Surroundings::Bath { celsius } if celsius < CELSIUS => (13.0, [0.2, 0.48, 0.72]),
            Surroundings::Bath { .. } => (13.0, [0.62, 0.2, 0.07]),
        };
        let own = glass.holder.map_or(0.0, |holder| holder.radius);
        Some(Self {
            radius: own.max((glass.outer.reach(DVec2::X) / MM + 1.4) as f32),
            height: height as f32,
            edge: 1.0,
            hole: (glass.outer.radius_at(height * MM) / MM) as f32,
            albedo,
        })
    }

    /// Red rubber, as wide as the mouth of `glass`.
    pub fn bung(glass: &Glass) -> Self {
        Self {
            radius: (glass.outer.rim().x / MM + 0.5) as f32,
            height: Self::BUNG_HEIGHT as f32,
            edge: 2.0,
            hole: 0.0,
            albedo: [0.42, 0.07, 0.04],
        }
    }
}
