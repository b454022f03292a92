//! What a teacher sets: steps, a shelf, a results table and questions. It is written as a list of
//! names and values, which `docs/classroom.md` gives.

use super::{digest, limited, push_limited};
use crate::chemistry::Reagent;
use crate::link::Parameters;
use crate::options::{Refusal, quantity, typed};
use crate::{refusal, written};

/// What a lesson can allow, each with its name in the editor.
pub const TOOLS: [(&str, &str); 15] = [
    ("glassware", "more glassware"),
    ("pour", "pouring"),
    ("pipette", "pipettes"),
    ("solids", "solids"),
    ("balance", "balance"),
    ("ph", "pH meter"),
    ("thermometer", "thermometer"),
    ("clock", "stop clock"),
    ("bath", "water bath"),
    ("cup", "insulated cup"),
    ("syringe", "gas syringe"),
    ("cross", "cross"),
    ("curve", "titration curve"),
    ("spectrum", "spectrophotometer"),
    ("plots", "plots against time"),
];
const LONGEST_TEXT: usize = 600;
const MOST_ITEMS: usize = 40;
pub(super) const MOST_COLUMNS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Worksheet {
    /// If it is a ready lesson's, unchanged.
    pub id: Option<&'static str>,
    /// As it was written.
    pub source: Parameters,
    pub title: String,
    pub steps: Vec<String>,
    /// Each with its strength, unless the pupil chooses that.
    pub shelf: Vec<(Reagent, Option<f64>)>,
    pub tools: Vec<&'static str>,
    pub columns: Vec<String>,
    /// An unknown does not say what it is of.
    pub hides_names: bool,
    ranges: Vec<Range>,
    pub questions: Vec<Question>,
}

/// Of the strengths that pupils are given of one unknown.
#[derive(Clone, Debug, PartialEq)]
struct Range {
    /// Its vessel and reagent: `beaker:HCl`.
    unknown: String,
    ends: [f64; 2],
}

/// With choices it is a choice, with an answer it is a number, and otherwise it is free text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub text: String,
    pub unit: String,
    pub answer: Option<f64>,
    /// An unknown whose strength the answer is multiplied by.
    pub unknown: Option<String>,
    /// A share of the answer, and an amount.
    tolerance: [f64; 2],
    pub choices: Vec<String>,
    pub right: Option<usize>,
}

impl Worksheet {
    pub fn read(source: Parameters) -> Result<Self, Refusal> {
        let mut sheet = Self::default();
        for (name, text) in source.iter().filter(|(_, text)| !text.is_empty()) {
            (sheet.load(name, text)).map_err(|reason| refusal!("{name}: {reason}"))?;
        }
        Ok(Self { source, ..sheet })
    }

    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        let prose = limited(text, LONGEST_TEXT, "It")?;
        match name {
            "title" => self.title = prose,
            "step" => push_limited(&mut self.steps, prose, MOST_ITEMS, "steps")?,
            "column" => push_limited(&mut self.columns, prose, MOST_COLUMNS, "columns")?,
            "hide-names" => self.hides_names = typed::switch(text)?,
            "tools" => {
                let tool = |name| Ok(TOOLS[typed::choice(name, TOOLS.map(|tool| tool.0))?].0);
                self.tools = text
                    .split_whitespace()
                    .map(tool)
                    .collect::<Result<_, Refusal>>()?;
            }
            "shelf" => {
                let (id, strength) = text.split_once(':').unzip();
                let reagent: Reagent = id.unwrap_or(text).parse()?;
                let strength = strength
                    .map(|text| strength_of(reagent, text))
                    .transpose()?;
                self.shelf.retain(|(known, _)| *known != reagent);
                self.shelf.push((reagent, strength));
            }
            "range" => {
                let [vessel, reagent, low, high] = Vec::from_iter(text.split(':'))[..] else {
                    return Err(refusal!(
                        "Write a vessel, a reagent and two strengths, like beaker:HCl:0.08:0.12."
                    ));
                };
                let reagent: Reagent = reagent.parse()?;
                let ends = [strength_of(reagent, low)?, strength_of(reagent, high)?];
                if !(0.0 < ends[0] && ends[0] <= ends[1]) {
                    return Err(refusal!(
                        "It must go from more than 0 up to a higher strength."
                    ));
                }
                let unknown = format!("{vessel}:{}", reagent.id());
                push_limited(
                    &mut self.ranges,
                    Range { unknown, ends },
                    MOST_ITEMS,
                    "ranges",
                )?;
            }
            "ask" => {
                let question = Question {
                    text: prose,
                    tolerance: [0.02, 0.0],
                    ..Question::default()
                };
                push_limited(&mut self.questions, question, MOST_ITEMS, "questions")?;
            }
            _ => (self.questions.last_mut())
                .ok_or_else(|| refusal!("It must come after its question."))?
                .load(name, prose)?,
        }
        Ok(())
    }

    /// The strength of `unknown` for `pupil`, to four figures, if it has a range. Case does not count.
    pub fn draw(&self, unknown: &str, pupil: &str) -> Option<f64> {
        let [low, high] = self
            .ranges
            .iter()
            .find(|range| range.unknown == unknown)?
            .ends;
        let mut bits =
            digest(format!("{} {unknown} {}", self.title, pupil.to_lowercase()).as_bytes());
        // MurmurHash3's last step, since pupils 7 and 8 differ by one bit.
        for factor in [0x85eb_ca6b, 0xc2b2_ae35, 1] {
            bits = (bits ^ bits >> 16).wrapping_mul(factor);
        }
        let share = f64::from(bits) / f64::from(u32::MAX);
        Some(written::figures(low + share * (high - low), 4).clamp(low, high))
    }
}

