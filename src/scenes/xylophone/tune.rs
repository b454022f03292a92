//! A tune, as a link holds it: by its name, or as the strikes that were recorded.

use super::helix::BARS;
use super::instrument::Instrument;
use crate::options::{Refusal, typed};
use crate::refusal;
use std::fmt;
use std::rc::Rc;

pub const MOST_NOTES: usize = 5000;
/// A longer silence is kept as this, in ms.
pub const LONGEST_REST: u32 = 60_000;

/// Notes are semitones above the root, with their length in beats after a `:` unless it is 1.
pub struct Melody {
    pub id: &'static str,
    pub title: &'static str,
    beat_ms: f32,
    notes: &'static str,
}

/// All lie on the pentatonic scale. Links name them, so a released one never changes.
pub static MELODIES: [Melody; 4] = [
    Melody {
        id: "ripples",
        title: "Ripples",
        beat_ms: 170.0,
        notes: "0 7 12 16 19 16 12 7 2 9 14 19 21 19 14 9 4 12 16 21 24 21 16 12 7 14 19 26 28:2 26:2 \
                24 19 16 12 21 16 14 9 19 14 12 7 16 12 9 4 2 7 9 14 16 19 21 26 24:3 12:5",
    },
    Melody {
        id: "amazing-grace",
        title: "Amazing Grace",
        beat_ms: 270.0,
        notes: "7:2 12:4 16 12 16:4 14:2 12:4 9:2 7:4 7:2 12:4 16 12 16:4 14:2 19:10 16:2 \
                19:3 16 19 16 12:4 7:2 9:3 12 12 9 7:4 7:2 12:4 16 12 16:4 14:2 12:6",
    },
    Melody {
        id: "auld-lang-syne",
        title: "Auld Lang Syne",
        beat_ms: 270.0,
        notes: "7:2 12:3 12 12:2 16:2 14:3 12 14:2 16:2 12:3 12 16:2 19:2 21:6 21:2 \
                19:3 16 16:2 12:2 14:3 12 14:2 16:2 12:3 9 9:2 7:2 12:6",
    },
    Melody {
        id: "jasmine-flower",
        title: "Jasmine Flower",
        beat_ms: 290.0,
        notes: "16:2 16 19 21 24 24 21 19:2 19 21 19:4 16:2 16 19 21 24 24 21 19:2 19 21 19:4 \
                19:2 19:2 19:2 16 19 21:2 21:2 19:4 16:2 14 16 19:2 16 14 12:2 12 14 12:4",
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// Since the last one.
    pub wait_ms: u32,
    pub bar: usize,
    pub strength_percent: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tune {
    #[default]
    None,
    /// An index into [`MELODIES`].
    Named(usize),
    Recorded(Rc<[Beat]>),
}

impl Tune {
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        if text.is_empty() || typed::same(text, "none") {
            return Ok(Self::None);
        } else if !text.starts_with(|first: char| first.is_ascii_digit()) {
            return typed::choice(text, MELODIES.iter().map(|melody| melody.id)).map(Self::Named);
        } else if text.split(',').nth(MOST_NOTES).is_some() {
            return Err(refusal!("it has more than {MOST_NOTES} notes."));
        }
        let beats = text.split_terminator(',').map(|note| {
            Beat::read(note).ok_or_else(|| {
                refusal!(
                    "{} is not a wait in ms, a bar and a strength in per cent, such as 250:21:70.",
                    typed::quoted(note)
                )
            })
        });
        beats.collect::<Result<_, _>>().map(Self::Recorded)
    }

    /// A named tune takes the nearest notes that the `instrument` is tuned to.
    pub fn beats(&self, instrument: &Instrument) -> Rc<[Beat]> {
        match self {
            Self::None => Rc::default(),
            Self::Named(index) => MELODIES[*index].beats(instrument),
            Self::Recorded(beats) => beats.clone(),
        }
    }
}

impl fmt::Display for Tune {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => out.write_str("none"),
            Self::Named(index) => out.write_str(MELODIES[*index].id),
            Self::Recorded(beats) => beats.iter().enumerate().try_for_each(|(index, beat)| {
                let comma = if index == 0 { "" } else { "," };
                let (wait, bar, strength) = (beat.wait_ms, beat.bar, beat.strength_percent);
                write!(out, "{comma}{wait}:{bar}:{strength}")
            }),
        }
    }
}

impl Beat {
    fn read(text: &str) -> Option<Self> {
        let mut numbers = text.split(':').map(|part| part.trim().parse::<u32>().ok());
        let mut up_to = |most: u32| numbers.next()?.filter(|&number| number <= most);
        let beat = Self {
            wait_ms: up_to(LONGEST_REST)?,
            bar: up_to(BARS as u32 - 1)? as usize,
            strength_percent: up_to(100)? as u8,
        };
        numbers.next().is_none().then_some(beat)
    }
}

impl Melody {
    fn beats(&self, instrument: &Instrument) -> Rc<[Beat]> {
        /// Time for the helix to reach the first note, in ms.
        const LEAD_IN: u32 = 400;
        let mut wait_ms = LEAD_IN;
        let beat = |(index, note): (usize, &str)| {
            let (pitch, length) = note.split_once(':').unwrap_or((note, "1"));
            let [pitch, length] = [pitch, length].map(|text| text.parse().expect("it is tested"));
            let bars = instrument.bars_nearest(pitch);
            let lasts = (length as f32 * self.beat_ms) as u32;
            Beat {
                wait_ms: std::mem::replace(&mut wait_ms, lasts),
                // Several bars have each note, and take it in turn.
                bar: bars[index % bars.len()],
                strength_percent: 55 + 8 * length.min(4) as u8,
            }
        };
        self.notes
            .split_whitespace()
            .enumerate()
            .map(beat)
            .collect()
    }
}
