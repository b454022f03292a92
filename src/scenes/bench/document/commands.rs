//! What each action does to the document.

use super::contents::fitting;
use super::volumetric::Amount;
use super::{Bottle, Curve, Grip, Lesson, Setup, Station, Titrant};
use crate::chemistry::{Mixture, Reagent, ReagentError, Surroundings};
use crate::liquid::{ML, tap};
use crate::options::Refusal;
use crate::scenes::bench::actions::{Action, Scale, VesselId};
use crate::scenes::bench::camera::Camera;
use crate::scenes::bench::glassware::KINDS;
use crate::scenes::bench::layout::Layout;
use crate::{refusal, written};

pub(super) const DROPS_PER_ML: f64 = (ML / tap::DROP).round();

/// What there is to show or say of a command, besides the document that it leaves.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// At most the hand has something to do, such as to tip a vessel.
    Handled,
    /// Liquid has changed with no motion that explains it.
    Sudden,
    /// Glassware has come, gone or moved.
    Rearranged(Option<String>),
    Filled,
    /// From the bottle, into this vessel.
    Dosed(usize, Box<Mixture>),
    /// From this burette. The opening is the share of its full flow.
    Delivered {
        burette: usize,
        opening: f64,
        news: Option<String>,
    },
    Pipetted {
        target: usize,
        ml: f64,
        news: String,
    },
    Inverted,
    /// The camera has somewhere to go.
    Viewed,
    /// Only the stop clock has changed.
    Ticked,
    Poured {
        target: usize,
        news: String,
    },
    Tapped,
    Swirled(usize),
    Said(String),
    /// The document is a lesson's, or has become one pupil's.
    Opened,
    /// The visitor has written instructions, or made or removed a question.
    SetUp(Option<String>),
    Judged {
        unknown: usize,
        verdict: String,
    },
}

impl Setup {
    /// The document after `action`.
    pub fn after(&self, action: Action) -> Result<(Self, Outcome), Refusal> {
        let mut next = self.clone();
        if next.class.set_work().is_some() {
            next.class.journal.record(&action)?;
        }
        let outcome = next.apply(action)?;
        next.tidy_since(&self.liquids);
        // What changes nothing is no step to undo, and so no entry either.
        let journal = std::mem::replace(&mut next.class.journal, self.class.journal.clone());
        if next != *self {
            next.class.journal = journal;
        }
        next.keep_reading(self);
        Ok((next, outcome))
    }

