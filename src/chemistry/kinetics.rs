//! Slow reactions and cooling, integrated over the fast equilibria.
//!
//! The unknowns of a step are how far each reaction goes in it, and then the heat that is lost. So
//! every element and all energy are conserved, whatever the step's error. The method is the
//! Rosenbrock pair of Shampine and Reichelt (1997), since a gas can leave in seconds while marble
//! dissolves for an hour.

use std::f64::consts::SQRT_2;

use super::CELSIUS;
use super::component::Totals;
use super::equilibrium::Equilibrium;
use super::linear::Factored;
use super::reaction::{REACTIONS, Reaction, USED_UP, after_fast};
use super::state::{HEAT_CAPACITY, Heat};

/// Of each step's error, as a share of what is left to react.
const TOLERANCE: f64 = 2e-5;
/// How exactly the temperature is found within a step, in K.
const KELVINS: f64 = 1e-3;
/// After this many steps the tolerance is twice as wide, so that no mixture takes for ever.
const PATIENCE: f64 = 100.0;

/// A piece of metal or stone in the liquid.
pub struct Lump {
    pub component: usize,
    /// In mol/L and cm²/L, before any of it was eaten.
    pub whole: f64,
    pub area: f64,
    /// The power of its mass by which its area shrinks.
    pub shrinking: f64,
}

pub struct Reactor {
    pub lumps: Vec<Lump>,
    pub bath_celsius: Option<f64>,
    /// The share of its excess heat that the liquid loses in a second.
    pub cooling: f64,
}

/// One step, from a liquid whose fast reactions are over.
struct Step<'a> {
    reactor: &'a Reactor,
    start: &'a Equilibrium,
    reactions: Vec<&'static Reaction>,
}

impl Reactor {
    /// Each slow reaction that has its reactants.
    fn candidates(totals: &Totals) -> impl Iterator<Item = &'static Reaction> {
        (REACTIONS.iter())
            .filter(|reaction| reaction.rate.is_some() && reaction.most(totals) > USED_UP)
    }

    /// Whether any slow reaction has its reactants, which costs no equilibrium.
    pub fn could_react(totals: &Totals) -> bool {
        Self::candidates(totals).next().is_some()
    }

    /// In mol/(L·s).
    fn rates(&self, reactions: &[&Reaction], liquid: &Equilibrium) -> Vec<f64> {
        let mut liquid = liquid.clone();
        for lump in &self.lumps {
            let left = (liquid.totals[lump.component] / lump.whole).max(0.0);
            liquid.species[lump.component] = lump.area * left.powf(lump.shrinking);
        }
        let rate = |reaction: &&Reaction| match &reaction.rate {
            Some(rate) if reaction.most(&liquid.totals) > USED_UP => rate.value(&liquid).max(0.0),
            _ => 0.0,
        };
        reactions.iter().map(rate).collect()
    }

    /// Each slow reaction that has its reactants, and its rate.
    pub fn under_way(&self, liquid: &Equilibrium) -> Vec<(&'static Reaction, f64)> {
        let reactions = Vec::from_iter(Self::candidates(&liquid.totals));
        let rates = self.rates(&reactions, liquid);
        reactions.into_iter().zip(rates).collect()
    }

    pub fn advance(&self, mut liquid: Equilibrium, mut seconds: f64) -> Equilibrium {
        let (mut span, mut tolerance) = (seconds, TOLERANCE);
        while seconds > 0.0 {
            let step = Step {
                reactor: self,
                start: &liquid,
                reactions: Vec::from_iter(Self::candidates(&liquid.totals)),
            };
            let (mut scales, rates) = (step.scales(), step.rates(&liquid));
            if rates.iter().all(|&rate| rate == 0.0) {
                break;
            }
            let slopes = step.slopes(&scales, &rates);
            // Acid can run out long before a lump does, which shows in how fast the rate falls.
            for (index, scale) in scales.iter_mut().enumerate() {
                let reach = rates[index] / slopes[index * (rates.len() + 1)];
                *scale = scale.min(reach.abs() + 1e-3 * *scale);
            }
            liquid = loop {
                span = span.min(seconds);
                tolerance *= 2f64.powf(1.0 / PATIENCE);
                let (end, errors) = step.take(span, &rates, &slopes);
                let shares = errors
                    .iter()
                    .zip(&scales)
                    .map(|(error, scale)| error.abs() / scale);
                // A NaN counts as too large.
                let error = shares.fold(0.0, |worst, share| share.min(1e3).max(worst)) / tolerance;
                let taken = span;
                span *= (0.85 / error.cbrt()).clamp(0.1, 5.0);
                if error <= 1.0 {
                    seconds -= taken;
                    break end;
                }
            };
        }
        liquid
    }
}

