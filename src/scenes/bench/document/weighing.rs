//! Solids, and the balance.

use super::contents::{fitting, with_solid};
use super::{Outcome, Setup};
use crate::chemistry::Reagent;
use crate::options::Refusal;
use crate::scenes::bench::glassware::Instrument;
use crate::{refusal, written};

impl Setup {
    pub(super) fn add_solid(&mut self, reagent: Reagent, grams: f64) -> Result<(), Refusal> {
        let (picked, before) = (self.picked, self.liquids.vessels[self.picked].volume);
        self.liquids.solids[picked] =
            with_solid(self.liquids.solids[picked], reagent, grams, self.vessel())?;
        self.settle(picked);
        self.stir(picked);
        self.stop_pouring();
        match self.liquids.vessels[picked].volume {
            after if after > before => fitting(self.vessel(), after).map(drop),
            _ => Ok(()),
        }
    }

    /// Does all in a vessel that takes no time.
    pub(super) fn settle(&mut self, vessel: usize) {
        let mut batch = self.batch(vessel);
        batch.settle();
        self.set_batch(vessel, batch);
    }

    /// Stands the picked vessel on the balance, or takes it off.
    pub(super) fn weigh(&mut self) -> Result<Outcome, Refusal> {
        self.check_loose()?;
        if self.layout.instrument(Instrument::Balance).is_none() {
            self.set_out(Instrument::Balance, [None; 2])?;
        }
        let pan = (self.layout.instrument(Instrument::Balance)).expect("it has just been set out");
        self.seat(pan, self.layout.on_balance())?;
        Ok(Outcome::Rearranged(None))
    }

    pub(super) fn tare(&mut self) -> Result<(), Refusal> {
        let load = self
            .load_grams()
            .ok_or_else(|| refusal!("The balance is not on the bench."))?;
        self.tare_grams = written::rounded(load, 6);
        Ok(())
    }

    fn load_grams(&self) -> Option<f64> {
        let grams = |vessel: usize| {
            let contents =
                self.liquids.vessels[vessel].grams() + self.liquids.solids[vessel].total_grams();
            self.layout[vessel].glass.grams() + contents
        };
        (self.layout.instrument(Instrument::Balance))
            .map(|_| self.layout.on_balance().map_or(0.0, grams))
    }

    /// What the balance shows, if it is on the bench.
    pub fn balance_grams(&self) -> Option<f64> {
        Some(written::rounded(self.load_grams()? - self.tare_grams, 3))
    }
}
