//! A finger that the arrow keys steer.

use super::fingers::{Fingers, USUAL_PRESSURE};
use super::plate::MIDDLE;
use glam::Vec2;

/// No pointer has this id.
const ID: i32 = i32::MIN;
/// Cells for one press, and cells a second on the way there.
const STRIDE: f32 = 28.0;
const SPEED: f32 = 420.0;

pub struct KeyFinger {
    pub position: Vec2,
    /// Whether its ring is drawn.
    pub shown: bool,
    goal: Vec2,
}

impl KeyFinger {
    pub const NEW: Self = Self {
        position: MIDDLE,
        shown: false,
        goal: MIDDLE,
    };

    pub fn direction(key: &str) -> Option<Vec2> {
        match key {
            "ArrowLeft" => Some(Vec2::NEG_X),
            "ArrowRight" => Some(Vec2::X),
            "ArrowUp" => Some(Vec2::NEG_Y),
            "ArrowDown" => Some(Vec2::Y),
            _ => None,
        }
    }

    /// Smears one stride between the corners of `bounds`, or jumps it if `lifted`.
    pub fn steer(
        &mut self,
        direction: Vec2,
        lifted: bool,
        bounds: [Vec2; 2],
        fingers: &mut Fingers,
    ) {
        // A held key repeats faster than the finger moves, and must not run far ahead of it.
        let lead = (self.goal + STRIDE * direction - self.position).clamp_length_max(3.0 * STRIDE);
        self.goal = (self.position + lead).clamp(bounds[0], bounds[1]);
        if lifted {
            fingers.lift(ID);
            self.position = self.goal;
        }
    }

    pub fn is_still(&self) -> bool {
        self.position == self.goal
    }

    pub fn advance(&mut self, seconds: f64, fingers: &mut Fingers) {
        if self.is_still() {
            return;
        }
        fingers.touch(ID, self.position, USUAL_PRESSURE, 0.0);
        self.position = self
            .position
            .move_towards(self.goal, SPEED * seconds as f32);
        fingers.touch(ID, self.position, USUAL_PRESSURE, seconds);
        if self.is_still() {
            fingers.lift(ID);
        }
    }
}
