//! What the shell asks of a scene. A scene knows nothing of the DOM, so it also runs natively.

use super::{AnyEditor, Control, Input};
use crate::gpu::Frame;
use crate::options::{Options, Preset, Spec};
use crate::sound::{Note, Role};
use glam::{UVec2, Vec2};
use std::any::Any;

/// A scene's line in the list.
pub struct Entry {
    pub id: &'static str,
    pub title: &'static str,
    /// What the canvas shows, for someone who cannot see it.
    pub description: &'static str,
    /// One line on how to use it, and one more for a visitor who has a keyboard.
    pub hint: &'static str,
    pub keys: &'static str,
    pub gestures: Gestures,
    pub options: &'static [Spec],
    pub presets: &'static [Preset],
    /// The names that its document loads. The element has a property for each.
    pub parameters: fn() -> Vec<String>,
    pub new: fn(Options) -> Box<dyn AnyEditor>,
}

/// How much of the pointer a scene wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gestures {
    /// It follows the pointer anywhere on the page, even beneath content, and takes nothing.
    Watch,
    /// It takes drags, the wheel and keys.
    Take,
}

/// Where a scene is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// In CSS pixels; never zero.
    pub size: Vec2,
    pub reduced_motion: bool,
    /// Whether the main pointer is a finger.
    pub handheld: bool,
    pub export: Option<Export>,
}

/// A picture or a video to be saved. It holds all of the subject that the canvas does, and no cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Export {
    /// The canvas's size.
    pub seen: Vec2,
    /// A video's length.
    pub seconds: Option<f64>,
}

impl Setting {
    /// As high, but with the shape of `size`.
    pub fn reframed(self, size: UVec2) -> Self {
        Self {
            size: size.as_vec2() * (self.size.y / size.y as f32),
            ..self
        }
    }

    pub fn video_seconds(&self) -> Option<f64> {
        self.export?.seconds
    }
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            size: Vec2::new(1280.0, 720.0),
            reduced_motion: false,
            handheld: false,
            export: None,
        }
    }
}

/// How a scene moves and looks. [`super::Editable`] adds what a visitor makes of it.
pub trait Scene {
    /// Called before anything else, and whenever an option or the setting changes.
    fn configure(&mut self, options: &Options, setting: &Setting);

    /// Whether the scene used the event. If it did, the picture is drawn again.
    fn input(&mut self, input: &Input) -> bool;

    /// The second at which the next event or action happens, on any steady clock.
    fn set_clock(&mut self, _seconds: f64) {}

    fn advance(&mut self, seconds: f64);

    /// Whether advancing would change nothing. A still scene gets no frames.
    fn is_still(&self) -> bool;

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot);

    /// Polled before `read` until it is true, for readings that must come back from the GPU.
    fn fetch_readings(&mut self, _gpu: &crate::gpu::Gpu, _renderer: &mut RendererSlot) -> bool {
        true
    }

    /// How many more times a still picture is drawn, to refine it.
    fn refinements(&self) -> u32 {
        0
    }

    /// The least time between frames, in seconds.
    fn frame_interval(&self) -> f64 {
        0.0
    }

    /// How long a video of it is, in seconds, unless a length is asked for.
    fn running_time(&self) -> f64 {
        10.0
    }

    /// The scene's own controls, with their present values.
    fn controls(&self) -> Vec<Control> {
        Vec::new()
    }

    /// From 0 to 1, while it needs more frames to catch up with its document, even if paused.
    fn progress(&self) -> Option<f32> {
        None
    }

    /// Results to show and announce, such as "clean tube: 3.3 mL, blue".
    fn take_messages(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn sound(&self) -> Role {
        Role::Silent
    }

    /// The notes struck since the last call.
    fn take_notes(&mut self) -> Vec<Note> {
        Vec::new()
    }
}

/// Holds a scene's GPU objects. The shell empties it when the device is lost.
#[derive(Default)]
pub struct RendererSlot(Option<Box<dyn Any>>);

impl RendererSlot {
    pub fn get_or_build<R: Any>(&mut self, build: impl FnOnce() -> R) -> &mut R {
        (self.0.get_or_insert_with(|| Box::new(build())))
            .downcast_mut()
            .expect("a scene has one type of renderer")
    }
}
