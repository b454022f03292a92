//! A vessel's readings against time, as a data logger takes them.

use crate::chemistry::{Batch, Reading};
use crate::liquid::ML;
use crate::options::{Refusal, quantity, typed};
use crate::refusal;
use crate::scenes::action::number;
use crate::scenes::bench::actions::{MAX_ABSORBANCE, wavelength};
use crate::written;

/// Past this many, every other one is dropped and the interval doubles.
const MOST_SAMPLES: usize = 241;
/// In seconds: over a year of readings.
const LONGEST_INTERVAL: f64 = 262_144.0;

/// °C, the absorbance, mL of gas and grams lost. One that is withheld or off its scale is `None`.
pub type Sample = [Option<f64>; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub wavelength_nm: u16,
    /// In seconds: between samples, and since the last.
    pub interval: f64,
    since_last: f64,
    pub samples: Vec<Sample>,
}

impl Record {
    pub fn new(batch: &Batch, wavelength_nm: u16) -> Self {
        let mut record = Self {
            wavelength_nm,
            interval: 1.0,
            since_last: 0.0,
            samples: Vec::new(),
        };
        record.sample(batch);
        record
    }

    fn sample(&mut self, batch: &Batch) {
        /// Natural, per metre, for an absorbance of 1 through 1 cm.
        const SCATTERING: f32 = 100.0 * std::f32::consts::LN_10;
        let solution = batch.solve();
        let cloudiness = solution
            .cloud()
            .map_or(0.0, |cloud| cloud.colloid_per_metre / SCATTERING);
        let absorbance = f64::from(solution.absorbance(self.wavelength_nm.into()) + cloudiness);
        let grams = batch
            .gas
            .parts()
            .map(|(_, per_mole, moles)| per_mole * moles)
            .sum();
        let shown = |reading, value, decimals| {
            (!solution.withholds(reading)).then(|| written::rounded(value, decimals))
        };
        self.samples.push([
            shown(Reading::Temperature, batch.liquid.celsius(), 2),
            shown(Reading::Color, absorbance, 3).filter(|&shown| shown <= MAX_ABSORBANCE),
            shown(Reading::Gas, batch.gas.volume() / ML, 2),
            shown(Reading::Gas, grams, 4),
        ]);
    }

    /// Moves `batch` on, and stops to read it as often as there is room for.
    pub fn follow(&mut self, batch: &mut Batch, mut seconds: f64) {
        // So that ticks which add up to an interval, but for rounding, reach its end.
        const SLACK: f64 = 1e-6;
        let planned = |record: &Self| {
            record.samples.len()
                + ((record.since_last + seconds + SLACK) / record.interval) as usize
        };
        while planned(self) > MOST_SAMPLES && self.interval < LONGEST_INTERVAL {
            self.since_last += self.interval * f64::from(self.samples.len().is_multiple_of(2));
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.interval *= 2.0;
        }
        while seconds > 0.0 {
            let span = seconds.min(self.interval - self.since_last);
            batch.advance(span);
            (seconds, self.since_last) = (seconds - span, self.since_last + span);
            if self.since_last > self.interval - SLACK {
                self.since_last = 0.0;
                self.sample(batch);
            }
        }
        self.samples.truncate(MOST_SAMPLES);
        self.since_last = written::rounded(self.since_last, 6);
    }

    /// The wavelength, the interval, the time since the last sample and then the samples, with `_`
    /// between them. A sample's readings have `:` between them.
    pub fn link(&self) -> String {
        let reading = |reading: &Option<f64>| reading.map_or_default(written::number);
        let sample = |sample: &Sample| sample.each_ref().map(reading).join(":");
        let head = [self.wavelength_nm.into(), self.interval, self.since_last].map(written::number);
        Vec::from_iter(head.into_iter().chain(self.samples.iter().map(sample))).join("_")
    }

    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        let unreadable = || refusal!("{} is not a record of readings.", typed::quoted(text));
        let parts = Vec::from_iter(text.splitn(MOST_SAMPLES + 3, '_'));
        let [nm, interval, since_last, ref samples @ ..] = parts[..] else {
            return Err(unreadable());
        };
        let reading = |text: &str| {
            (!text.is_empty())
                .then(|| quantity::read(text, ""))
                .transpose()
        };
        let sample = |text: &&str| {
            let readings: Vec<_> = text.splitn(4, ':').map(reading).collect::<Result<_, _>>()?;
            Sample::try_from(readings).map_err(|_| unreadable())
        };
        let interval = written::rounded(number(&interval.into(), "s", [1.0, LONGEST_INTERVAL])?, 0);
        let since_last = number(&since_last.into(), "s", [0.0, interval - 1e-6])?;
        Ok(Self {
            wavelength_nm: wavelength(&nm.into())?,
            interval,
            since_last: written::rounded(since_last, 6),
            samples: samples.iter().map(sample).collect::<Result<_, _>>()?,
        })
    }
}
