//! A litre of reacting liquid, with its share of any lumps and gas, and its energy.

use super::CELSIUS;
use super::component::Totals;
use super::equilibrium::Equilibrium;
use super::reaction::after_fast;

/// Of water, and so of every liquid, in kJ/(L·K). The glass takes no heat.
pub const HEAT_CAPACITY: f64 = 4.18;
/// Brine freezes at the one, and boiling carries away all heat past the other.
pub const CELSIUS_RANGE: [f64; 2] = [-20.0, 100.0];

/// What fixes the temperature.
#[derive(Clone, Copy, Debug)]
pub enum Heat {
    Held {
        celsius: f64,
    },
    /// In kJ/L, chemical and sensible together.
    Kept {
        enthalpy: f64,
    },
}

impl Equilibrium {
    /// In kJ/L, chemical and sensible together.
    pub fn whole_enthalpy(&self) -> f64 {
        self.enthalpy + HEAT_CAPACITY * (self.celsius - CELSIUS)
    }

    /// After the fast reactions of `totals`, at the temperature that `heat` gives to within `kelvins`.
    pub fn settled(totals: Totals, heat: Heat, kelvins: f64, near: &Self) -> Self {
        const MOST_TRIES: usize = 30;
        /// Where a fast reaction stops is found only roughly, so after these it is left there.
        const REACTING_TRIES: usize = 5;
        let enthalpy = match heat {
            Heat::Held { celsius } => return after_fast(totals, celsius, Some(near)),
            Heat::Kept { enthalpy } => enthalpy,
        };
        let mut liquid = after_fast(totals, near.celsius, Some(near));
        // The secant method. A shift of equilibrium only ever adds to the heat capacity.
        let mut capacity = HEAT_CAPACITY;
        for tries in 0..MOST_TRIES {
            let [coldest, hottest] = CELSIUS_RANGE;
            let missing = enthalpy - liquid.whole_enthalpy();
            let celsius = (liquid.celsius + missing / capacity).clamp(coldest, hottest);
            let warming = celsius - liquid.celsius;
            if warming.abs() < kelvins {
                liquid.celsius = celsius;
                break;
            }
            let next = match tries < REACTING_TRIES {
                true => after_fast(totals, celsius, Some(&liquid)),
                false => Self::of(&liquid.totals, celsius, Some(&liquid)),
            };
            capacity =
                ((next.whole_enthalpy() - liquid.whole_enthalpy()) / warming).max(HEAT_CAPACITY);
            liquid = next;
        }
        liquid
    }
}
