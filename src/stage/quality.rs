//! Holds the frame rate on a weak GPU by drawing moving frames at a lower resolution.
//! A smaller size is kept only if it makes frames come faster.

/// Shares of the full resolution, along each side. Each has about 0.7 of the last one's pixels.
const SHARES: [f32; 6] = [1.0, 0.84, 0.7, 0.59, 0.5, 0.42];
/// Frames further apart than this are too slow: 60 Hz with some room.
const SLOW_FRAME: f64 = 1.0 / 45.0;
/// The median of this many frames decides, so that a hitch changes nothing.
const WINDOW: usize = 9;
/// Seconds of fast frames before a sharper level is tried, in case the load has passed.
const PATIENCE: f64 = 10.0;
/// Before the size first falls, this many frames are left undrawn, to time the screen alone.
const IDLE_FRAMES: u32 = 3;

#[derive(Default)]
pub struct Quality {
    level: usize,
    /// Times between frames, shortest first.
    recent: Vec<f64>,
    /// The time between frames at each level that was found too slow.
    slow_frames: [f64; SHARES.len()],
    /// The time between frames that no resolution improves, as on a screen that saves power.
    least_frame: f64,
    /// How many frames are still to be left undrawn, and the shortest so far.
    idle: Option<(u32, f64)>,
    fast_seconds: f64,
    raised: bool,
    /// The level has come down after going up. It stays down, so it cannot oscillate.
    settled: bool,
}

impl Quality {
    pub fn share(&self) -> f32 {
        SHARES[self.level]
    }

    /// Whether the next frame should be left undrawn.
    pub fn is_idle(&self) -> bool {
        self.idle.is_some()
    }

    /// Takes the seconds between two moving frames, of a scene that wants them `interval` apart.
    pub fn observe(&mut self, elapsed: f64, interval: f64) {
        if let Some((left, shortest)) = self.idle.take() {
            return self.time_screen(left - 1, elapsed.min(shortest), interval);
        }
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
        if self.is_slow(frame, interval) {
            self.slow_frames[self.level] = frame;
            match self.level {
                0 => self.idle = Some((IDLE_FRAMES, f64::INFINITY)),
                _ => self.lower(),
            }
        } else {
            self.fast_seconds += seconds;
            if self.level > 0 && !self.settled && self.fast_seconds > PATIENCE {
                self.level -= 1;
                self.fast_seconds = 0.0;
                self.raised = true;
            }
        }
    }

    fn is_slow(&self, frame: f64, interval: f64) -> bool {
        frame > (SLOW_FRAME + interval).max(1.25 * self.least_frame)
    }

    fn time_screen(&mut self, left: u32, shortest: f64, interval: f64) {
        if left > 0 {
            self.idle = Some((left, shortest));
            return;
        }
        // Longer than this, it is more likely that the GPU had not caught up.
        if shortest < 2.0 * SLOW_FRAME {
            self.least_frame = self.least_frame.max(shortest);
        }
        if self.is_slow(self.slow_frames[0], interval) {
            self.lower();
        }
    }

    fn lower(&mut self) {
        self.settled |= self.raised;
        self.fast_seconds = 0.0;
        if self.level + 1 < SHARES.len() {
            self.level += 1;
            return;
        }
        self.least_frame = self.slow_frames[self.level];
        let is_as_fast = |&frame: &f64| frame < 1.1 * self.least_frame;
        self.level = (self.slow_frames.iter().position(is_as_fast)).unwrap_or(self.level);
    }
}
