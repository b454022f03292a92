//! What makes a bench a piece of classwork: the teacher's worksheet, and the pupil's name, notebook
//! and commands. `docs/classroom.md` describes the whole round.

mod journal;
mod notebook;
mod worksheet;

pub use journal::{Command, Journal};
pub use notebook::{Fit, Notebook};
pub use worksheet::{Question, TOOLS, Worksheet};

use crate::options::Refusal;
use crate::refusal;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Classwork {
    pub worksheet: Option<Rc<Worksheet>>,
    /// The teacher is writing the worksheet, and so there is no pupil.
    pub is_editing: bool,
    pub pupil: Rc<str>,
    pub notebook: Rc<Notebook>,
    pub journal: Journal,
}

impl Classwork {
    /// While a pupil is doing it.
    pub fn set_work(&self) -> Option<&Worksheet> {
        self.worksheet.as_deref().filter(|_| !self.is_editing)
    }

    pub fn hides_names(&self) -> bool {
        self.set_work().is_some_and(|sheet| sheet.hides_names)
    }

    pub fn name_pupil(&mut self, name: &str) -> Result<(), Refusal> {
        const LONGEST: usize = 60;
        let words = Vec::from_iter(name.split_whitespace());
        self.pupil = limited(&words.join(" "), LONGEST, "A name")?.into();
        Ok(())
    }

    pub fn tidy(&mut self) {
        self.is_editing &= self.worksheet.is_some();
        if self.set_work().is_none() {
            (self.notebook, self.journal) = Default::default();
        }
        if self.is_editing {
            self.pupil = Rc::default();
        }
    }
}

/// `text`, trimmed, if that is short enough for `what`.
fn limited(text: &str, most: usize, what: &str) -> Result<String, Refusal> {
    match text.trim() {
        text if text.chars().nth(most).is_none() => Ok(text.to_owned()),
        _ => Err(refusal!("{what} is at most {most} characters long.")),
    }
}

/// Adds `item`, unless there are `most` of `what` already.
fn push_limited<T>(list: &mut Vec<T>, item: T, most: usize, what: &str) -> Result<(), Refusal> {
    if list.len() >= most {
        return Err(refusal!("There can be at most {most} {what}."));
    }
    list.push(item);
    Ok(())
}

/// FNV-1a.
pub fn digest(bytes: &[u8]) -> u32 {
    let fold = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811c_9dc5, fold)
}
