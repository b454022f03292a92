//! Reagents, equilibria, spectra and colour. `docs/chemistry.md` has the equations and sources.
//!
//! A [`Mixture`] is what a vessel was given. [`Mixture::solve`] finds the [`Solution`] that it
//! becomes: its species, pH, precipitate and colour.

mod bands;
mod caveats;
mod color;
mod equilibrium;
mod label;
mod mixture;
mod observer;
pub mod opening;
mod powder;
mod reagent;
mod solution;
mod species;

pub use caveats::{Caveat, Reading};
pub use color::{Rgb, hex, into_gamut};
pub use label::{Label, strength};
pub use mixture::{LITRE, MILLILITRE, Mixture};
pub use powder::Powder;
pub use reagent::{Crystals, Reagent, ReagentError};
pub use solution::{Cloud, Solution};
pub use species::Component;

/// The temperature for which the constants hold.
pub const CELSIUS: f64 = 25.0;
