//! The document as a pupil's work.

use super::seal::{read_sealed, seal};
use super::{Bottle, Lesson, Setup};
use crate::link;
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::classroom::{Notebook, Worksheet, digest};
use std::rc::Rc;

impl Setup {
    /// Has a pupil write in their notebook.
    pub(super) fn write(
        &mut self,
        edit: impl FnOnce(&mut Notebook, &Worksheet) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let sheet = (self
            .class
            .worksheet
            .clone()
            .filter(|_| !self.class.is_editing))
        .ok_or_else(|| {
            refusal!("There is no notebook, since no lesson with a worksheet is being done.")
        })?;
        edit(Rc::make_mut(&mut self.class.notebook), &sheet)
    }

    /// Without any `text`, there is none.
    pub(super) fn edit_worksheet(&mut self, text: &str) -> Result<(), Refusal> {
        let mut source = link::decode(text);
        source.retain(|(_, text)| !text.is_empty());
        let sheet = Worksheet::read(source)?;
        if self
            .class
            .worksheet
            .as_ref()
            .is_none_or(|old| old.source != sheet.source)
        {
            self.class.worksheet = (!sheet.source.is_empty()).then(|| sheet.into());
        }
        self.class.is_editing = true;
        Ok(())
    }

    /// A lesson's whole bench, for the same pupil or teacher.
    pub(super) fn open_lesson(&mut self, lesson: &Lesson) {
        let before = std::mem::replace(self, lesson.setup());
        (self.class.pupil, self.class.is_editing) = (before.class.pupil, before.class.is_editing);
    }

    /// Gives each unknown that has a range this pupil's strength, wherever it is still as it was handed out.
    pub(super) fn draw_unknowns(&mut self) {
        let Some(sheet) = self
            .class
            .set_work()
            .filter(|_| !self.class.pupil.is_empty())
        else {
            return;
        };
        for unknown in &mut self.unknowns {
            let Some(drawn) = sheet.draw(&unknown.key(), &self.class.pupil) else {
                continue;
            };
            let reagent = unknown.answer.reagent;
            let old =
                std::mem::replace(&mut unknown.answer, Bottle::nearest(reagent, drawn)).molarity();
            for vessel in (0..self.layout.len()).filter(|_| old != drawn) {
                let liquid = self.liquids.vessels[vessel];
                if liquid.is_unknown() && (liquid.molarity(reagent) / old - 1.0).abs() < 1e-9 {
                    self.liquids.vessels[vessel] = liquid.with(reagent, drawn);
                }
            }
        }
    }

    /// The strength that `pupil` is given of an unknown.
    pub fn strength_for(&self, unknown: &str, pupil: &str) -> Option<f64> {
        let own = self.unknowns.iter().find(|own| own.key() == unknown)?;
        (self.class.worksheet.as_ref()?.draw(unknown, pupil)).or(Some(own.answer.molarity()))
    }

    /// It is the same for every pupil of one lesson: a ready one's id, if it is one, and a digest of
    /// all that its marks depend on.
    pub fn fingerprint(&self) -> Option<String> {
        let sheet = self.class.worksheet.as_ref()?;
        let mut text = sheet
            .id
            .map_or_else(|| link::encode(&sheet.source), str::to_owned);
        for unknown in self
            .unknowns
            .iter()
            .filter(|unknown| sheet.draw(&unknown.key(), "").is_none())
        {
            text += &unknown.link();
        }
        Some(format!(
            "{}.{:x}",
            sheet.id.unwrap_or_default(),
            digest(text.as_bytes())
        ))
    }
}

/// A ready lesson's id, or else all of it, sealed since it has the answers.
pub fn write_worksheet(sheet: &Worksheet) -> String {
    (sheet.id).map_or_else(|| seal(&link::encode(&sheet.source)), str::to_owned)
}

pub fn read_worksheet(text: &str) -> Result<Option<Rc<Worksheet>>, Refusal> {
    match read_sealed(text, |opened| Worksheet::read(link::decode(opened))) {
        Some(sheet) => Ok(Some(sheet?.into())),
        None => Ok(Lesson::called(text)?.worksheet()),
    }
}
