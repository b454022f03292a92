//! The gas that a vessel has given off.

use super::LITRE;
use super::component::{COMPONENT_COUNT, COMPONENTS, FIRST_GAS};

/// Of a mole at 25 °C and 1 atm, in m³.
pub const MOLAR_VOLUME: f64 = 24.465 * LITRE;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gas {
    /// Of each, in the order of the components.
    pub moles: [f64; COMPONENT_COUNT - FIRST_GAS],
}

impl Gas {
    /// In the same order.
    pub fn ids() -> impl Iterator<Item = &'static str> {
        COMPONENTS[FIRST_GAS..].iter().map(|gas| gas.id)
    }

    /// Each one's formula, g/mol and moles.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, f64, f64)> {
        (COMPONENTS[FIRST_GAS..].iter().zip(self.moles))
            .map(|(gas, moles)| (gas.name, gas.grams_per_mole, moles))
    }

    /// In m³ at 25 °C and 1 atm.
    pub fn volume(&self) -> f64 {
        self.moles.iter().sum::<f64>() * MOLAR_VOLUME
    }

    /// In kJ, from the elements.
    pub(super) fn enthalpy(&self) -> f64 {
        (COMPONENTS[FIRST_GAS..].iter().zip(self.moles))
            .map(|(gas, moles)| gas.enthalpy * moles)
            .sum()
    }
}
