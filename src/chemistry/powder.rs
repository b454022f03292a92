//! Weighed solids that have not dissolved.

use super::reagent::{Form, WATER_GRAMS_PER_ML, WATER_GRAMS_PER_MOLE};
use super::{Crystals, LITRE, MILLILITRE, Mixture, Reagent, Rgb};
use glam::Vec3;

/// Of loose crystals, with the air between them.
const BULK_GRAMS_PER_ML: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Powder {
    /// Indexed by [`Reagent::index`]. Only those with [`Reagent::crystals`] count.
    pub grams: [f64; Reagent::COUNT],
    /// The grams that reactions have taken from the lumps that are left.
    pub eaten: [f64; Reagent::COUNT],
}

impl Default for Powder {
    fn default() -> Self {
        Self {
            grams: [0.0; Reagent::COUNT],
            eaten: [0.0; Reagent::COUNT],
        }
    }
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

    /// In kJ. Unless it `is_dry`, a lump's counts with its liquid's.
    pub(super) fn enthalpy(&self, is_dry: bool) -> f64 {
        let enthalpy = |(_, crystals, grams): (_, Crystals, f64)| match crystals.form {
            Form::Lump { .. } if !is_dry => 0.0,
            _ => crystals.enthalpy * grams / crystals.grams_per_mole,
        };
        self.parts().map(enthalpy).sum()
    }

    /// Takes out any ribbon, and gives its grams: now, and before any was eaten.
    pub fn take_ribbon(&mut self) -> Option<[f64; 2]> {
        // It thins, where a granule shrinks all round.
        let is_ribbon = |form| {
            matches!(
                form,
                Form::Lump {
                    shrinking: ..0.5,
                    ..
                }
            )
        };
        let (reagent, _, grams) = self
            .parts()
            .find(|(_, crystals, _)| is_ribbon(crystals.form))?;
        self.grams[reagent.index()] = 0.0;
        Some([grams, grams + self.eaten[reagent.index()]])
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
                let (index, limit) = (reagent.index(), reagent.max_molarity() / LITRE);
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
