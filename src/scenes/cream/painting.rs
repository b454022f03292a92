//! The cream's document: every mark made on the plate, in whole numbers, so that it replays alike
//! on any device.

use super::drag::PATCH;
use super::notation;
use super::plate::{MIDDLE, SIDE};
use super::stirring::{Feel, SETTLING_STEPS};
use crate::link::Parameters;
use crate::options::{Refusal, typed};
use crate::scenes::Document;
use crate::stable_fluids::Sweep;
use glam::{IVec2, Vec2};
use std::rc::Rc;

pub const PIGMENT_IDS: [&str; 3] = ["0", "1", "2"];
/// Over twenty minutes of one finger in motion. A link holds that many and a start as long.
pub const MOST_MOVES: usize = 80_000;
/// Places are in quarters of a cell, which is finer than a pointer.
const PER_CELL: f32 = 4.0;
pub const LAST_PLACE: i32 = SIDE as i32 * PER_CELL as i32;
/// The steps that follow a stroke: those in which its last push settles, and one at rest.
pub const AFTER_STROKE: usize = SETTLING_STEPS + 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Painting {
    pub marks: Vec<Rc<Mark>>,
    /// Of the next dollop.
    pub pigment: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The dollops that the scene opens with.
    Opening,
    Dollop {
        pigment: usize,
        centre: IVec2,
        /// How many golden angles its swirl is turned by.
        turns: u8,
    },
    /// From the first finger down to the last one up, less the time in which none moved.
    Stroke { feel: Feel, steps: Vec<Vec<Move>> },
}

/// One finger's move in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: IVec2,
    pub to: IVec2,
    /// In per cent.
    pub pressure: u8,
}

pub fn place_of(cell: Vec2) -> IVec2 {
    (cell * PER_CELL)
        .round()
        .as_ivec2()
        .clamp(IVec2::ZERO, IVec2::splat(LAST_PLACE))
}

pub fn cell_at(place: IVec2) -> Vec2 {
    place.as_vec2() / PER_CELL
}

impl Move {
    /// Unless it is too short to count.
    pub fn of(sweep: &Sweep) -> Option<Self> {
        let [from, to] = [sweep.from, sweep.to].map(|end| place_of(end * PATCH as f32));
        let pressure = (100.0 * sweep.pressure).round().clamp(0.0, 100.0) as u8;
        (from != to).then_some(Self { from, to, pressure })
    }

    pub fn sweep(&self) -> Sweep {
        let [from, to] = [self.from, self.to].map(|end| cell_at(end) / PATCH as f32);
        let pressure = f32::from(self.pressure) / 100.0;
        Sweep { from, to, pressure }
    }
}

impl Mark {
    /// How far its middle strays from the plate's, each way.
    pub fn reach(&self) -> Vec2 {
        let from_middle = |place| (cell_at(place) - MIDDLE).abs();
        match self {
            Self::Opening => Vec2::splat(108.0),
            Self::Dollop { centre, .. } => from_middle(*centre),
            Self::Stroke { steps, .. } => (steps.iter().flatten())
                .map(|step| from_middle(step.from).max(from_middle(step.to)))
                .fold(Vec2::ZERO, Vec2::max),
        }
    }

    /// Its share of [`MOST_MOVES`]. A mark's own numbers take as much room as two moves.
    pub fn moves(&self) -> usize {
        match self {
            Self::Stroke { steps, .. } => 2 + steps.iter().map(Vec::len).sum::<usize>(),
            _ => 2,
        }
    }
}

impl Default for Painting {
    fn default() -> Self {
        Self {
            marks: vec![Rc::new(Mark::Opening)],
            pigment: 0,
        }
    }
}

impl Document for Painting {
    fn parameters(&self) -> Parameters {
        let mut parameters = Parameters::new();
        if self.pigment != 0 {
            parameters.push(("pigment".to_owned(), self.pigment.to_string()));
        }
        if self.marks != Self::default().marks {
            parameters.push(("painting".to_owned(), notation::write(&self.marks)));
        }
        parameters
    }

    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        match name {
            "pigment" => self.pigment = typed::choice(text, PIGMENT_IDS)?,
            "painting" => self.marks = notation::read(text)?,
            _ => {}
        }
        Ok(())
    }

    fn is_bulky(&self, name: &str) -> bool {
        name == "painting"
    }

    fn has_same_work(&self, other: &Self) -> bool {
        self.marks == other.marks
    }
}
