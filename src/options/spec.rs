//! What an option is, and how its value is read and written.

use super::{Refusal, quantity, typed};
use crate::refusal;
use std::fmt;

#[derive(Debug)]
pub struct Spec {
    /// In links and attributes: lower case, with hyphens.
    pub name: &'static str,
    pub label: &'static str,
    pub description: &'static str,
    pub kind: Kind,
}

/// Links leave defaults out, so a released default never changes.
#[derive(Debug)]
pub enum Kind {
    Number {
        default: f64,
        range: [f64; 2],
        /// The part of the range that looks best.
        good: [f64; 2],
        /// The slider's step.
        step: f64,
        unit: &'static str,
    },
    /// A whole number.
    Count {
        default: u32,
        range: [u32; 2],
        good: [u32; 2],
    },
    Color {
        default: &'static str,
    },
    /// The first is the default.
    Choice {
        choices: &'static [&'static str],
    },
    Switch {
        default: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Color([u8; 4]),
    Choice(&'static str),
    Switch(bool),
}

/// A named look: these options as a link would give them, and the defaults for the rest.
pub struct Preset {
    pub name: &'static str,
    pub query: &'static str,
}

impl Spec {
    pub fn default_value(&self) -> Value {
        match self.kind {
            Kind::Number { default, .. } => Value::Number(default),
            Kind::Count { default, .. } => Value::Number(default.into()),
            Kind::Color { default } => {
                Value::Color(typed::color(default).expect("defaults are colours"))
            }
            Kind::Choice { choices } => Value::Choice(choices[0]),
            Kind::Switch { default } => Value::Switch(default),
        }
    }

    /// The value that `text` stands for, with a notice if it had to be changed to fit.
    pub fn read(&self, text: &str) -> Result<(Value, Option<String>), Refusal> {
        let exact = |value| (value, None);
        match self.kind {
            Kind::Number { range, unit, .. } => {
                quantity::read(text, unit).map(|asked| self.fit(asked, asked, range))
            }
            Kind::Count { range, .. } => quantity::read(text, "")
                .map(|asked| self.fit(asked, asked.round(), range.map(f64::from))),
            Kind::Color { .. } => typed::color(text).map(Value::Color).map(exact),
            Kind::Choice { choices } => typed::choice(text, choices.iter().copied())
                .map(|index| exact(Value::Choice(choices[index]))),
            Kind::Switch { .. } => typed::switch(text).map(Value::Switch).map(exact),
        }
        .map_err(|reason| refusal!("{}: {reason}", self.name))
    }

    fn fit(&self, asked: f64, nearest: f64, [low, high]: [f64; 2]) -> (Value, Option<String>) {
        // Adding zero turns -0 into 0.
        let used = nearest.clamp(low, high) + 0.0;
        let name = self.name;
        let notice = if used != nearest {
            Some(format!(
                "{name} runs from {low} to {high}, so {used} is used."
            ))
        } else {
            (used != asked).then(|| format!("{name} is a whole number, so {used} is used."))
        };
        (Value::Number(used), notice)
    }
}

/// The form that links use.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Color([r, g, b, 255]) => write!(out, "{r:02x}{g:02x}{b:02x}"),
            Self::Color(rgba) => write!(out, "{:08x}", u32::from_be_bytes(rgba)),
            Self::Choice(choice) => out.write_str(choice),
            Self::Switch(on) => write!(out, "{on}"),
        }
    }
}

/// The form that scripts see.
impl From<Value> for serde_json::Value {
    fn from(value: Value) -> Self {
        match value {
            Value::Number(number) => number.into(),
            Value::Color(_) => format!("#{value}").into(),
            Value::Choice(choice) => choice.into(),
            Value::Switch(on) => on.into(),
        }
    }
}
