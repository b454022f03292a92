//! The fingers on the plate, and the steps of time in which the cream moves.

use super::drag::PATCH;
use super::stirring::SETTLING_STEPS;
use crate::scenes::{Phase, Pointer};
use crate::stable_fluids::{Strokes, Sweep};
use glam::Vec2;

/// For keys, and for touch screens that report none.
pub const USUAL_PRESSURE: f32 = 0.5;

#[derive(Default)]
pub struct Fingers {
    strokes: Strokes,
    /// The pointers that are down.
    pressed: Vec<i32>,
    /// The steps left until the cream is stiff again.
    settling: usize,
}

impl Fingers {
    /// Whether the pointer, which is over `cell`, has to do with the cream.
    pub fn point(&mut self, pointer: &Pointer, cell: Vec2) -> bool {
        if pointer.phase != Phase::Down && !self.pressed.contains(&pointer.id) {
            return false;
        }
        self.pressed.retain(|&id| id != pointer.id);
        if pointer.phase != Phase::Move {
            self.lift(pointer.id);
        }
        if matches!(pointer.phase, Phase::Down | Phase::Move) && pointer.position.is_finite() {
            let pressure = if pointer.pressure > 0.0 {
                pointer.pressure
            } else {
                USUAL_PRESSURE
            };
            self.touch(pointer.id, cell, pressure, pointer.seconds);
            self.pressed.push(pointer.id);
        }
        true
    }

    pub fn touch(&mut self, id: i32, cell: Vec2, pressure: f32, seconds: f64) {
        self.strokes
            .touch(id, cell / PATCH as f32, pressure, seconds);
    }

    pub fn lift(&mut self, id: i32) {
        self.strokes.lift(id);
    }

    pub fn is_still(&self) -> bool {
        self.strokes.is_spent() && self.settling == 0
    }

    /// `step` gets the sweeps of each step in which cream can move, in the fluid's cells.
    pub fn advance(&mut self, seconds: f64, step: &mut dyn FnMut(Vec<Sweep>)) {
        self.strokes.advance(seconds, &mut |sweeps| {
            if !sweeps.is_empty() {
                // This step, those in which the stroke's last push settles, and one at rest.
                self.settling = SETTLING_STEPS + 2;
            }
            if self.settling > 0 {
                self.settling -= 1;
                step(sweeps);
            }
        });
    }
}
