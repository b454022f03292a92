//! The reactions of `tables/reactions.txt`, and the running of those that are faster than mixing.

use std::sync::LazyLock;

use super::component::{PROTON, Parts, Totals, WATER};
use super::equilibrium::Equilibrium;
use super::expression::{Conditions, Expression};
use super::species::{SPECIES, sum_of};
use super::table::{Row, rows, table};

/// In mol/L. Less is the rounding of a link's twelve figures.
pub const USED_UP: f64 = 1e-11;

pub struct Reaction {
    /// What a mole of it makes of each component. Reactants are negative.
    pub change: Parts,
    conditions: Conditions,
    /// In mol/(L·s). Without one, it is faster than mixing.
    pub rate: Option<Expression>,
}

pub static REACTIONS: LazyLock<Vec<Reaction>> = LazyLock::new(|| {
    let reaction = |mut row: Row| {
        let (reactants, products) = row.text().split_once('→').expect("it has an arrow");
        let mut change = sum_of(products, &SPECIES).parts;
        change.add(&sum_of(reactants, &SPECIES).parts, -1.0);
        Reaction {
            change,
            conditions: Conditions::read(row.text()),
            rate: Some(row.text())
                .filter(|rate| !rate.is_empty())
                .map(Expression::read),
        }
    };
    rows(table!("reactions")).map(reaction).collect()
});

impl Reaction {
    /// How far it could go before a reactant ran out. Water has protons to give without end.
    pub fn most(&self, totals: &Totals) -> f64 {
        let is_limited =
            |&&(part, count): &&(usize, f64)| count < 0.0 && part != PROTON && part != WATER;
        (self.change.0.iter().filter(is_limited))
            .map(|&(part, count)| totals[part] / -count)
            .fold(f64::MAX, f64::min)
    }

    /// How far it goes at once from `liquid`, whose conditions hold. That is left near where it ends.
    fn extent_from(&self, liquid: &mut Equilibrium) -> f64 {
        const HALVINGS: usize = 10;
        let start = liquid.totals;
        let mut goes_on_at = |extent: f64| {
            let mut totals = start;
            self.change.add_to(&mut totals, extent);
            *liquid = Equilibrium::roughly(&totals, liquid.celsius, Some(liquid));
            self.conditions.extent(liquid).is_some()
        };
        let (mut low, mut high) = (0.0, self.most(&start));
        if !goes_on_at(high * (1.0 - 1e-3)) {
            for _ in 0..HALVINGS {
                let middle = (low + high) / 2.0;
                *(if goes_on_at(middle) {
                    &mut low
                } else {
                    &mut high
                }) = middle;
            }
        }
        high
    }
}

/// The equilibrium of `totals`, once every reaction that is faster than mixing is over.
pub fn after_fast(mut totals: Totals, celsius: f64, near: Option<&Equilibrium>) -> Equilibrium {
    /// Two that feed each other could take turns for ever.
    const MOST_TURNS: usize = 60;
    let mut last: Option<Equilibrium> = None;
    let mut just_run = None;
    for _ in 0..MOST_TURNS {
        // One that has just stopped could only seem to go on, by the error of a rough solution.
        let mut others =
            (REACTIONS.iter().enumerate()).filter(|(index, _)| Some(*index) != just_run);
        let next = others.find_map(|(index, reaction)| {
            let most = reaction.most(&totals);
            if reaction.rate.is_some() || most < USED_UP {
                return None;
            } else if reaction.conditions.is_empty() {
                return Some((index, most));
            }
            let liquid = match last.take() {
                Some(liquid) if liquid.totals == totals => last.insert(liquid),
                old => last.insert(Equilibrium::roughly(
                    &totals,
                    celsius,
                    old.as_ref().or(near),
                )),
            };
            (reaction.conditions.extent(liquid)).map(|_| (index, reaction.extent_from(liquid)))
        });
        let Some((index, extent)) = next else {
            break;
        };
        REACTIONS[index].change.add_to(&mut totals, extent);
        just_run = Some(index);
    }
    Equilibrium::of(&totals, celsius, last.as_ref().or(near))
}
