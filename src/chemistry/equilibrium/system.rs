//! The equations for one liquid: which species and solids can form, and what they hold.
//!
//! The unknowns are counted from where they stand, so each row carries its own present value.

use std::f64::consts::LN_10;

use super::Equilibrium;
use crate::chemistry::component::{COMPONENT_COUNT, PROTON, Parts, Totals, WATER};
use crate::chemistry::species::{Formation, SOLIDS, SPECIES, is_dissolved};

/// Less than a few ions in a beaker, in mol/L.
const ABSENT: f64 = 1e-22;

/// A species or a solid that can form from what is present.
pub struct Term {
    /// In its table.
    pub index: usize,
    /// Of a species' activity, or of a solid's saturation ratio.
    pub ln: f64,
    /// The slope of that in each unknown.
    pub parts: Parts,
    pub concentration: f64,
}

pub struct System {
    pub terms: Vec<Term>,
    pub bounds: Vec<Term>,
    /// For each unknown: its balance's total, the bound whose saturation it is, and the terms that
    /// it is in, with its count in each.
    pub totals: Vec<f64>,
    owners: Vec<Option<usize>>,
    pub columns: Vec<Parts>,
}

impl System {
    pub fn new(totals: &Totals, celsius: f64, near: Option<&Equilibrium>) -> Self {
        let is_present = |&part: &usize| part == PROTON || totals[part] > ABSENT;
        let present = Vec::from_iter(
            (0..COMPONENT_COUNT).filter(|part| is_dissolved(*part) && is_present(part)),
        );
        let mut unknowns = [None; COMPONENT_COUNT];
        for (unknown, &part) in present.iter().enumerate() {
            unknowns[part] = Some(unknown);
        }
        let term = |(index, formation): (usize, &Formation)| {
            let parts = (formation.parts.0.iter()).filter(|part| part.0 != WATER);
            let can_form = parts.clone().all(|part| unknowns[part.0].is_some());
            (can_form && parts.clone().next().is_some()).then(|| Term {
                index,
                ln: formation.ln_k(celsius),
                parts: Parts(
                    parts
                        .filter_map(|&(part, n)| Some((unknowns[part]?, n)))
                        .collect(),
                ),
                concentration: 0.0,
            })
        };
        let terms = |all: &mut dyn Iterator<Item = &Formation>| -> Vec<Term> {
            all.enumerate().filter_map(term).collect()
        };
        let mut system = Self {
            terms: terms(&mut SPECIES.iter().map(|species| &species.formation)),
            bounds: terms(&mut SOLIDS.iter().map(|solid| &solid.formation)),
            totals: present.iter().map(|&part| totals[part]).collect(),
            owners: vec![None; present.len()],
            columns: vec![Parts::default(); present.len()],
        };
        let guess = |&part: &usize| match near.and_then(|near| near.ln_activity(part)) {
            Some(ln_activity) => ln_activity,
            None if part == PROTON => -7.0 * LN_10,
            None => totals[part].ln(),
        };
        let mut start = Vec::from_iter(present.iter().map(guess));
        // No solid takes anything away but protons, so lowering its metal leaves the others in bounds.
        for bound in &system.bounds {
            let (metal, count) = bound.parts.0[0];
            start[metal] -= (bound.ln + bound.parts.dot(&start)).max(0.0) / count;
        }
        system.shift(&start);
        for bound in 0..system.bounds.len() {
            let Term { index, ln, .. } = system.bounds[bound];
            if ln > -1e-9
                && near.is_some_and(|near| near.solids.iter().any(|solid| solid.0 == index))
            {
                system.exchange(bound, &vec![0.0; present.len()]);
            }
        }
        system.index_columns();
        system
    }

    fn index_columns(&mut self) {
        self.columns.iter_mut().for_each(|column| column.0.clear());
        for (row, term) in self.terms.iter().enumerate() {
            for &(unknown, count) in &term.parts.0 {
                self.columns[unknown].0.push((row, count));
            }
        }
    }

    /// Moves the unknowns. The concentrations are left as they were.
    pub fn shift(&mut self, step: &[f64]) {
        for term in self.terms.iter_mut().chain(&mut self.bounds) {
            term.ln += term.parts.dot(step);
        }
    }

