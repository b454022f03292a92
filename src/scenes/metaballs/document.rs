//! What a visitor makes of the metaballs, besides their options: a moment of the loop.

use crate::link::Parameters;
use crate::options::{Refusal, quantity};
use crate::scenes::{Document, action};
use crate::{argument, written};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The second of the loop that was last sought, or stopped at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment(f64);

impl Moment {
    pub fn at(seconds: f64) -> Self {
        Self(written::rounded(seconds, 6))
    }

    pub fn seconds(self) -> f64 {
        self.0
    }
}

impl Document for Moment {
    fn parameters(&self) -> Parameters {
        Vec::from_iter((self.0 != 0.0).then(|| ("time".to_owned(), self.0.to_string())))
    }

    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        if name == "time" {
            *self = Self::at(quantity::read(text, "s")?);
        }
        Ok(())
    }
}

argument!(Seconds(f64), "number | string", |value| action::number(
    value,
    "s",
    [f64::MIN, f64::MAX]
));

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MetaballsAction")]
pub enum Action {
    Seek { seconds: Seconds },
}

#[derive(Serialize, TS)]
#[ts(rename = "MetaballsReadings")]
pub struct Readings {
    /// The time within the loop.
    pub seconds: f64,
}
