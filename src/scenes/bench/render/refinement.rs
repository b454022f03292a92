//! What each still frame adds to the picture. Each is one draw, so that a touch is answered soon.
//!
//! The first add a sample to every traced pixel. Each of the rest traces one mirrored branch of one of
//! those samples, and adds how that differs from what the sample looked up for it.

use glam::Vec2;

/// The samples that have their branches traced, and the forks of each at which that is done.
const SAMPLES: u32 = 8;
const FORKS: u32 = 4;
/// From this frame the light has its finer photons, and the table's images their highlights.
pub const FIRST_FINE: u32 = 2;
const FIRST_BRANCH: u32 = FIRST_FINE + SAMPLES;
pub const REFINEMENTS: u32 = FIRST_BRANCH + SAMPLES * FORKS - 1;

pub struct Refinement {
    /// From the pixel's centre.
    pub jitter: Vec2,
    /// Of the mean.
    pub share: f32,
    /// The fork at which it takes the mirrored branch.
    pub branch: Option<u32>,
    /// From 0 to 1, and evenly spread over the samples.
    pub random: f32,
}

impl Refinement {
    pub fn of(number: u32) -> Self {
        let (sample, count, branch) = match number {
            // A pause in a drag looks like rest, so this keeps most of the moving frame's edges.
            ..FIRST_FINE => (number, 4, None),
            // The mean starts again, from what it had as one sample.
            FIRST_FINE..FIRST_BRANCH => (number, number + 2 - FIRST_FINE, None),
            _ => {
                let turn = number - FIRST_BRANCH;
                (FIRST_FINE + turn / FORKS, SAMPLES + 1, Some(turn % FORKS))
            }
        };
        // Roberts's R2 sequence, which starts at the pixel's centre, and multiples of the golden ratio.
        let place = (0.5 + Vec2::new(0.754_877_7, 0.569_840_3) * sample as f32).fract();
        Self {
            jitter: 1.2 * (place - 0.5),
            share: 1.0 / count as f32,
            branch,
            random: (0.618034 * sample as f32).fract(),
        }
    }
}
