//! A precipitate that clouds its liquid and settles, and the bubbles that rise through it.

use crate::chemistry::{Cloud, Mixture, Solution};
use crate::liquid::ML;
use crate::scenes::bench::document::Station;
use crate::scenes::bench::picture::Haze;

/// How long a stir takes to lift all of it.
const LIFTING_SECONDS: f64 = 0.6;
/// How long bubbles take to clear, by a factor of e.
const RISING_SECONDS: f64 = 0.6;
/// In m³/s: a bubble or two in a second.
const LEAST_FLOW: f64 = 1e-4 * ML;

#[derive(Clone, Copy, Debug, Default)]
pub struct Suspension {
    contents: Mixture,
    cloud: Option<Cloud>,
    /// While it is being decanted, its sediment is not among its contents.
    pub is_decanting: bool,
    /// As the document has it.
    station: Station,
    /// From 0, all in suspension, to 1. It trails the document's.
    settled: f64,
    /// In m³/s.
    pub gas_flow: f64,
    /// For as long as anything has drifted in it.
    pub seconds: f64,
}

impl Suspension {
    pub fn show(&mut self, contents: Mixture, solution: &Solution) {
        if self.contents != contents && !self.is_decanting {
            self.cloud = solution.cloud();
        }
        self.contents = contents;
    }

    /// With none of the way there shown.
    pub fn jump(&mut self, station: Station) {
        (self.station, self.settled, self.is_decanting) = (station, station.settled(), false);
        self.gas_flow =
            station.activity.gas_flow * f64::from(station.activity.gas_flow > LEAST_FLOW);
    }

    /// `station` is `seconds` later than the last, on a bench whose time `runs`.
    pub fn advance(&mut self, seconds: f64, station: Station, runs: bool) {
        let burst = match station.activity.is_reacting {
            true => 0.0,
            false => (station.gas.volume() - self.station.gas.volume()) / RISING_SECONDS,
        };
        let fading = self.gas_flow * (-seconds / RISING_SECONDS).exp();
        let flow = (fading + burst.max(0.0)).max(station.activity.gas_flow);
        self.gas_flow = flow * f64::from(flow > LEAST_FLOW);
        self.settled = (self.settled - seconds / LIFTING_SECONDS).max(station.settled());
        self.station = station;
        let drifts = self.gas_flow > 0.0 || station.is_settling();
        self.seconds += seconds * f64::from(drifts && (runs || !self.is_still()));
    }

    /// Whether it has caught up with the document.
    pub fn is_still(&self) -> bool {
        self.settled == self.station.settled() && self.gas_flow <= self.station.activity.gas_flow
    }

    /// Flocs sink together (Kynch, 1952): the top of the cloud comes down to meet the rising
    /// sediment. Crystals fall at their own speeds, so their cloud thins as well.
    pub fn haze(&self) -> Option<Haze> {
        let (cloud, settled) = (self.cloud?, self.settled as f32);
        // A deep sediment packs under its own weight, to at most half of the liquid.
        let loose = (cloud.sediment / self.contents.volume).min(1e3) as f32;
        let sediment = loose / (1.0 + 2.0 * loose);
        let thinning = (1.0 - settled).powf(1.0 + 2.0 * cloud.glitter.max(cloud.clumps));
        let sinks = f32::from(cloud.colloid_per_metre == 0.0);
        Some(Haze {
            cloud: Cloud {
                scattering_per_metre: cloud.colloid_per_metre
                    + (cloud.scattering_per_metre - cloud.colloid_per_metre) * thinning,
                ..cloud
            },
            top: 1.0 + (sediment - 1.0) * settled * sinks,
            sediment: sediment * settled,
        })
    }
}
