//! An order to pour or to hold one vessel over another, from lifting it to putting it back.

use super::carry::{Carry, Wish};
use super::order::{Amount, Order, Poured, Task};
use crate::liquid::{ML, World};

/// A measured pour.
#[derive(Clone, Copy, Debug)]
struct Plan {
    /// The volume that is to stay in the source.
    leave: f64,
    stops_short: bool,
}

#[derive(Clone, Debug)]
pub struct Errand {
    pub carry: Carry,
    pub target: usize,
    /// Its order is done or withdrawn.
    pub dismissed: bool,
    plan: Option<Plan>,
}

impl Errand {
    /// Without an `amount`, the visitor does the pouring.
    pub fn new(world: &World, order: Order, target: usize, amount: Option<Amount>) -> Self {
        let source = &world.vessels[order.vessel];
        let plan = amount.map(|amount| {
            let [wanted, possible] = amount.between(world, order.vessel, target);
            Plan {
                leave: source.contents().volume - possible,
                stops_short: possible < wanted - 0.05 * ML,
            }
        });
        Self {
            carry: Carry::new(source, [order.vessel, target], order.yaw, plan.is_none()),
            target,
            dismissed: false,
            plan,
        }
    }

    /// The volume that a measured pour has still to deliver, unless it is over.
    pub fn yet_to_pour(&self, world: &World) -> Option<f64> {
        let plan = self.plan.filter(|_| !self.dismissed)?;
        Some(world.vessels[self.carry.source].contents().volume - plan.leave)
    }

    /// In the step that completes a measured pour, it tells how that went.
    pub fn step(&mut self, world: &World, order: Option<Order>) -> Option<Poured> {
        let wish = match (order.map(|order| order.task), self.plan) {
            _ if self.dismissed => Wish::Return,
            (Some(Task::Hold { tilt, .. }), _) => Wish::Tilt(tilt),
            (_, plan) => plan.map_or(Wish::Return, |plan| Wish::Leave(plan.leave)),
        };
        let is_done = self.carry.step(&world.vessels[self.carry.source], wish);
        self.dismissed |= is_done;
        self.plan.filter(|_| is_done).map(|plan| Poured {
            target: self.target,
            stopped_short: plan.stops_short,
        })
    }
}
