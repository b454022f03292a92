//! A teacher's unknowns, and the checking of a student's answer.

use super::{Notebook, whole_number};
use crate::chemistry::Reagent;
use crate::options::{Refusal, typed};
use crate::refusal;
use crate::scenes::Args;
use crate::scenes::bench::bottle::{Bottle, molarity_argument};
use crate::scenes::bench::glassware::{glassware, vessel_ids};
use crate::scenes::bench::state::{Bench, seal, unseal};

/// How near an answer must be: about two drops in a titre of 5 mL.
const TOLERANCE: f64 = 0.02;

/// One reagent's strength in a vessel, as it was when the teacher hid it.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    vessel: usize,
    answer: Bottle,
    /// On the last answer given.
    pub verdict: Option<String>,
}

impl Unknown {
    pub fn question(&self) -> String {
        let (vessel, reagent) = (glassware()[self.vessel].name, self.answer.reagent.name());
        format!("Unknown in {vessel}: what was the concentration of {reagent}?")
    }

    pub fn link(&self) -> String {
        seal(&format!(
            "{}:{}",
            glassware()[self.vessel].id,
            self.answer.link()
        ))
    }

    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        let opened = unseal(text)?.unwrap_or_default();
        let (vessel, answer) = (opened.split_once(':'))
            .ok_or_else(|| refusal!("{} is not a sealed answer.", typed::quoted(text)))?;
        Ok(Self {
            vessel: typed::choice(vessel, vessel_ids())?,
            answer: Bottle::from_link(answer)?,
            verdict: None,
        })
    }
}

impl Notebook {
    /// Hides a vessel's concentrations. Nothing but undo shows them again, since a
    /// student could do whatever else did.
    pub(super) fn mark_unknown(&mut self, bench: &mut Bench, vessel: usize) -> Result<(), Refusal> {
        let contents = bench.bound_for(vessel);
        if contents.is_unknown() {
            return Err(refusal!("This vessel already holds an unknown."));
        }
        let asked: Vec<_> = (contents.solutes().into_iter())
            .map(|(reagent, molarity)| Unknown {
                vessel,
                answer: Bottle::nearest(reagent, molarity),
                verdict: None,
            })
            .collect();
        if asked.is_empty() {
            return Err(refusal!("An unknown needs a reagent in it."));
        }
        bench.set_contents(vessel, contents.hidden());
        // The curve and the dispenser would show how it was made.
        self.curves[vessel] = None;
        if contents.molarity(self.dispenser.reagent) > 0.0 {
            self.dispenser = Bottle::usual(Reagent::Water);
        }
        self.unknowns.retain(|unknown| unknown.vessel != vessel);
        self.unknowns.extend(asked);
        Ok(())
    }

    /// The verdict does not say high or low, which would let a student home in by guessing.
    pub(super) fn check_answer(&mut self, args: &Args) -> Result<(), Refusal> {
        let last = (self.unknowns.len().checked_sub(1))
            .ok_or_else(|| refusal!("There is no unknown on this bench."))?;
        let index = match args.has("unknown") {
            true => whole_number(args, "unknown", [0.0, last as f64])?,
            false => 0.0,
        };
        let molarity = molarity_argument(args)?;
        let unknown = &mut self.unknowns[index as usize];
        let truth = unknown.answer.molarity();
        let percent = 100.0 * TOLERANCE;
        unknown.verdict = Some(match (molarity - truth).abs() <= TOLERANCE * truth {
            true => format!("Right: {molarity} M is within {percent}%."),
            false => format!("Not yet: {molarity} M is more than {percent}% out."),
        });
        Ok(())
    }
}
