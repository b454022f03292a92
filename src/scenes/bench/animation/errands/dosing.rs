//! The laboratory's bottle goes to a vessel, turns over, is squeezed, and goes back.

use super::{Cue, Motion};
use crate::chemistry::Mixture;
use crate::liquid::{EARTH_GRAVITY, Fluid, ML, MM, Pose, STEP, World};
use crate::scenes::bench::glassware::tools;
use crate::scenes::bench::hand::{Route, leaning, lift_needed};
use crate::scenes::bench::layout::Layout;
use glam::DVec3;

const TILT: f64 = 148f64.to_radians();
/// Its nozzle, over the mouth.
const GAP: f64 = 7.0 * MM;
/// A shut bottle spills nothing, so it goes this much faster than an open vessel would.
const HASTE: f64 = 2.6;
/// The seconds for which it waits for another dose.
const PATIENCE: f64 = 1.5;

#[derive(Clone, Debug)]
pub struct Dosing {
    vessel: usize,
    pub liquid: Mixture,
    nozzle: DVec3,
    route: Route,
    /// Along the route, and since it was last wanted.
    clock: f64,
    idle: f64,
}

impl Dosing {
    pub fn new(layout: &Layout, vessel: usize, liquid: Mixture) -> Self {
        let (bottle, target) = (layout.bottle(tools::bottle_for(&liquid)), &layout[vessel]);
        let mouth = target.home() + DVec3::Y * (target.glass.outer.rim().y + GAP);
        let (side, length) = (
            (mouth - bottle.home()).with_y(0.0).normalize_or(DVec3::X),
            bottle.glass.outer.rim().y,
        );
        let (layout, index, rotation) =
            (layout.with_tool(bottle), layout.len(), leaning(side, TILT));
        let mut position = mouth - rotation * DVec3::Y * length;
        let rise = DVec3::Y * lift_needed(&layout, index, &Pose { position, rotation }).max(0.0);
        position += rise;
        Self {
            vessel,
            liquid,
            nozzle: mouth + rise,
            route: Route::new(&layout, index, position, side, TILT),
            clock: 0.0,
            idle: 0.0,
        }
    }

    pub fn serves(&self, cue: &Cue) -> bool {
        cue.vessel == self.vessel
            && matches!(cue.motion, Motion::Dose(dose) if dose.is_like(&self.liquid))
    }

    pub fn has_arrived(&self) -> bool {
        self.clock >= self.route.seconds()
    }

    /// Whether it is back in its place. It makes way for any other `cue`, and when the hand `is_wanted`.
    pub fn step(&mut self, cue: Option<&Cue>, is_wanted: bool) -> bool {
        self.idle = match cue {
            Some(cue) if self.serves(cue) => 0.0,
            None if !is_wanted => self.idle + STEP,
            _ => PATIENCE,
        };
        let pace = if self.idle < PATIENCE { HASTE } else { -HASTE };
        self.clock = (self.clock + pace * STEP).min(self.route.seconds());
        self.clock <= 0.0
    }

    pub fn pose(&self) -> Pose {
        self.route.pose(self.clock)
    }

    pub fn squeeze(&self, dose: Mixture, world: &mut World) {
        if dose.volume > 1.5 * Fluid::WATER.pendant_volume(EARTH_GRAVITY) {
            let flow = (dose.volume / 1.3).clamp(1.5 * ML, 40.0 * ML);
            world.add_jet(
                dose,
                self.nozzle,
                DVec3::NEG_Y * (0.4 + 0.03 * flow / ML),
                flow,
            );
        } else {
            world.add_drop(dose, self.nozzle - DVec3::Y * 2.0 * MM, DVec3::ZERO);
        }
    }
}
