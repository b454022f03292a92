//! One command, as something to act out.

use crate::chemistry::Mixture;
use crate::scenes::bench::document::Liquids;
use crate::scenes::bench::hand::{Order, Task};

#[derive(Clone, Debug)]
pub struct Cue {
    pub motion: Motion,
    /// The one that it is done to.
    pub vessel: usize,
    /// What the hand does.
    pub order: Option<Order>,
    /// Where the liquid ends, whatever the physics makes of it on the way.
    pub after: Liquids,
    /// To announce at the end.
    pub news: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a dozen wait at most")]
pub enum Motion {
    /// No liquid goes anywhere.
    Move,
    /// The level rises or falls by itself.
    Fill,
    /// From the bottle.
    Dose(Mixture),
    /// From a burette, whose tap lets through this share of its full flow.
    Deliver(f64),
    /// This many mL, into that vessel.
    Pipette(f64, usize),
    Invert,
    /// Over the lip, into this vessel.
    Pour(usize),
}

impl Cue {
    /// The vessels that a tool needs to reach.
    pub fn served(&self) -> Vec<usize> {
        match self.motion {
            Motion::Dose(_) | Motion::Invert => vec![self.vessel],
            Motion::Pipette(_, target) => vec![self.vessel, target],
            Motion::Move | Motion::Fill | Motion::Deliver(_) | Motion::Pour(_) => Vec::new(),
        }
    }

    /// Whether `next` can take this one's place, since it goes on to do all that this would.
    pub fn gives_way_to(&self, next: &Self) -> bool {
        let tilt = |cue: &Self| match cue.order?.task {
            Task::Hold { tilt, .. } => Some((cue.order?.yaw, tilt)),
            _ => None,
        };
        match (self.motion, next.motion) {
            (Motion::Move, _) => true,
            _ if self.vessel != next.vessel => false,
            (Motion::Fill, Motion::Fill) | (Motion::Deliver(_), Motion::Deliver(_)) => true,
            (Motion::Dose(old), Motion::Dose(new)) => old.is_like(&new),
            (Motion::Pour(old), Motion::Pour(new))
                if let (Some(a), Some(b)) = (tilt(self), tilt(next)) =>
            {
                old == new && a.0 == b.0 && a.1 <= b.1
            }
            _ => false,
        }
    }
}
