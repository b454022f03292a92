//! An order to pour or to hold one vessel over another, from lifting it to putting it back.

use super::carry::{Carry, Goal};
use super::order::{Order, Task};
use crate::liquid::World;
use crate::scenes::bench::layout::Layout;

#[derive(Clone, Debug)]
pub struct Transfer {
    pub carry: Carry,
    pub target: usize,
    /// Its order is done or withdrawn.
    pub is_released: bool,
}

impl Transfer {
    pub fn new(layout: &Layout, world: &World, order: Order, target: usize) -> Self {
        let (volume, by_hand) = (
            world.vessels[order.vessel].contents().volume,
            !order.is_measured(),
        );
        Self {
            carry: Carry::new(layout, volume, [order.vessel, target], order.yaw, by_hand),
            target,
            is_released: false,
        }
    }

    /// Whether this step completes a measured pour.
    pub fn step(&mut self, world: &World, order: Option<Order>) -> bool {
        let goal = match order.filter(|_| !self.is_released).map(|order| order.task) {
            Some(Task::Hold { tilt, .. }) => Goal::Tilt(tilt),
            Some(Task::Pour { leave, .. }) => Goal::Leave(leave),
            _ => Goal::Return,
        };
        let is_done = self.carry.step(&world.vessels[self.carry.source], goal);
        self.is_released |= is_done;
        is_done
    }
}
