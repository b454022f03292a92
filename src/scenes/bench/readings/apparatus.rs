//! The readings of the burette and of the instruments that stand on the bench.

use super::meter::Meter;
use crate::chemistry::Label;
use crate::liquid::{ML, tap};
use crate::scenes::bench::document::Setup;
use crate::scenes::bench::glassware::{Instrument, Role};
use crate::written;
use serde::Serialize;
use ts_rs::TS;

/// One that is on the bench.
#[derive(Serialize, TS)]
#[ts(rename = "BenchInstrument")]
pub struct Standing {
    name: &'static str,
    /// Its place, in mm.
    x: f64,
    z: f64,
    /// In g, °C, pH or seconds. It is null with nothing to measure.
    reading: Option<f64>,
}

impl Standing {
    pub fn all(setup: &Setup) -> Vec<Self> {
        let standing = |(instrument, place): (Instrument, glam::DVec2)| Self {
            name: instrument.id(),
            x: place.x,
            z: place.y,
            reading: reading(setup, instrument),
        };
        setup.layout.instruments().map(standing).collect()
    }
}

/// The thermometer and the probe read the picked vessel, or the one under the picked burette.
fn reading(setup: &Setup, instrument: Instrument) -> Option<f64> {
    let meter = || Meter::new(setup.batch(setup.receiver()));
    match instrument {
        Instrument::Balance => setup.balance_grams(),
        Instrument::Thermometer => {
            (meter().celsius()).filter(|_| !setup.liquids.vessels[setup.receiver()].is_empty())
        }
        Instrument::PhProbe => meter().ph().value(),
        Instrument::Clock => Some(setup.clock_seconds),
    }
}

/// Its number, and beneath that its unit.
pub fn display(setup: &Setup, instrument: Instrument) -> Label {
    let fixed =
        |decimals| reading(setup, instrument).map(|number| written::fixed(number, decimals));
    let seconds = setup.clock_seconds as u32;
    let (number, unit) = match instrument {
        Instrument::Balance => (fixed(3), "g"),
        Instrument::Thermometer => (fixed(1), "°C"),
        Instrument::PhProbe => (Meter::new(setup.batch(setup.receiver())).ph().text(), "pH"),
        Instrument::Clock => (
            Some(format!("{}:{:02}", seconds / 60, seconds % 60)),
            "min:s",
        ),
    };
    Label {
        formula: number.unwrap_or("–".into()),
        strength: unit.into(),
        band_srgb: [0x22, 0x28, 0x30],
    }
}

/// What the laboratory's panel shows of them.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Apparatus {
    /// The picked one, or the one over the picked vessel.
    burette: Option<Burette>,
    has_burette: bool,
    /// These two are of the picked vessel.
    is_volumetric: bool,
    is_on_balance: bool,
    instruments: Vec<InstrumentEntry>,
    clock_seconds: f64,
    is_timing: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Burette {
    id: String,
    /// To the 0.05 mL that its scale can be read to, or why it cannot be read.
    reading_text: String,
    /// How many drops a second its tap would give, wide open.
    drops_per_second: f64,
}

#[derive(Serialize, TS)]
struct InstrumentEntry {
    id: &'static str,
    name: &'static str,
    /// What it shows, while it is on the bench.
    text: Option<String>,
}

impl Apparatus {
    pub fn of(setup: &Setup) -> Self {
        let layout = &setup.layout;
        let entry = |instrument: Instrument| InstrumentEntry {
            id: instrument.id(),
            name: instrument.name(),
            text: layout.instrument(instrument).map(|_| {
                match (instrument, display(setup, instrument)) {
                    (Instrument::PhProbe | Instrument::Clock, shown) => shown.formula,
                    (_, shown) => format!("{} {}", shown.formula, shown.strength),
                }
            }),
        };
        Self {
            burette: setup.burette().map(|burette| Burette::of(setup, burette)),
            has_burette: layout.burettes().next().is_some(),
            is_volumetric: (layout.get(setup.picked))
                .is_some_and(|vessel| vessel.glass.kind.role == Role::Volumetric),
            is_on_balance: layout.on_balance() == Some(setup.picked),
            instruments: Instrument::ALL.map(entry).into(),
            clock_seconds: setup.clock_seconds,
            is_timing: setup.is_timing,
        }
    }
}

impl Burette {
    fn of(setup: &Setup, burette: usize) -> Self {
        let (placed, volume) = (
            &setup.layout[burette],
            setup.liquids.vessels[burette].volume,
        );
        Self {
            id: placed.id.to_string(),
            reading_text: match (20.0 * setup.reading(burette)).round() / 20.0 {
                _ if volume < 0.01 * ML => "empty".into(),
                ..0.0 => "above the scale".into(),
                ml if ml > placed.glass.size.ml => "below the scale".into(),
                ml => format!("{} mL", written::fixed(ml, 2)),
            },
            drops_per_second: written::rounded(
                tap::flow(&placed.glass.inner, volume) / tap::DROP,
                2,
            ),
        }
    }
}
