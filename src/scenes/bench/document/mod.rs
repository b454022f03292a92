//! Everything that a visitor has made of the bench. A command changes it at once and exactly.

mod arranging;
mod bottle;
mod classwork;
mod commands;
mod contents;
mod curve;
mod grip;
mod lessons;
mod link;
mod per_vessel;
mod pouring;
mod reacting;
mod record;
mod seal;
mod station;
mod titrant;
mod unknowns;
mod viewing;
mod volumetric;
mod weighing;

pub use bottle::Bottle;
pub use commands::Outcome;
pub use contents::{Liquids, read_contents};
pub use curve::{Curve, Point};
pub use grip::Grip;
pub use lessons::{LESSONS, Lesson};
pub use link::parameter_names;
pub use per_vessel::PerVessel;
pub use record::{Record, Sample};
pub use station::Station;
pub use titrant::Titrant;
pub use unknowns::Unknown;

use super::camera::Camera;
use super::classroom::Classwork;
use super::glassware::Instrument;
use super::layout::{Layout, MOST_VESSELS, Placed};
use crate::chemistry::{CELSIUS, Mixture, Reagent};
use crate::link::Parameters;
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::Document;
use contents::{opening_refill, tidied};
use std::rc::Rc;

/// In characters.
pub const MAX_INSTRUCTIONS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub layout: Layout,
    pub liquids: Liquids,
    /// A millilitre of what `fill` gives each vessel while it is empty.
    refills: PerVessel<Mixture>,
    /// For each vessel, a bit for each other one whose label tells what went into it.
    sources: [u16; MOST_VESSELS],
    /// An index into the layout, or 0 while that is empty.
    pub picked: usize,
    pub grip: Grip,
    pub camera: Camera,
    pub is_lab_open: bool,
    pub dispenser: Bottle,
    /// An index into [`super::actions::INSTRUMENTS`].
    pub instrument: usize,
    pub wavelength_nm: u16,
    pub instructions: Rc<str>,
    pub curves: [Option<Rc<Curve>>; MOST_VESSELS],
    pub records: [Option<Rc<Record>>; MOST_VESSELS],
    pub unknowns: Vec<Unknown>,
    /// A pupil is to read volumes from the glass.
    pub hides_volumes: bool,
    /// What the balance takes off its load.
    tare_grams: f64,
    pub clock_seconds: f64,
    /// Whether the stop clock runs.
    pub is_timing: bool,
    /// The bench's seconds that pass in a real one.
    pub speed: f64,
    pub class: Classwork,
}

impl Default for Setup {
    fn default() -> Self {
        let mut setup = Self {
            layout: Layout::EMPTY,
            liquids: Liquids::default(),
            refills: Default::default(),
            sources: Default::default(),
            picked: 0,
            grip: Grip::default(),
            camera: Camera::default(),
            is_lab_open: false,
            dispenser: Bottle::usual(Reagent::called("NaOH")),
            instrument: 0,
            wavelength_nm: 526,
            instructions: Rc::default(),
            curves: Default::default(),
            records: Default::default(),
            unknowns: Vec::new(),
            hides_volumes: false,
            tare_grams: 0.0,
            clock_seconds: 0.0,
            is_timing: false,
            speed: 1.0,
            class: Classwork::default(),
        };
        setup.rearrange(Layout::default());
        setup.picked = 2;
        setup
    }
}

impl Document for Setup {
    fn parameters(&self) -> Parameters {
        link::parameters(self)
    }

    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        link::load(self, name, text)
    }

    /// The layout and the worksheet are taken first, since other parameters refer to them. A lesson brings its own.
    fn loading_order(parameters: &Parameters) -> Vec<&(String, String)> {
        let mut ordered = Vec::from_iter(parameters);
        let lesson = ordered.iter().rposition(|(name, _)| name == "lesson");
        ordered[lesson.map_or(0, |index| index + 1)..]
            .sort_by_key(|(name, _)| !matches!(&**name, "layout" | "worksheet"));
        ordered
    }

    /// Afterwards it holds nothing that its link does not.
    fn tidy(&mut self) {
        self.tidy_since(&Liquids::default());
    }

    fn is_bulky(&self, name: &str) -> bool {
        // A pupil's name and work never reach the host.
        let is_private = self.class.worksheet.is_some() || !self.class.pupil.is_empty();
        (is_private && name != "edit")
            || name.starts_with("curve-")
            || name.starts_with("record-")
            || matches!(name, "instructions" | "answers")
    }

    fn has_same_work(&self, other: &Self) -> bool {
        *self
            == Self {
                picked: self.picked,
                camera: self.camera,
                is_lab_open: self.is_lab_open,
                instrument: self.instrument,
                wavelength_nm: self.wavelength_nm,
                ..other.clone()
            }
    }
}

impl Setup {
    /// The picked one. The bench must not be empty.
    pub fn vessel(&self) -> &Placed {
        &self.layout[self.picked]
    }

    /// As [`Document::tidy`]. A vessel that is as it was `before` is tidy already.
    fn tidy_since(&mut self, before: &Liquids) {
        self.class.tidy();
        self.draw_unknowns();
        self.liquids.vessels.change_since(&before.vessels, tidied);
        self.obey_grip();
        for vessel in 0..self.layout.len() {
            if self.batch(vessel) != before.batch(vessel)
                || self.liquids.stations[vessel] != before.stations[vessel]
            {
                self.settle(vessel);
                self.take_stock(vessel);
            }
        }
        self.liquids
            .spills
            .change_since(&before.spills, |spill| tidied(&spill.at_celsius(CELSIUS)));
        self.refills.change_since(&PerVessel::default(), tidied);
        if self.layout.instrument(Instrument::Balance).is_none() {
            self.tare_grams = 0.0;
        }
        let vessels = &self.liquids.vessels;
        let is_plain = |vessel: usize| !vessels[vessel].is_empty() && !vessels[vessel].is_unknown();
        let plain: u16 = (0..MOST_VESSELS)
            .map(|vessel| u16::from(is_plain(vessel)) << vessel)
            .sum();
        for (vessel, contents) in vessels.iter().enumerate() {
            self.sources[vessel] &= if is_plain(vessel) {
                plain & !(1 << vessel)
            } else {
                0
            };
            if !contents.is_empty() {
                self.refills
                    .set(vessel, opening_refill(&self.layout[vessel]));
            }
        }
    }

    fn set_instructions(&mut self, text: &str) -> Result<(), Refusal> {
        let text = text.trim();
        if text.chars().count() > MAX_INSTRUCTIONS {
            return Err(refusal!(
                "Instructions are at most {MAX_INSTRUCTIONS} characters long."
            ));
        }
        self.instructions = text.into();
        Ok(())
    }
}
