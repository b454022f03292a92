//! The fingers on the plate. Their moves are cut into steps by the events' own times, so that
//! frames have no say in the painting.

use super::drag::PATCH;
use super::painting::Move;
use crate::scenes::{Phase, Pointer};
use crate::stable_fluids::{STEP, Strokes};
use glam::Vec2;

/// For keys, and for touch screens that report none.
pub const USUAL_PRESSURE: f32 = 0.5;
/// A longer wait between events is a rest, and not a slow move.
const LONGEST_WAIT: f64 = 3.0 * STEP as f64;

#[derive(Default)]
pub struct Fingers {
    strokes: Strokes,
    /// The pointers that are down.
    pressed: Vec<i32>,
    /// Of the latest event.
    seconds: f64,
}

impl Fingers {
    pub fn are_down(&self) -> bool {
        !self.pressed.is_empty()
    }

    /// The steps that the pointer, which is over `cell`, completes, if it has to do with the cream.
    pub fn point(&mut self, pointer: &Pointer, cell: Vec2) -> Option<Vec<Vec<Move>>> {
        if pointer.phase != Phase::Down && !self.pressed.contains(&pointer.id) {
            return None;
        }
        // A time that is no number counts as none.
        let since = (pointer.seconds - self.seconds).max(0.0);
        let mut elapsed = since.min(LONGEST_WAIT);
        if !self.are_down() {
            (self.strokes, elapsed) = (Strokes::default(), 0.0);
        }
        self.seconds = pointer.seconds;
        self.pressed.retain(|&id| id != pointer.id);
        if pointer.phase != Phase::Move {
            self.strokes.lift(pointer.id);
        }
        if matches!(pointer.phase, Phase::Down | Phase::Move) && pointer.position.is_finite() {
            let pressure = if pointer.pressure > 0.0 {
                pointer.pressure
            } else {
                USUAL_PRESSURE
            };
            (self.strokes).touch(pointer.id, cell / PATCH as f32, pressure, pointer.seconds);
            self.pressed.push(pointer.id);
        } else if !self.are_down() {
            // Whatever is left of the stroke.
            elapsed = LONGEST_WAIT;
        }
        let mut steps = Vec::new();
        self.strokes.advance(elapsed, &mut |sweeps| {
            let moves: Vec<_> = sweeps.iter().filter_map(Move::of).collect();
            steps.extend((!moves.is_empty()).then_some(moves));
        });
        Some(steps)
    }
}
