//! A reagent at one strength.

use crate::chemistry::{MILLILITRE, Mixture, Reagent, ReagentError, strength};
use crate::options::{Refusal, typed};
use crate::refusal;
use crate::scenes::Args;

/// Each with how many of it make a mol/L. The longer of two that end alike comes first.
const UNITS: [(&str, f64); 7] = [
    ("mmol/l", 1e3),
    ("mol/l", 1.0),
    ("mm", 1e3),
    ("\u{b5}m", 1e6),
    ("\u{3bc}m", 1e6),
    ("um", 1e6),
    ("m", 1.0),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bottle {
    pub reagent: Reagent,
    /// In mol/L, and within the shelf's limit.
    molarity: f64,
}

impl Bottle {
    pub fn usual(reagent: Reagent) -> Self {
        Self {
            reagent,
            molarity: reagent.usual_molarity(),
        }
    }

    fn new(reagent: Reagent, molarity: f64) -> Result<Self, Refusal> {
        let molarity = reagent.stocked(molarity)?;
        Ok(Self { reagent, molarity })
    }

    /// For a molarity found in a mixture, which rounding may have put just past the limit.
    pub fn nearest(reagent: Reagent, molarity: f64) -> Self {
        let molarity = molarity.min(reagent.max_molarity());
        Self { reagent, molarity }
    }

    /// From `{reagent, molarity}`. Without a molarity it has the usual one.
    pub fn from_args(args: &Args) -> Result<Self, Refusal> {
        let reagent = args.text("reagent")?.parse()?;
        match args.has("molarity") {
            true => Self::new(reagent, molarity_argument(args)?),
            false => Ok(Self::usual(reagent)),
        }
    }

    /// From `NaOH:0.1`, or `NaOH` at its usual strength.
    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        match text.split_once(':') {
            Some((reagent, molarity)) => Self::new(reagent.parse()?, read_molarity(molarity)?),
            None => Ok(Self::usual(text.parse()?)),
        }
    }

    pub fn link(&self) -> String {
        format!("{}:{}", self.reagent.id(), self.molarity)
    }

    pub fn molarity(&self) -> f64 {
        self.molarity
    }

    pub fn pour(&self, ml: f64) -> Mixture {
        Mixture::water(ml * MILLILITRE).with(self.reagent, self.molarity)
    }

    /// "0.1 M NaOH", or "water".
    pub fn title(&self) -> String {
        let name = match self.reagent.is_indicator() {
            true => self.reagent.name(),
            false => self.reagent.formula(),
        };
        match self.molarity > 0.0 {
            true => format!("{} {name}", strength(self.molarity)),
            false => Reagent::Water.name().to_owned(),
        }
    }
}

impl From<ReagentError> for Refusal {
    fn from(error: ReagentError) -> Self {
        refusal!("{error}")
    }
}

/// The argument `molarity`, in mol/L.
pub fn molarity_argument(args: &Args) -> Result<f64, Refusal> {
    match args.text("molarity") {
        Ok(text) => read_molarity(text).map_err(|reason| refusal!("molarity: {reason}")),
        Err(_) => args.number("molarity"),
    }
}

/// In mol/L, from text that may carry its unit as a label does.
fn read_molarity(text: &str) -> Result<f64, Refusal> {
    let lower = text.trim().to_ascii_lowercase();
    let (unit, per_molar) = (UNITS.into_iter())
        .find(|(unit, _)| lower.ends_with(unit))
        .unwrap_or(("", 1.0));
    Ok(typed::number(text, unit)? / per_molar)
}