    fn apply(&mut self, action: Action) -> Result<Outcome, Refusal> {
        let picked = self.picked;
        if self.layout.is_empty() && action.needs_vessel() {
            return Err(refusal!(
                "The bench is empty. Take a vessel from the shelf first."
            ));
        }
        match action {
            Action::Pick { vessel } => {
                self.picked = self.index_of(&vessel)?;
                if self.picked != picked {
                    self.grip = Grip::default();
                }
            }
            Action::Place { kind, size, x, z } => {
                let glass = KINDS[kind.0].glass(size.map(|ml| ml.0))?;
                self.place(glass, [x, z].map(|mm| Some(mm?.0)))?;
                return Ok(Outcome::Rearranged(None));
            }
            Action::Move { x: None, z: None } => {
                return Err(refusal!("x or z must be given, in mm."));
            }
            Action::Move { x, z } => {
                self.move_picked([x, z].map(|mm| Some(mm?.0)))?;
                return Ok(Outcome::Rearranged(None));
            }
            Action::Remove => {
                let news = format!("Put {} away. Undo brings it back.", self.vessel().name());
                self.remove_picked();
                return Ok(Outcome::Rearranged(Some(news)));
            }
            Action::Clear => {
                self.rearrange(Layout::EMPTY);
                return Ok(Outcome::Rearranged(None));
            }
            Action::Tilt { degrees } => {
                self.check_loose()?;
                self.tilt(degrees.0);
            }
            Action::PutDown => self.grip = Grip::default(),
            Action::Look(look) => self.camera.look(look),
            Action::Laboratory { open } => self.is_lab_open = open.0,
            Action::Instrument { name } => self.instrument = name.0,
            Action::Wavelength { nm } => self.wavelength_nm = nm.0,
            Action::ClearCurve => self.curves[self.receiver()] = None,
            Action::Dispenser { reagent, molarity } => {
                self.dispenser = Bottle::new(reagent.0, molarity.map(|molarity| molarity.0))?;
            }
            Action::Tap => return Ok(Outcome::Tapped),
            Action::Swirl => {
                self.stir(self.receiver());
                return Ok(Outcome::Swirled(self.receiver()));
            }
            Action::Wait { seconds } => {
                self.pass(seconds.0);
                return Ok(Outcome::Sudden);
            }
            Action::Speed { times } => self.speed = written::rounded(times.0, 2),
            Action::Timer { running } => self.is_timing = running.0,
            Action::ClearRecord => self.records[self.receiver()] = None,
            Action::Bath { celsius } => {
                let bath = celsius.map(|celsius| Surroundings::Bath {
                    celsius: written::rounded(celsius.0, 2),
                });
                self.surround(bath, |now| now.bath_celsius().is_some())?;
            }
            Action::Insulate { on } => {
                let cup = on.0.then_some(Surroundings::InsulatedCup);
                self.surround(cup, |now| now == Surroundings::InsulatedCup)?;
            }
            Action::Cross { on } => return self.lay_cross(on.0),
            Action::Syringe { on } => return self.fit_syringe(on.0),
            Action::Fill { ml } => return self.fill(ml.0).and(Ok(Outcome::Sudden)),
            Action::FillSlowly { ml } => return self.fill(ml.0).and(Ok(Outcome::Filled)),
            Action::Empty => return self.empty().and(Ok(Outcome::Sudden)),
            Action::Rinse => {
                self.empty()?;
                (self.refills[picked], self.curves[picked]) = (Mixture::water(ML), None);
                return Ok(Outcome::Sudden);
            }
            Action::Wipe => {
                self.liquids.spills = Default::default();
                return Ok(Outcome::Sudden);
            }
            Action::Add {
                reagent,
                molarity: None,
                ml: None,
                grams: Some(grams),
            } => {
                return self.add_solid(reagent.0, grams.0).and(Ok(Outcome::Sudden));
            }
            Action::Add { grams: Some(_), .. } => {
                return Err(refusal!(
                    "Give grams for a solid, or else molarity and ml, but not both."
                ));
            }
            Action::Add {
                reagent,
                molarity,
                ml,
                ..
            } => {
                if reagent.0.is_lump() {
                    return Err(ReagentError::Insoluble(reagent.0).into());
                }
                let ml = ml.ok_or_else(|| refusal!("ml must be given, or grams for a solid."))?;
                if reagent.0 != Reagent::WATER && molarity.is_none() {
                    return Err(refusal!("molarity must be given, in mol/L."));
                }
                let bottle = Bottle::new(reagent.0, molarity.map(|molarity| molarity.0))?;
                self.add(picked, bottle.into(), ml.0, None)?;
                return Ok(Outcome::Sudden);
            }
            Action::Dispense { ml, drops } => {
                let ml = (drops.map(|drops| drops.0 as f64 / DROPS_PER_ML))
                    .or(ml.map(|ml| ml.0))
                    .ok_or_else(|| refusal!("ml must be given, or else drops."))?;
                return self.dispense(picked, ml);
            }
            Action::Deliver {
                ml,
                drops,
                seconds,
                opening,
            } => {
                let amount = match (ml, drops, seconds) {
                    (Some(ml), None, None) => Amount::Ml(ml.0),
                    (None, Some(drops), None) => Amount::Drops(drops.0),
                    (None, None, Some(seconds)) => Amount::Seconds(seconds.0),
                    _ => return Err(refusal!("One of ml, drops and seconds must be given.")),
                };
                return self.deliver(amount, opening.map(|opening| opening.0));
            }
            Action::Pipette { vessel, ml } => return self.pipette(self.index_of(&vessel)?, ml.0),
            Action::MakeUp => return self.make_up(),
            Action::Invert => return self.invert(),
            Action::UnderBurette => return self.stand_under_burette(),
            Action::Weigh => return self.weigh(),
            Action::Tare => self.tare()?,
            Action::SetOut { name, x, z } => {
                self.set_out(name.0, [x, z].map(|mm| Some(mm?.0)))?;
                return Ok(Outcome::Rearranged(None));
            }
            Action::PutAway { name } => {
                let mut layout = self.layout.clone();
                layout.set_out(name.0, None)?;
                self.rearrange(layout);
                return Ok(Outcome::Rearranged(None));
            }
            Action::Clock { seconds } => {
                self.clock_seconds = written::rounded(seconds.0, 2);
                return Ok(Outcome::Ticked);
            }
            Action::ReadScale { vessel } => {
                return Ok(self.read_scale(vessel.map_or(Ok(picked), |id| self.index_of(&id))?));
            }
            Action::FrameVessel => return Ok(self.frame_vessel()),
            Action::FrameBench => {
                self.camera = Camera::framing(&self.layout);
                return Ok(Outcome::Viewed);
            }
            Action::HideVolumes { hidden } => self.hides_volumes = hidden.0,
            Action::Share => {
                let (target, stopped_short) = self.share()?;
                return Ok(self.poured(target, stopped_short));
            }
            Action::PourInto { vessel, ml } => {
                let target = self.index_of(&vessel)?;
                self.pour_into(target, ml.0 * ML)?;
                return Ok(self.poured(target, false));
            }
            Action::HoldOver { vessel } => {
                let target = self.index_of(&vessel)?;
                self.check_pour(target)?;
                self.hold_over(target);
                let [source, target] = [picked, target].map(|vessel| self.layout[vessel].name());
                return Ok(Outcome::Said(format!(
                    "Holding {source} over {target}. Move the Tilt slider to pour."
                )));
            }
            Action::Lesson { id } => {
                self.open_lesson(Lesson::called(&id.0).map_err(|reason| refusal!("id: {reason}"))?);
                return Ok(Outcome::Opened);
            }
            Action::Worksheet { text } => {
                return self.edit_worksheet(&text.0).and(Ok(Outcome::SetUp(None)));
            }
            Action::Pupil { .. } if !self.class.pupil.is_empty() => {
                return Err(refusal!(
                    "This work is {}’s. Open the lesson’s link again to start afresh.",
                    self.class.pupil
                ));
            }
            Action::Pupil { name } => {
                self.class.name_pupil(&name.0)?;
                if self.class.pupil.is_empty() {
                    return Err(refusal!(
                        "Type your name, or the number that you were given."
                    ));
                }
                return Ok(Outcome::Opened);
            }
            Action::Step { step } => self.write(|book, sheet| book.go_to(sheet, step.0))?,
            Action::AddColumn { text } => self.write(|book, _| book.add_column(&text.0))?,
            Action::Note { row, column, text } => {
                self.write(|book, sheet| book.note(sheet, [row.0, column.0], &text.0))?
            }
            Action::Answer { question, text } => {
                self.write(|book, sheet| book.answer(sheet, question.0, &text.0))?
            }
            Action::Plot {
                x,
                y,
                x_scale,
                y_scale,
            } => {
                let scale = |scale: Option<Scale>| scale.map_or(0, |scale| scale.0);
                self.write(|book, sheet| {
                    book.plot(sheet, [[x.0, scale(x_scale)], [y.0, scale(y_scale)]])
                })?
            }
            Action::Instructions { text } => {
                return self.set_instructions(&text.0).and(Ok(Outcome::SetUp(None)));
            }
            Action::MarkUnknown => return self.mark_unknown(picked).map(Some).map(Outcome::SetUp),
            Action::RemoveQuestion { unknown } => {
                self.unknowns.remove(self.question(unknown)?);
                return Ok(Outcome::SetUp(None));
            }
            Action::CheckAnswer { unknown, molarity } => {
                let unknown = self.question(unknown)?;
                let verdict = self.unknowns[unknown].judge(molarity.0);
                return Ok(Outcome::Judged { unknown, verdict });
            }
        }
        Ok(Outcome::Handled)
    }

