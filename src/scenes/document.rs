//! What a visitor makes: a plain value that commands change, and that animation only shows.

use super::Scene;
use crate::link::Parameters;
use crate::options::Refusal;
use serde::{Serialize, de::DeserializeOwned};

/// The default is the opening scene. Its parameters, loaded into that, give an equal document.
pub trait Document: Clone + Default + PartialEq {
    /// Only what differs from the default.
    fn parameters(&self) -> Parameters;

    /// Takes one parameter, in any order, and ignores a name that it does not know.
    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal>;

    /// For a document in which one parameter gives others their meaning.
    fn loading_order(parameters: &Parameters) -> Vec<&(String, String)> {
        parameters.iter().collect()
    }

    /// Reconciles the parameters that were loaded with one another.
    fn tidy(&mut self) {}

    /// Whether a parameter belongs in the link's fragment.
    fn is_bulky(&self, _name: &str) -> bool {
        false
    }

    /// Whether the two differ at most in what is being looked at.
    fn has_same_work(&self, other: &Self) -> bool {
        self == other
    }

    /// This with `parameters` loaded, and a notice for each that could not be taken as it is.
    fn with(&self, parameters: &Parameters, notices: &mut Vec<String>) -> Self {
        let mut document = self.clone();
        for (name, text) in Self::loading_order(parameters) {
            let refusal = document.load(name, text).err();
            notices.extend(refusal.map(|reason| format!("{name}: {reason}")));
        }
        document.tidy();
        document
    }
}

/// What an action means for the start, which `reset` returns to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Change,
    /// The visitor is setting work for others, so a link starts from its own state.
    SetUp,
    /// The result is the new start.
    Start,
    /// Time has passed, which is no step to undo.
    Tick,
}

/// A scene's document, actions and readings.
pub trait Editable: Scene + Default + 'static {
    type Document: Document;
    type Action: DeserializeOwned;
    type Readings: Serialize;

    fn document(&self) -> Self::Document;

    /// Takes another document, and shows it at once.
    fn show(&mut self, document: Self::Document);

    /// As [`Self::show`], for a scene that starts again.
    fn restart(&mut self, start: Self::Document) {
        self.show(start);
    }

    /// A refusal changes nothing.
    fn act(&mut self, action: Self::Action) -> Result<Effect, Refusal>;

    /// Whether passing time has changed the document since this was last asked.
    fn take_tick(&mut self) -> bool {
        false
    }

    fn read(&self, can_undo: bool) -> Self::Readings;
}
