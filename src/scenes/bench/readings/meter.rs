//! The instruments' readings of one mixture, less what is withheld or would give an unknown away.

use crate::chemistry::{
    Batch, Caveat, LITRE, Reading, Reagent, Solution, hex, strength, without_subscript,
};
use crate::liquid::ML;
use crate::scenes::bench::actions::{MAX_ABSORBANCE, SCAN_NM};
use crate::scenes::bench::document::Station;
use crate::scenes::bench::glassware::Glass;
use crate::written::{self, rounded};
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

const LISTED_SPECIES: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ph {
    Measured(f64),
    Approximate(f64),
    Withheld,
}

impl Ph {
    /// To as many decimals as it deserves.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Measured(ph) => Some(rounded(ph, 3)),
            Self::Approximate(ph) => Some(rounded(ph, 1)),
            Self::Withheld => None,
        }
    }

    /// As a meter shows it.
    pub fn text(self) -> Option<String> {
        match self {
            Self::Measured(ph) => Some(written::fixed(ph, 2)),
            Self::Approximate(ph) => Some(written::fixed(ph, 1)),
            Self::Withheld => None,
        }
    }

    pub fn is_approximate(self) -> bool {
        matches!(self, Self::Approximate(_))
    }
}

/// A reading that is withheld or hidden, or that an empty vessel lacks, is null.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Chemistry {
    p_h: Option<f64>,
    p_h_approximate: bool,
    solid_mmol: Option<f64>,
    /// Millimoles by plain formula, of its precipitates and of any metal or marble.
    #[ts(type = "Record<string, number> | null")]
    solids: Option<BTreeMap<String, f64>>,
    temperature_c: Option<f64>,
    /// Given off so far, at 25 °C and 1 atm.
    gas_ml: Option<f64>,
    color: Option<String>,
    color_name: Option<String>,
    unknown: bool,
    notes: Vec<String>,
}

pub struct Meter {
    batch: Batch,
    solution: Solution,
}

impl Meter {
    pub fn new(batch: Batch) -> Self {
        let solution = batch.solve();
        Self { batch, solution }
    }

    /// A pH meter and a spectrophotometer work on an unknown, as they would in a real laboratory.
    /// Amounts would hand over the answer.
    fn shows(&self, reading: Reading) -> bool {
        let is_amount = matches!(reading, Reading::Solid | Reading::Species);
        let is_secret = is_amount && self.batch.liquid.is_unknown();
        !(self.batch.liquid.is_empty() || is_secret || self.solution.withholds(reading))
    }

    pub fn ph(&self) -> Ph {
        match self.solution.ph() {
            _ if !self.shows(Reading::Ph) => Ph::Withheld,
            ph if self.solution.is_approximate() => Ph::Approximate(ph),
            ph => Ph::Measured(ph),
        }
    }

    pub fn celsius(&self) -> Option<f64> {
        (!self.solution.withholds(Reading::Temperature))
            .then(|| rounded(self.batch.liquid.celsius(), 3))
    }

    pub fn gas_ml(&self) -> Option<f64> {
        (!self.solution.withholds(Reading::Gas)).then(|| rounded(self.batch.gas.volume() / ML, 6))
    }

    /// Whether black on white can be told apart, looking down through it in `glass`.
    pub fn shows_cross(&self, glass: &Glass, station: &Station) -> Option<bool> {
        /// The least contrast that the eye makes out.
        const CONTRAST: f32 = 0.05;
        let depth = (glass.level_of(self.batch.liquid.volume) - glass.inner.floor()).max(0.0);
        let cloud = self.solution.cloud().unwrap_or_default();
        let light = self
            .solution
            .transmittance(2.0 * depth as f32)
            .into_iter()
            .fold(0.0, f32::max);
        let is_covered = station.settled() * cloud.sediment > 0.01 * ML;
        let contrast = light * (-cloud.scattering_per_metre * depth as f32).exp();
        (!self.solution.withholds(Reading::Color)).then_some(contrast > CONTRAST && !is_covered)
    }

    fn solids(&self) -> BTreeMap<String, f64> {
        let lumps = (self
            .batch
            .powder
            .parts()
            .filter(|(reagent, ..)| reagent.is_lump()))
        .map(|(reagent, crystals, grams)| (reagent.id(), grams / crystals.grams_per_mole));
        let mut solids = BTreeMap::new();
        for (name, moles) in self.solution.solids().chain(lumps) {
            let formula = name.trim_end_matches("(s)").chars().map(without_subscript);
            let mmol: &mut f64 = solids.entry(formula.collect()).or_default();
            *mmol = written::figures(*mmol + 1e3 * moles, 9);
        }
        solids
    }

    pub fn chemistry(&self) -> Chemistry {
        let has_solid = self.batch.liquid.is_empty() || self.shows(Reading::Solid);
        let seen = self.shows(Reading::Color).then_some(&self.solution);
        Chemistry {
            p_h: self.ph().value(),
            p_h_approximate: self.ph().is_approximate(),
            solid_mmol: has_solid.then(|| self.solution.solid_moles() * 1e3),
            solids: has_solid.then(|| self.solids()),
            temperature_c: self.celsius(),
            gas_ml: self.gas_ml(),
            color: seen.map(|seen| hex(seen.color())),
            color_name: seen.map(Solution::appearance),
            unknown: self.batch.liquid.is_unknown(),
            notes: self
                .solution
                .caveats()
                .iter()
                .map(Caveat::explanation)
                .collect(),
        }
    }

    /// Some of its reagents, by name and strength.
    pub fn strengths(
        &self,
        reagents: impl Iterator<Item = (Reagent, f64)>,
    ) -> Vec<(&'static str, String)> {
        let row = |(reagent, molarity): (Reagent, f64)| match self.batch.liquid.is_unknown() {
            true => (reagent.name(), "unknown".to_owned()),
            false => (reagent.name(), strength(molarity)),
        };
        reagents.map(row).collect()
    }

    /// Solids, then the most plentiful species: each name, amount in words, and mol/L.
    pub fn species(&self) -> Option<Vec<(&'static str, String, f64)>> {
        if !self.shows(Reading::Species) {
            return None;
        }
        let solid = |(name, moles): (&'static str, f64)| {
            let mmol = written::number(written::figures(moles * 1e3, 3));
            (
                name,
                format!("{mmol} mmol"),
                moles * LITRE / self.batch.liquid.volume,
            )
        };
        let mut rows: Vec<_> = self.solution.solids().map(solid).collect();
        let mut left: Vec<_> = self
            .solution
            .species()
            .filter(|row| row.1 > 1e-10)
            .collect();
        while rows.len() < LISTED_SPECIES
            && let Some(most) = (0..left.len()).max_by(|&a, &b| left[a].1.total_cmp(&left[b].1))
        {
            let (name, molarity) = left.remove(most);
            rows.push((name, strength(molarity), molarity));
        }
        Some(rows)
    }

    pub fn spectrum(&self) -> Option<Vec<(u16, Option<f64>)>> {
        let [first, step, last] = SCAN_NM;
        let point = |nm: u16| {
            let absorbance = f64::from(self.solution.absorbance(nm.into()));
            (
                nm,
                (absorbance <= MAX_ABSORBANCE).then(|| rounded(absorbance, 3)),
            )
        };
        (self.shows(Reading::Color))
            .then(|| (first..=last).step_by(step.into()).map(point).collect())
    }
}
