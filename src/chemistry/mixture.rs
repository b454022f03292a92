//! An amount of liquid: what it was given, what has become of that, and its heat.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

use super::component::{COMPONENT_COUNT, Totals, weighed};
use super::reaction::after_fast;
use super::reagent::WATER_GRAMS_PER_ML;
use super::state::HEAT_CAPACITY;
use super::{CELSIUS, Reagent, ReagentError, Solution};

/// In m³.
pub const LITRE: f64 = 1e-3;
/// In m³.
pub const MILLILITRE: f64 = 1e-6;

/// An amount of liquid. Every field is extensive, so mixtures add and scale. The default is empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mixture {
    /// In m³.
    pub volume: f64,
    /// What it was given, by [`Reagent::index`]. Water's is always zero.
    pub moles: [f64; Reagent::COUNT],
    /// The moles of each component that reactions and decanting have added since, or taken away.
    pub made: Totals,
    /// In kJ, above 25 °C.
    pub heat: f64,
    /// How much of the volume came from an unknown, in m³. Any at all hides the concentrations.
    pub unknown_volume: f64,
}

impl Default for Mixture {
    fn default() -> Self {
        Self::water(0.0)
    }
}

impl Mixture {
    pub const fn water(volume: f64) -> Self {
        Self {
            volume,
            moles: [0.0; Reagent::COUNT],
            made: [0.0; COMPONENT_COUNT],
            heat: 0.0,
            unknown_volume: 0.0,
        }
    }

    /// `volume` m³ from the shelf. See [`Reagent::stocked`].
    pub fn of(reagent: Reagent, molarity: f64, volume: f64) -> Result<Self, ReagentError> {
        Ok(Self::water(volume).with(reagent, reagent.stocked(molarity)?))
    }

    /// The same liquid with `reagent` at `molarity` mol/L.
    pub const fn with(mut self, reagent: Reagent, molarity: f64) -> Self {
        self.moles[reagent.index()] = molarity * self.volume / LITRE;
        self
    }

    pub fn celsius(&self) -> f64 {
        match self.is_empty() {
            true => CELSIUS,
            false => CELSIUS + self.heat * LITRE / (HEAT_CAPACITY * self.volume),
        }
    }

    pub fn at_celsius(mut self, celsius: f64) -> Self {
        self.heat = (celsius - CELSIUS) * HEAT_CAPACITY * self.volume / LITRE;
        self
    }

    /// As if nothing had reacted, at 25 °C.
    pub fn as_given(self) -> Self {
        Self {
            made: [0.0; COMPONENT_COUNT],
            heat: 0.0,
            ..self
        }
    }

    /// In mol/L.
    pub(super) fn totals(&self) -> Totals {
        let per_litre = if self.is_empty() {
            0.0
        } else {
            LITRE / self.volume
        };
        let mut totals = self.made.map(|moles| moles * per_litre);
        for (reagent, molarity) in self.reagents() {
            reagent.parts().add_to(&mut totals, molarity);
        }
        totals
    }

    pub fn is_empty(&self) -> bool {
        self.volume <= 0.0
    }

    pub fn is_unknown(&self) -> bool {
        self.unknown_volume > 0.0
    }

    /// The same liquid as an unknown.
    pub fn hidden(self) -> Self {
        Self {
            unknown_volume: self.volume,
            ..self
        }
    }

    /// Whether the volume and all that they were given agree to within the share `tolerance`.
    pub fn is_near(&self, other: &Self, tolerance: f64) -> bool {
        let near = |a: f64, b: f64| (a - b).abs() <= tolerance * a.max(b);
        self.is_unknown() == other.is_unknown()
            && near(self.volume, other.volume)
            && (self.moles.iter().zip(other.moles)).all(|(&a, b)| near(a, b))
    }

