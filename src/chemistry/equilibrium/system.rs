//! The equations for one liquid: which species can form, and what they hold at given activities.

use std::f64::consts::LN_10;

use super::{N, PROTON, ln_activity_coefficient};
use crate::chemistry::species::{HYDROXIDES, SPECIES, SPECIES_COUNT};

/// Less than a few ions in a beaker, in mol/L.
pub const ABSENT: f64 = 1e-22;

/// A species that can form from what is present.
pub struct Term {
    pub species: usize,
    ln_k: f64,
    charge_squared: f64,
    /// Up to two components, then the proton. An unused slot has a count of zero.
    pub parts: [(usize, f64); 3],
    pub concentration: f64,
}

impl Term {
    pub fn dot(&self, by_component: &[f64; N]) -> f64 {
        let [a, b, c] = self.parts;
        a.1 * by_component[a.0] + b.1 * by_component[b.0] + c.1 * by_component[c.0]
    }
}

pub struct System {
    pub terms: Vec<Term>,
    pub present: Vec<usize>,
    pub totals: [f64; N],
    pub ln_activity: [f64; N],
    ceiling: [f64; N],
}

/// What the species hold of each component, counting positive and negative parts apart.
pub struct Held {
    pub positive: [f64; N],
    pub negative: [f64; N],
}

impl System {
    pub fn new(mut totals: [f64; N]) -> Self {
        let present: Vec<_> = (0..N)
            .filter(|&part| part == PROTON || totals[part] > ABSENT)
            .collect();
        let (mut ln_activity, mut ceiling) = ([0.0; N], [f64::INFINITY; N]);
        let mut ln_solubility = [None; N];
        for solid in &HYDROXIDES {
            let metal = solid.metal as usize;
            ln_solubility[metal] = Some(solid.log_k * LN_10);
            ceiling[metal] = 0.0;
            totals[PROTON] += 2.0 * totals[metal];
        }
        for &part in &present {
            ln_activity[part] = match part {
                PROTON => -7.0 * LN_10,
                _ => totals[part].ln().min(ceiling[part]),
            };
        }
        let term = |index: usize| {
            let species = &SPECIES[index];
            let mut term = Term {
                species: index,
                ln_k: species.log_k * LN_10,
                charge_squared: f64::from(species.charge * species.charge),
                parts: [(PROTON, 0.0); 3],
                concentration: 0.0,
            };
            for (slot, &(part, count)) in species.parts.iter().enumerate() {
                let (part, count) = (part as usize, f64::from(count));
                if part == PROTON {
                    term.parts[2].1 += count;
                    continue;
                }
                (totals[part] > ABSENT).then_some(())?;
                term.parts[slot] = (part, count);
                if let Some(ln_k) = ln_solubility[part] {
                    term.ln_k += count * ln_k;
                    term.parts[2].1 += 2.0 * count;
                }
            }
            Some(term)
        };
        Self {
            terms: (0..SPECIES_COUNT).filter_map(term).collect(),
            present,
            totals,
            ln_activity,
            ceiling,
        }
    }

    pub fn apply_mass_action(&mut self, ionic_strength: f64) {
        let ln_gamma = ln_activity_coefficient(ionic_strength);
        for term in &mut self.terms {
            let ln_activity = term.ln_k + term.dot(&self.ln_activity);
            term.concentration = (ln_activity - term.charge_squared * ln_gamma).exp();
        }
    }

    pub fn ionic_strength(&self) -> f64 {
        let share = |term: &Term| 0.5 * term.charge_squared * term.concentration;
        self.terms.iter().map(share).sum()
    }

    /// How far an unknown may still rise: zero for a saturated hydroxide.
    pub fn room(&self, part: usize) -> f64 {
        self.ceiling[part] - self.ln_activity[part]
    }

    pub fn held(&self) -> Held {
        let (mut positive, mut negative) = ([0.0; N], [0.0; N]);
        for term in &self.terms {
            for &(part, count) in &term.parts {
                let side = if count > 0.0 {
                    &mut positive
                } else {
                    &mut negative
                };
                side[part] += count.abs() * term.concentration;
            }
        }
        Held { positive, negative }
    }
}
