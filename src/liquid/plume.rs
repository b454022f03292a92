//! New liquid spreading through a vessel from where it landed. It is for the eye only: a vessel's
//! contents count as mixed at once.

use super::STEP;
use crate::chemistry::Mixture;
use glam::DVec3;

/// Seconds to fill the vessel, left alone and swirled.
const SPREADING: f64 = 4.5;
const SWIRLING: f64 = 0.7;
/// What lands after a pause this long, in seconds, starts a cloud of its own. Steady drips share one.
const PAUSE: f64 = 0.4;

#[derive(Clone, Debug)]
pub struct Plume {
    /// What lies outside it.
    pub previous: Mixture,
    /// From 0 to 1.
    pub progress: f64,
    added: Mixture,
    /// In the vessel's frame.
    source: DVec3,
    /// From there to the farthest liquid.
    reach: f64,
    since_fed: f64,
    duration: f64,
}

impl Plume {
    /// Adds `added`, landing at `source` in `previous`, to the plume there is or to a new one.
    pub(super) fn feed(
        plume: &mut Option<Self>,
        previous: Mixture,
        added: Mixture,
        source: DVec3,
        reach: f64,
    ) {
        match plume {
            Some(plume) if plume.since_fed < PAUSE => {
                plume.added += added;
                (plume.since_fed, plume.reach) = (0.0, reach);
            }
            _ if previous.is_empty() || previous.is_like(&added) => {}
            _ => {
                *plume = Some(Self {
                    previous,
                    progress: 0.0,
                    added,
                    source,
                    reach,
                    since_fed: 0.0,
                    duration: SPREADING,
                })
            }
        }
    }

    /// A reaction goes on where the two liquids have met.
    pub(super) fn react(&mut self, change: Mixture) {
        self.added += change;
    }

    /// Whether it is still spreading.
    pub(super) fn step(&mut self) -> bool {
        self.since_fed += STEP;
        self.progress += STEP / self.duration;
        self.progress < 1.0
    }

    pub(super) fn swirl(&mut self) {
        self.duration = SWIRLING;
    }

    pub fn radius(&self) -> f64 {
        self.reach * self.progress.sqrt()
    }

    /// In the vessel's frame. It sinks as it grows.
    pub fn centre(&self) -> DVec3 {
        self.source - DVec3::Y * (0.5 * self.radius()).min(0.4 * self.source.y)
    }

    /// What landed, and as much of the rest as it has drawn in. A cloud is uneven until it has
    /// spread, so `wisp` runs from -1 for its strongest parts to 1 for its weakest.
    pub fn cloud(&self, wisp: f64) -> Mixture {
        self.added + self.previous * self.progress.powf(1.5 - 0.6 * wisp)
    }
}
