//! What a dose is of: a bottle's reagent, or whatever a burette holds.

use super::Bottle;
use super::contents::{read_contents, tidied, write_contents};
use crate::chemistry::{MILLILITRE, Mixture, Reagent};
use crate::options::Refusal;

/// A millilitre of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Titrant(Mixture);

impl From<Bottle> for Titrant {
    fn from(bottle: Bottle) -> Self {
        Self::of(&bottle.pour(1.0))
    }
}

impl Titrant {
    pub fn of(liquid: &Mixture) -> Self {
        Self(tidied(&liquid.scaled_to(MILLILITRE)))
    }

    pub fn pour(&self, ml: f64) -> Mixture {
        self.0 * ml
    }

    /// Of its strongest solute.
    fn bottle(&self) -> Bottle {
        let strongest = self
            .0
            .solutes()
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let (reagent, molarity) = strongest.unwrap_or((Reagent::WATER, 0.0));
        Bottle::nearest(reagent, molarity)
    }

    pub fn reagent(&self) -> Reagent {
        self.bottle().reagent
    }

    /// "0.1 M NaOH", or "unknown NaOH".
    pub fn title(&self) -> String {
        match self.0.is_unknown() {
            true => format!("unknown {}", self.reagent().formula()),
            false => self.bottle().title(),
        }
    }

    /// As a bottle, or else as contents.
    pub fn link(&self) -> String {
        match *self == self.bottle().into() {
            true => self.bottle().link(),
            false => write_contents(&self.0),
        }
    }

    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        match text.trim_start().starts_with(char::is_alphabetic) {
            true => Bottle::from_link(text).map(Self::from),
            false => Ok(Self::of(&read_contents(text)?)),
        }
    }
}
