//! A titration curve: what a vessel began with, and each addition since.

use super::meter::Ph;
use crate::chemistry::{MILLILITRE, Mixture, Reagent};
use crate::options::{Refusal, typed};
use crate::refusal;
use crate::scenes::bench::bottle::Bottle;
use crate::scenes::bench::state::{read_contents, write_contents};

/// A full flask, drop by drop, is 900. After this many a new curve begins.
const MAX_STEPS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    bottle: Bottle,
    ml: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub titrant_ml: f64,
    pub ph: Ph,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Titration {
    pub titrant: Bottle,
    start: Mixture,
    now: Mixture,
    steps: Vec<Step>,
    points: Vec<Point>,
}

impl Titration {
    pub fn new(start: Mixture, titrant: Bottle) -> Self {
        let mut titration = Self {
            titrant,
            start,
            now: start,
            steps: Vec::new(),
            points: Vec::new(),
        };
        if !start.is_empty() {
            titration.measure(0.0);
        }
        titration
    }

    /// Whether adding from `bottle` to `contents` carries this curve on. Washing down the walls
    /// with water does, and so does a forgotten indicator.
    pub fn continues(&self, contents: &Mixture, bottle: Bottle) -> bool {
        let is_aside = bottle.reagent == Reagent::Water || bottle.reagent.is_indicator();
        (bottle == self.titrant || (is_aside && !self.start.is_empty()))
            && self.steps.len() < MAX_STEPS
            && self.describes(contents)
    }

    /// Whether `contents` are what this curve ends with, to within a link's rounding.
    pub fn describes(&self, contents: &Mixture) -> bool {
        self.now.is_near(contents, 1e-5)
    }

    pub fn add(&mut self, bottle: Bottle, ml: f64) {
        self.steps.push(Step { bottle, ml });
        self.now += bottle.pour(ml);
        if bottle == self.titrant {
            self.measure(self.total_ml() + ml);
        }
    }

    fn measure(&mut self, titrant_ml: f64) {
        let ph = Ph::of(&self.now.solve());
        self.points.push(Point { titrant_ml, ph });
    }

    pub fn total_ml(&self) -> f64 {
        self.points.last().map_or(0.0, |point| point.titrant_ml)
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The start, the titrant, then the steps, with `_` between them. `9x1` is nine steps of 1 mL,
    /// and `1x2@H2O:0` is one from another bottle.
    pub fn link(&self) -> String {
        let group = |same: &[Step]| {
            let Step { bottle, ml } = same[0];
            match bottle == self.titrant {
                true => format!("{}x{ml}", same.len()),
                false => format!("{}x{ml}@{}", same.len(), bottle.link()),
            }
        };
        let steps: Vec<_> = self.steps.chunk_by(PartialEq::eq).map(group).collect();
        [
            write_contents(&self.start),
            self.titrant.link(),
            steps.join(","),
        ]
        .join("_")
    }

    pub fn from_link(text: &str, capacity_ml: f64) -> Result<Self, Refusal> {
        let unreadable = || refusal!("{} is not a titration curve.", typed::quoted(text));
        let [start, titrant, steps] = text.split('_').collect::<Vec<_>>()[..] else {
            return Err(unreadable());
        };
        let mut titration = Self::new(read_contents(start)?, Bottle::from_link(titrant)?);
        for group in steps.split(',') {
            let (doses, bottle) = match group.split_once('@') {
                Some((doses, bottle)) => (doses, Bottle::from_link(bottle)?),
                None => (group, titration.titrant),
            };
            let (count, ml) = doses.split_once(['x', 'X']).ok_or_else(unreadable)?;
            let count = count.trim().parse().ok().filter(|&count: &usize| count > 0);
            let count = count.ok_or_else(unreadable)?;
            let ml = typed::number(ml, "mL")?;
            if count > MAX_STEPS - titration.steps.len() {
                return Err(refusal!("A curve has at most {MAX_STEPS} steps."));
            }
            let room_ml = capacity_ml * 1.001 - titration.now.volume / MILLILITRE;
            if ml <= 0.0 || ml * count as f64 > room_ml {
                return Err(refusal!("This curve's steps do not fit its vessel."));
            }
            (0..count).for_each(|_| titration.add(bottle, ml));
        }
        Ok(titration)
    }
}
