//! The laboratory as a student and a teacher use it, through actions, readings and links.

#[path = "../chemistry/cases.rs"]
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod dispenser;
mod interruptions;
mod lessons;
mod links;
mod rendered;
mod undo;
mod unknowns;

use meniscus::options::{Refusal, link};
use meniscus::scenes::Args;
use meniscus::scenes::bench::{lab::Lab, state::Bench};
use serde_json::{Value, json};

const BEAKER: usize = 7;
const FLASK: usize = 8;

#[derive(Default)]
struct Room {
    bench: Bench,
    lab: Lab,
}

impl Room {
    fn try_open(query: &str) -> Result<Self, Refusal> {
        let mut room = Self::default();
        for (name, value) in link::parse(query)? {
            room.lab.load(&mut room.bench, &name, &value)?;
        }
        Ok(room)
    }

    fn open(query: &str) -> Self {
        Self::try_open(query).unwrap()
    }

    fn link(&self) -> String {
        link::write(&self.lab.save(&self.bench))
    }

    fn try_act(&mut self, action: &str, args: Value) -> Result<(), Refusal> {
        self.lab.act(&mut self.bench, action, &Args(args))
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
        self.lab.read(&self.bench)
    }

    /// The instruments' readings of the picked vessel.
    fn vessel(&self) -> Value {
        self.read()["lab"]["vessel"].take()
    }

    fn step(&mut self) {
        self.bench.advance(1.0 / 30.0);
        self.lab.advance(&self.bench, 1.0 / 30.0);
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
        self.until(|room| room.bench.is_still() && room.lab.is_still());
    }
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}
