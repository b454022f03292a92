//! A painting as the steps that play it, with the stroke that is being made.

use super::painting::{AFTER_STROKE, MOST_MOVES, Mark, Move, cell_at};
use super::plate::{Area, MIDDLE};
use super::stirring::Feel;
use crate::options::Refusal;
use crate::stable_fluids::STEP;
use crate::{refusal, uniforms};
use glam::{Vec2, Vec3};
use std::rc::Rc;

pub const DOLLOP_RADIUS: f32 = 66.0;
pub const GOLDEN_ANGLE: f32 = 2.399_963;

uniforms! {
    /// A swirl of fresh cream. See `shaders/cream/dollop.wgsl`.
    Dollop {
        pigments: Vec3,
        swiped: f32,
        centre: Vec2,
        radius: f32,
        turn: f32,
    }
}

impl Dollop {
    fn new(pigment: usize, centre: Vec2, radius: f32, turn: f32) -> Self {
        Self {
            pigments: Vec3::AXES[pigment],
            swiped: 0.0,
            centre,
            radius,
            turn,
        }
    }

    /// Three dollops, and a swipe out of the first to show what a finger does.
    fn opening() -> [Self; 3] {
        let first = Self::new(0, MIDDLE + Vec2::new(-62.0, 72.0), 98.0, 0.6);
        [
            Self {
                swiped: 1.0,
                ..first
            },
            Self::new(1, MIDDLE + Vec2::new(-52.0, -104.0), 84.0, 2.9),
            Self::new(2, MIDDLE + Vec2::new(108.0, -26.0), 80.0, 4.6),
        ]
    }

    pub fn area(&self) -> Area {
        let tip = self.centre + self.swiped * self.radius * Vec2::new(1.5, 0.2);
        Area::around(self.centre, tip, 1.15 * self.radius)
    }
}

pub enum Step<'a> {
    Lay(Dollop),
    Stir(&'a [Move], Feel),
}

impl Mark {
    pub fn steps(&self) -> usize {
        match self {
            Self::Opening => Dollop::opening().len(),
            Self::Dollop { .. } => 1,
            Self::Stroke { steps, .. } => steps.len() + AFTER_STROKE,
        }
    }

    pub fn step(&self, index: usize) -> Step<'_> {
        match self {
            Self::Opening => Step::Lay(Dollop::opening()[index]),
            &Self::Dollop {
                pigment,
                centre,
                turns,
            } => {
                let turn = GOLDEN_ANGLE * f32::from(turns);
                Step::Lay(Dollop::new(pigment, cell_at(centre), DOLLOP_RADIUS, turn))
            }
            Self::Stroke { feel, steps } => {
                Step::Stir(steps.get(index).map_or_default(Vec::as_slice), *feel)
            }
        }
    }
}

pub struct Score {
    marks: Vec<Rc<Mark>>,
    steps: usize,
    moves: usize,
    /// Whether the last mark is a stroke that may yet grow.
    is_open: bool,
    /// How many steps are still to come, most often of the last stroke's settling. Only their pace is the clock's.
    withheld: f32,
}

impl Score {
    pub fn new(marks: Vec<Rc<Mark>>) -> Self {
        Self {
            steps: marks.iter().map(|mark| mark.steps()).sum(),
            moves: marks.iter().map(|mark| mark.moves()).sum(),
            marks,
            is_open: false,
            withheld: 0.0,
        }
    }

    pub fn marks(&self) -> &[Rc<Mark>] {
        &self.marks
    }

    /// All but a stroke that is being made.
    pub fn finished_marks(&self) -> &[Rc<Mark>] {
        &self.marks[..self.marks.len() - usize::from(self.is_open)]
    }

    /// Those that should have been played by now, whole.
    pub fn due_marks(&self) -> &[Rc<Mark>] {
        let mut steps = 0;
        let is_due = |mark: &&Rc<Mark>| {
            steps += mark.steps();
            steps <= self.due()
        };
        &self.marks[..self.marks.iter().take_while(is_due).count()]
    }

    /// How far the marks stray from the plate's middle.
    pub fn reach(&self) -> Vec2 {
        (self.marks.iter().map(|mark| mark.reach())).fold(Vec2::ZERO, Vec2::max)
    }

    /// The seconds that it takes to play from its first stroke.
    pub fn seconds(&self) -> f32 {
        let is_laid = |mark: &&Rc<Mark>| !matches!(***mark, Mark::Stroke { .. });
        let stirred = self.marks.iter().skip_while(is_laid);
        STEP * stirred.map(|mark| mark.steps()).sum::<usize>() as f32
    }

    /// Withholds all that follows the first stroke's start, for [`Self::settle`] to play again.
    pub fn rewind(&mut self) {
        (self.is_open, self.withheld) = (false, (self.seconds() / STEP).round());
    }

    /// How many steps should have been played by now.
    pub fn due(&self) -> usize {
        self.steps - self.withheld.ceil() as usize
    }

    /// The last stroke settles at once, if it has not yet.
    pub fn add(&mut self, mark: Mark) -> Result<(), Refusal> {
        self.take_room(mark.moves())?;
        self.steps += mark.steps();
        self.marks.push(Rc::new(mark));
        (self.is_open, self.withheld) = (false, 0.0);
        Ok(())
    }

    /// Adds a step to the open stroke, or opens one that has this `feel`.
    pub fn stir(&mut self, moves: Vec<Move>, feel: Feel) -> Result<(), Refusal> {
        if !self.is_open {
            let steps = vec![moves];
            self.add(Mark::Stroke { feel, steps })?;
            (self.is_open, self.withheld) = (true, AFTER_STROKE as f32);
            return Ok(());
        }
        self.take_room(moves.len())?;
        if let Some(Mark::Stroke { steps, .. }) = self.marks.last_mut().map(Rc::make_mut) {
            steps.push(moves);
            self.steps += 1;
        }
        Ok(())
    }

    /// Whether there was a stroke to end.
    pub fn close(&mut self) -> bool {
        std::mem::take(&mut self.is_open)
    }

    pub fn is_settling(&self) -> bool {
        !self.is_open && self.withheld > 0.0
    }

    pub fn settle(&mut self, seconds: f64) {
        if !self.is_open {
            self.withheld = (self.withheld - seconds as f32 / STEP).max(0.0);
        }
    }

    fn take_room(&mut self, moves: usize) -> Result<(), Refusal> {
        if self.moves + moves > MOST_MOVES {
            return Err(refusal!(
                "The painting is as long as a link can hold. Undo or Clear makes room."
            ));
        }
        self.moves += moves;
        Ok(())
    }
}
