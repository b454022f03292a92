//! A titration curve: what a vessel began with, and each addition since.

use super::Titrant;
use super::contents::{read_contents, write_contents};
use crate::chemistry::{MILLILITRE, Mixture, Reagent};
use crate::options::{Refusal, quantity, typed};
use crate::refusal;
use crate::scenes::action::number;
use crate::written::{self, FIGURES};

/// 250 mL, drop by drop.
const MOST_DOSES: usize = 5000;
const READING_DECIMALS: usize = 6;

/// Equal doses, one after another.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    source: Titrant,
    ml: f64,
    count: usize,
    /// A burette's, before the first.
    reading: Option<f64>,
}

impl Run {
    fn last_reading(&self) -> Option<f64> {
        Some(written::rounded(
            self.reading? + self.ml * self.count as f64,
            READING_DECIMALS,
        ))
    }
}

#[derive(Clone, Copy)]
pub struct Point {
    /// Of the titrant, so far.
    pub ml: f64,
    pub reading: Option<f64>,
    pub liquid: Mixture,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    start: Mixture,
    /// The first source. Its reagent is the titrant at any strength.
    titrant: Titrant,
    runs: Vec<Run>,
    doses: usize,
}

impl Curve {
    fn new(start: Mixture, titrant: Titrant) -> Self {
        Self {
            start,
            titrant,
            runs: Vec::new(),
            doses: 0,
        }
    }

    /// `curve` with a dose that falls into `contents`, or a new curve if that does not carry it on.
    /// From a burette, the dose starts at a `reading`.
    pub fn after(
        curve: Option<&Self>,
        contents: Mixture,
        source: Titrant,
        ml: f64,
        reading: Option<f64>,
    ) -> Result<Self, Refusal> {
        let running = curve.filter(|curve| curve.takes(source) && curve.ends_with(&contents));
        let mut curve = running
            .cloned()
            .unwrap_or_else(|| Self::new(contents, source));
        curve.add(Run {
            source,
            ml,
            count: 1,
            reading,
        })?;
        Ok(curve)
    }

    /// Washing down the walls with water carries a curve on, and so does a forgotten indicator.
    fn takes(&self, source: Titrant) -> bool {
        let reagent = source.reagent();
        let is_aside = reagent == Reagent::WATER || reagent.is_indicator();
        reagent == self.titrant.reagent()
            || (is_aside && !self.start.is_empty() && self.has_titrant())
    }

    /// An indicator that is added first is counted, but titrates nothing.
    pub fn has_titrant(&self) -> bool {
        !self.titrant.reagent().is_indicator()
    }

    /// To within the six figures that a link of format 1 has of a volume.
    pub fn ends_with(&self, contents: &Mixture) -> bool {
        let added = self
            .runs
            .iter()
            .map(|run| run.source.pour(run.ml * run.count as f64));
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
        run.reading = run.reading.map(|ml| written::rounded(ml, READING_DECIMALS));
        match self.runs.last_mut() {
            Some(last)
                if (last.source, last.ml, last.last_reading())
                    == (run.source, run.ml, run.reading) =>
            {
                last.count += run.count
            }
            _ => self.runs.push(run),
        }
        Ok(())
    }

    pub fn involves(&self, reagent: Reagent) -> bool {
        self.start.molarity(reagent) > 0.0
            || self
                .runs
                .iter()
                .any(|run| run.source.pour(1.0).molarity(reagent) > 0.0)
    }

    pub fn total_ml(&self, source: Titrant) -> f64 {
        let runs = self.runs.iter().filter(|run| run.source == source);
        runs.map(|run| run.ml * run.count as f64).sum()
    }

    /// "0.1 M NaOH", or "1 M NaOH then 0.1 M NaOH".
    pub fn title(&self) -> String {
        let own = self
            .runs
            .iter()
            .filter(|run| run.source.reagent() == self.titrant.reagent());
        let mut titles: Vec<_> = own.map(|run| run.source.title()).collect();
        titles.dedup();
        match titles.len() {
            0 => self.titrant.title(),
            1 | 2 => titles.join(" then "),
            _ => format!("{} of several strengths", self.titrant.reagent().formula()),
        }
    }

    /// At the start, and after each dose of the titrant.
    pub fn points(&self) -> Vec<Point> {
        let mut now = Point {
            ml: 0.0,
            reading: self.runs.first().and_then(|run| run.reading),
            liquid: self.start,
        };
        let mut points = Vec::from_iter((!now.liquid.is_empty()).then_some(now));
        let reagent = self.titrant.reagent();
        for run in &self.runs {
            let counts = run.source == self.titrant || run.source.reagent() == reagent;
            for count in 1..=run.count {
                now.liquid += run.source.pour(run.ml);
                if counts {
                    (now.ml, now.reading) = (now.ml + run.ml, Run { count, ..*run }.last_reading());
                    points.push(now);
                }
            }
        }
        points
    }

    /// The start, the titrant, then the doses, with `_` between them. `9x1` is nine doses of 1 mL,
    /// `1x2@H2O:0` is one from another bottle, and `9x1~0.35` starts at that reading of a burette.
    /// A plain `~` goes on from the last reading.
    pub fn link(&self) -> String {
        let mut last_reading = None;
        let run = |run: &Run| {
            let mut text = format!("{}x{}", run.count, written::number(run.ml));
            match run.reading {
                Some(_) if run.reading == last_reading => text += "~",
                Some(reading) => text += &format!("~{}", written::number(reading)),
                None => {}
            }
            last_reading = run.last_reading();
            match run.source == self.titrant {
                true => text,
                false => format!("{text}@{}", run.source.link()),
            }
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
        let mut curve = Self::new(read_contents(start)?, Titrant::from_link(titrant)?);
        let mut room_ml = capacity_ml * 1.001 - curve.start.volume / MILLILITRE;
        for run in runs.split(',') {
            let (doses, source) = match run.split_once('@') {
                Some((doses, source)) => (doses, Titrant::from_link(source)?),
                None => (run, curve.titrant),
            };
            let (doses, reading) = match doses.split_once('~') {
                Some((doses, "")) => (
                    doses,
                    Some(
                        curve
                            .runs
                            .last()
                            .and_then(Run::last_reading)
                            .ok_or_else(unreadable)?,
                    ),
                ),
                Some((doses, reading)) => {
                    (doses, Some(number(&reading.into(), "mL", [-100.0, 100.0])?))
                }
                None => (doses, None),
            };
            let (count, ml) = doses.split_once(['x', 'X']).ok_or_else(unreadable)?;
            let count = count.trim().parse().ok().filter(|&count: &usize| count > 0);
            let (count, ml) = (count.ok_or_else(unreadable)?, quantity::read(ml, "mL")?);
            curve.add(Run {
                source,
                ml,
                count,
                reading,
            })?;
            room_ml -= ml * count as f64;
            if ml < 1e-30 || room_ml < 0.0 {
                return Err(refusal!("This curve's steps do not fit its vessel."));
            }
        }
        Ok(curve)
    }
}
