//! The steps that take a system's activities towards its root.

use super::system::{System, Term};
use crate::chemistry::component::Parts;
use crate::chemistry::linear::{Factored, dot};

impl System {
    /// Moves each unknown that is far out to near its own balance. Newton's method alone would gain
    /// only a factor of e at each step, and its line search cannot see a trace.
    pub fn rescale(&mut self) {
        const MOST_TRIES: usize = 6;
        for unknown in 0..self.totals.len() {
            for _ in 0..MOST_TRIES {
                let [found, wanted] = self.sides(unknown);
                let is_near = (0.6..1.6).contains(&(wanted / found));
                if is_near || (wanted > found && self.is_saturated(unknown)) {
                    break;
                }
                // Dividing by the steepest slope that the error can have keeps it from overshooting.
                let counts = self.columns[unknown].0.iter().map(|part| part.1);
                let (least, most) = counts.fold((0.0, 0.0), |(a, b), n| (n.min(a), n.max(b)));
                let mut step = vec![0.0; self.totals.len()];
                step[unknown] = (wanted / found).ln().clamp(-200.0, 200.0) / (most - least);
                let (share, blocker) = self.room_for(&step);
                let change = share * step[unknown];
                for &(row, count) in &self.columns[unknown].0 {
                    self.terms[row].ln += count * change;
                    self.terms[row].concentration *= (count * change).exp();
                }
                for bound in &mut self.bounds {
                    bound.ln += bound.parts.count(unknown) * change;
                }
                if let Some(bound) = blocker {
                    self.saturate(bound, &step);
                }
            }
        }
    }

    /// The share of `step` that can be taken, and the solid that then saturates.
    fn room_for(&self, step: &[f64]) -> (f64, Option<usize>) {
        let mut room = (1.0, None);
        for (index, bound) in self.bounds.iter().enumerate() {
            let (rise, gap) = (bound.parts.dot(step), (-bound.ln).max(0.0));
            if rise * room.0 > gap {
                room = (gap / rise, Some(index));
            }
        }
        room
    }

    /// How the unknowns move to make up what is `missing`, apart from those that are `held`.
    fn response(&self, held: &[bool], missing: &[f64]) -> Vec<f64> {
        let (mut size, mut places) = (0, vec![None; held.len()]);
        for (place, _) in places
            .iter_mut()
            .zip(held)
            .filter(|(_, is_held)| !**is_held)
        {
            (*place, size) = (Some(size), size + 1);
        }
        let (mut cells, mut free) = (vec![0.0; size * size], Vec::new());
        for term in &self.terms {
            free.clear();
            for &(unknown, count) in &term.parts.0 {
                let Some(row) = places[unknown] else { continue };
                free.push((row, count));
                let weight = count * term.concentration;
                for &(column, in_column) in &free {
                    cells[row.min(column) * size + row.max(column)] += weight * in_column;
                }
            }
        }
        // A species that dwarfs all others would otherwise cancel a pivot to nothing.
        (cells.iter_mut().step_by(size + 1)).for_each(|cell| *cell *= 1.0 + 1e-13);
        let lacks =
            (missing.iter().zip(&places)).filter_map(|(&lack, place)| place.and(Some(lack)));
        let moves = Factored::symmetric(cells, size).solve(lacks.collect());
        (places
            .iter()
            .map(|place| place.map_or(0.0, |place| moves[place])))
        .collect()
    }

    fn with_solid(&self, missing: &[f64]) -> Vec<bool> {
        let has_solid = |unknown| self.is_saturated(unknown) && missing[unknown] > 0.0;
        (0..missing.len()).map(has_solid).collect()
    }

    /// Newton's step, holding still each solid that there is, and any that it would push past saturation.
    pub fn bounded_step(&self, missing: &[f64]) -> Vec<f64> {
        let mut held = self.with_solid(missing);
        loop {
            let step = self.response(&held, missing);
            match (0..step.len()).find(|&unknown| self.is_saturated(unknown) && step[unknown] > 0.0)
            {
                Some(blocked) => held[blocked] = true,
                None => return step,
            }
        }
    }

    /// How much of a species must be added to raise its activity by a factor of e.
    pub fn capacity(&self, species: &Parts) -> f64 {
        let mut added = vec![0.0; self.totals.len()];
        species.add_to(&mut added, 1.0);
        1.0 / species.dot(&self.response(&self.with_solid(&self.imbalance().0), &added))
    }

    /// Takes as much of `step` as lowers the convex function.
    pub fn descend(&mut self, step: &[f64]) {
        let longest = step.iter().fold(0.0, |most, part| part.abs().max(most));
        let (room, blocker) = self.room_for(step);
        let mut share = room.min(4.0 / longest);
        let lowers = |share: f64| {
            let growth = |term: &Term| term.concentration * (share * term.parts.dot(step)).exp_m1();
            self.terms.iter().map(growth).sum::<f64>() <= share * dot(&self.totals, step)
        };
        // Over a short step the function is as good as quadratic. The test also passes a NaN.
        while (0.05..).contains(&(share * longest)) && !lowers(share) {
            share *= 0.5;
        }
        self.shift(&Vec::from_iter(step.iter().map(|part| share * part)));
        if let Some(bound) = blocker.filter(|_| share == room) {
            self.saturate(bound, step);
        }
    }
}
