//! What a vessel was given, before anything reacts.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

use super::reagent::WATER_GRAMS_PER_ML;
use super::{Reagent, ReagentError, Solution};

/// In m³.
pub const LITRE: f64 = 1e-3;
/// In m³.
pub const MILLILITRE: f64 = 1e-6;

/// An amount of liquid. Every field is extensive, so mixtures add and scale. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mixture {
    /// In m³.
    pub volume: f64,
    /// Indexed by `Reagent as usize`. Water's is always zero.
    pub moles: [f64; Reagent::COUNT],
    /// How much of the volume came from an unknown, in m³. Any at all hides the concentrations.
    pub unknown_volume: f64,
}

impl Mixture {
    pub fn water(volume: f64) -> Self {
        Self {
            volume,
            ..Self::default()
        }
    }

    /// `volume` m³ from the shelf. See [`Reagent::stocked`].
    pub fn of(reagent: Reagent, molarity: f64, volume: f64) -> Result<Self, ReagentError> {
        Ok(Self::water(volume).with(reagent, reagent.stocked(molarity)?))
    }

    /// The same liquid with `reagent` at `molarity` mol/L.
    pub const fn with(mut self, reagent: Reagent, molarity: f64) -> Self {
        self.moles[reagent as usize] = molarity * self.volume / LITRE;
        self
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

    /// Whether the volume and every amount agree to within the share `tolerance`.
    pub fn is_near(&self, other: &Self, tolerance: f64) -> bool {
        let near = |a: f64, b: f64| (a - b).abs() <= tolerance * a.max(b);
        self.is_unknown() == other.is_unknown()
            && near(self.volume, other.volume)
            && (self.moles.iter().zip(other.moles)).all(|(&a, b)| near(a, b))
    }

    /// Whether the two are the same liquid, whatever their volumes.
    pub fn is_like(&self, other: &Self) -> bool {
        let same = |(mine, theirs): (&f64, &f64)| {
            (mine * other.volume - theirs * self.volume).abs() <= 1e-9 * mine * other.volume
        };
        self.is_empty() == other.is_empty()
            && self.is_unknown() == other.is_unknown()
            && self.moles.iter().zip(&other.moles).all(same)
    }

    /// In mol/L, as if nothing had reacted.
    pub fn molarity(&self, reagent: Reagent) -> f64 {
        if self.is_empty() {
            return 0.0;
        }
        self.moles[reagent as usize] * LITRE / self.volume
    }

    pub fn grams(&self) -> f64 {
        let excess =
            |reagent: Reagent| self.moles[reagent as usize] * reagent.excess_grams_per_mole();
        self.volume / MILLILITRE * WATER_GRAMS_PER_ML + Reagent::ALL.map(excess).iter().sum::<f64>()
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

    /// The equilibrium it reaches when fully mixed. An empty mixture solves as water.
    pub fn solve(&self) -> Solution {
        Solution::of(self)
    }
}

impl AddAssign for Mixture {
    fn add_assign(&mut self, other: Self) {
        self.volume += other.volume;
        self.unknown_volume += other.unknown_volume;
        for (mine, theirs) in self.moles.iter_mut().zip(other.moles) {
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
            unknown_volume: self.unknown_volume * factor,
        }
    }
}

impl Sum for Mixture {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
