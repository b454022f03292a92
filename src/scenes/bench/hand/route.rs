//! The way from a vessel's place to where it pours, over whatever stands between.

use super::clearance::lift_needed;
use super::motion::{EASE_ACCELERATION, Envelope, ease};
use super::tilt::leaning;
use crate::liquid::{MM, Pose};
use crate::scenes::bench::layout::Layout;
use glam::DVec3;

/// Seconds between the points at which clearance is measured.
const BEAT: f64 = 0.065;
const SOFTNESS: usize = 2;
/// The vessel only rises, or only sinks, for this long at each end.
const CLIMB: f64 = 4.0 * SOFTNESS as f64 * BEAT;
/// Sideways, in m/s². It tips the surface by under five degrees.
const GENTLE: f64 = 0.8;
/// A higher lift is made more slowly, with the same acceleration.
const BRISK_LIFT: f64 = 130.0 * MM;
/// Left under a vessel on the move.
const HEADROOM: f64 = 4.0 * MM;

#[derive(Clone, Debug)]
pub struct Route {
    from: DVec3,
    to: DVec3,
    side: DVec3,
    tilt: f64,
    crossing: f64,
    heights: Envelope,
    /// By how much it is slowed for a high lift.
    slowness: f64,
}

impl Route {
    /// It ends at `to`, leaning by `tilt` towards `side`.
    pub fn new(layout: &Layout, vessel: usize, to: DVec3, side: DVec3, tilt: f64) -> Self {
        let from = layout[vessel].home();
        let seconds = (EASE_ACCELERATION * (to - from).with_y(0.0).length() / GENTLE)
            .sqrt()
            .max(0.9);
        let beats = (seconds / BEAT).ceil();
        let mut route = Self {
            from,
            to,
            side,
            tilt,
            crossing: beats * BEAT,
            heights: Envelope::over(&[0.0], 1),
            slowness: 1.0,
        };
        let mut heights = vec![from.y; 4 * SOFTNESS];
        for beat in 0..beats as usize {
            // Between two beats a vessel can pass right over something thin.
            let needed = [0.0, 0.5].map(|half| {
                let share = ease((beat as f64 + half) / beats);
                let spare = HEADROOM * (20.0 * (1.0 - share)).min(1.0);
                let clear = lift_needed(layout, vessel, &route.on_table(share)) + spare;
                clear.max(from.y + (to.y - from.y) * share)
            });
            heights.push(needed[0].max(needed[1]));
        }
        heights.extend([to.y; 4 * SOFTNESS + 1]);
        let highest = heights.iter().copied().fold(BRISK_LIFT, f64::max);
        route.slowness = (highest / BRISK_LIFT).sqrt();
        route.heights = Envelope::over(&heights, SOFTNESS);
        route
    }

    pub fn seconds(&self) -> f64 {
        (self.crossing + 2.0 * CLIMB) * self.slowness
    }

    pub fn pose(&self, seconds: f64) -> Pose {
        let seconds = seconds / self.slowness;
        let mut pose = self.on_table(ease((seconds - CLIMB) / self.crossing));
        pose.position.y = self.heights.at(seconds / BEAT);
        pose
    }

    fn on_table(&self, share: f64) -> Pose {
        Pose {
            position: self.from.lerp(self.to, share).with_y(0.0),
            rotation: leaning(self.side, self.tilt * share),
        }
    }
}