    pub fn term(&self, species: usize) -> &Term {
        (self.terms.iter().find(|term| term.index == species)).expect("it is present")
    }

    pub fn apply_mass_action(&mut self, ln_gamma: f64) {
        let species = &*SPECIES;
        for term in &mut self.terms {
            term.concentration = (term.ln - species[term.index].charge.powi(2) * ln_gamma).exp();
        }
    }

    pub fn ionic_strength(&self) -> f64 {
        let species = &*SPECIES;
        let share = |term: &Term| 0.5 * species[term.index].charge.powi(2) * term.concentration;
        self.terms.iter().map(share).sum()
    }

    /// The two sides of an unknown's balance, each a sum of positive amounts: what the species hold,
    /// and what they should.
    pub fn sides(&self, unknown: usize) -> [f64; 2] {
        let total = self.totals[unknown];
        let mut sides = [(-total).max(0.0), total.max(0.0)];
        for &(row, count) in &self.columns[unknown].0 {
            sides[usize::from(count < 0.0)] += count.abs() * self.terms[row].concentration;
        }
        sides
    }

    pub fn is_saturated(&self, unknown: usize) -> bool {
        self.owners[unknown].is_some_and(|bound| self.bounds[bound].ln >= 0.0)
    }

    /// What each balance lacks, and the worst share of that which no solid makes up.
    pub fn imbalance(&self) -> (Vec<f64>, f64) {
        let mut worst = 0.0f64;
        let missing = |unknown| {
            let [found, wanted] = self.sides(unknown);
            if !(self.is_saturated(unknown) && wanted > found) {
                // A NaN must not pass for balanced.
                worst = worst.max(((wanted - found).abs() / (wanted + found)).min(1.0));
            }
            wanted - found
        };
        ((0..self.totals.len()).map(missing).collect(), worst)
    }

    /// Each one's index in its table, and its amount.
    pub fn solids(&self) -> Vec<(usize, f64)> {
        let solid = |(unknown, missing): (usize, f64)| {
            let bound = &self.bounds[self.owners[unknown]?];
            (bound.ln >= 0.0 && missing > 0.0).then_some((bound.index, missing))
        };
        let missing = self.imbalance().0.into_iter().enumerate();
        missing.filter_map(solid).collect()
    }

    /// Holds `bound` at saturation, which it has just reached by `step`.
    pub fn saturate(&mut self, bound: usize, step: &[f64]) {
        if self.owners.contains(&Some(bound)) {
            self.bounds[bound].ln = 0.0;
        } else {
            self.exchange(bound, step);
            self.index_columns();
        }
    }

    /// Makes `bound` take the place of the unknown that there is least of, whose balance would
    /// otherwise be lost in a larger one's rounding.
    fn exchange(&mut self, bound: usize, step: &[f64]) {
        self.bounds[bound].ln = 0.0;
        let parts = self.bounds[bound].parts.clone();
        let size = |&(unknown, count): &(usize, f64)| {
            let is_held = self.is_saturated(unknown) && step[unknown] == 0.0;
            let size = self.totals[unknown].abs().max(match self.owners[unknown] {
                None if unknown + 1 < self.totals.len() => 0.0,
                _ => self.sides(unknown).iter().sum(),
            });
            if is_held {
                f64::INFINITY
            } else {
                size / count.abs()
            }
        };
        let &(pivot, count) = (parts.0.iter())
            .min_by(|a, b| size(a).total_cmp(&size(b)))
            .expect("a solid has parts");
        // The old unknown is the new one, less the solid's other parts, over its count.
        let mut change = Parts(vec![(pivot, 1.0 / count)]);
        change.add(&parts, -1.0 / count);
        for term in self.terms.iter_mut().chain(&mut self.bounds) {
            let count = term.parts.count(pivot);
            if count != 0.0 {
                term.parts.add(&change, count);
            }
        }
        let total = self.totals[pivot];
        change.add_to(&mut self.totals, total);
        self.owners[pivot] = Some(bound);
    }
}
