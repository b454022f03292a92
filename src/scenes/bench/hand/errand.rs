//! An order to pour or to hold one vessel over another, from lifting it to putting it back.

use super::carry::{Carry, Wish};
use super::order::{Order, Task};
use crate::liquid::World;

#[derive(Clone, Debug)]
pub struct Errand {
    pub carry: Carry,
    pub target: usize,
    /// Its order is done or withdrawn.
    pub dismissed: bool,
}

impl Errand {
    pub fn new(world: &World, order: Order, target: usize) -> Self {
        let (volume, by_hand) = (
            world.vessels[order.vessel].contents().volume,
            !order.is_measured(),
        );
        Self {
            carry: Carry::new(volume, [order.vessel, target], order.yaw, by_hand),
            target,
            dismissed: false,
        }
    }

    /// Whether this step completes a measured pour.
    pub fn step(&mut self, world: &World, order: Option<Order>) -> bool {
        let wish = match order.filter(|_| !self.dismissed).map(|order| order.task) {
            Some(Task::Hold { tilt, .. }) => Wish::Tilt(tilt),
            Some(Task::Pour { leave, .. }) => Wish::Leave(leave),
            _ => Wish::Return,
        };
        let is_done = self.carry.step(&world.vessels[self.carry.source], wish);
        self.dismissed |= is_done;
        is_done
    }
}
