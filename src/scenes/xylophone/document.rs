//! What a visitor makes of the xylophone, besides its options: how far it is scrolled.

use super::helix::BARS;
use crate::argument;
use crate::link::Parameters;
use crate::options::{Refusal, quantity};
use crate::scenes::{Document, action};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In hundredths of a bar, within one round of the helix.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scroll(u32);

impl Scroll {
    pub fn to(phase: f64) -> Self {
        let hundredths = (phase.rem_euclid(BARS as f64) * 100.0).round() as u32;
        Self(hundredths % (100 * BARS as u32))
    }

    pub fn phase(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Document for Scroll {
    fn parameters(&self) -> Parameters {
        Vec::from_iter((self.0 != 0).then(|| ("phase".to_owned(), self.phase().to_string())))
    }

    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        if name == "phase" {
            *self = Self::to(quantity::read(text, "")?);
        }
        Ok(())
    }

    fn has_same_work(&self, _: &Self) -> bool {
        true
    }
}

argument!(Bar(usize), "number | string", |value| action::whole(
    value,
    [0, BARS - 1]
));
argument!(Strength(f64), "number | string", |value| action::number(
    value,
    "",
    [0.0, 1.0]
));
argument!(Bars(f64), "number | string", |value| action::number(
    value,
    "",
    [-1e9, 1e9]
));

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "XylophoneAction")]
pub enum Action {
    Strike {
        bar: Bar,
        #[ts(optional)]
        strength: Option<Strength>,
    },
    Scroll {
        bars: Bars,
    },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "XylophoneReadings")]
pub struct Readings {
    /// How far the bars have moved up the helix.
    pub phase: f64,
    #[ts(type = "number")]
    pub strikes: u64,
    pub last_note: Option<LastNote>,
}

#[derive(Serialize, TS)]
pub struct LastNote {
    pub bar: usize,
    pub hz: f32,
}
