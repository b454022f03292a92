//! One scene as a visitor meets it: its options, its link, its clock and its frames.

mod frames;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod looks;
mod pace;
mod quality;
mod video;

#[cfg(not(target_arch = "wasm32"))]
pub use headless::Picture;
pub use quality::Quality;
pub use video::{Shoot, size_in};

use crate::gpu::Gpu;
use crate::link::{self, Link, Parameters};
use crate::options::{Kind, Options, Refusal, Spec, Value, typed};
use crate::scenes::{
    AnyEditor, CommonReadings, Entry, Gesture, Input, RendererSlot, SCENES, Scene, Setting,
};
use crate::sound::Note;
use pace::Pace;
use video::Video;

const MOST_NOTICES: usize = 50;

/// The options that every scene has.
pub static COMMON_OPTIONS: [Spec; 2] = [
    Spec {
        name: "paused",
        label: "Paused",
        description: "Stops time.",
        kind: Kind::Switch { default: false },
    },
    Spec {
        name: "scale",
        label: "Scale",
        description: "Drawn pixels per CSS pixel. At 0 it follows the screen and the frame rate.",
        kind: Kind::Number {
            default: 0.0,
            range: [0.0, 4.0],
            good: [0.0, 2.0],
            step: 0.25,
            unit: "",
        },
    },
];

/// The scene that a link opens, with a notice if that is not the one that it names.
fn scene_in(parameters: &Parameters) -> (&'static Entry, Option<String>) {
    let ids = SCENES.iter().map(|entry| entry.id);
    match link::last(parameters, "scene").map_or(Ok(0), |id| typed::choice(id, ids)) {
        Ok(index) => (SCENES[index], None),
        Err(reason) => (SCENES[0], Some(format!("scene: {reason}"))),
    }
}

pub struct Stage {
    pub entry: &'static Entry,
    editor: Box<dyn AnyEditor>,
    /// What an option returns to when its attribute goes: the default, or that of the `preset`.
    usual: Options,
    renderer: RendererSlot,
    pace: Pace,
    quality: Quality,
    notices: Vec<String>,
    video: Option<Video>,
}

impl Stage {
    /// Opens what follows a link's `?`. What cannot be read keeps its default, with a notice.
    pub fn open(link: &str) -> Result<Self, Refusal> {
        let Link {
            parameters,
            notices,
        } = link::read(link)?;
        let (entry, notice) = scene_in(&parameters);
        let mut stage = Self::new(entry);
        stage.notices.extend(notices.into_iter().chain(notice));
        if let Some(name) = link::last(&parameters, "preset") {
            stage.load_preset(Some(name));
        }
        let mut options = stage.options().clone();
        for (name, text) in &parameters {
            if let Some(spec) = options.spec(name) {
                options.set(spec, stage.read_leniently(spec, text));
            }
        }
        stage.change_options(options, Gesture::new("open", false));
        stage.notices.append(&mut stage.editor.open(&parameters));
        // A long link can have a fault in each of its parameters.
        stage.notices.truncate(MOST_NOTICES);
        Ok(stage)
    }

    pub fn new(entry: &'static Entry) -> Self {
        let usual = Options::new(entry.options.iter().chain(&COMMON_OPTIONS));
        Self {
            entry,
            editor: (entry.new)(usual.clone()),
            usual,
            renderer: RendererSlot::default(),
            pace: Pace::default(),
            quality: Quality::default(),
            notices: Vec::new(),
            video: None,
        }
    }

    /// Takes one attribute, as leniently as [`Self::open`] does. Without `text` it was removed.
    pub fn load(&mut self, name: &str, text: Option<&str>) {
        let mut options = self.options().clone();
        if let Some(spec) = options.spec(name) {
            let usual = self.usual.value(spec.name).unwrap_or(spec.default_value());
            options.set(
                spec,
                text.map_or(usual, |text| self.read_leniently(spec, text)),
            );
            self.change_options(options, Gesture::new(name, true));
        } else if name == "preset" {
            self.load_preset(text);
        } else {
            let name = name.trim().to_ascii_lowercase();
            self.notices.append(&mut self.editor.load(&name, text));
            self.invalidate();
        }
    }

    fn read_leniently(&mut self, spec: &Spec, text: &str) -> Value {
        let (value, notice) = spec.read(text).unwrap_or_else(|reason| {
            (
                spec.default_value(),
                Some(format!("{reason} The default is used.")),
            )
        });
        self.notices.extend(notice);
        value
    }

    /// Changes options: all of them, or none if one is unknown or cannot be read.
    pub fn set<'a>(
        &mut self,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Refusal> {
        self.set_by(changes, Gesture::new("set", false))
    }

    /// As [`Self::set`], for a slider that may still be held.
    pub fn set_by<'a>(
        &mut self,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
        gesture: Gesture,
    ) -> Result<(), Refusal> {
        let mut options = self.options().clone();
        let mut notices = Vec::new();
        for (name, text) in changes {
            notices.extend(options.read(name, text)?);
        }
        self.notices.append(&mut notices);
        self.change_options(options, gesture);
        Ok(())
    }

    fn change_options(&mut self, options: Options, gesture: Gesture) {
        self.editor.set(options, gesture);
        self.invalidate();
    }

    pub fn options(&self) -> &Options {
        self.editor.options()
    }

    pub fn scene(&self) -> &dyn Scene {
        self.editor.scene()
    }

    pub fn place(&mut self, setting: Setting) {
        if let Some(video) = &mut self.video {
            video.own = setting;
        } else if setting != self.editor.setting() {
            self.quality = Quality::default();
            self.editor.place(setting);
            self.invalidate();
        }
    }

    pub fn act(&mut self, action: &str, args: serde_json::Value) -> Result<(), Refusal> {
        self.editor.act(action, &args)?;
        self.invalidate();
        Ok(())
    }

    /// The second at which the next event or action happens, on any steady clock.
    pub fn set_clock(&mut self, seconds: f64) {
        self.editor.scene_mut().set_clock(seconds);
    }

    /// Whether the scene used the event. The visitor has no hand in a video.
    pub fn input(&mut self, input: &Input) -> bool {
        let is_heard = !self.is_filming() || matches!(input, Input::Picture(_) | Input::Focus(_));
        let used = is_heard && self.editor.input(input);
        if used {
            self.invalidate();
        }
        used
    }

    /// The readings, or nothing while some are still on their way from the GPU.
    pub fn read(&mut self, gpu: &Gpu) -> Option<serde_json::Value> {
        let scene = self.editor.scene_mut();
        scene
            .fetch_readings(gpu, &mut self.renderer)
            .then(|| self.readings())
    }

    /// The readings as they stand, with no wait for the GPU.
    pub fn readings(&self) -> serde_json::Value {
        self.editor.read(!self.wants_frame())
    }

    pub fn common_readings(&self) -> CommonReadings {
        self.editor.common_readings(!self.wants_frame())
    }

    /// What follows the `?` of the link that reopens this state.
    pub fn link(&self) -> &str {
        self.editor.link(self.entry.id)
    }

    /// Notices about values that were changed or ignored, then the scene's own messages.
    pub fn take_messages(&mut self) -> Vec<String> {
        let mut messages = std::mem::take(&mut self.notices);
        messages.extend(self.editor.scene_mut().take_messages());
        messages
    }

    /// A video keeps its own.
    pub fn take_notes(&mut self) -> Vec<Note> {
        match self.video {
            Some(_) => Vec::new(),
            None => self.editor.scene_mut().take_notes(),
        }
    }
}
