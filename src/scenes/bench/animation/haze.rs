//! A precipitate that clouds its liquid and then settles.

use crate::chemistry::{Mixture, Solution};
use crate::scenes::bench::picture::Haze;

/// From a stir until all of it lies on the bottom. A real gel takes minutes.
const SETTLING_SECONDS: f64 = 10.0;
/// How long a stir takes to lift all of it.
const LIFTING_SECONDS: f64 = 0.6;
/// The volume that a settled hydroxide gel fills, in litres per mole.
const GEL_VOLUME: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Settling {
    contents: Mixture,
    /// As it is just after a stir, but with the sediment that it will end with.
    suspended: Option<Haze>,
    /// From 0, all in suspension, to 1.
    progress: f64,
    lifting: bool,
}

impl Settling {
    /// Any change to the contents stirs them.
    pub fn follow(&mut self, contents: Mixture, solution: &Solution) {
        if self.contents == contents {
            return;
        }
        let suspended = solution.cloud().map(|cloud| Haze {
            scattering_per_metre: cloud.scattering_per_metre,
            albedo: cloud.albedo,
            top: 1.0,
            sediment: (GEL_VOLUME * cloud.molarity).min(0.8) as f32,
        });
        *self = Self {
            contents,
            suspended,
            progress: self.suspended.map_or(0.0, |_| self.progress),
            lifting: true,
        };
    }

    pub fn stir(&mut self) {
        self.lifting = true;
    }

    pub fn advance(&mut self, seconds: f64) {
        let duration = if self.lifting {
            -LIFTING_SECONDS
        } else {
            SETTLING_SECONDS
        };
        self.progress = (self.progress + seconds / duration).clamp(0.0, 1.0);
        self.lifting &= self.progress > 0.0;
    }

    pub fn is_still(&self) -> bool {
        self.suspended.is_none() || (self.progress == 1.0 && !self.lifting)
    }

    /// Flocs sink together (Kynch, 1952): the cloud keeps its density while its top comes down to
    /// meet the rising sediment. They start slowly, while they are still gathering.
    pub fn haze(&self) -> Option<Haze> {
        let time = self.progress as f32;
        let settled = time * time * (3.0 - 2.0 * time);
        self.suspended.map(|suspended| Haze {
            top: 1.0 + (suspended.sediment - 1.0) * settled,
            sediment: suspended.sediment * settled,
            ..suspended
        })
    }
}
