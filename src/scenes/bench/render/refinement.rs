//! What each frame adds to the picture. None at rest costs much more than a moving one, so that
//! a touch is answered soon.
//!
//! The light gets its finer photons first. Then come rounds. Each adds a sample to the mean, and for
//! each of its first forks, how the mirrored branch differs from what the sample looked up for it.
//! The later rounds are only for quads that still show grain.

use super::tables::Sampling;
use bytemuck::Zeroable;
use glam::Vec2;

/// A pause in a drag looks like rest, so this many frames are drawn as moving ones.
const MOVING: u32 = 2;
/// The frames that trace the finer photons. The next one sums them.
pub const LIGHT_SLICES: u32 = 6;
/// By this frame the light has its finer photons.
pub const FIRST_ROUND: u32 = MOVING + LIGHT_SLICES + 1;
const FORKS: u32 = 4;
/// For each round, the frames that each of its draws is spread over, and the grain that a quad must
/// show after it to be chosen for the next.
const ROUNDS: [(u32, Option<f32>); 8] = [
    (2, None),
    (2, Some(0.02)),
    (2, None),
    (2, Some(0.05)),
    (1, None),
    (1, None),
    (1, None),
    (1, None),
];
/// The picture fades from the history buffer to the mean between the ends of these rounds.
const FADE: [usize; 2] = [0, 5];
pub const REFINEMENTS: u32 = first_frame_of(ROUNDS.len()) - 1;

const fn first_frame_of(round: usize) -> u32 {
    match round {
        0 => FIRST_ROUND,
        _ => first_frame_of(round - 1) + ROUNDS[round - 1].0 * (1 + FORKS),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// Half of the pixels are traced, and blended into the history buffer.
    Move,
    /// This slice of the finer photons is traced, or all of them are summed.
    Light(u32),
    Round(Draw),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Draw {
    round: usize,
    /// The fork at which it takes the mirrored branch.
    pub branch: Option<u32>,
    /// Which part of the cells this frame traces, and of how many.
    pub slice: u32,
    pub slices: u32,
}

impl Draw {
    pub fn is_first(self) -> bool {
        self.round == 0 && self.branch.is_none() && self.slice == 0
    }

    /// If quads are chosen after it, the grain that they must show.
    pub fn most_grain(self) -> Option<f32> {
        let ends_round = self.branch == Some(FORKS - 1) && self.slice + 1 == self.slices;
        ROUNDS[self.round].1.filter(|_| ends_round)
    }
}

impl Step {
    pub fn of(frame: u32) -> Self {
        match (0..ROUNDS.len()).rfind(|&round| first_frame_of(round) <= frame) {
            None => frame.checked_sub(MOVING).map_or(Self::Move, Self::Light),
            Some(round) => {
                let (turn, slices) = (frame - first_frame_of(round), ROUNDS[round].0);
                Self::Round(Draw {
                    round,
                    branch: (turn / slices).checked_sub(1),
                    slice: turn % slices,
                    slices,
                })
            }
        }
    }
}

impl Sampling {
    /// For the frame of this `refinement`, after so many `moves`.
    pub(super) fn new(refinement: u32, moves: u32) -> Self {
        let [start, end] = FADE.map(|round| first_frame_of(round + 1) as f32);
        let plain = Self {
            share: 1.0,
            branch: -1,
            fade: ((refinement as f32 + 1.0 - start) / (end - start)).clamp(0.0, 1.0),
            ..Self::zeroed()
        };
        match Step::of(refinement) {
            Step::Move => Self {
                // Each offset is followed by its opposite, so that the history buffer stays centred.
                jitter: 0.7 * spread_out(moves / 2) * [1.0, -1.0][moves as usize % 2],
                is_checkered: 1.0,
                parity: (moves % 2) as f32,
                ..plain
            },
            Step::Light(_) => plain,
            Step::Round(draw) => Self {
                jitter: 1.2 * spread_out(draw.round as u32),
                share: 1.0 / (draw.round + 1) as f32,
                branch: draw.branch.map_or(-1, u32::cast_signed),
                random: spread_out(draw.round as u32 ^ 1).y + 0.5,
                is_masked: (ROUNDS[..draw.round].iter())
                    .any(|(_, grain)| grain.is_some())
                    .into(),
                most_grain: draw.most_grain().unwrap_or_default(),
                ..plain
            },
        }
    }
}

/// Sobol's first eight points, across a square of side 1. The first two and the first four are even too.
fn spread_out(index: u32) -> Vec2 {
    const POINTS: [[u8; 2]; 8] = [
        [2, 2],
        [6, 6],
        [4, 0],
        [0, 4],
        [3, 7],
        [7, 3],
        [5, 5],
        [1, 1],
    ];
    Vec2::from(POINTS[index as usize % 8].map(|eighths| (f32::from(eighths) - 3.5) / 8.0))
}
