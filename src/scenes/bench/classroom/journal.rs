//! Every command that a pupil has given, in order. Copies share all but their latest entries.

use super::digest;
use crate::link;
use crate::options::Refusal;
use crate::scenes::bench::actions::{Action, LONGEST_SECONDS};
use crate::{refusal, written};
use serde::Serialize;
use serde_json::{Map, Value};
use std::rc::Rc;
use ts_rs::TS;

/// Some hours of steady work.
const MOST_ENTRIES: usize = 50_000;
const WAIT: &str = "wait;seconds=";

/// An action and its arguments, as `act` takes them.
#[derive(Debug, Serialize, TS)]
pub struct Command {
    pub name: String,
    #[ts(type = "Record<string, string>")]
    pub args: Value,
}

impl Command {
    /// From `dispense;ml=1`.
    pub fn read(entry: &str) -> Self {
        let (name, args) = entry.split_once(';').unwrap_or((entry, ""));
        let pairs = form_urlencoded::parse(args.replace(';', "&").as_bytes())
            .map(|(name, text)| (name.into_owned(), Value::from(text)))
            .collect();
        Self {
            name: name.to_owned(),
            args: Value::Object(pairs),
        }
    }
}

#[derive(Debug)]
struct Entry {
    text: String,
    /// These two count every earlier entry too.
    count: usize,
    digest: u32,
    earlier: Journal,
}

#[derive(Clone, Debug, Default)]
pub struct Journal(Option<Rc<Entry>>);

impl PartialEq for Journal {
    fn eq(&self, other: &Self) -> bool {
        let key = |journal: &Self| (journal.0.as_ref()).map(|entry| (entry.count, entry.digest));
        key(self) == key(other)
    }
}

/// One entry at a time, where the usual way would take a frame of the stack for each.
impl Drop for Journal {
    fn drop(&mut self) {
        while let Some(mut entry) = self.0.take().and_then(Rc::into_inner) {
            self.0 = entry.earlier.0.take();
        }
    }
}

impl Journal {
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |entry| entry.count)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn push(&mut self, text: String) {
        let earlier = self.0.as_ref().map_or(0, |entry| entry.digest);
        *self = Self(Some(Rc::new(Entry {
            digest: digest(&[&earlier.to_be_bytes(), text.as_bytes()].concat()),
            text,
            count: self.len() + 1,
            earlier: self.clone(),
        })));
    }

    /// What follows `prefix` in the last entry, which is taken off if it starts so.
    fn pop_after(&mut self, prefix: &str) -> Option<String> {
        let last = self.0.clone()?;
        let rest = last.text.strip_prefix(prefix)?.to_owned();
        *self = last.earlier.clone();
        Some(rest)
    }

    /// Notes `action`, unless it is only a look round.
    pub fn record(&mut self, action: &Action) -> Result<(), Refusal> {
        let (name, args) = match serde_json::to_value(action) {
            Ok(Value::String(name)) => (name, Map::new()),
            Ok(Value::Object(call))
                if let Some((name, Value::Object(args))) = call.clone().into_iter().next() =>
            {
                (name, args)
            }
            _ => return Ok(()),
        };
        if self.len() >= MOST_ENTRIES {
            return Err(refusal!(
                "A lesson holds at most {MOST_ENTRIES} commands. Hand this one in."
            ));
        }
        let pair = |(name, value): (String, Value)| match value {
            Value::Null => None,
            Value::String(text) => Some((name, text)),
            Value::Bool(on) => Some((name, on.to_string())),
            number => Some((name, written::number(number.as_f64()?))),
        };
        let args = link::encode(&args.into_iter().filter_map(pair).collect());
        let entry = format!("{name};{}", args.replace('&', ";"));
        // Typing is noted once, as it ends. Arguments are in the order of their names, with `text` last.
        if let Some((target, _)) = entry.split_once(";text=") {
            self.pop_after(&format!("{target};text="));
        }
        self.push(entry.trim_end_matches(';').to_owned());
        Ok(())
    }

    /// Notes time that frames have passed, as one `wait`.
    pub fn pass(&mut self, seconds: f64) {
        let mut longer = self.clone();
        let before = longer
            .pop_after(WAIT)
            .and_then(|text| text.parse::<f64>().ok());
        match before
            .map(|before| before + seconds)
            .filter(|&sum| sum <= LONGEST_SECONDS)
        {
            Some(sum) => {
                *self = longer;
                self.push(format!("{WAIT}{}", written::number(sum)));
            }
            None => self.push(format!("{WAIT}{}", written::number(seconds))),
        }
    }

    /// Its entries, with spaces between them.
    pub fn link(&self) -> String {
        let entries = std::iter::successors(self.0.as_deref(), |entry| entry.earlier.0.as_deref());
        let mut texts = Vec::from_iter(entries.map(|entry| &*entry.text));
        texts.reverse();
        texts.join(" ")
    }

    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        let mut journal = Self::default();
        for entry in text.split_whitespace() {
            // Time can pass after the last command that there is room for.
            if journal.len() >= 2 * MOST_ENTRIES {
                return Err(refusal!("It has too many commands."));
            }
            journal.push(entry.to_owned());
        }
        Ok(journal)
    }
}
