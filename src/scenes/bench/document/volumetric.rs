//! The burette, the pipette and the volumetric flask.

use super::commands::DROPS_PER_ML;
use super::contents::{ROUNDING, millilitres};
use super::{Bottle, Grip, Outcome, Setup, Titrant};
use crate::chemistry::{Mixture, Reagent};
use crate::liquid::{ML, tap};
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::glassware::Role;
use crate::written::{self, FIGURES};

/// How much to run from a burette.
#[derive(Clone, Copy)]
pub enum Amount {
    Ml(f64),
    Drops(usize),
    Seconds(f64),
}

impl Setup {
    /// The picked one, or the one over the picked vessel.
    pub fn burette(&self) -> Option<usize> {
        self.layout.burette_at(self.picked)
    }

    /// The picked vessel, or the one under the picked burette.
    pub fn receiver(&self) -> usize {
        (self
            .burette()
            .and_then(|burette| self.layout.beneath(burette)))
        .unwrap_or(self.picked)
    }

    /// In mL.
    pub fn reading(&self, vessel: usize) -> f64 {
        let ml = self.layout[vessel]
            .glass
            .reading(self.liquids.vessels[vessel].volume);
        written::rounded(ml, FIGURES - 2)
    }

    /// With no vessel beneath, it runs onto the table.
    pub(super) fn deliver(
        &mut self,
        amount: Amount,
        opening: Option<f64>,
    ) -> Result<Outcome, Refusal> {
        let burette = (self.burette())
            .ok_or_else(|| refusal!("Pick a burette, or a vessel that stands under one."))?;
        let (name, inner) = (
            self.layout[burette].name(),
            &self.layout[burette].glass.inner,
        );
        let contents = self.liquids.vessels[burette];
        if contents.is_empty() {
            return Err(refusal!("Cannot run {name}: it is empty."));
        }
        let full_flow = tap::flow(inner, contents.volume);
        let opening = opening.unwrap_or(match amount {
            Amount::Drops(_) => (0.8 * tap::DRIPPING / full_flow).min(1.0),
            Amount::Ml(_) | Amount::Seconds(_) => 1.0,
        });
        let ml = match amount {
            Amount::Ml(ml) => ml,
            Amount::Drops(drops) => drops as f64 / DROPS_PER_ML,
            Amount::Seconds(seconds) => {
                let ml = tap::drained(inner, contents.volume, seconds * opening) / ML;
                let per_ml = if opening * full_flow < tap::DRIPPING {
                    DROPS_PER_ML
                } else {
                    100.0
                };
                ((ml * per_ml).round() / per_ml).min(contents.volume / ML)
            }
        };
        if ml * ML > contents.volume + ROUNDING {
            let [asked, held] = [ml * ML, contents.volume].map(millilitres);
            return Err(refusal!(
                "Cannot run {asked} mL: {name} holds only {held} mL."
            ));
        }
        let (target, reading) = (self.layout.beneath(burette), self.reading(burette));
        let run = self.draw_off(burette, target, ml * ML);
        let mut news = None;
        if let Some(target) = target {
            self.add(
                target,
                Titrant::of(&contents),
                run.volume / ML,
                Some(reading),
            )?;
        } else {
            self.liquids.spills[burette] += run;
            news = Some(format!(
                "Nothing stands under {name}, so that ran onto the table."
            ));
        }
        self.grip = Grip::default();
        Ok(Outcome::Delivered {
            burette,
            opening,
            news,
        })
    }

    pub(super) fn pipette(&mut self, target: usize, ml: f64) -> Result<Outcome, Refusal> {
        if self.vessel().glass.is_burette() {
            return Err(refusal!(
                "A pipette does not fit a burette. Run its tap instead."
            ));
        }
        self.pour_into(target, ml * ML)?;
        self.grip = Grip::default();
        let news = self.describe(target, false);
        Ok(Outcome::Pipetted { target, ml, news })
    }

    /// A volumetric flask with water, or a burette from the bottle.
    pub(super) fn make_up(&mut self) -> Result<Outcome, Refusal> {
        let vessel = match self.vessel().glass.kind.role {
            Role::Volumetric => {
                self.dispenser = Bottle::usual(Reagent::WATER);
                self.picked
            }
            _ => (self.burette()).ok_or_else(|| {
                refusal!("Only a volumetric flask or a burette has a mark to fill to.")
            })?,
        };
        let wanted = self.layout[vessel].glass.volume_at_mark();
        // The water of a hydrate that is about to dissolve counts too.
        let mut full = Mixture::water(wanted);
        self.liquids.solids[vessel].clone().dissolve_in(&mut full);
        let room = 2.0 * wanted - full.volume - self.liquids.vessels[vessel].volume;
        if room < ROUNDING {
            return Err(refusal!(
                "{} is at its mark already, or past it.",
                self.layout[vessel].name()
            ));
        }
        self.dispense(vessel, room / ML)
    }

    pub(super) fn invert(&mut self) -> Result<Outcome, Refusal> {
        if self.vessel().glass.kind.role != Role::Volumetric {
            return Err(refusal!(
                "Only a volumetric flask has a stopper. Swirl {} instead.",
                self.vessel().name()
            ));
        }
        self.grip = Grip::default();
        self.stir(self.picked);
        Ok(Outcome::Inverted)
    }

    /// Under the one that it is under already, or else the first that has nothing beneath it.
    pub(super) fn stand_under_burette(&mut self) -> Result<Outcome, Refusal> {
        if self.vessel().glass.is_burette() {
            return Err(refusal!(
                "Pick the vessel that is to stand under the burette."
            ));
        }
        let free =
            (self.layout.burettes()).min_by_key(|&burette| self.layout.beneath(burette).is_some());
        let burette = (self.burette().or(free)).ok_or_else(|| {
            refusal!("There is no burette on the bench. Take one from the shelf.")
        })?;
        self.seat(self.layout[burette].place, self.layout.beneath(burette))?;
        Ok(Outcome::Rearranged(None))
    }
}
