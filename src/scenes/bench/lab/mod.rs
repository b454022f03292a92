//! The laboratory: a dispenser, instruments, lessons, unknowns and undo, on top of the bench.
//! `docs/laboratory.md` lists its actions, readings and link parameters.

mod dispenser;
mod haze;
mod history;
mod lessons;
mod link;
mod meter;
mod readings;
mod titration;
mod unknowns;

pub use haze::Haze;
pub use lessons::LESSONS;

use super::bottle::Bottle;
use super::glassware::VESSELS;
use super::state::Bench;
use crate::chemistry::{MILLILITRE, Mixture, Reagent};
use crate::options::{Refusal, typed};
use crate::refusal;
use crate::scenes::{Args, Control};
use haze::Settling;
use history::History;
use titration::Titration;
use unknowns::Unknown;

/// In characters. Even in a script of three bytes each, they leave room in a link for the bench.
const MAX_INSTRUCTIONS: usize = 1000;
const INSTRUMENTS: [&str; 3] = ["curve", "spectrum", "species"];

#[derive(Default)]
pub struct Lab {
    open: bool,
    notebook: Notebook,
    history: History,
    settling: [Settling; VESSELS],
    /// Arguments for `look`, from a lesson that has just opened.
    view: Option<Args>,
}

/// What the laboratory keeps, besides the vessels' contents.
#[derive(Clone, Debug, PartialEq)]
struct Notebook {
    dispenser: Bottle,
    /// An index into [`INSTRUMENTS`].
    instrument: usize,
    instructions: String,
    curves: [Option<Titration>; VESSELS],
    unknowns: Vec<Unknown>,
}

impl Default for Notebook {
    fn default() -> Self {
        Self {
            dispenser: Bottle::usual(Reagent::SodiumHydroxide),
            instrument: 0,
            instructions: String::new(),
            curves: Default::default(),
            unknowns: Vec::new(),
        }
    }
}

impl Notebook {
    fn set_instructions(&mut self, text: &str) -> Result<(), Refusal> {
        let text = text.trim();
        if text.chars().count() > MAX_INSTRUCTIONS {
            return Err(refusal!(
                "Instructions are at most {MAX_INSTRUCTIONS} characters long."
            ));
        }
        self.instructions = text.to_owned();
        Ok(())
    }
}

impl Lab {
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Does one of the laboratory's actions or one of the bench's, and remembers it for undo.
    pub fn act(&mut self, bench: &mut Bench, action: &str, args: &Args) -> Result<(), Refusal> {
        let before = History::mark(bench, &self.notebook, action, args);
        let picked = bench.picked();
        let notebook = &mut self.notebook;
        match action {
            "laboratory" => self.open = switch(args, "open")?,
            "instrument" => notebook.instrument = args.choice("name", INSTRUMENTS)?,
            "instructions" => notebook.set_instructions(args.text("text")?)?,
            "lesson" => self.open_lesson(bench, args.text("id")?)?,
            "dispenser" => notebook.dispenser = Bottle::from_args(args)?,
            "dispense" => notebook.dispense(bench, args)?,
            "add" => notebook.add(bench, args)?,
            "clearCurve" => notebook.curves[picked] = None,
            "markUnknown" => notebook.mark_unknown(bench, picked)?,
            "checkAnswer" => notebook.check_answer(args)?,
            "undo" => self.history.undo(bench, notebook)?,
            "swirl" => bench.swirl(picked),
            "rinse" => {
                // Leaves water as the last contents, so that `fill` brings nothing back.
                bench.set_contents(picked, Mixture::water(MILLILITRE));
                bench.set_contents(picked, Mixture::default());
                notebook.curves[picked] = None;
            }
            _ => bench.act(action, args)?,
        }
        if matches!(action, "swirl" | "tilt") {
            self.settling[picked].stir();
        }
        self.history.keep(before);
        self.follow(bench);
        Ok(())
    }

    /// Call it after the bench's own.
    pub fn advance(&mut self, bench: &Bench, seconds: f64) {
        self.settling
            .iter_mut()
            .for_each(|settling| settling.advance(seconds));
        self.follow(bench);
    }

    fn follow(&mut self, bench: &Bench) {
        for (vessel, settling) in self.settling.iter_mut().enumerate() {
            let picture = &bench.picture().vessels[vessel];
            settling.follow(bench.contents(vessel), &picture.solution);
            if picture.plume.is_some() {
                settling.stir();
            }
        }
    }

    pub fn is_still(&self) -> bool {
        self.settling.iter().all(Settling::is_still)
    }

    pub fn haze(&self, vessel: usize) -> Option<Haze> {
        self.settling[vessel].haze()
    }

    /// Where a lesson that has just opened wants the camera, as the arguments of `look`.
    pub fn take_view(&mut self) -> Option<Args> {
        self.view.take()
    }

    pub fn control(&self) -> Control {
        Control::Module {
            label: "Laboratory",
            path: "lab/index.js",
            open: self.open,
        }
    }
}

fn whole_number(args: &Args, name: &str, range: [f64; 2]) -> Result<f64, Refusal> {
    match args.number_within(name, range)? {
        number if number.fract() == 0.0 => Ok(number),
        number => Err(refusal!("{name} must be a whole number, not {number}.")),
    }
}

/// True or false, or text that reads as one.
fn switch(args: &Args, name: &str) -> Result<bool, Refusal> {
    match args.0[name].as_bool() {
        Some(on) => Ok(on),
        None => typed::switch(
            args.text(name)
                .map_err(|_| refusal!("{name} must be true or false."))?,
        ),
    }
}
