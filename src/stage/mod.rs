//! One scene as a visitor meets it: its options, its link, its clock and its frames.

mod frames;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod looks;
mod pace;
mod quality;

#[cfg(not(target_arch = "wasm32"))]
pub use headless::Picture;
pub use quality::Quality;

use crate::gpu::Gpu;
use crate::options::{Kind, Options, Refusal, Spec, link, typed};
use crate::scenes::{Args, Entry, Input, RendererSlot, SCENES, Scene, Setting};
use crate::sound::Note;
use pace::Pace;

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
fn scene_in(parameters: &link::Parameters) -> (&'static Entry, Option<String>) {
    let asked = parameters.iter().rfind(|(name, _)| name == "scene");
    match asked.map_or(Ok(0), |(_, id)| {
        typed::choice(id, SCENES.iter().map(|entry| entry.id))
    }) {
        Ok(index) => (SCENES[index], None),
        Err(reason) => (SCENES[0], Some(format!("scene: {reason}"))),
    }
}

pub struct Stage {
    pub entry: &'static Entry,
    scene: Box<dyn Scene>,
    renderer: RendererSlot,
    options: Options,
    setting: Setting,
    /// The link that it was opened with, which `reset` returns to.
    opening: link::Parameters,
    pace: Pace,
    quality: Quality,
    notices: Vec<String>,
}

impl Stage {
    /// Opens a link's query. What cannot be read falls back to its default, with a notice.
    pub fn open(query: &str) -> Result<Self, Refusal> {
        let parameters = link::parse(query)?;
        let (entry, notice) = scene_in(&parameters);
        let mut stage = Self::new(entry);
        stage.notices.extend(notice);
        // Options first, so that the order of a link's parameters does not matter.
        let (options, state): (Vec<_>, Vec<_>) =
            (parameters.into_iter()).partition(|(name, _)| stage.options.spec(name).is_some());
        for (name, value) in options.iter().chain(&state) {
            stage.load(name, value);
        }
        stage.opening = state;
        Ok(stage)
    }

    pub fn new(entry: &'static Entry) -> Self {
        let mut stage = Self {
            entry,
            scene: (entry.new)(),
            renderer: RendererSlot::default(),
            options: Options::new(entry.options.iter().chain(&COMMON_OPTIONS)),
            setting: Setting::default(),
            opening: Vec::new(),
            pace: Pace::default(),
            quality: Quality::default(),
            notices: Vec::new(),
        };
        stage.configure();
        stage
    }

    /// Takes one parameter of a link, or one attribute, as leniently as [`Self::open`] does.
    pub fn load(&mut self, name: &str, text: &str) {
        if let Some(spec) = self.options.spec(name) {
            let (value, notice) = spec.read(text).unwrap_or_else(|reason| {
                (
                    spec.default_value(),
                    Some(format!("{reason} The default is used.")),
                )
            });
            self.notices.extend(notice);
            self.options.set(spec, value);
            self.configure();
        } else {
            let refusal = self.scene.load(name, text).err();
            (self.notices).extend(refusal.map(|reason| format!("{name}: {reason}")));
            self.invalidate();
        }
    }

    /// Changes options: all of them, or none if one is unknown or cannot be read.
    pub fn set<'a>(
        &mut self,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Refusal> {
        let mut options = self.options.clone();
        let mut notices = Vec::new();
        for (name, text) in changes {
            notices.extend(options.read(name, text)?);
        }
        self.options = options;
        self.notices.append(&mut notices);
        self.configure();
        Ok(())
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    pub fn place(&mut self, setting: Setting) {
        if setting != self.setting {
            self.setting = setting;
            self.quality = Quality::default();
            self.configure();
        }
    }

    pub fn act(&mut self, action: &str, args: serde_json::Value) -> Result<(), Refusal> {
        if action == "reset" {
            self.scene = (self.entry.new)();
            self.lose_renderer();
            self.configure();
            for (name, value) in &self.opening {
                // Whatever is wrong with these was said when the link was opened.
                _ = self.scene.load(name, value);
            }
        } else {
            self.scene.act(action, &Args(args))?;
        }
        self.invalidate();
        Ok(())
    }

    /// Whether the scene used the event.
    pub fn input(&mut self, input: &Input) -> bool {
        let used = self.scene.input(input);
        if used {
            self.invalidate();
        }
        used
    }

    /// The readings, or nothing while some are still on their way from the GPU.
    pub fn read(&mut self, gpu: &Gpu) -> Option<serde_json::Value> {
        self.scene.fetch_readings(gpu, &mut self.renderer).then(|| {
            let mut readings = self.scene.read();
            readings["still"] = (!self.wants_frame()).into();
            readings
        })
    }

    /// The query that reopens this state. `scale` suits one screen, so it is left out.
    pub fn query(&self) -> String {
        let mut parameters = vec![("scene".to_owned(), self.entry.id.to_owned())];
        parameters.extend(
            (self.options.iter())
                .filter(|(spec, value)| *value != spec.default_value() && spec.name != "scale")
                .map(|(spec, value)| (spec.name.to_owned(), value.to_string())),
        );
        parameters.extend(self.scene.save());
        link::write(&parameters)
    }

    /// Notices about values that were changed or ignored, then the scene's own messages.
    pub fn take_messages(&mut self) -> Vec<String> {
        let mut messages = std::mem::take(&mut self.notices);
        messages.extend(self.scene.take_messages());
        messages
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        self.scene.take_notes()
    }

    fn configure(&mut self) {
        self.scene.configure(&self.options, &self.setting);
        self.invalidate();
    }
}
