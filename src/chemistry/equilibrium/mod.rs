//! Mass action and mass balance, solved for the logarithm of each component's activity.
//!
//! The balances are the gradient of a convex function, Σ concentration − Σ total × ln activity, so
//! Newton's method with a line search finds their one root. A metal's unknown is the logarithm of
//! its hydroxide's saturation ratio, which makes precipitation a plain upper bound of zero.

mod newton;
mod system;

use std::f64::consts::LN_10;

use super::species::{Component, HYDROXIDES, SPECIES_COUNT};
use system::{ABSENT, System};

const N: usize = Component::COUNT;
const PROTON: usize = Component::Proton as usize;

/// The ionic strength in mol/L up to which the Davies equation holds.
pub const DAVIES_LIMIT: f64 = 0.5;
/// Of each balance, relative to the amounts in it.
const TOLERANCE: f64 = 1e-11;
const MAX_ITERATIONS: usize = 200;

/// Concentrations are in mol/L.
#[derive(Clone, Debug)]
pub struct Equilibrium {
    pub species: [f64; SPECIES_COUNT],
    pub solids: [f64; HYDROXIDES.len()],
    pub ph: f64,
    pub ionic_strength: f64,
    /// The strong base that would raise the pH by one unit at the present slope.
    pub buffer_capacity: f64,
    pub converged: bool,
}

/// The logarithm of a singly charged ion's activity coefficient (Davies, 1962). Past its limit the
/// equation climbs without bound, so it is held there.
pub fn ln_activity_coefficient(ionic_strength: f64) -> f64 {
    let strength = ionic_strength.min(DAVIES_LIMIT);
    let root = strength.sqrt();
    -0.509 * LN_10 * (root / (1.0 + root) - 0.3 * strength)
}

/// The equilibrium of `totals` mol/L of each component.
pub fn solve(totals: [f64; N]) -> Equilibrium {
    let mut system = System::new(totals);
    let mut result = Equilibrium {
        species: [0.0; SPECIES_COUNT],
        solids: [0.0; HYDROXIDES.len()],
        ph: 0.0,
        ionic_strength: 0.0,
        buffer_capacity: 0.0,
        converged: false,
    };
    let mut free = Vec::with_capacity(N);
    for _ in 0..MAX_ITERATIONS {
        system.apply_mass_action(result.ionic_strength);
        let held = system.rescale();
        let missing: [f64; N] =
            std::array::from_fn(|j| system.totals[j] - held.positive[j] + held.negative[j]);
        let is_solid = |j: usize| system.room(j) <= 0.0 && missing[j] > 0.0;
        free.clear();
        free.extend(system.present.iter().filter(|&&part| !is_solid(part)));
        result.solids = HYDROXIDES.map(|solid| match solid.metal as usize {
            metal if is_solid(metal) && totals[metal] > ABSENT => missing[metal],
            _ => 0.0,
        });
        let error = |&j: &usize| missing[j].abs() / (held.positive[j] + held.negative[j]);
        let worst = free.iter().map(error).fold(0.0, f64::max);
        let strength = system.ionic_strength();
        let settled = (strength - result.ionic_strength).abs() < 1e-7 * strength;
        // Far from the root the ionic strength means nothing, and once settled it is left alone so
        // that the balances can close.
        if worst < 0.3 && !settled {
            result.ionic_strength = strength;
        }
        result.converged = settled && free.iter().all(|part| error(part) < TOLERANCE);
        let (step, pivot) = system.bounded_step(&mut free, missing);
        result.buffer_capacity = pivot * LN_10;
        if result.converged {
            break;
        }
        system.descend(step);
    }
    for term in &system.terms {
        result.species[term.species] = term.concentration;
    }
    result.ph = -system.ln_activity[PROTON] / LN_10;
    result
}
