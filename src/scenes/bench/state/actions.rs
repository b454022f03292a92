//! What a visitor or a script can do. A refusal changes nothing; any other command ends a pour.

use super::contents::fitting;
use super::focus::Watch;
use super::{Bench, Tap, push_event};
use crate::chemistry::{Mixture, Reagent};
use crate::liquid::{EARTH_GRAVITY, Fluid, ML, MM};
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::bottle::Bottle;
use crate::scenes::bench::glassware::{CLEAN_TUBE, capacity, glassware, vessel_ids};
use crate::scenes::bench::hand::{Amount, across};
use crate::scenes::{Args, unknown_action};
use glam::DVec3;

/// A dispenser's tip, over the mouth.
const DISPENSER_HEIGHT: f64 = 12.0 * MM;

impl Bench {
    pub fn act(&mut self, action: &str, args: &Args) -> Result<(), Refusal> {
        let vessel = || args.choice("vessel", vessel_ids());
        let volume = || Ok::<_, Refusal>(ml_argument(args)? * ML);
        let picked = self.picked;
        match action {
            "pick" => self.pick(vessel()?),
            "fill" => {
                self.set_contents(picked, self.filled_to(picked, fitting(picked, volume()?)?))
            }
            "fillSlowly" => self.fill_slowly(fitting(picked, volume()?)?),
            "empty" => self.set_contents(picked, Mixture::default()),
            "add" => drop(self.add(args)?),
            "tilt" => self.tilt(args.number_within("degrees", [-180.0, 180.0])?.to_radians()),
            "tap" => self.tap_at(None),
            "share" => self.pour(CLEAN_TUBE, Amount::HalfTheDifference)?,
            "pourInto" => self.pour(vessel()?, Amount::Volume(volume()?))?,
            "holdOver" => self.hold_over(vessel()?)?,
            "wipe" => {
                self.ledger.removed += self.world.on_table();
                self.world.puddles.clear();
                self.refresh();
            }
            _ => return Err(unknown_action(action)),
        }
        Ok(())
    }

    /// The `add` action. It tells what was added, and how many millilitres.
    pub(in crate::scenes::bench) fn add(&mut self, args: &Args) -> Result<(Bottle, f64), Refusal> {
        let (ml, bottle) = (ml_argument(args)?, Bottle::from_args(args)?);
        if bottle.reagent != Reagent::Water && !args.has("molarity") {
            return Err(refusal!("molarity must be given, in mol/L."));
        }
        let total = self.bound_for(self.picked) + bottle.pour(ml);
        fitting(self.picked, total.volume)?;
        self.set_contents(self.picked, total);
        Ok((bottle, ml))
    }

    /// Whatever else is in the hand is put down.
    pub fn pick(&mut self, vessel: usize) {
        if vessel != self.picked {
            (self.picked, self.watching) = (vessel, None);
            self.hand.give(None);
        }
    }

    /// Knocks on the picked vessel on the side of `point`, or else on its left.
    pub fn tap_at(&mut self, point: Option<DVec3>) {
        self.hand.end_pour();
        let vessel = &mut self.world.vessels[self.picked];
        vessel.tap(point.unwrap_or(vessel.surface_bounds().0 - across(self.view_yaw)));
        self.watching = vessel.has_waves().then(|| Watch::new(self.picked));
        let fill = vessel.contents().volume / capacity(self.picked);
        push_event(
            &mut self.taps,
            Tap {
                vessel: self.picked,
                fill,
            },
        );
    }

    /// Lets `dose` fall into `vessel` from a dispenser: as one drop, or if it is more, as a jet.
    pub fn drip(&mut self, vessel: usize, dose: Mixture) -> Result<(), Refusal> {
        fitting(vessel, self.bound_for(vessel).volume + dose.volume)?;
        self.finish_filling();
        if self.hand.order().is_some() || self.hand.held().is_some() {
            // The hand could be in the way of the drop.
            self.world.land_all();
            self.hand.give(None);
            self.hand.let_go(&mut self.world);
        }
        self.watching = None;
        self.ledger.added += dose;
        let tip = dispenser_tip(vessel);
        if dose.volume > 1.5 * Fluid::WATER.pendant_volume(EARTH_GRAVITY) {
            let flow = (dose.volume / 1.3).max(1.5 * ML);
            self.world
                .add_jet(dose, tip, DVec3::NEG_Y * (0.4 + 0.03 * flow / ML), flow);
        } else if !dose.is_empty() {
            self.world.add_drop(dose, tip, DVec3::ZERO);
        }
        self.refresh();
        Ok(())
    }

    /// Where the dispenser's tip stands, unless the hand is at work and it would be in the way.
    pub fn dispenser(&self) -> Option<DVec3> {
        (self.held().is_none()).then(|| dispenser_tip(self.picked()))
    }

    pub fn swirl(&mut self, vessel: usize) {
        self.hand.end_pour();
        self.world.vessels[vessel].swirl();
    }
}

fn ml_argument(args: &Args) -> Result<f64, Refusal> {
    args.number_within("ml", [0.0, 1000.0])
}

fn dispenser_tip(vessel: usize) -> DVec3 {
    let glass = &glassware()[vessel];
    glass.home + DVec3::Y * (glass.outer.rim().y + DISPENSER_HEIGHT)
}
