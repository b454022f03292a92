//! What a visitor makes of the xylophone, besides its options: how far it is scrolled, and a tune.

use super::helix::BARS;
use super::performance::asked_tune;
use super::tune::Tune;
use crate::argument;
use crate::link::Parameters;
use crate::options::{Refusal, quantity};
use crate::scenes::{Document, action};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Piece {
    /// In hundredths of a bar, within one round of the helix.
    scroll: u32,
    pub(super) tune: Tune,
}

impl Piece {
    pub(super) fn new(phase: f64, tune: Tune) -> Self {
        let hundredths = (phase.rem_euclid(BARS as f64) * 100.0).round() as u32;
        Self {
            scroll: hundredths % (100 * BARS as u32),
            tune,
        }
    }

    pub fn phase(&self) -> f64 {
        f64::from(self.scroll) / 100.0
    }
}

impl Document for Piece {
    fn parameters(&self) -> Parameters {
        let phase = (self.scroll != 0).then(|| ("phase".to_owned(), self.phase().to_string()));
        let tune = (self.tune != Tune::None).then(|| ("tune".to_owned(), self.tune.to_string()));
        phase.into_iter().chain(tune).collect()
    }

    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        match name {
            "phase" => *self = Self::new(quantity::read(text, "")?, self.tune.clone()),
            "tune" => self.tune = Tune::read(text)?,
            _ => {}
        }
        Ok(())
    }

    fn is_bulky(&self, name: &str) -> bool {
        name == "tune" && matches!(self.tune, Tune::Recorded(_))
    }

    fn has_same_work(&self, other: &Self) -> bool {
        self.tune == other.tune
    }
}

argument!(Recording(bool), "boolean | string", action::switch);
argument!(TuneName(Option<Tune>), "string", |value| asked_tune(
    action::text(value)?
));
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
    /// Without `on`, it starts or ends a recording.
    Record {
        #[ts(optional)]
        on: Option<Recording>,
    },
    /// From its beginning. A `tune` takes the place of the present one.
    Play {
        #[ts(optional)]
        tune: Option<TuneName>,
    },
    Stop,
    /// Plays the tune, or stops it.
    Toggle,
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
    pub recording: bool,
    pub playing: bool,
    /// How many the tune has.
    pub notes: usize,
}

#[derive(Serialize, TS)]
pub struct LastNote {
    pub bar: usize,
    pub hz: f32,
}
