//! Struck bars and glassware, synthesised from their modes: samples from numbers.

mod limiter;
mod room;
mod track;
mod tuning;
mod vessel;
mod voice;

pub use track::Track;
pub use tuning::{ROOTS, SCALES, Tuning};
pub use vessel::{Glassware, tapped_vessel};
pub use voice::Timbre;

use glam::Vec2;
use limiter::Limiter;
use room::Room;
use voice::Voice;

/// Frames in a block, as Web Audio asks for them.
pub const BLOCK: usize = 128;
/// Left and right.
pub type Block = [Vec2; BLOCK];

/// Past this many, the faintest voice is damped to make room.
const MOST_VOICES: usize = 24;
/// Seconds after the last voice until the room has fallen silent too.
const TAIL: f32 = 1.5;

/// What sound is to a scene, which decides how it is switched on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Silent,
    /// Heard only once the visitor uses the sound switch.
    Incidental,
    /// Playing it with a click, a tap or a key also switches sound on.
    Instrument,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub hz: f32,
    /// From 0 to 1. Harder is louder and brighter.
    pub strength: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
    pub timbre: Timbre,
    /// Seconds to wait, so that the notes of one fast sweep come as a run and not a chord.
    pub delay: f32,
}

pub struct Synth {
    sample_rate: f32,
    voices: Vec<Voice>,
    room: Room,
    limiter: Limiter,
    /// Seconds since the last voice ended.
    quiet: f32,
}

impl Synth {
    pub fn new(sample_rate: f32) -> Self {
        Self {
            sample_rate,
            voices: Vec::with_capacity(4 * MOST_VOICES),
            room: Room::new(sample_rate),
            limiter: Limiter::new(sample_rate),
            quiet: TAIL,
        }
    }

    pub fn strike(&mut self, note: Note) {
        let Some(voice) = Voice::new(note, self.sample_rate) else {
            return;
        };
        let ringing = self.voices.iter_mut().filter(|voice| !voice.is_damped());
        if ringing.count() >= MOST_VOICES {
            let ringing = self.voices.iter_mut().filter(|voice| !voice.is_damped());
            if let Some(faintest) = ringing.min_by(|a, b| a.level().total_cmp(&b.level())) {
                faintest.damp(self.sample_rate);
            }
            self.voices.retain(Voice::is_audible);
        }
        self.voices.push(voice);
        self.quiet = 0.0;
    }

    /// The next block. No sample reaches full scale.
    pub fn render(&mut self) -> Block {
        let mut block = [Vec2::ZERO; BLOCK];
        if self.quiet >= TAIL {
            return block;
        }
        for voice in &mut self.voices {
            voice.add_to(&mut block);
        }
        self.voices.retain(Voice::is_audible);
        if self.voices.is_empty() {
            self.quiet += BLOCK as f32 / self.sample_rate;
        }
        self.room.add_to(&mut block);
        self.limiter.limit(block)
    }
}
