//! A reagent at one strength.

use crate::chemistry::{MILLILITRE, Mixture, Reagent, ReagentError, strength};
use crate::options::{Refusal, quantity};
use crate::refusal;
use crate::written::{self, FIGURES};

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

    /// Without a molarity it has the usual one.
    pub fn new(reagent: Reagent, molarity: Option<f64>) -> Result<Self, Refusal> {
        let molarity = reagent.stocked(molarity.unwrap_or(reagent.usual_molarity()))?;
        Ok(Self::nearest(reagent, molarity))
    }

    /// For a molarity found in a mixture, which rounding may have put just past the limit.
    pub fn nearest(reagent: Reagent, molarity: f64) -> Self {
        let molarity = written::figures(molarity, FIGURES).min(reagent.max_molarity());
        Self { reagent, molarity }
    }

    /// From `NaOH:0.1`, or `NaOH` at its usual strength.
    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        match text.split_once(':') {
            Some((reagent, molarity)) => {
                Self::new(reagent.parse()?, Some(quantity::read(molarity, "mol/L")?))
            }
            None => Ok(Self::usual(text.parse()?)),
        }
    }

    pub fn link(&self) -> String {
        format!("{}:{}", self.reagent.id(), written::number(self.molarity))
    }

    pub fn molarity(&self) -> f64 {
        self.molarity
    }

    /// Whether it stands for a solid, and so has no bottle.
    pub fn is_dry(&self) -> bool {
        self.molarity == 0.0 && self.reagent.crystals().is_some()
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
            false => Reagent::WATER.name().to_owned(),
        }
    }
}

impl From<ReagentError> for Refusal {
    fn from(error: ReagentError) -> Self {
        refusal!("{error}")
    }
}
