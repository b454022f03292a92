//! Pointer events, cut into one straight move per finger per step, whatever the frame rate.

use super::STEP;
use glam::Vec2;
use std::collections::VecDeque;

/// Limits on what is kept while time is stopped.
pub const MOST_FINGERS: usize = 32;
const MOST_SAMPLES: usize = 256;
/// Rounding must not put off a step that is due.
const SLACK: f64 = 1e-6;

/// One finger's move during one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub from: Vec2,
    pub to: Vec2,
    pub pressure: f32,
}

impl Sweep {
    #[inline]
    pub fn distance_squared(&self, point: Vec2) -> f32 {
        let (travel, offset) = (self.to - self.from, point - self.from);
        let along = offset.dot(travel) / (travel.length_squared() + 1e-12);
        (offset - travel * along.clamp(0.0, 1.0)).length_squared()
    }
}

#[derive(Clone, Copy)]
struct Sample {
    position: Vec2,
    pressure: f32,
    /// On the events' clock while fresh, and then since the last step.
    seconds: f64,
    fresh: bool,
}

struct Finger {
    /// None once it has lifted.
    id: Option<i32>,
    /// Where the last step left it.
    reached: Vec2,
    ahead: VecDeque<Sample>,
}

#[derive(Default)]
pub struct Strokes {
    fingers: Vec<Finger>,
    since_step: f64,
    /// The first and last times on the events since the last frame.
    fresh: Option<[f64; 2]>,
}

impl Strokes {
    /// Finger `id` is at `position`, which starts a stroke or continues one. `seconds` is on any
    /// clock that all the events share.
    pub fn touch(&mut self, id: i32, position: Vec2, pressure: f32, seconds: f64) {
        if !position.is_finite() || !seconds.is_finite() {
            return;
        }
        let room = self.fingers.len() < MOST_FINGERS;
        match self.fingers.iter_mut().find(|finger| finger.id == Some(id)) {
            Some(finger) => finger.queue(position, pressure, seconds),
            None if room => {
                let mut finger = Finger {
                    id: Some(id),
                    reached: position,
                    ahead: VecDeque::new(),
                };
                finger.queue(position, pressure, seconds);
                self.fingers.push(finger);
            }
            None => return,
        }
        let [first, last] = self.fresh.unwrap_or([seconds; 2]);
        self.fresh = Some([first.min(seconds), last.max(seconds)]);
    }

    /// Ends a stroke. What it has covered so far is still played.
    pub fn lift(&mut self, id: i32) {
        for finger in &mut self.fingers {
            finger.id.take_if(|known| *known == id);
        }
        self.forget_lifted();
    }

    fn forget_lifted(&mut self) {
        (self.fingers).retain(|finger| finger.id.is_some() || !finger.ahead.is_empty());
    }

    /// Whether every event has been played.
    pub fn is_spent(&self) -> bool {
        self.fingers.iter().all(|finger| finger.ahead.is_empty())
    }

    /// A frame of `seconds` has passed. `step` gets the moves of each step that fell due in it.
    pub fn advance(&mut self, seconds: f64, step: &mut dyn FnMut(Vec<Sweep>)) {
        self.since_step += seconds;
        self.time_fresh_events();
        while self.since_step >= f64::from(STEP) - SLACK {
            self.since_step = (self.since_step - f64::from(STEP)).max(0.0);
            step(self.fingers.iter_mut().filter_map(Finger::step).collect());
            self.forget_lifted();
        }
    }

    /// The frame ends with the latest event. Events that took longer than the frame, as in a
    /// stall, are squeezed into it.
    fn time_fresh_events(&mut self) {
        let Some([first, last]) = self.fresh.take() else {
            return;
        };
        let squeeze = (self.since_step / (last - first + SLACK)).min(1.0);
        for sample in self.fingers.iter_mut().flat_map(|finger| &mut finger.ahead) {
            if std::mem::take(&mut sample.fresh) {
                sample.seconds = self.since_step - (last - sample.seconds) * squeeze;
            }
        }
    }
}

impl Finger {
    fn queue(&mut self, position: Vec2, pressure: f32, seconds: f64) {
        self.ahead.truncate(MOST_SAMPLES - 1);
        self.ahead.push_back(Sample {
            position,
            pressure,
            seconds,
            fresh: true,
        });
    }

    fn step(&mut self) -> Option<Sweep> {
        let step = f64::from(STEP);
        let from = self.reached;
        let (mut seconds, mut pressure) = (0.0, 0.0);
        while let Some(&next) = self.ahead.front() {
            pressure = next.pressure;
            if next.seconds > step + SLACK {
                let share = (step - seconds).max(0.0) / (next.seconds - seconds);
                self.reached = self.reached.lerp(next.position, share as f32);
                break;
            }
            (self.reached, seconds) = (next.position, next.seconds);
            self.ahead.pop_front();
        }
        for sample in &mut self.ahead {
            sample.seconds -= step;
        }
        let to = self.reached;
        (to.distance_squared(from) > 1e-6).then_some(Sweep { from, to, pressure })
    }
}
