//! A burette's tap at work.

use super::Animation;
use crate::liquid::{MM, STEP, tap};
use glam::DVec3;

impl Animation {
    /// One step of running `burette` down to `goal`. Returns the seconds until more can leave.
    pub(super) fn run_tap(&mut self, burette: usize, opening: f64, goal: f64) -> f64 {
        let (placed, vessel) = (&self.layout[burette], &mut self.world.vessels[burette]);
        let mut left = vessel.contents();
        if left.volume <= goal {
            return 0.0;
        }
        let flow = opening * tap::flow(&placed.glass.inner, left.volume);
        let drips = flow < tap::DRIPPING;
        let (spare, portion) = (
            left.volume - goal,
            if drips { tap::DROP } else { flow * STEP },
        );
        // What is too little for a portion of its own goes with the last.
        let is_last = spare < 1.2 * portion;
        let run = left.split(if is_last { spare } else { portion });
        let speed = opening.sqrt() * tap::speed(&placed.glass.inner, left.volume);
        vessel.correct(if is_last { left.scaled_to(goal) } else { left });
        if drips {
            self.world
                .add_drop(run, placed.home() - DVec3::Y * 2.0 * MM, DVec3::ZERO);
            // The last drops of all would take for ever.
            return (portion / flow).min(1.0) * f64::from(!is_last);
        }
        // The tip is wider than the tap, and slows the jet.
        let velocity = DVec3::NEG_Y * 0.3 * speed;
        (self.world).add_jet(
            run,
            placed.home() - DVec3::Y * 0.1 * MM,
            velocity,
            1.2 * flow,
        );
        0.0
    }
}
