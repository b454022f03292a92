//! The trips that a bottle, a pipette or a stoppered flask makes. Their mouths are shut or narrow,
//! so their liquid only lies level.

mod dosing;
mod inverting;
mod pipetting;

use super::{Animation, Cue, Motion};
use crate::chemistry::Mixture;
use crate::scenes::bench::glassware::tools;
use crate::scenes::bench::picture::VesselPicture;
use dosing::Dosing;
use glam::DVec3;
use inverting::Inverting;
use pipetting::Pipetting;

/// The share of its size that a bottle holds.
const BOTTLE_FILL: f64 = 0.75;

#[derive(Clone, Debug)]
pub enum Errand {
    Dosing(Box<Dosing>),
    Pipetting(Box<Pipetting>),
    Inverting(Inverting),
}

impl Errand {
    /// What it has taken from the bench, and not yet given back.
    pub fn load(&self) -> Mixture {
        match self {
            Self::Pipetting(pipetting) => pipetting.load,
            Self::Dosing(_) | Self::Inverting(_) => Mixture::default(),
        }
    }

    /// Points that the camera should keep in view, and how wide what is at them is.
    pub fn extremes(&self) -> Option<(Vec<DVec3>, f64)> {
        match self {
            Self::Dosing(_) => None,
            Self::Pipetting(pipetting) => Some(pipetting.extremes()),
            Self::Inverting(inverting) => Some(inverting.extremes()),
        }
    }
}

impl Animation {
    /// Sends a tool for `cue` as soon as it can. Returns whether that tool is ready to start.
    pub(super) fn send_for(&mut self, cue: &Cue) -> bool {
        if self.is_free() {
            let layout = &self.cleared.1;
            self.errand = match cue.motion {
                Motion::Dose(dose) => {
                    Some(Errand::Dosing(Dosing::new(layout, cue.vessel, dose).into()))
                }
                Motion::Pipette(ml, target) => {
                    let left = cue.after.vessels[cue.vessel].volume;
                    Some(Errand::Pipetting(
                        Pipetting::new(layout, [cue.vessel, target], ml, left).into(),
                    ))
                }
                _ => Some(Errand::Inverting(Inverting::new(layout, cue.vessel))),
            };
            return !matches!(cue.motion, Motion::Dose(_));
        }
        matches!(&self.errand, Some(Errand::Dosing(dosing)) if dosing.serves(cue) && dosing.has_arrived())
    }

    pub(super) fn step_errand(&mut self) {
        let cue = self.playing.as_ref().map(|playing| &playing.cue);
        let is_over = match &mut self.errand {
            None => return,
            Some(Errand::Dosing(dosing)) => dosing.step(cue, self.hand.order().is_some()),
            Some(Errand::Pipetting(pipetting)) => pipetting.step(&mut self.world),
            Some(Errand::Inverting(inverting)) => inverting.step(&mut self.world),
        };
        self.errand.take_if(|_| is_over);
    }

    /// Lets a dose go from the bottle that has arrived with it.
    pub(super) fn squeeze(&mut self, dose: Mixture) {
        if let Some(Errand::Dosing(dosing)) = &self.errand {
            dosing.squeeze(dose, &mut self.world);
        }
    }

    pub(super) fn show_tools(&mut self) {
        let mut old = self.picture.vessels.split_off(self.layout.len());
        let (liquid, pose) = match &self.errand {
            Some(Errand::Dosing(dosing)) => (Some(dosing.liquid), Some(dosing.pose())),
            _ => (self.bottle, None),
        };
        // A picture is kept while it can be, since its light and its ink are costly.
        let mut show = |placed, liquid: Mixture, pose, volume| {
            let is_same = |old: &VesselPicture| old.is_of(&placed, &liquid);
            let kept = old
                .iter()
                .position(is_same)
                .map(|index| old.swap_remove(index));
            let mut picture = kept.unwrap_or_else(|| VesselPicture::of(&placed, liquid));
            picture.hold(Option::unwrap_or(pose, placed.pose()), volume);
            picture
        };
        if let Some(liquid) = liquid {
            let bottle = self.layout.bottle(tools::bottle_for(&liquid));
            let volume = BOTTLE_FILL * bottle.glass.capacity();
            self.picture
                .vessels
                .push(show(bottle, liquid, pose, volume));
        }
        match &self.errand {
            Some(Errand::Pipetting(pipetting)) => {
                let Pipetting {
                    pipette,
                    liquid,
                    load,
                    ..
                } = &**pipetting;
                (self.picture.vessels).push(show(
                    pipette.clone(),
                    *liquid,
                    Some(pipetting.pose()),
                    load.volume,
                ));
                self.picture.chains.extend(pipetting.stem_in_vessel());
            }
            Some(Errand::Inverting(inverting)) => {
                let volume = self.contents(inverting.vessel).volume;
                self.picture.vessels[inverting.vessel].hold(inverting.pose(), volume);
                self.picture.chains.push(inverting.stopper());
            }
            _ => {}
        }
        self.show_syringe(old);
    }
}
