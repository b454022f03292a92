//! How the picked vessel is held.

use super::Setup;
use crate::scenes::bench::hand::{MOST_TILT, Order, Task, approach_tilt, lean_limit};
use crate::written;

/// In degrees. The default is a vessel that stands in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grip {
    pub tilt: f64,
    /// Of the view in which a positive tilt is to the right.
    pub yaw: f64,
    /// The vessel beneath, into which it tips past its lip.
    pub over: Option<usize>,
}

impl Setup {
    /// What the hand must do to show the grip.
    pub fn order(&self) -> Option<Order> {
        let tilt = self.grip.tilt.to_radians();
        let task = match self.grip.over {
            Some(target) => Task::Hold { target, tilt },
            None if tilt == 0.0 => return None,
            None => Task::Lean { tilt },
        };
        Some(Order {
            vessel: self.picked,
            yaw: self.grip.yaw.to_radians(),
            task,
        })
    }

    /// The tilt as `tilt` takes it.
    pub fn tilt_as_seen(&self) -> f64 {
        self.grip.tilt * self.facing()
    }

    /// A lean keeps its direction however the camera turns, so from behind it is mirrored.
    fn facing(&self) -> f64 {
        match self.grip.over {
            Some(_) => 1.0,
            None => (self.grip.yaw - self.camera.yaw)
                .to_radians()
                .cos()
                .signum(),
        }
    }

    pub(super) fn tilt(&mut self, degrees: f64) {
        if degrees == 0.0 || self.grip == Grip::default() {
            self.grip = Grip {
                yaw: self.camera.yaw,
                ..Grip::default()
            };
        }
        self.grip.tilt = degrees * self.facing();
    }

    /// Tipped nearly to its lip.
    pub(super) fn hold_over(&mut self, target: usize) {
        let volume = self.liquids.vessels[self.picked].volume;
        self.grip = Grip {
            tilt: approach_tilt(self.vessel().glass, volume)
                .to_degrees()
                .floor(),
            yaw: self.camera.yaw,
            over: Some(target),
        };
    }

    /// Puts down a vessel that is held over another. One that only leans stays as it is.
    pub(super) fn stop_pouring(&mut self) {
        if self.grip.over.is_some() {
            self.grip = Grip::default();
        }
    }

    /// A lean stops at the lip. Over another vessel, what the tilt cannot hold runs into that.
    pub(super) fn obey_grip(&mut self) {
        if self.layout.is_empty() || self.vessel().glass.is_burette() {
            self.grip = Grip::default();
        }
        let Grip { tilt, yaw, over } = self.grip;
        let over = over.filter(|&target| target != self.picked);
        let tilt = match over {
            Some(_) => tilt.abs().min(MOST_TILT.to_degrees()),
            None if tilt == 0.0 => 0.0,
            None => {
                let limit = lean_limit(
                    self.vessel().glass,
                    self.liquids.vessels[self.picked].volume,
                );
                let limit = (100.0 * limit.to_degrees()).floor() / 100.0;
                tilt.clamp(-limit, limit)
            }
        };
        let [tilt, yaw] = [tilt, yaw].map(|degrees| written::rounded(degrees, 2));
        self.grip = Grip { tilt, yaw, over };
        match over {
            Some(target) => self.tip_into(target, tilt.to_radians()),
            None if tilt == 0.0 => self.grip = Grip::default(),
            None => {}
        }
    }
}
