//! A sound track, made a stretch at a time and not in real time.

use super::{Note, Synth};
use glam::Vec2;

pub struct Track {
    synth: Synth,
    seconds: f64,
    /// How many samples have been handed out, and those of the last block that are left over.
    given: usize,
    ahead: Vec<Vec2>,
}

impl Default for Track {
    fn default() -> Self {
        Self {
            synth: Synth::new(Self::SAMPLE_RATE as f32),
            seconds: 0.0,
            given: 0,
            ahead: Vec::new(),
        }
    }
}

impl Track {
    pub const SAMPLE_RATE: u32 = 48_000;

    /// The next `seconds`, left and right in turn. The notes' delays count from its start.
    pub fn extend(&mut self, notes: Vec<Note>, seconds: f64) -> Vec<f32> {
        let lead = self.ahead.len() as f32 / Self::SAMPLE_RATE as f32;
        for note in notes {
            let delay = note.delay - lead;
            self.synth.strike(Note { delay, ..note });
        }
        self.seconds += seconds;
        let count = (self.seconds * f64::from(Self::SAMPLE_RATE)).round() as usize - self.given;
        self.given += count;
        while self.ahead.len() < count {
            self.ahead.extend(self.synth.render());
        }
        (self.ahead.drain(..count).flat_map(<[f32; 2]>::from)).collect()
    }
}
