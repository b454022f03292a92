//! A teacher's unknowns, and the checking of a student's answer.

use super::contents::opening_refill;
use super::seal::{read_sealed, seal};
use super::{Bottle, Setup};
use crate::chemistry::{Mixture, Reagent};
use crate::liquid::ML;
use crate::options::Refusal;
use crate::scenes::bench::actions::Index;
use crate::scenes::bench::layout::{name_of, read_id};
use crate::{refusal, written};
use std::rc::Rc;

/// How near an answer must be: about two drops in a titre of 5 mL.
const TOLERANCE: f64 = 0.02;

/// One reagent's strength in a vessel, as it was when the teacher hid it.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    /// Its id. The question stays when the vessel is put away.
    vessel: Rc<str>,
    pub(super) answer: Bottle,
}

impl Unknown {
    pub fn question(&self) -> String {
        let (vessel, reagent) = (name_of(&self.vessel), self.answer.reagent.name());
        format!(
            "Unknown in {vessel}: what was the concentration of {reagent} in it as handed out, \
             before you added anything?"
        )
    }

    /// How a worksheet names it: `beaker:HCl`.
    pub fn key(&self) -> String {
        format!("{}:{}", self.vessel, self.answer.reagent.id())
    }

    pub(super) fn is_in(&self, id: &str) -> bool {
        *self.vessel == *id
    }

    /// It does not say high or low, which would let a student home in by guessing.
    pub(super) fn judge(&self, molarity: f64) -> String {
        let (truth, given) = (self.answer.molarity(), written::number(molarity));
        let percent = 100.0 * TOLERANCE;
        match (molarity - truth).abs() <= TOLERANCE * truth {
            true => format!("Right: {given} M is within {percent}%."),
            false => format!("Not yet: {given} M is more than {percent}% out."),
        }
    }

    pub(super) fn link(&self) -> String {
        seal(&format!("{}:{}", self.vessel, self.answer.link()))
    }

    pub(super) fn from_link(text: &str) -> Result<Self, Refusal> {
        let read = |opened: &str| {
            let (vessel, answer) = opened.split_once(':').unwrap_or_default();
            Ok(Self {
                vessel: read_id(vessel)?.1,
                answer: Bottle::from_link(answer)?,
            })
        };
        read_sealed(text, read).unwrap_or_else(|| Err(refusal!("It is not a sealed answer.")))
    }
}

impl Setup {
    /// Hides a vessel's concentrations, and every record of how they were made. Nothing but undo
    /// shows them again, since a student could do whatever else did. Returns what to tell the teacher.
    pub(super) fn mark_unknown(&mut self, vessel: usize) -> Result<String, Refusal> {
        let vessels = self.liquids.vessels.clone();
        if vessels[vessel].is_unknown() {
            return Err(refusal!("This vessel already holds an unknown."));
        }
        let asked = vessels[vessel].solutes();
        if asked.is_empty() {
            return Err(refusal!("An unknown needs a reagent in it."));
        }
        let id = &self.layout[vessel].id;
        self.unknowns.retain(|unknown| !unknown.is_in(id));
        self.unknowns
            .extend(asked.iter().map(|&(reagent, molarity)| Unknown {
                vessel: id.clone(),
                answer: Bottle::nearest(reagent, molarity),
            }));

        let reagents = || asked.iter().map(|&(reagent, _)| reagent);
        let holds_one = |liquid: &Mixture| reagents().any(|reagent| liquid.molarity(reagent) > 0.0);
        let made_from = self.sources[vessel] | 1 << vessel;
        let tells = |liquid: &Mixture| {
            let sources = (0..self.layout.len()).filter(|source| made_from >> source & 1 == 1);
            let mut pairs =
                sources.flat_map(|source| reagents().map(move |reagent| (source, reagent)));
            pairs.any(|(source, reagent)| {
                let secret = vessels[source].molarity(reagent);
                (liquid.molarity(reagent) - secret).abs() < 1e-9 * secret
            })
        };
        let mut also_hidden = Vec::new();
        for (other, liquid) in vessels.iter().enumerate().take(self.layout.len()) {
            let is_own = |liquid: &Mixture| !liquid.is_like(&opening_refill(&self.layout[other]));
            let hides =
                other == vessel || (tells(&liquid) && is_own(&liquid) && !liquid.is_unknown());
            if hides {
                self.liquids.vessels[other] = liquid.hidden();
                also_hidden.extend((other != vessel).then(|| self.layout[other].name()));
            }
            self.curves[other]
                .take_if(|curve| hides || reagents().any(|reagent| curve.involves(reagent)));
            self.records[other].take_if(|_| hides);
            for reagent in reagents().filter(|_| hides) {
                let solids = &mut self.liquids.solids[other];
                (solids.grams[reagent.index()], solids.eaten[reagent.index()]) = (0.0, 0.0);
            }
            let (refill, spill) = (&mut self.refills[other], &mut self.liquids.spills[other]);
            if holds_one(refill) && is_own(refill) {
                *refill = Mixture::water(ML);
            }
            if holds_one(spill) {
                *spill = spill.hidden();
            }
        }
        if vessels[vessel].molarity(self.dispenser.reagent) > 0.0 {
            self.dispenser = Bottle::usual(Reagent::WATER);
        }
        let mut news = format!(
            "{} is an unknown. The answer is its concentration as it stands now.",
            self.layout[vessel].name()
        );
        if !also_hidden.is_empty() {
            news += &format!(
                " Also hidden, as they would give it away: {}.",
                also_hidden.join(", ")
            );
        }
        Ok(news)
    }

    /// By default the first.
    pub(super) fn question(&self, index: Option<Index>) -> Result<usize, Refusal> {
        match (index.map_or(0, |index| index.0), self.unknowns.len()) {
            (_, 0) => Err(refusal!("There is no unknown on this bench.")),
            (index, count) if index < count => Ok(index),
            (index, count) => Err(refusal!(
                "unknown must be from 0 to {}, not {index}.",
                count - 1
            )),
        }
    }
}
