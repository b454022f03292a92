//! The laboratory in a link.

use super::titration::Titration;
use super::unknowns::Unknown;
use super::{INSTRUMENTS, Lab, Notebook};
use crate::options::link::{self, MAX_BYTES, Parameters};
use crate::options::{Refusal, typed};
use crate::scenes::bench::bottle::Bottle;
use crate::scenes::bench::glassware::{VESSELS, glassware, vessel_named};
use crate::scenes::bench::state::Bench;

/// What a link keeps free for the camera and the options.
const RESERVED_BYTES: usize = 1000;

impl Lab {
    /// The bench's parameters and its own.
    pub fn save(&self, bench: &Bench) -> Parameters {
        let mut parameters = bench.save();
        let (notebook, fresh) = (&self.notebook, Notebook::default());
        let mut put = |name: &str, value: &str| parameters.push((name.into(), value.into()));
        if self.open {
            put("lab", "true");
        }
        if notebook.dispenser != fresh.dispenser {
            put("dispenser", &notebook.dispenser.link());
        }
        if notebook.instrument != fresh.instrument {
            put("instrument", INSTRUMENTS[notebook.instrument]);
        }
        if !notebook.unknowns.is_empty() {
            let answers: Vec<_> = notebook.unknowns.iter().map(Unknown::link).collect();
            put("answers", &answers.join(","));
        }
        if !notebook.instructions.is_empty() {
            put("instructions", &notebook.instructions);
        }
        // A curve that would make the link too long to open is left out, the picked one last.
        for vessel in (0..VESSELS).map(|offset| (bench.picked() + offset) % VESSELS) {
            if let Some(curve) = &notebook.curves[vessel] {
                parameters.push((format!("curve-{}", glassware()[vessel].id), curve.link()));
                if link::write(&parameters).len() > MAX_BYTES - RESERVED_BYTES {
                    parameters.pop();
                }
            }
        }
        parameters
    }

    /// Takes one parameter of its own or of the bench's.
    pub fn load(&mut self, bench: &mut Bench, name: &str, value: &str) -> Result<(), Refusal> {
        let loaded = self.take(bench, name, value);
        self.follow(bench);
        loaded
    }

    fn take(&mut self, bench: &mut Bench, name: &str, value: &str) -> Result<(), Refusal> {
        let notebook = &mut self.notebook;
        if let Some(vessel) = name.strip_prefix("curve-").and_then(vessel_named) {
            let capacity_ml = glassware()[vessel].capacity_ml;
            notebook.curves[vessel] = Some(Titration::from_link(value, capacity_ml)?);
            return Ok(());
        }
        match name {
            "lab" => self.open = typed::switch(value)?,
            "lesson" => self.open_lesson(bench, value)?,
            "dispenser" => notebook.dispenser = Bottle::from_link(value)?,
            "instrument" => notebook.instrument = typed::choice(value, INSTRUMENTS)?,
            "instructions" => notebook.set_instructions(value)?,
            "answers" => {
                let answers = value.split(',').map(Unknown::from_link);
                notebook.unknowns = answers.collect::<Result<_, _>>()?;
            }
            _ => bench.load(name, value)?,
        }
        Ok(())
    }
}
