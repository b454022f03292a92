//! A finger that the arrow keys steer.

use super::fingers::USUAL_PRESSURE;
use super::painting::{Move, place_of};
use super::plate::MIDDLE;
use glam::Vec2;

/// In cells.
const PER_STEP: f32 = 7.0;
/// For a press, and for each repeat of a held key, which come at about half the rate of steps.
const STEPS: [usize; 2] = [4, 2];

pub struct KeyFinger {
    pub position: Vec2,
    /// Whether its ring is drawn.
    pub shown: bool,
}

impl KeyFinger {
    pub const NEW: Self = Self {
        position: MIDDLE,
        shown: false,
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

    /// Goes one stride between the corners of `bounds`, and gives the steps on the way.
    pub fn steer(&mut self, direction: Vec2, repeat: bool, bounds: [Vec2; 2]) -> Vec<Vec<Move>> {
        let step = |_| {
            let from = place_of(self.position);
            self.position = (self.position + PER_STEP * direction).clamp(bounds[0], bounds[1]);
            let (to, pressure) = (place_of(self.position), (100.0 * USUAL_PRESSURE) as u8);
            (from != to).then(|| vec![Move { from, to, pressure }])
        };
        (0..STEPS[usize::from(repeat)]).filter_map(step).collect()
    }
}
