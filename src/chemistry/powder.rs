//! Weighed solids that have not dissolved.

use super::reagent::{WATER_GRAMS_PER_ML, WATER_GRAMS_PER_MOLE};
use super::{Crystals, LITRE, MILLILITRE, Mixture, Reagent, Rgb};
use glam::Vec3;

/// Of loose crystals, with the air between them.
const BULK_GRAMS_PER_ML: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Powder {
    /// Indexed by `Reagent as usize`. Only those with [`Reagent::crystals`] count.
    pub grams: [f64; Reagent::COUNT],
}

impl Powder {
    /// Each solid in it, with its grams.
    pub fn parts(&self) -> impl Iterator<Item = (Reagent, Crystals, f64)> + use<> {
        (Reagent::ALL.into_iter().zip(self.grams))
            .filter(|&(_, grams)| grams > 0.0)
            .filter_map(|(reagent, grams)| Some((reagent, reagent.crystals()?, grams)))
    }

    pub fn total_grams(&self) -> f64 {
        self.grams.iter().sum()
    }

    /// Of its heap, in m³.
    pub fn bulk(&self) -> f64 {
        self.total_grams() / BULK_GRAMS_PER_ML * MILLILITRE
    }

    pub fn albedo(&self) -> Rgb {
        let share = |grams: f64| (grams / self.total_grams()) as f32;
        let tints =
            (self.parts()).map(|(_, crystals, grams)| Vec3::from(crystals.albedo) * share(grams));
        tints.sum::<Vec3>().into()
    }

    /// Each solid dissolves as far as the shelf's limit for it. A hydrate's water joins the liquid.
    pub fn dissolve_in(&mut self, liquid: &mut Mixture) {
        /// Nearer than this share of its limit, a liquid is saturated but for rounding.
        const SATURATED: f64 = 1e-9;
        // One hydrate's water makes room for a little more of another solid.
        let mut is_changing = !liquid.is_empty();
        while std::mem::take(&mut is_changing) {
            for (reagent, crystals, grams) in self.parts() {
                let (index, limit) = (reagent as usize, reagent.max_molarity() / LITRE);
                let room = limit * liquid.volume - liquid.moles[index];
                if room <= SATURATED * limit * liquid.volume {
                    continue;
                }
                let water = f64::from(crystals.waters) * WATER_GRAMS_PER_MOLE / WATER_GRAMS_PER_ML
                    * MILLILITRE;
                let taken = grams.min(room / (1.0 - limit * water) * crystals.grams_per_mole);
                let moles = taken / crystals.grams_per_mole;
                self.grams[index] -= taken;
                liquid.moles[index] += moles;
                liquid.volume += moles * water;
                is_changing = true;
            }
        }
    }
}
