//! Undo and redo, over whole states.

use std::collections::VecDeque;
use std::mem::replace;

/// Past this many steps the earliest are merged, so that undo still ends where the visit began.
const DEPTH: usize = 2000;

/// What made a change.
#[derive(Clone, Copy)]
pub struct Gesture<'a> {
    pub name: &'a str,
    /// Whether it carries on the last one of its name, as a drag does, and is undone with it.
    pub is_held: bool,
}

impl<'a> Gesture<'a> {
    pub fn new(name: &'a str, is_held: bool) -> Self {
        Self { name, is_held }
    }
}

pub struct History<State> {
    past: VecDeque<State>,
    present: State,
    future: Vec<State>,
    /// The gesture that made the last step, while it may still carry on.
    open: Option<String>,
}

impl<State: PartialEq> History<State> {
    pub fn new(present: State) -> Self {
        Self {
            past: VecDeque::new(),
            present,
            future: Vec::new(),
            open: None,
        }
    }

    pub fn present(&self) -> &State {
        &self.present
    }

    /// For a change that is no step.
    pub fn present_mut(&mut self) -> &mut State {
        &mut self.present
    }

    /// Returns whether `next` differs. A mere look round leaves what can be redone.
    pub fn record(&mut self, next: State, gesture: Gesture, is_look: bool) -> bool {
        self.open.take_if(|_| !gesture.is_held);
        if next == self.present {
            return false;
        }
        let before = replace(&mut self.present, next);
        if self.open.as_deref() != Some(gesture.name) {
            self.open = Some(gesture.name.to_owned());
            self.past.push_back(before);
            if self.past.len() > DEPTH {
                self.past.remove(1);
            }
        } else if self
            .past
            .pop_back_if(|last| *last == self.present)
            .is_some()
        {
            self.open = None;
        }
        if !is_look {
            self.future.clear();
        }
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) -> Option<&State> {
        let earlier = self.past.pop_back()?;
        self.future.push(replace(&mut self.present, earlier));
        self.open = None;
        Some(&self.present)
    }

    pub fn redo(&mut self) -> Option<&State> {
        let later = self.future.pop()?;
        self.past.push_back(replace(&mut self.present, later));
        self.open = None;
        Some(&self.present)
    }
}
