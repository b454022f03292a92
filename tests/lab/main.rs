//! The laboratory as a student and a teacher use it, through actions, readings and links.

#[path = "../chemistry/cases.rs"]
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod curves;
mod dispenser;
mod interruptions;
mod lessons;
mod links;
mod reactions;
mod rendered;
mod reset;
mod undo;
mod unknowns;

use meniscus::link;
use meniscus::options::Refusal;
use meniscus::scenes::bench::{Bench, animation::Animation};
use meniscus::scenes::{AnyEditor, Document, Editable, Editor, Scene};
use meniscus::stage::Stage;
use serde_json::{Value, json};

const CLEAN_TUBE: usize = 5;
const BEAKER: usize = 7;
const FLASK: usize = 8;

struct Room(Editor<Bench>);

impl Room {
    fn try_open(link: &str) -> Result<Self, Refusal> {
        let mut editor = Editor::new(Stage::open(link)?.options().clone());
        let notice = editor.open(&link::read(link)?.parameters).pop();
        notice.map_or(Ok(Self(editor)), |notice| Err(Refusal(notice)))
    }

    fn open(link: &str) -> Self {
        Self::try_open(link).unwrap()
    }

    fn reloaded(&self) -> Self {
        Self::open(self.0.link("bench"))
    }

    /// The document as a plain query.
    fn link(&self) -> String {
        link::encode(&self.0.scene.document().parameters())
    }

    fn shown(&self) -> &Animation {
        &self.0.scene.animation
    }

    fn try_act(&mut self, action: &str, args: Value) -> Result<(), Refusal> {
        self.0.act(action, &args)
    }

    fn act(&mut self, action: &str, args: Value) {
        self.try_act(action, args).unwrap();
    }

    /// Why an action was refused, having checked that it changed nothing.
    fn refusal(&mut self, action: &str, args: Value) -> String {
        let before = (self.link(), self.read());
        let reason = self.try_act(action, args).unwrap_err().to_string();
        assert_eq!((self.link(), self.read()), before);
        reason
    }

    fn dispense(&mut self, times: usize, ml: f64) {
        (0..times).for_each(|_| self.act("dispense", json!({"ml": ml})));
    }

    fn read(&self) -> Value {
        self.0.read(false)
    }

    /// The instruments' readings of the picked vessel.
    fn vessel(&self) -> Value {
        self.read()["lab"]["vessel"].take()
    }

    fn step(&mut self) {
        self.0.advance(1.0 / 30.0);
    }

    /// Steps until `done`, and gives the seconds that took.
    fn until(&mut self, done: impl Fn(&Self) -> bool) -> f64 {
        for frame in 0..1800 {
            if done(self) {
                return f64::from(frame) / 30.0;
            }
            self.step();
        }
        panic!("still waiting after a minute");
    }

    fn settle(&mut self) {
        self.until(|room| room.0.scene.is_still());
    }
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}
