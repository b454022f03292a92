//! The page's scrolling in place of time.

use super::{Input, Setting};
use crate::options::{Kind, Options, Spec};

/// An effect's `scrub`, and how far the page has been scrolled.
#[derive(Clone, Copy, Default)]
pub struct Scrub {
    gain: f64,
    /// In heights of the window.
    scrolled: f64,
    is_held: bool,
    is_filmed: bool,
}

impl Scrub {
    /// The `description` says what a height of the window does at 1.
    pub const fn option(description: &'static str) -> Spec {
        Spec {
            name: "scrub",
            label: "Scrub",
            description,
            kind: Kind::Number {
                default: 0.0,
                range: [0.0, 10.0],
                good: [0.0, 3.0],
                step: 0.1,
                unit: "",
            },
        }
    }

    pub fn configure(&mut self, options: &Options, setting: &Setting) {
        self.gain = options.number("scrub");
        self.is_held = options.is_paused() || setting.reduced_motion;
        self.is_filmed = setting.video_seconds().is_some();
    }

    /// Whether the event moved the scene.
    pub fn input(&mut self, input: &Input) -> bool {
        let before = self.amount();
        if let &Input::Scrolled(heights) = input
            && heights.is_finite()
            && !self.is_held
        {
            self.scrolled = heights;
        }
        self.amount() != before
    }

    /// A video runs on time all the same.
    pub fn stops_time(&self) -> bool {
        self.gain > 0.0 && !self.is_filmed
    }

    pub fn amount(&self) -> f64 {
        self.gain * self.scrolled
    }
}
