//! Reagents, equilibria, reactions, heat and colour, all from the rows in `tables/`.
//! `docs/chemistry.md` has the equations and sources.
//!
//! A [`Mixture`] is an amount of liquid. [`Mixture::solve`] finds the [`Solution`] that it is: its
//! species, pH, precipitates and colour. A [`Batch`] is one in a vessel, where it reacts as time passes.

mod bands;
mod batch;
mod caveats;
mod color;
mod component;
mod equilibrium;
mod expression;
mod gas;
mod kinetics;
mod label;
mod linear;
mod mixture;
mod observer;
pub mod opening;
mod powder;
mod reaction;
mod reagent;
mod solution;
mod species;
mod state;
mod table;

pub use batch::{Activity, Batch, Surroundings};
pub use caveats::{Caveat, Reading};
pub use color::{Rgb, hex, into_gamut};
pub use component::COMPONENTS;
pub use gas::Gas;
pub use label::{Label, strength};
pub use mixture::{LITRE, MILLILITRE, Mixture};
pub use powder::Powder;
pub use reagent::{Crystals, Reagent, ReagentError, without_subscript};
pub use solution::{Cloud, Solution};
pub use state::CELSIUS_RANGE;

/// The room's, at which the tables' constants hold.
pub const CELSIUS: f64 = 25.0;

/// How much the logarithm of a constant with this enthalpy in kJ/mol has grown at `celsius`.
/// Arrhenius's law for a rate has the same form.
fn van_t_hoff(enthalpy: f64, celsius: f64) -> f64 {
    const GAS_CONSTANT: f64 = 8.314_462_618e-3;
    const ZERO_CELSIUS: f64 = 273.15;
    enthalpy / GAS_CONSTANT * (1.0 / (CELSIUS + ZERO_CELSIUS) - 1.0 / (celsius + ZERO_CELSIUS))
}