impl Step<'_> {
    fn rates(&self, liquid: &Equilibrium) -> Vec<f64> {
        let mut rates = self.reactor.rates(&self.reactions, liquid);
        let excess = (self.reactor.bath_celsius).map_or(liquid.celsius - CELSIUS, |_| 0.0);
        rates.push(self.reactor.cooling * HEAT_CAPACITY * excess);
        rates
    }

    /// What each unknown's error is measured against.
    fn scales(&self) -> Vec<f64> {
        /// In mol/L and in K: too little to see.
        const LEAST: [f64; 2] = [1e-6, 3.0];
        let left = |reaction: &&Reaction| reaction.most(&self.start.totals) + LEAST[0];
        let heat = HEAT_CAPACITY * ((self.start.celsius - CELSIUS).abs() + LEAST[1]);
        self.reactions.iter().map(left).chain([heat]).collect()
    }

    /// The liquid after `progress`. No reaction takes more than there is.
    fn after(&self, progress: &[f64]) -> Equilibrium {
        /// A reactant that a fast reaction gives back can be used this many times in a step.
        const ROUNDS: usize = 4;
        let (mut totals, mut left) = (self.start.totals, progress.to_vec());
        for round in 1..=ROUNDS {
            for (reaction, left) in self.reactions.iter().zip(&mut left) {
                let extent = left.min(reaction.most(&totals)).max(0.0);
                reaction.change.add_to(&mut totals, extent);
                *left -= extent;
            }
            if round == ROUNDS || left[..self.reactions.len()].iter().all(|&left| left <= 0.0) {
                break;
            }
            totals = after_fast(totals, self.start.celsius, Some(self.start)).totals;
        }
        let heat = match self.reactor.bath_celsius {
            Some(celsius) => Heat::Held { celsius },
            None => Heat::Kept {
                enthalpy: self.start.whole_enthalpy() - progress[self.reactions.len()],
            },
        };
        Equilibrium::settled(totals, heat, KELVINS, self.start)
    }

    /// The Jacobian, row by row. What is hardly running gets no column, since the method keeps its
    /// order with any.
    fn slopes(&self, scales: &[f64], rates: &[f64]) -> Vec<f64> {
        let size = rates.len();
        let mut slopes = vec![0.0; size * size];
        for column in (0..size).filter(|&column| rates[column].abs() > 1e-8 * scales[column]) {
            let mut nudge = vec![0.0; size];
            nudge[column] = 1e-5 * scales[column];
            for (row, rate) in self.rates(&self.after(&nudge)).iter().enumerate() {
                slopes[row * size + column] = (rate - rates[row]) / nudge[column];
            }
        }
        slopes
    }

    /// The liquid after `span` seconds, and each unknown's error.
    fn take(&self, span: f64, first: &[f64], slopes: &[f64]) -> (Equilibrium, Vec<f64>) {
        let size = first.len();
        let each = |of: &dyn Fn(usize) -> f64| Vec::from_iter((0..size).map(of));
        let cell =
            |index| f64::from(index % (size + 1) == 0) - span / (2.0 + SQRT_2) * slopes[index];
        let matrix = Factored::new((0..size * size).map(cell).collect(), size);

        let k1 = matrix.solve(first.to_vec());
        let middle = self.rates(&self.after(&each(&|i| span / 2.0 * k1[i])));
        let turn = matrix.solve(each(&|i| middle[i] - k1[i]));
        let k2 = each(&|i| k1[i] + turn[i]);
        let end = self.after(&each(&|i| span * k2[i]));
        let last = self.rates(&end);
        let k3 = matrix.solve(each(&|i| {
            last[i] - (6.0 + SQRT_2) * (k2[i] - middle[i]) - 2.0 * (k1[i] - first[i])
        }));
        (end, each(&|i| span / 6.0 * (k1[i] - 2.0 * k2[i] + k3[i])))
    }
}
