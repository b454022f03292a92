//! Holds the frame rate on a weak GPU by drawing moving frames at a lower resolution.

/// Shares of the full resolution, along each side. Each has about 0.7 of the last one's pixels.
const SHARES: [f32; 6] = [1.0, 0.84, 0.7, 0.59, 0.5, 0.42];
/// Frames further apart than this are too slow: 60 Hz with some room.
const SLOW_FRAME: f64 = 1.0 / 45.0;
/// The median of this many frames decides, so that a hitch changes nothing.
const WINDOW: usize = 9;
/// Seconds of fast frames before a sharper level is tried, in case the load has passed.
const PATIENCE: f64 = 10.0;

#[derive(Default)]
pub struct Quality {
    level: usize,
    /// Times between frames, shortest first.
    recent: Vec<f64>,
    /// The time between frames at full resolution, when that was found too slow.
    full_size_frame: f64,
    /// The time between frames that no resolution improves, as on a screen that saves power.
    screen_frame: Option<f64>,
    fast_seconds: f64,
    raised: bool,
    /// The level has come down after going up. It stays down, so it cannot oscillate.
    settled: bool,
}

impl Quality {
    pub fn share(&self) -> f32 {
        SHARES[self.level]
    }

    /// Takes the seconds between two moving frames, of a scene that wants them `interval` apart.
    pub fn observe(&mut self, elapsed: f64, interval: f64) {
        let place = self.recent.partition_point(|&other| other < elapsed);
        self.recent.insert(place, elapsed);
        // On a very slow GPU, a whole window would take too long to wait for.
        let long = self.recent.len() >= 3 && self.recent.iter().sum::<f64>() > 0.5;
        if self.recent.len() < WINDOW && !long {
            return;
        }
        let frame = self.recent[self.recent.len() / 2];
        let seconds = frame * self.recent.len() as f64;
        self.recent.clear();
        if frame > (SLOW_FRAME + interval).max(1.25 * self.screen_frame.unwrap_or(0.0)) {
            self.lower(frame);
        } else {
            self.fast_seconds += seconds;
            if self.level > 0 && !self.settled && self.fast_seconds > PATIENCE {
                self.level -= 1;
                self.fast_seconds = 0.0;
                self.raised = true;
            }
        }
    }

    fn lower(&mut self, frame: f64) {
        self.settled |= self.raised;
        self.fast_seconds = 0.0;
        if self.level == 0 {
            self.full_size_frame = frame;
        }
        if self.level + 1 < SHARES.len() {
            self.level += 1;
        } else if self.screen_frame.is_none()
            && frame > 0.9 * self.full_size_frame
            && frame < 2.0 * SLOW_FRAME
        {
            self.screen_frame = Some(frame);
            self.level = 0;
        }
    }
}
