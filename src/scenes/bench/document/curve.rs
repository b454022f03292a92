//! A titration curve: what a vessel began with, and each addition since.

use super::Bottle;
use super::contents::{read_contents, write_contents};
use crate::chemistry::{MILLILITRE, Mixture, Reagent};
use crate::options::{Refusal, quantity, typed};
use crate::refusal;
use crate::written::{self, FIGURES};

/// 250 mL, drop by drop.
const MOST_DOSES: usize = 5000;

/// Equal doses, one after another.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    bottle: Bottle,
    ml: f64,
    count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    start: Mixture,
    /// The first bottle. Its reagent is the titrant at any strength.
    titrant: Bottle,
    runs: Vec<Run>,
    doses: usize,
}

impl Curve {
    fn new(start: Mixture, titrant: Bottle) -> Self {
        Self {
            start,
            titrant,
            runs: Vec::new(),
            doses: 0,
        }
    }

    /// `curve` with a dose that falls into `contents`, or a new curve if that does not carry it on.
    pub fn after(
        curve: Option<&Self>,
        contents: Mixture,
        bottle: Bottle,
        ml: f64,
    ) -> Result<Self, Refusal> {
        let running = curve.filter(|curve| curve.takes(bottle) && curve.ends_with(&contents));
        let mut curve = running
            .cloned()
            .unwrap_or_else(|| Self::new(contents, bottle));
        curve.add(Run {
            bottle,
            ml,
            count: 1,
        })?;
        Ok(curve)
    }

    /// Washing down the walls with water carries a curve on, and so does a forgotten indicator.
    fn takes(&self, bottle: Bottle) -> bool {
        let is_aside = bottle.reagent == Reagent::Water || bottle.reagent.is_indicator();
        bottle.reagent == self.titrant.reagent
            || (is_aside && !self.start.is_empty() && self.has_titrant())
    }

    /// An indicator that is added first is counted, but titrates nothing.
    pub fn has_titrant(&self) -> bool {
        !self.titrant.reagent.is_indicator()
    }

    /// To within the six figures that a link of format 1 has of a volume.
    pub fn ends_with(&self, contents: &Mixture) -> bool {
        let added = self
            .runs
            .iter()
            .map(|run| run.bottle.pour(run.ml * run.count as f64));
        (self.start + added.sum()).is_near(contents, 1e-5)
    }

    fn add(&mut self, mut run: Run) -> Result<(), Refusal> {
        if run.count > MOST_DOSES - self.doses {
            return Err(refusal!(
                "A curve has at most {MOST_DOSES} doses. Start a new curve to add more."
            ));
        }
        self.doses += run.count;
        run.ml = written::figures(run.ml, FIGURES);
        match self.runs.last_mut() {
            Some(last) if (last.bottle, last.ml) == (run.bottle, run.ml) => last.count += run.count,
            _ => self.runs.push(run),
        }
        Ok(())
    }

    pub fn involves(&self, reagent: Reagent) -> bool {
        self.start.molarity(reagent) > 0.0
            || self.runs.iter().any(|run| run.bottle.reagent == reagent)
    }

    pub fn total_ml(&self, bottle: Bottle) -> f64 {
        let runs = self.runs.iter().filter(|run| run.bottle == bottle);
        runs.map(|run| run.ml * run.count as f64).sum()
    }

    /// "0.1 M NaOH", or "1 M NaOH then 0.1 M NaOH".
    pub fn title(&self) -> String {
        let own = self
            .runs
            .iter()
            .filter(|run| run.bottle.reagent == self.titrant.reagent);
        let mut titles: Vec<_> = own.map(|run| run.bottle.title()).collect();
        titles.dedup();
        match titles.len() {
            0 => self.titrant.title(),
            1 | 2 => titles.join(" then "),
            _ => format!("{} of several strengths", self.titrant.reagent.formula()),
        }
    }

    /// The millilitres of titrant and the liquid, at the start and after each dose of it.
    pub fn points(&self) -> Vec<(f64, Mixture)> {
        let (mut total_ml, mut now) = (0.0, self.start);
        let mut points = Vec::from_iter((!now.is_empty()).then_some((total_ml, now)));
        for run in self
            .runs
            .iter()
            .flat_map(|run| std::iter::repeat_n(run, run.count))
        {
            now += run.bottle.pour(run.ml);
            if run.bottle.reagent == self.titrant.reagent {
                total_ml += run.ml;
                points.push((total_ml, now));
            }
        }
        points
    }

    /// The start, the titrant, then the doses, with `_` between them. `9x1` is nine doses of 1 mL,
    /// and `1x2@H2O:0` is one from another bottle.
    pub fn link(&self) -> String {
        let run = |&Run { bottle, ml, count }| match (written::number(ml), bottle == self.titrant) {
            (ml, true) => format!("{count}x{ml}"),
            (ml, false) => format!("{count}x{ml}@{}", bottle.link()),
        };
        let runs: Vec<_> = self.runs.iter().map(run).collect();
        [
            write_contents(&self.start),
            self.titrant.link(),
            runs.join(","),
        ]
        .join("_")
    }

    pub fn from_link(text: &str, capacity_ml: f64) -> Result<Self, Refusal> {
        let unreadable = || refusal!("{} is not a titration curve.", typed::quoted(text));
        let [start, titrant, runs] = text.splitn(4, '_').collect::<Vec<_>>()[..] else {
            return Err(unreadable());
        };
        let mut curve = Self::new(read_contents(start)?, Bottle::from_link(titrant)?);
        let mut room_ml = capacity_ml * 1.001 - curve.start.volume / MILLILITRE;
        for run in runs.split(',') {
            let (doses, bottle) = match run.split_once('@') {
                Some((doses, bottle)) => (doses, Bottle::from_link(bottle)?),
                None => (run, curve.titrant),
            };
            let (count, ml) = doses.split_once(['x', 'X']).ok_or_else(unreadable)?;
            let count = count.trim().parse().ok().filter(|&count: &usize| count > 0);
            let (count, ml) = (count.ok_or_else(unreadable)?, quantity::read(ml, "mL")?);
            curve.add(Run { bottle, ml, count })?;
            room_ml -= ml * count as f64;
            if ml < 1e-30 || room_ml < 0.0 {
                return Err(refusal!("This curve's steps do not fit its vessel."));
            }
        }
        Ok(curve)
    }
}
