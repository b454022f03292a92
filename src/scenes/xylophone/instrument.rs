//! The bars' notes, and what is left of each one's last strike.

use super::helix::BARS;
use crate::sound::{Note, Timbre, Tuning};
use glam::Vec2;

const OCTAVES: usize = 3;
/// The pendulum's decay per second, and its radians a second.
const PENDULUM: Vec2 = Vec2::new(4.5, 16.0);
/// A struck bar's own colour falls by e in this many seconds.
const FLASH_LIFE: f32 = 0.55;
/// Seconds after which nothing of a strike can be seen.
const AT_REST: f32 = 3.5;

/// One blow, from a pointer, a key or a script.
#[derive(Clone, Copy)]
pub struct Strike {
    pub bar: usize,
    pub strength: f32,
    /// Which way across its face the bar is pushed: 1 or -1.
    pub direction: f32,
    /// How much of the bar's colour shows at once, without the wake.
    pub flash: f32,
    pub pan: f32,
    pub delay: f32,
}

#[derive(Clone, Copy)]
pub struct Ringing {
    /// Seconds since the strike.
    pub age: f32,
    /// The swing's cosine and sine parts at the strike, as shares of a full swing.
    swing: Vec2,
    flash: f32,
}

impl Ringing {
    /// A damped pendulum's, as a share of a full swing.
    pub fn angle(&self) -> f32 {
        self.swing.dot(Vec2::from_angle(PENDULUM.y * self.age)) * (-PENDULUM.x * self.age).exp()
    }

    pub fn flash(&self) -> f32 {
        self.flash * (-self.age / FLASH_LIFE).exp()
    }
}

pub struct Instrument {
    pub tuning: Tuning,
    pub timbre: Timbre,
    pub bars: [Ringing; BARS],
    pub strikes: u64,
    /// The last bar struck, and its pitch.
    pub last_note: Option<(usize, f32)>,
    /// Waiting to be heard.
    pub notes: Vec<Note>,
}

impl Instrument {
    const STILL: Ringing = Ringing {
        age: AT_REST,
        swing: Vec2::ZERO,
        flash: 0.0,
    };

    pub fn new() -> Self {
        Self {
            tuning: Tuning {
                semitones: &[0],
                root: 0,
            },
            timbre: Timbre::Glass,
            bars: [Self::STILL; BARS],
            strikes: 0,
            last_note: None,
            notes: Vec::new(),
        }
    }

    /// How many notes of the scale a bar is above the root.
    pub fn degree(&self, bar: usize) -> usize {
        bar * OCTAVES * self.tuning.semitones.len() / BARS
    }

    /// The bars whose note is nearest to `semitones` above the root.
    pub fn bars_nearest(&self, semitones: usize) -> Vec<usize> {
        let off = |degree: &usize| (self.tuning.semitones_above_root(*degree)).abs_diff(semitones);
        let nearest = (0..BARS).map(|bar| self.degree(bar)).min_by_key(off);
        Vec::from_iter((0..BARS).filter(|&bar| Some(self.degree(bar)) == nearest))
    }

    pub fn strike(&mut self, strike: Strike) {
        let ringing = &mut self.bars[strike.bar];
        // A bar that is still swinging starts again from where it has got to.
        *ringing = Ringing {
            age: 0.0,
            swing: Vec2::new(ringing.angle(), strike.strength * strike.direction),
            flash: strike.flash.max(ringing.flash()),
        };
        let hz = self.tuning.hz(self.degree(strike.bar));
        self.strikes += 1;
        self.last_note = Some((strike.bar, hz));
        if self.notes.len() == BARS {
            self.notes.remove(0);
        }
        self.notes.push(Note {
            hz,
            strength: strike.strength,
            pan: strike.pan,
            timbre: self.timbre,
            delay: strike.delay,
        });
    }

    pub fn advance(&mut self, seconds: f64) {
        for ringing in &mut self.bars {
            ringing.age += seconds as f32;
            if ringing.age >= AT_REST {
                *ringing = Self::STILL;
            }
        }
    }

    pub fn is_still(&self) -> bool {
        self.bars.iter().all(|ringing| ringing.age >= AT_REST)
    }
}
