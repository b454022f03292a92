//! What the hand can be asked.

/// What the hand is asked to do with a vessel, across the picture taken from `yaw`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub vessel: usize,
    pub yaw: f64,
    pub task: Task,
}

impl Order {
    pub fn is_measured(self) -> bool {
        matches!(self.task, Task::Pour { .. })
    }

    /// Those that it needs to be able to reach.
    pub fn vessels(self) -> Vec<usize> {
        match self.task {
            Task::Lean { .. } => vec![self.vessel],
            Task::Hold { target, .. } | Task::Pour { target, .. } => vec![self.vessel, target],
        }
    }

    /// Its tilt, if it is an order to lean.
    pub fn lean(self) -> Option<f64> {
        match self.task {
            Task::Lean { tilt } => Some(tilt),
            _ => None,
        }
    }

    /// All but its tilt, if it is an order to hold.
    pub(super) fn held_over(self) -> Option<(usize, usize, f64)> {
        match self.task {
            Task::Hold { target, .. } => Some((self.vessel, target, self.yaw)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Where it stands, to the right if positive, and no further than the lip.
    Lean { tilt: f64 },
    /// Over `target`, at whatever tilt the visitor sets.
    Hold { target: usize, tilt: f64 },
    /// Until it holds the volume `leave`. Then it goes back, and the order ends.
    Pour { target: usize, leave: f64 },
}
