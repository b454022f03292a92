//! Undo.

use super::Notebook;
use crate::chemistry::Mixture;
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::Args;
use crate::scenes::bench::glassware::VESSELS;
use crate::scenes::bench::state::Bench;
use std::collections::VecDeque;

/// The oldest step is forgotten past this many.
const DEPTH: usize = 100;

/// The actions that can change a vessel's contents or lose work, and whether each is one that a
/// slider repeats as it moves.
const UNDOABLE: [(&str, bool); 13] = [
    ("add", false),
    ("dispense", false),
    ("empty", false),
    ("rinse", false),
    ("share", false),
    ("pourInto", false),
    ("holdOver", false),
    ("lesson", false),
    ("markUnknown", false),
    ("clearCurve", false),
    ("fill", false),
    ("fillSlowly", true),
    ("tilt", true),
];

/// The bench just before an action.
pub struct Mark {
    action: &'static str,
    /// Whether it only carries on the same action before it.
    repeats: bool,
    picked: usize,
    contents: [Mixture; VESSELS],
    notebook: Notebook,
}

impl Mark {
    /// Whether its action, and any since, left everything as it was.
    fn is_current(&self, contents: &[Mixture; VESSELS], notebook: &Notebook) -> bool {
        (self.contents.iter().zip(contents)).all(|(then, now)| then.is_near(now, 1e-9))
            && self.notebook.curves == notebook.curves
            && self.action != "lesson"
    }
}

#[derive(Default)]
pub struct History(VecDeque<Mark>);

impl History {
    /// `None` if there will be nothing to undo.
    pub fn mark(bench: &Bench, notebook: &Notebook, action: &str, args: &Args) -> Option<Mark> {
        let (action, slides) = UNDOABLE.into_iter().find(|known| known.0 == action)?;
        Some(Mark {
            action,
            repeats: slides || args.0["held"] == true,
            picked: bench.picked(),
            contents: bench.settled(),
            notebook: notebook.clone(),
        })
    }

    /// Call it once the action has been accepted.
    pub fn keep(&mut self, mark: Option<Mark>) {
        let Some(mark) = mark else { return };
        let carries_on = |last: &Mark| (last.action, last.picked) == (mark.action, mark.picked);
        if mark.repeats && self.0.back().is_some_and(carries_on) {
            return;
        }
        if self.0.len() == DEPTH {
            self.0.pop_front();
        }
        self.0.push_back(mark);
    }

    fn last_change(&self, bench: &Bench, notebook: &Notebook) -> Option<usize> {
        let contents = bench.settled();
        self.0
            .iter()
            .rposition(|mark| !mark.is_current(&contents, notebook))
    }

    pub fn can_undo(&self, bench: &Bench, notebook: &Notebook) -> bool {
        self.last_change(bench, notebook).is_some()
    }

    pub fn undo(&mut self, bench: &mut Bench, notebook: &mut Notebook) -> Result<(), Refusal> {
        let undone = self
            .last_change(bench, notebook)
            .and_then(|last| self.0.drain(last..).next());
        let mark = undone.ok_or_else(|| refusal!("There is nothing to undo."))?;
        for (vessel, contents) in mark.contents.into_iter().enumerate() {
            bench.set_contents(vessel, contents);
        }
        bench.pick(mark.picked);
        let later = std::mem::replace(notebook, mark.notebook);
        // Only a lesson sets these, so otherwise they are the visitor's own later choices.
        if mark.action != "lesson" {
            notebook.instructions = later.instructions;
            notebook.instrument = later.instrument;
        }
        Ok(())
    }
}
