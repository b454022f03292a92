//! The instruments' readings of one mixture, less what is withheld or would give an unknown away.

use crate::chemistry::{Caveat, LITRE, Mixture, Reading, Reagent, Solution, hex, strength};
use crate::options::typed::rounded;
use serde_json::{Value, json};

/// The spectrophotometer's first wavelength, its step and its last, in nm.
const SCAN_NM: [u16; 3] = [380, 2, 780];
/// Past this absorbance too little light gets through to measure.
const MAX_ABSORBANCE: f64 = 3.0;
const LISTED_SPECIES: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ph {
    Measured(f64),
    Approximate(f64),
    Withheld,
}

impl Ph {
    pub fn of(solution: &Solution) -> Self {
        if solution.withholds(Reading::Ph) {
            Self::Withheld
        } else if solution.is_approximate() {
            Self::Approximate(solution.ph())
        } else {
            Self::Measured(solution.ph())
        }
    }

    /// To as many decimals as it deserves.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Measured(ph) => Some(rounded(ph, 3)),
            Self::Approximate(ph) => Some(rounded(ph, 1)),
            Self::Withheld => None,
        }
    }

    pub fn is_approximate(self) -> bool {
        matches!(self, Self::Approximate(_))
    }
}

pub struct Meter<'a> {
    mixture: &'a Mixture,
    solution: Solution,
}

impl<'a> Meter<'a> {
    pub fn new(mixture: &'a Mixture) -> Self {
        let solution = mixture.solve();
        Self { mixture, solution }
    }

    /// A pH meter and a spectrophotometer work on an unknown, as they would in a real laboratory.
    /// Amounts would hand over the answer.
    fn shows(&self, reading: Reading) -> bool {
        let is_amount = matches!(reading, Reading::Solid | Reading::Species);
        let is_secret = is_amount && self.mixture.is_unknown();
        !(self.mixture.is_empty() || is_secret || self.solution.withholds(reading))
    }

    /// Adds what `read()` gives for every vessel to its `readings`.
    pub fn summarise(&self, readings: &mut Value) {
        let ph = (!self.mixture.is_empty()).then(|| Ph::of(&self.solution));
        let has_solid = self.mixture.is_empty() || self.shows(Reading::Solid);
        let notes: Vec<_> = self
            .solution
            .caveats()
            .iter()
            .map(Caveat::explanation)
            .collect();
        let seen = self.shows(Reading::Color).then_some(&self.solution);
        readings["pH"] = ph.and_then(Ph::value).into();
        readings["pHApproximate"] = ph.is_some_and(Ph::is_approximate).into();
        readings["solidMmol"] = has_solid.then(|| self.solution.solid_moles() * 1e3).into();
        readings["color"] = seen.map(|seen| hex(seen.color())).into();
        readings["colorName"] = seen.map(Solution::appearance).into();
        readings["unknown"] = self.mixture.is_unknown().into();
        readings["notes"] = notes.into();
    }

    /// What it was given, as `[name, strength]`.
    pub fn given(&self) -> Value {
        let row = |(reagent, molarity): (Reagent, f64)| match self.mixture.is_unknown() {
            true => json!([reagent.name(), "unknown"]),
            false => json!([reagent.name(), strength(molarity)]),
        };
        self.mixture.reagents().map(row).collect()
    }

    /// Solids, then the most plentiful species, as `[name, amount in words, mol/L]`.
    pub fn species(&self) -> Value {
        if !self.shows(Reading::Species) {
            return Value::Null;
        }
        let solid = |(name, moles): (&str, f64)| {
            let molarity = moles * LITRE / self.mixture.volume;
            json!([name, format!("{} mmol", rounded(moles * 1e3, 4)), molarity])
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
            rows.push(json!([name, strength(molarity), molarity]));
        }
        rows.into()
    }

    /// Through 1 cm, as `[nm, absorbance]`; `null` where it is off the scale.
    pub fn spectrum(&self) -> Value {
        if !self.shows(Reading::Color) {
            return Value::Null;
        }
        let [first, step, last] = SCAN_NM;
        let point = |nm: u16| {
            let absorbance = f64::from(self.solution.absorbance(nm.into()));
            json!([
                nm,
                (absorbance <= MAX_ABSORBANCE).then(|| rounded(absorbance, 3))
            ])
        };
        (first..=last).step_by(step.into()).map(point).collect()
    }
}
