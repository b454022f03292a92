//! What goes with a vessel besides its contents: what it stands in, the gas that it has given off,
//! and how long its precipitate has been left.

use crate::chemistry::{Activity, Gas, Surroundings};
use crate::liquid::ML;
use crate::options::{Refusal, typed};
use crate::scenes::action::number;
use crate::scenes::bench::actions::BATH_CELSIUS;
use crate::written::{self, FIGURES};

/// After a stir: when a precipitate starts to sink, and when all of it has. A real gel takes minutes.
const SETTLING_SECONDS: [f64; 2] = [5.0, 15.0];
/// Bubbles that come faster than this, in m³/s, keep it from settling.
const STIRRING_FLOW: f64 = 0.05 * ML;
const SYRINGE_ML: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    pub surroundings: Surroundings,
    pub gas: Gas,
    /// While it has the gas syringe: the mL that it had given off when that was fitted.
    pub syringe_zero_ml: Option<f64>,
    /// Whether it stands on the card with a cross.
    pub has_cross: bool,
    /// Since its precipitate was stirred, until that has settled.
    pub rested_seconds: f64,
    /// These two follow from its contents.
    pub activity: Activity,
    pub has_sediment: bool,
}

impl Station {
    /// The share of its precipitate that has sunk. Flocs start slowly, while they are still gathering.
    pub fn settled(&self) -> f64 {
        let [start, end] = SETTLING_SECONDS;
        let time = ((self.rested_seconds - start) / (end - start)).clamp(0.0, 1.0);
        time * time * (3.0 - 2.0 * time)
    }

    pub fn is_settling(&self) -> bool {
        self.has_sediment && self.rested_seconds < SETTLING_SECONDS[1]
    }

    pub(super) fn rest(&mut self, seconds: f64) {
        let is_left = self.has_sediment && self.activity.gas_flow < STIRRING_FLOW;
        let rested = (self.rested_seconds + seconds).min(SETTLING_SECONDS[1]);
        self.rested_seconds = if is_left {
            written::rounded(rested, 6)
        } else {
            0.0
        };
    }

    /// Its plunger stops at the end of its scale, and the rest escapes.
    pub fn syringe_ml(&self) -> Option<f64> {
        Some((self.gas.volume() / ML - self.syringe_zero_ml?).clamp(0.0, SYRINGE_ML))
    }

    /// Just as its text would read back.
    pub(super) fn round(&mut self) {
        self.gas.moles = self.gas.moles.map(|moles| written::figures(moles, FIGURES));
        self.rested_seconds = written::rounded(self.rested_seconds, 6);
    }

    /// `bath:60 cross H2:0.002`, or nothing.
    pub(super) fn link(&self) -> String {
        let valued = |name: &str, value| format!("{name}:{}", written::number(value));
        let surroundings = match self.surroundings {
            Surroundings::Air => None,
            Surroundings::InsulatedCup => Some("cup".into()),
            Surroundings::Bath { celsius } => Some(valued("bath", celsius)),
        };
        let amounts = (Gas::ids().zip(self.gas.moles)).chain([("rested", self.rested_seconds)]);
        let words = (surroundings.into_iter())
            .chain(self.has_cross.then(|| "cross".into()))
            .chain(self.syringe_zero_ml.map(|ml| valued("syringe", ml)))
            .chain(
                amounts
                    .filter(|amount| amount.1 > 0.0)
                    .map(|(name, value)| valued(name, value)),
            );
        Vec::from_iter(words).join(" ")
    }

    pub(super) fn from_link(text: &str) -> Result<Self, Refusal> {
        const NAMES: [&str; 5] = ["cup", "bath", "cross", "syringe", "rested"];
        let mut station = Self::default();
        for word in text.split_whitespace() {
            let (name, value) = word.split_once(':').unwrap_or((word, "0"));
            let value = |unit, range| {
                number(&value.into(), unit, range).map(|value| written::figures(value, FIGURES))
            };
            let names = Vec::from_iter(NAMES.into_iter().chain(Gas::ids()));
            let index = typed::choice(name, names.iter().copied())?;
            match names[index] {
                "cup" => station.surroundings = Surroundings::InsulatedCup,
                "bath" => {
                    station.surroundings = Surroundings::Bath {
                        celsius: value("°C", BATH_CELSIUS)?,
                    }
                }
                "cross" => station.has_cross = true,
                "syringe" => station.syringe_zero_ml = Some(value("mL", [0.0, 1e12])?),
                "rested" => station.rested_seconds = value("s", [0.0, SETTLING_SECONDS[1]])?,
                _ => station.gas.moles[index - NAMES.len()] = value("", [0.0, 1e6])?,
            }
        }
        Ok(station)
    }
}
