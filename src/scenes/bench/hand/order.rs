//! What the hand can be asked, and what it answers.

use crate::liquid::{ML, World};
use crate::scenes::bench::glassware::capacity;

/// What the hand is asked to do with a vessel, across the picture taken from `yaw`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub vessel: usize,
    pub yaw: f64,
    pub task: Task,
}

impl Order {
    pub fn to_lean(vessel: usize, yaw: f64, tilt: f64) -> Self {
        let task = Task::Lean { tilt };
        Self { vessel, yaw, task }
    }

    /// Its tilt, if it is an order to lean.
    pub fn lean(self) -> Option<f64> {
        match self.task {
            Task::Lean { tilt } => Some(tilt),
            _ => None,
        }
    }

    /// The vessel and the one beneath it, if it is an order to hold.
    pub(super) fn held_over(self) -> Option<[usize; 2]> {
        match self.task {
            Task::Hold { target, .. } => Some([self.vessel, target]),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Where it stands, to the right if positive, and no further than the lip.
    Lean {
        tilt: f64,
    },
    /// Over `target`, at whatever tilt the visitor sets.
    Hold {
        target: usize,
        tilt: f64,
    },
    Pour {
        target: usize,
        amount: Amount,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Volume(f64),
    /// Until the two hold the same.
    HalfTheDifference,
}

impl Amount {
    /// The volume wanted, and as much of it as there is and as fits, less a pour's error.
    pub fn between(self, world: &World, source: usize, target: usize) -> [f64; 2] {
        let [from, to] = [source, target].map(|index| world.settled(index).volume);
        let wanted = match self {
            Self::Volume(volume) => volume,
            Self::HalfTheDifference => (from - to) / 2.0,
        };
        [
            wanted,
            wanted
                .min(from)
                .min(capacity(target) - 0.02 * ML - to)
                .max(0.0),
        ]
    }
}

/// A measured pour that is over.
#[derive(Clone, Copy, Debug)]
pub struct Poured {
    pub target: usize,
    /// Whether the target was full before it had all that was wanted.
    pub stopped_short: bool,
}
