//! Mass action and mass balance, solved for the logarithm of each component's activity.
//!
//! The balances are the gradient of a convex function, Σ concentration − Σ total × ln activity, and
//! each solid is a linear bound on its unknowns. Newton's method with a line search finds the least
//! value. When a solid saturates, the logarithm of its saturation ratio takes the place of one
//! unknown, as in the simplex method, and precipitation is then a plain upper bound of zero.

mod newton;
mod system;

use std::f64::consts::LN_10;

use super::CELSIUS;
use super::component::{COMPONENT_COUNT, PROTON, Totals, weighed};
use super::species::{SOLIDS, SPECIES, is_dissolved};
use system::System;

/// The ionic strength in mol/L up to which the Davies equation holds.
pub const DAVIES_LIMIT: f64 = 0.5;
/// Of each balance, relative to the amounts in it.
const TOLERANCE: f64 = 1e-12;
const ROUGH_TOLERANCE: f64 = 5e-3;
const MAX_ITERATIONS: usize = 400;

/// Concentrations are in mol/L.
#[derive(Clone, Debug)]
pub struct Equilibrium {
    pub totals: Totals,
    pub celsius: f64,
    /// By species. A component that is not dissolved has its total.
    pub species: Vec<f64>,
    /// The index and amount of each solid that there is.
    pub solids: Vec<(usize, f64)>,
    pub ph: f64,
    pub ionic_strength: f64,
    /// The strong base that would raise the pH by one unit at the present slope.
    pub buffer_capacity: f64,
    /// In kJ/L, from the elements at 25 °C, and less that of its water.
    pub enthalpy: f64,
    pub converged: bool,
}

/// The logarithm of a singly charged ion's activity coefficient (Davies, 1962). Past its limit the
/// equation climbs without bound, so it is held there.
fn ln_activity_coefficient(ionic_strength: f64, celsius: f64) -> f64 {
    let strength = ionic_strength.min(DAVIES_LIMIT);
    let (root, slope) = (strength.sqrt(), 0.509 + 0.001 * (celsius - CELSIUS));
    -slope * LN_10 * (root / (1.0 + root) - 0.3 * strength)
}

impl Equilibrium {
    /// One that is `near` it saves most of the work.
    pub fn of(totals: &Totals, celsius: f64, near: Option<&Self>) -> Self {
        Self::within(TOLERANCE, totals, celsius, near)
    }

    /// Good enough to tell whether a condition holds. It has no buffer capacity.
    pub fn roughly(totals: &Totals, celsius: f64, near: Option<&Self>) -> Self {
        Self::within(ROUGH_TOLERANCE, totals, celsius, near)
    }

    fn within(tolerance: f64, totals: &Totals, celsius: f64, near: Option<&Self>) -> Self {
        let mut system = System::new(totals, celsius, near);
        let mut ionic_strength = near.map_or_else(
            || {
                (SPECIES.iter().zip(totals))
                    .map(|(species, total)| 0.5 * species.charge.powi(2) * total.abs())
                    .sum()
            },
            |near| near.ionic_strength,
        );
        let mut converged = false;
        for _ in 0..MAX_ITERATIONS {
            system.apply_mass_action(ln_activity_coefficient(ionic_strength, celsius));
            system.rescale();
            let (missing, worst) = system.imbalance();
            let strength = system.ionic_strength();
            let drift = strength.min(DAVIES_LIMIT) - ionic_strength.min(DAVIES_LIMIT);
            let settled = drift.abs() < tolerance.max(1e-8) * strength;
            converged = settled && worst < tolerance;
            if converged {
                ionic_strength = strength;
                break;
            }
            // Far from the root the ionic strength means nothing, and once settled it is left alone
            // so that the balances can close.
            if worst < 0.3 && !settled {
                ionic_strength = strength;
            }
            system.descend(&system.bounded_step(&missing));
        }

        let mut species = vec![0.0; SPECIES.len()];
        for index in (0..COMPONENT_COUNT).filter(|&index| !is_dissolved(index)) {
            species[index] = totals[index];
        }
        let mut enthalpy = weighed(totals, |component| component.enthalpy);
        for term in &system.terms {
            species[term.index] = term.concentration;
            enthalpy += term.concentration * SPECIES[term.index].formation.enthalpy;
        }
        let mut solids = system.solids();
        for (index, solid) in SOLIDS.iter().enumerate() {
            if let [(part, _)] = solid.formation.parts.0[..]
                && !is_dissolved(part)
                && totals[part] > 0.0
            {
                solids.push((index, totals[part]));
            }
        }
        for &(index, amount) in &solids {
            enthalpy += amount * SOLIDS[index].formation.enthalpy;
        }
        let proton = system.term(PROTON);
        Self {
            totals: *totals,
            celsius,
            species,
            solids,
            ph: -proton.ln / LN_10,
            ionic_strength,
            buffer_capacity: match tolerance {
                ROUGH_TOLERANCE => 0.0,
                _ => system.capacity(&proton.parts) * LN_10,
            },
            enthalpy,
            converged,
        }
    }

    /// Of a component, in all its species.
    pub fn dissolved(&self, component: usize) -> f64 {
        let held = |&(index, amount): &(usize, f64)| {
            amount * SOLIDS[index].formation.parts.count(component)
        };
        self.totals[component] - self.solids.iter().map(held).sum::<f64>()
    }

    /// Of a component's own species, if it has any.
    fn ln_activity(&self, component: usize) -> Option<f64> {
        let ln_gamma = ln_activity_coefficient(self.ionic_strength, self.celsius);
        (self.species[component] > 0.0)
            .then(|| self.species[component].ln() + SPECIES[component].charge.powi(2) * ln_gamma)
    }
}
