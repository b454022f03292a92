//! One cubic metre of each liquid on the opening bench. A link leaves out a vessel that still
//! holds its opening liquid, so these strengths never change.

use super::{Mixture, Reagent};

const WATER: Mixture = Mixture::water(1.0);

/// `tube-1` to `tube-5`.
pub const TUBES: [Mixture; 5] = [
    WATER.with(Reagent::called("HCl"), 0.1),
    WATER.with(Reagent::called("CuSO4"), 0.5),
    WATER.with(Reagent::called("KMnO4"), 0.0002),
    WATER.with(Reagent::called("K2Cr2O7"), 0.1),
    WATER.with(Reagent::called("NiCl2"), 0.2),
];
pub const CYLINDER: Mixture = WATER.with(Reagent::called("K2CrO4"), 0.1);
pub const BEAKER: Mixture = WATER
    .with(Reagent::called("NaOH"), 0.01)
    .with(Reagent::called("phenolphthalein"), 0.00001);
pub const FLASK: Mixture = WATER
    .with(Reagent::called("NH3"), 1.0)
    .with(Reagent::called("CuSO4"), 0.009);