    fn index_of(&self, vessel: &VesselId) -> Result<usize, Refusal> {
        (self.layout.index_of(&vessel.0)).map_err(|reason| refusal!("vessel: {reason}"))
    }

    fn empty(&mut self) -> Result<(), Refusal> {
        self.liquids.solids[self.picked] = Default::default();
        self.records[self.picked] = None;
        let station = &mut self.liquids.stations[self.picked];
        *station = Station {
            gas: Default::default(),
            syringe_zero_ml: station.syringe_zero_ml.and(Some(0.0)),
            ..*station
        };
        self.fill(0.0)
    }

    /// With what the picked vessel holds, or else with its refill.
    fn fill(&mut self, ml: f64) -> Result<(), Refusal> {
        let volume = fitting(self.vessel(), ml * ML)?;
        let held = Some(self.liquids.vessels[self.picked]).filter(|held| !held.is_empty());
        self.replace(
            self.picked,
            held.unwrap_or(self.refills[self.picked]).scaled_to(volume),
        );
        self.stop_pouring();
        Ok(())
    }

    /// Each addition is noted on the vessel's curve, with the burette's reading before it.
    pub(super) fn add(
        &mut self,
        vessel: usize,
        titrant: Titrant,
        ml: f64,
        reading: Option<f64>,
    ) -> Result<(), Refusal> {
        let before = self.liquids.vessels[vessel];
        if ml > 0.0 {
            fitting(&self.layout[vessel], before.volume + ml * ML)?;
            let curve = &mut self.curves[vessel];
            *curve = Some(Curve::after(curve.as_deref(), before, titrant, ml, reading)?.into());
        }
        self.pour_in(vessel, titrant.pour(ml));
        self.stop_pouring();
        Ok(())
    }

    pub(super) fn dispense(&mut self, vessel: usize, ml: f64) -> Result<Outcome, Refusal> {
        if self.dispenser.reagent.is_lump() {
            return Err(ReagentError::Insoluble(self.dispenser.reagent).into());
        }
        self.add(vessel, self.dispenser.into(), ml, None)?;
        // The hand is needed for the bottle.
        self.grip = Grip::default();
        Ok(Outcome::Dosed(vessel, self.dispenser.pour(ml).into()))
    }

    fn poured(&mut self, target: usize, stopped_short: bool) -> Outcome {
        self.grip = Grip::default();
        let news = self.describe(target, stopped_short);
        Outcome::Poured { target, news }
    }
}
