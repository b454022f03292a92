//! What a visitor makes of the metaballs, besides their options: a moment of the loop, and a line of text.

use crate::link::Parameters;
use crate::options::{Refusal, quantity};
use crate::scenes::{Document, action};
use crate::{argument, refusal, written};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MOST_LETTERS: usize = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Still {
    /// The second of the loop that was last sought, or stopped at.
    pub seconds: f64,
    pub text: String,
}

impl Still {
    pub fn stop_at(&mut self, seconds: f64) {
        self.seconds = written::rounded(seconds, 6);
    }
}

impl Document for Still {
    fn parameters(&self) -> Parameters {
        let time = (self.seconds != 0.0).then(|| ("time".to_owned(), self.seconds.to_string()));
        let text = (!self.text.is_empty()).then(|| ("text".to_owned(), self.text.clone()));
        time.into_iter().chain(text).collect()
    }

    fn load(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        match name {
            "time" => self.stop_at(quantity::read(text, "s")?),
            "text" => self.text = one_line(text)?,
            _ => {}
        }
        Ok(())
    }
}

fn one_line(text: &str) -> Result<String, Refusal> {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    match line.chars().count() {
        ..=MOST_LETTERS => Ok(line),
        count => Err(refusal!(
            "it has {count} characters, and the limit is {MOST_LETTERS}."
        )),
    }
}

argument!(Headline(String), "string", |value| one_line(action::text(
    value
)?));
argument!(Seconds(f64), "number | string", |value| action::number(
    value,
    "s",
    [f64::MIN, f64::MAX]
));

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MetaballsAction")]
pub enum Action {
    Seek {
        seconds: Seconds,
    },
    /// Puts a line of text behind the blobs.
    Write {
        text: Headline,
    },
}

#[derive(Serialize, TS)]
#[ts(rename = "MetaballsReadings")]
pub struct Readings {
    /// The time within the loop.
    pub seconds: f64,
}
