//! What the laboratory's panel shows of time, heat and gas.

use super::meter::Meter;
use crate::chemistry::Surroundings;
use crate::scenes::bench::document::{Sample, Setup};
use crate::written;
use serde::Serialize;
use ts_rs::TS;

/// All but `speed` and `record` are of the picked vessel.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reactions {
    speed: f64,
    bath_celsius: Option<f64>,
    insulated: bool,
    /// What each shows, while it is in use.
    syringe_text: Option<String>,
    cross_text: Option<&'static str>,
    /// Of the picked vessel, or of the one under the picked burette.
    record: Option<Logged>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Logged {
    wavelength_nm: u16,
    /// In seconds, between samples. The first is at 0.
    interval: f64,
    /// °C, the absorbance through 1 cm, mL of gas and grams lost.
    samples: Vec<Sample>,
}

impl Reactions {
    pub fn of(setup: &Setup) -> Self {
        let station = &setup.liquids.stations[setup.picked];
        let meter = || Meter::new(setup.batch(setup.picked));
        let syringe = |ml| {
            meter()
                .gas_ml()
                .map_or("withheld".into(), |_| written::fixed(ml, 1) + " mL")
        };
        let cross = || match meter().shows_cross(setup.vessel().glass, station) {
            Some(true) => "in sight",
            Some(false) => "hidden",
            None => "withheld",
        };
        Self {
            speed: setup.speed,
            bath_celsius: station.surroundings.bath_celsius(),
            insulated: station.surroundings == Surroundings::InsulatedCup,
            syringe_text: station.syringe_ml().map(syringe),
            cross_text: station.has_cross.then(cross),
            record: setup.records[setup.receiver()]
                .as_ref()
                .map(|record| Logged {
                    wavelength_nm: record.wavelength_nm,
                    interval: record.interval,
                    samples: record.samples.clone(),
                }),
        }
    }
}
