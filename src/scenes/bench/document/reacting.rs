//! Time on the bench, and the apparatus for following a reaction.
//!
//! Time passes only by [`Setup::pass`]. `wait` asks for any amount of it. Frames ask for it in equal
//! ticks while something reacts or the stop clock runs.

use super::contents::{tidied, tidied_solids};
use super::{Outcome, Record, Setup, Station};
use crate::chemistry::{Batch, Mixture, Surroundings};
use crate::liquid::ML;
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::actions::LONGEST_SECONDS;
use crate::scenes::bench::camera::Camera;
use crate::written::{self, FIGURES};
use std::rc::Rc;

impl Setup {
    pub fn batch(&self, vessel: usize) -> Batch {
        self.liquids.batch(vessel)
    }

    pub(super) fn set_batch(&mut self, vessel: usize, batch: Batch) {
        self.liquids.vessels.set(vessel, batch.liquid);
        self.liquids.solids.set(vessel, batch.powder);
        self.liquids.stations[vessel].gas = batch.gas;
    }

    /// With the heat of whatever reacts at once.
    pub(super) fn pour_in(&mut self, vessel: usize, added: Mixture) {
        let mut batch = self.batch(vessel);
        batch.pour_in(added);
        self.set_batch(vessel, batch);
        self.stir(vessel);
    }

    pub(super) fn stir(&mut self, vessel: usize) {
        self.liquids.stations[vessel].rested_seconds = 0.0;
    }

    /// Rounds what a vessel holds as its link would, and notes what is going on in it.
    pub(super) fn take_stock(&mut self, vessel: usize) {
        let liquids = &mut self.liquids;
        liquids
            .vessels
            .set(vessel, tidied(&liquids.vessels[vessel]));
        liquids
            .solids
            .set(vessel, tidied_solids(&liquids.solids[vessel]));
        let (batch, station) = (liquids.batch(vessel), &mut liquids.stations[vessel]);
        station.activity = batch.activity();
        station.has_sediment = !batch.liquid.is_empty()
            && (batch.liquid.solve().cloud()).is_some_and(|cloud| cloud.sediment > 0.0);
        station.rested_seconds *= f64::from(station.has_sediment);
        station.round();
    }

    fn is_eventful(&self) -> bool {
        self.is_timing || (self.liquids.stations.iter()).any(|station| station.activity.is_reacting)
    }

    /// Whether frames change the document.
    pub fn is_running(&self) -> bool {
        self.speed > 0.0
            && (self.is_eventful() || self.liquids.stations.iter().any(Station::is_settling))
    }

    /// What frames do in `seconds` of real time. While only a precipitate moves, no reading drifts.
    pub fn tick(&mut self, seconds: f64) {
        if self.class.set_work().is_some() {
            self.class.journal.pass(seconds * self.speed);
        }
        match self.is_eventful() {
            true => self.pass(seconds * self.speed),
            false => (self.liquids.stations.iter_mut())
                .for_each(|station| station.rest(seconds * self.speed)),
        }
    }

    /// A vessel is recorded from when it reacts, or is picked while the stop clock runs.
    pub fn pass(&mut self, seconds: f64) {
        if self.is_timing {
            self.clock_seconds =
                written::rounded(self.clock_seconds + seconds, 6).min(LONGEST_SECONDS);
            self.is_timing = self.clock_seconds < LONGEST_SECONDS;
        }
        for vessel in 0..self.layout.len() {
            let (before, station) = (self.batch(vessel), self.liquids.stations[vessel]);
            let mut batch = before;
            let is_watched =
                station.activity.is_reacting || (self.is_timing && vessel == self.receiver());
            if is_watched && !batch.liquid.is_empty() {
                let new = || Record::new(&batch, self.wavelength_nm).into();
                self.records[vessel].get_or_insert_with(new);
            }
            match &mut self.records[vessel] {
                Some(record) if !batch.liquid.is_empty() => {
                    Rc::make_mut(record).follow(&mut batch, seconds)
                }
                _ => batch.advance(seconds),
            }
            if batch != before {
                self.set_batch(vessel, batch);
                self.take_stock(vessel);
            }
            self.liquids.stations[vessel].rest(seconds);
        }
    }

    /// The picked vessel's. Only one that stands on the table has any apparatus.
    fn station(&mut self) -> Result<&mut Station, Refusal> {
        self.check_loose()?;
        Ok(&mut self.liquids.stations[self.picked])
    }

    /// Stands the picked vessel in `wanted`, or else takes it out of what it `was` in.
    pub(super) fn surround(
        &mut self,
        wanted: Option<Surroundings>,
        was: fn(Surroundings) -> bool,
    ) -> Result<(), Refusal> {
        let now = &mut self.station()?.surroundings;
        *now = wanted.unwrap_or(if was(*now) { Surroundings::Air } else { *now });
        Ok(())
    }

    /// There is one card, so it comes from under any other vessel. The eye goes over the vessel's mouth.
    pub(super) fn lay_cross(&mut self, is_wanted: bool) -> Result<Outcome, Refusal> {
        self.station()?;
        for (vessel, station) in self.liquids.stations.iter_mut().enumerate() {
            station.has_cross = if vessel == self.picked {
                is_wanted
            } else {
                station.has_cross && !is_wanted
            };
        }
        if is_wanted {
            self.camera = Camera::over(self.vessel());
        }
        Ok(Outcome::Viewed)
    }

    /// There is one of these too. Fitting it pushes its plunger home, and brings it into view.
    pub(super) fn fit_syringe(&mut self, is_wanted: bool) -> Result<Outcome, Refusal> {
        /// In mm, with its plunger half way out.
        const HEIGHT: f64 = 200.0;
        let zero = written::figures(self.station()?.gas.volume() / ML, FIGURES);
        if is_wanted {
            if !self.layout.has_room_for_syringe(self.picked) {
                return Err(refusal!(
                    "There is no room for the gas syringe. Move {} from under its burette, or put something away.",
                    self.vessel().name()
                ));
            }
            (self.liquids.stations.iter_mut()).for_each(|station| station.syringe_zero_ml = None);
            self.camera = Camera::at_place(self.vessel().place, self.vessel().bound().y + HEIGHT);
        }
        self.station()?.syringe_zero_ml = is_wanted.then_some(zero);
        Ok(Outcome::Viewed)
    }
}