fn strength_of(reagent: Reagent, text: &str) -> Result<f64, Refusal> {
    Ok(reagent.stocked(quantity::read(text, "mol/L")?)?)
}

impl Question {
    fn load(&mut self, name: &str, text: String) -> Result<(), Refusal> {
        const MOST_CHOICES: usize = 10;
        match name {
            "unit" => self.unit = text,
            "answer" => self.answer = Some(self.number(&text)?),
            "times" => self.unknown = Some(text),
            "within" => {
                self.tolerance = match text.strip_suffix('%') {
                    Some(percent) => [quantity::read(percent, "")?.abs() / 100.0, 0.0],
                    None => [0.0, self.number(&text)?.abs()],
                }
            }
            "choice" | "right" => {
                self.right = (name == "right")
                    .then_some(self.choices.len())
                    .or(self.right);
                push_limited(&mut self.choices, text, MOST_CHOICES, "choices")?;
            }
            _ => return Err(refusal!("A worksheet has no such part.")),
        }
        Ok(())
    }

    /// `text` in the question's unit, which it may give or leave out.
    pub fn number(&self, text: &str) -> Result<f64, Refusal> {
        let bare = text
            .trim()
            .strip_suffix(&*self.unit)
            .filter(|_| !self.unit.is_empty());
        let unit = if matches!(&*self.unit, "M" | "mol/dm3" | "mol/dm³") {
            "mol/L"
        } else {
            &self.unit
        };
        quantity::read(text, unit)
            .or_else(|reason| bare.map_or(Err(reason), |bare| quantity::read(bare, "")))
    }

    /// What is right, and whether `given` is. `strength` gives an unknown's. A teacher marks free text.
    pub fn mark(
        &self,
        given: &str,
        strength: impl Fn(&str) -> Option<f64>,
    ) -> Option<(String, bool)> {
        if !self.choices.is_empty() {
            let right = &self.choices[self.right?];
            return Some((right.clone(), given == right));
        }
        let right = self.answer? * self.unknown.as_deref().map_or(Some(1.0), strength)?;
        let [share, amount] = self.tolerance;
        let is_near =
            |given: f64| (given - right).abs() <= (share * right.abs() + amount) * (1.0 + 1e-9);
        Some((
            written::number(written::figures(right, 4)),
            self.number(given).is_ok_and(is_near),
        ))
    }
}
