//! The chemistry model against PHREEQC, closed forms and independently computed colours.

mod cases;
mod caveats;
mod colors;
mod phreeqc;
mod random;
mod rates;
mod reactions;
mod shelf;

use cases::Recipe;
use meniscus::chemistry::{Batch, MILLILITRE, Mixture, Solution};

fn mix(recipe: Recipe) -> Mixture {
    let part = |&(id, molarity, ml): &(&str, f64, f64)| {
        Mixture::of(id.parse().unwrap(), molarity, ml * MILLILITRE).unwrap()
    };
    recipe.iter().map(part).sum()
}

/// With the heat of each addition. One with no molarity is grams of a solid.
fn poured(recipe: Recipe) -> Batch {
    let mut batch = Batch::default();
    for &(id, molarity, amount) in recipe {
        match molarity.is_nan() {
            true => batch.powder.grams[meniscus::chemistry::Reagent::called(id).index()] += amount,
            false => batch.pour_in(mix(&[(id, molarity, amount)])),
        }
        batch.settle();
    }
    batch
}

const SOLID: f64 = f64::NAN;

fn millimoles(solution: &Solution, formula: &str) -> f64 {
    let mut solids = solution.solids();
    (solids.find(|solid| solid.0.strip_suffix("(s)") == Some(formula)))
        .map_or(0.0, |solid| 1e3 * solid.1)
}
