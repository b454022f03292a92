//! A vessel under a burette slides out while the hand or a tool needs it, and then back.

use super::Animation;
use crate::liquid::{MM, Pose, STEP};
use crate::scenes::bench::hand::Order;

/// Per second.
const RATE: f64 = 14.0;

impl Animation {
    /// Those that the present order and cue need.
    fn needed(&self) -> Vec<usize> {
        let mut vessels = self.hand.order().map_or_default(Order::vessels);
        vessels.extend(self.playing.iter().flat_map(|playing| playing.cue.served()));
        vessels
    }

    pub(super) fn clear_way(&mut self, vessels: Vec<usize>) {
        if vessels != self.cleared.0 {
            self.cleared = (vessels.clone(), self.layout.with_in_open(&vessels));
            self.hand.work_on(self.cleared.1.clone());
        }
    }

    /// Nothing is changed under a hand or a tool that is at work.
    pub(super) fn step_aside(&mut self) {
        if self.held().is_none() && self.errand.is_none() {
            self.clear_way(self.needed());
            self.slide(RATE * STEP);
        }
    }

    /// Takes each vessel a `share` of the way to where it should be.
    pub(super) fn slide(&mut self, share: f64) {
        let shown = self.picture.vessels.iter_mut().zip(&mut self.world.vessels);
        for ((picture, vessel), placed) in shown.zip(self.cleared.1.iter()) {
            if picture.home != placed.home() {
                picture.home = (picture.home.lerp(placed.home(), share))
                    .move_towards(placed.home(), 0.06 * MM);
                vessel.place(Pose::upright(picture.home));
            }
        }
    }

    pub(super) fn is_way_clear(&self) -> bool {
        let mut pairs = self.picture.vessels.iter().zip(self.cleared.1.iter());
        pairs.all(|(picture, placed)| picture.home == placed.home())
            && (self.held().is_some() || self.cleared.0 == self.needed())
    }

    /// Whether something new can be taken up.
    pub(super) fn is_free(&self) -> bool {
        self.held().is_none() && self.errand.is_none() && self.is_way_clear()
    }
}