    /// Whether the two are the same liquid, whatever their volumes.
    pub fn is_like(&self, other: &Self) -> bool {
        let same = |(mine, theirs): (&f64, &f64)| {
            (mine * other.volume - theirs * self.volume).abs() <= 1e-9 * mine.abs() * other.volume
        };
        self.is_empty() == other.is_empty()
            && self.is_unknown() == other.is_unknown()
            && same((&self.heat, &other.heat))
            && self.moles.iter().zip(&other.moles).all(same)
            && self.made.iter().zip(&other.made).all(same)
    }

    /// In mol/L, as if nothing had reacted.
    pub fn molarity(&self, reagent: Reagent) -> f64 {
        if self.is_empty() {
            return 0.0;
        }
        self.moles[reagent.index()] * LITRE / self.volume
    }

    pub fn grams(&self) -> f64 {
        let excess =
            |reagent: Reagent| self.moles[reagent.index()] * reagent.excess_grams_per_mole();
        self.volume / MILLILITRE * WATER_GRAMS_PER_ML
            + Reagent::ALL.map(excess).iter().sum::<f64>()
            + weighed(&self.made, |component| component.grams_per_mole)
    }

    /// The reagents in it with their molarities, in the shelf's order.
    pub fn reagents(&self) -> impl Iterator<Item = (Reagent, f64)> {
        Reagent::ALL
            .into_iter()
            .map(|reagent| (reagent, self.molarity(reagent)))
            .filter(|&(_, molarity)| molarity > 0.0)
    }

    /// `volume` m³ of the same liquid, or of water if this is empty.
    pub fn scaled_to(self, volume: f64) -> Self {
        if self.is_empty() {
            return Self::water(volume);
        }
        Self {
            volume,
            ..self * (volume / self.volume)
        }
    }

    /// Takes out `volume` m³, or all there is.
    pub fn split(&mut self, volume: f64) -> Self {
        if volume >= self.volume {
            return std::mem::take(self);
        }
        let taken = self.scaled_to(volume.max(0.0));
        // Subtracting would leave the last drop's strength to rounding error.
        *self = self.scaled_to(self.volume - taken.volume);
        taken
    }

    /// The same volume of what lies above its precipitate, when the share `settled` of that has sunk.
    pub fn supernatant(mut self, settled: f64) -> Self {
        if settled > 0.0 {
            let solution = self.solve();
            for (solid, molarity) in solution.precipitates() {
                let sunk = settled * f64::from(solid.texture.bulk.is_some()) * molarity;
                (solid.formation.parts).add_to(&mut self.made, -sunk * self.volume / LITRE);
            }
        }
        self
    }

    /// Takes out `volume` m³ of its [`Self::supernatant`], or else all there is.
    pub fn decant(&mut self, volume: f64, settled: f64) -> Self {
        let clear = self.supernatant(settled);
        let mut taken = self.split(volume);
        if !self.is_empty() {
            let made = clear.scaled_to(taken.volume).made;
            for (index, made) in made.into_iter().enumerate() {
                self.made[index] += std::mem::replace(&mut taken.made[index], made) - made;
            }
        }
        taken
    }

    /// The equilibrium it reaches when fully mixed, at its temperature and after any reaction that
    /// is faster than mixing. An empty mixture solves as water.
    pub fn solve(&self) -> Solution {
        Solution::new(after_fast(self.totals(), self.celsius(), None), self.volume)
    }
}

/// It gives off no heat. [`super::Batch::pour_in`] does.
impl AddAssign for Mixture {
    fn add_assign(&mut self, other: Self) {
        self.volume += other.volume;
        self.unknown_volume += other.unknown_volume;
        self.heat += other.heat;
        for (mine, theirs) in self.moles.iter_mut().zip(&other.moles) {
            *mine += theirs;
        }
        for (mine, theirs) in self.made.iter_mut().zip(&other.made) {
            *mine += theirs;
        }
    }
}

impl Add for Mixture {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Mul<f64> for Mixture {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self {
            volume: self.volume * factor,
            moles: self.moles.map(|moles| moles * factor),
            made: self.made.map(|moles| moles * factor),
            heat: self.heat * factor,
            unknown_volume: self.unknown_volume * factor,
        }
    }
}

impl Sum for Mixture {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
