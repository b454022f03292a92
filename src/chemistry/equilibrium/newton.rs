//! The steps that take a system's activities towards its root.

use super::system::{Held, System, Term};
use super::{N, PROTON};

impl System {
    /// Moves each unknown that is far out most of the way to its own balance. Newton's method alone
    /// would gain only a factor of e at each step, and its line search cannot see a trace.
    pub fn rescale(&mut self) -> Held {
        let mut held = self.held();
        for index in 0..self.present.len() {
            let part = self.present[index];
            let wanted = self.totals[part].max(0.0) + held.negative[part];
            let found = held.positive[part] - self.totals[part].min(0.0);
            let error = (wanted / found).ln();
            let room = self.room(part);
            if error.min(room).abs() < 0.5 {
                continue;
            }
            let mut unit = [0.0; N];
            unit[part] = 1.0;
            // Dividing by the steepest slope that the error can have keeps it from overshooting.
            let counts = self.terms.iter().map(|term| term.dot(&unit));
            let (least, most) = counts.fold((0.0, 0.0), |(a, b), n| (n.min(a), n.max(b)));
            let change = (error / (most - least)).min(room);
            self.ln_activity[part] += change;
            for term in &mut self.terms {
                let count = term.dot(&unit);
                if count != 0.0 {
                    term.concentration *= (count * change).exp();
                }
            }
            held = self.held();
        }
        held
    }

    /// The Newton step in the `free` unknowns, and the proton's pivot, which is the buffer
    /// capacity per factor of e because the proton is eliminated last.
    fn newton_step(&self, free: &[usize], mut missing: [f64; N]) -> ([f64; N], f64) {
        let mut slope = [[0.0; N]; N];
        for term in &self.terms {
            for &(row, in_row) in &term.parts {
                for &(column, in_column) in &term.parts {
                    slope[row][column] += in_row * in_column * term.concentration;
                }
            }
        }
        // A species that dwarfs all others would otherwise cancel a pivot to nothing.
        for &part in free {
            slope[part][part] *= 1.0 + 1e-13;
        }
        for (done, &pivot) in free.iter().enumerate() {
            for &row in &free[done + 1..] {
                let factor = slope[row][pivot] / slope[pivot][pivot];
                missing[row] -= factor * missing[pivot];
                for &column in &free[done + 1..] {
                    slope[row][column] -= factor * slope[pivot][column];
                }
            }
        }
        let mut step = [0.0; N];
        for (done, &row) in free.iter().enumerate().rev() {
            let later = free[done + 1..].iter().map(|&j| slope[row][j] * step[j]);
            step[row] = (missing[row] - later.sum::<f64>()) / slope[row][row];
        }
        (step, slope[PROTON][PROTON])
    }

    /// The same, holding still any saturated hydroxide that the step would push further.
    pub fn bounded_step(&self, free: &mut Vec<usize>, missing: [f64; N]) -> ([f64; N], f64) {
        loop {
            let (step, pivot) = self.newton_step(free, missing);
            let is_blocked = |&part: &usize| self.room(part) <= 0.0 && step[part] > 0.0;
            match free.iter().position(is_blocked) {
                Some(blocked) => free.remove(blocked),
                None => return (step, pivot),
            };
        }
    }

    /// Takes as much of `step` as lowers the convex function.
    pub fn descend(&mut self, step: [f64; N]) {
        let longest = step.iter().fold(0.0, |most, part| part.abs().max(most));
        // A step ends where a hydroxide saturates; the margin makes sure that it gets there.
        let to_ceiling = (0..N)
            .filter(|&part| step[part] > 0.0)
            .map(|part| self.room(part) / step[part] * (1.0 + 1e-9));
        let mut share = to_ceiling.fold((4.0 / longest).min(1.0), f64::min);
        loop {
            let taken: [f64; N] =
                std::array::from_fn(|part| (share * step[part]).min(self.room(part)));
            let lowers = || {
                let growth = |term: &Term| term.concentration * term.dot(&taken).exp_m1();
                let gain = (0..N).map(|part| self.totals[part] * taken[part]);
                self.terms.iter().map(growth).sum::<f64>() <= gain.sum()
            };
            // Over a short step the function is as good as quadratic. The test also passes a NaN.
            if !(0.05..).contains(&(share * longest)) || lowers() {
                for (ln_activity, taken) in self.ln_activity.iter_mut().zip(taken) {
                    *ln_activity += taken;
                }
                return;
            }
            share *= 0.5;
        }
    }
}
