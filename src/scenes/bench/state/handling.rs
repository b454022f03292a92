//! Turning a request to lean, hold or pour the picked vessel into an order for the hand.

use super::Bench;
use super::contents::{ROUNDING, fitting, millilitres};
use crate::liquid::ML;
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::glassware::{capacity, glassware};
use crate::scenes::bench::hand::{Amount, MOST_TILT, Order, Task, lean_limit};

/// Less than this stays on the glass.
const LEAST_POUR: f64 = 0.02 * ML;

impl Bench {
    /// Leans the picked vessel as far as its lip, or tips it past that if it is held over another.
    pub(super) fn tilt(&mut self, tilt: f64) {
        let vessel = self.picked;
        let order = match self.hand.order() {
            Some(order) if let Task::Hold { target, .. } = order.task => {
                let tilt = tilt.abs().min(MOST_TILT);
                let task = Task::Hold { target, tilt };
                Order { task, ..order }
            }
            _ => {
                let limit = lean_limit(vessel, self.bound_for(vessel).volume);
                // Once it leans, it keeps its direction however the camera turns.
                let yaw = (self.hand.leaning(vessel)).map_or(self.view_yaw, |(yaw, _)| yaw);
                Order::to_lean(vessel, yaw, tilt.clamp(-limit, limit))
            }
        };
        self.watching = None;
        self.hand.give((tilt != 0.0).then_some(order));
    }

    /// Holds the picked vessel over `target`, where the tilt slider tips it past its lip.
    pub(super) fn hold_over(&mut self, target: usize) -> Result<(), Refusal> {
        self.check_pour(target)?;
        self.finish_filling();
        self.watching = None;
        self.hand
            .hold_over(&self.world, self.picked, target, self.view_yaw);
        Ok(())
    }

    fn check_pour(&self, target: usize) -> Result<(), Refusal> {
        let name = glassware()[self.picked].name;
        if target == self.picked {
            Err(refusal!(
                "Cannot pour {name} into itself. Pick another vessel."
            ))
        } else if self.bound_for(self.picked).volume < LEAST_POUR {
            Err(refusal!("Cannot pour from {name}: it is empty."))
        } else {
            Ok(())
        }
    }

    pub(super) fn pour(&mut self, target: usize, amount: Amount) -> Result<(), Refusal> {
        self.check_pour(target)?;
        let [from, to] = [self.picked, target].map(|vessel| self.bound_for(vessel).volume);
        let [source_name, target_name] =
            [self.picked, target].map(|vessel| glassware()[vessel].name);
        match amount {
            Amount::Volume(volume) if volume <= 0.0 => {
                return Err(refusal!("ml must be more than 0."));
            }
            Amount::Volume(volume) if volume > from + ROUNDING => {
                return Err(refusal!(
                    "Cannot pour {} mL: {source_name} holds only {} mL.",
                    millilitres(volume),
                    millilitres(from)
                ));
            }
            Amount::Volume(volume) => drop(fitting(target, to + volume)?),
            // A share leaves the two this close.
            Amount::HalfTheDifference if from - to < (0.01 * (from + to)).max(2.0 * LEAST_POUR) => {
                return Err(refusal!(
                    "Nothing to share: {target_name} already holds as much as {source_name}."
                ));
            }
            Amount::HalfTheDifference if to > capacity(target) - 2.0 * LEAST_POUR => {
                return Err(refusal!("Cannot share: {target_name} is full."));
            }
            Amount::HalfTheDifference => {}
        }
        self.finish_filling();
        self.watching = None;
        self.hand.give(Some(Order {
            vessel: self.picked,
            yaw: self.view_yaw,
            task: Task::Pour { target, amount },
        }));
        Ok(())
    }
}
