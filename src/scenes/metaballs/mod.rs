//! Blobs that merge and part in a seamless loop: a backdrop for a page.

mod backdrop;
mod beam;
mod document;
mod lens;
mod options;
mod renderer;
mod swarm;
mod tiles;

pub use document::{Action, Readings, Still};
pub use renderer::{Blobs, SHADER};

use super::{
    Control, Editable, Editor, Effect, Entry, Export, Gestures, Input, Phase, RendererSlot, Scene,
    Scrub, Setting,
};
use crate::gpu::{Bindings, Frame, Gpu};
use crate::options::{Options, Refusal, Value};
use crate::written;
use backdrop::Backdrop;
use glam::{UVec2, Vec2, Vec3};
use lens::{DISTANCE, Lens};
use options::MAX_BLOBS;
use renderer::Renderer;
use swarm::Field;
use tiles::View;

pub const ENTRY: Entry = Entry {
    id: "metaballs",
    title: "Metaballs",
    description: "Glossy blobs of liquid drift, run together and pull apart in a slow loop.",
    hint: "Pick a preset or tune the options, then embed it behind your page.",
    keys: "",
    gestures: Gestures::Watch,
    options: options::OPTIONS,
    presets: options::PRESETS,
    parameters: || ["time", "text"].map(String::from).into(),
    new: Editor::<Metaballs>::boxed,
};

/// How fast the first blob answers the pointer, per second. The others trail behind it.
const FOLLOW_RATE: f32 = 5.0;
/// The share of the loop in one unit of [`Scrub::amount`].
const SCRUBBED: f64 = 0.1;

pub struct Metaballs {
    options: Options,
    setting: Setting,
    still: Still,
    picture: Option<(UVec2, u32)>,
    pictures: u32,
    scrub: Scrub,
    /// The share of the loop that has passed, so that a new period does not make the blobs jump.
    cycle: f64,
    /// The share that a video has added. Its whole length is one loop.
    filmed: f64,
    /// In shares of the canvas.
    pointer: Option<Vec2>,
    /// How far the pointer has drawn each blob from its path.
    drawn: [Vec2; MAX_BLOBS],
}

impl Default for Metaballs {
    fn default() -> Self {
        Self {
            options: Options::new(options::OPTIONS),
            setting: Setting::default(),
            still: Still::default(),
            picture: None,
            pictures: 0,
            scrub: Scrub::default(),
            cycle: 0.0,
            filmed: 0.0,
            pointer: None,
            drawn: [Vec2::ZERO; MAX_BLOBS],
        }
    }
}

impl Metaballs {
    /// What the shader was given for the last frame.
    pub fn inputs(gpu: &Gpu, renderer: &mut RendererSlot) -> Bindings {
        renderer.get_or_build(|| Renderer::new(gpu)).inputs(gpu)
    }

    fn view(&self, size: UVec2) -> View {
        let mut centres = self.places();
        for (centre, drawn) in centres.iter_mut().zip(self.drawn) {
            *centre += drawn.extend(0.0);
        }
        let lens = self.lens(size.as_vec2());
        let pixel = DISTANCE / lens.focal_pixels;
        let field = Field::new(self.number("radius"), self.number("blend"), pixel);
        let margin = field.margin(pixel, centres.len());
        View {
            size,
            lens,
            field,
            margin,
            centres,
        }
    }

    fn period(&self) -> f64 {
        self.options.number("period")
    }

    fn number(&self, name: &str) -> f32 {
        self.options.number(name) as f32
    }

    fn lens(&self, size: Vec2) -> Lens {
        let offset = Vec2::new(self.number("offset-x"), self.number("offset-y"));
        let lens = |size| Lens::new(size, self.number("zoom"), offset);
        let reach = (self.number("orbit") + self.number("radius")) / (DISTANCE - 0.3);
        (self.setting.export).map_or(lens(size), |Export { seen, .. }| {
            lens(size).holding(size, lens(seen), seen, reach)
        })
    }

    fn shown_cycle(&self) -> f64 {
        (self.cycle + self.filmed + SCRUBBED * self.scrub.amount()).rem_euclid(1.0)
    }

    /// Each blob's place on its path, seen from the eye.
    fn places(&self) -> Vec<Vec3> {
        let (seed, orbit) = (self.options.number("seed"), self.number("orbit"));
        (0..self.number("count") as usize)
            .map(|index| orbit * swarm::place(index, seed, self.shown_cycle()) - DISTANCE * Vec3::Z)
            .collect()
    }

    fn follow_pointer(&mut self, seconds: f32) {
        let size = self.setting.size;
        let aim = (self.pointer).map(|pointer| self.lens(size).through(pointer * size));
        let follow = self.number("follow");
        for (index, place) in self.places().into_iter().enumerate() {
            // Blobs differ in eagerness, so the swarm stretches towards the pointer like syrup.
            let eagerness = 1.0 - 0.8 * (index as f32 * 0.618).fract();
            let gap = aim.map_or(Vec2::ZERO, |aim| (aim * -place.z - place).truncate());
            let goal = gap * follow * eagerness * eagerness;
            let kept = (-FOLLOW_RATE * eagerness * seconds).exp();
            self.drawn[index] = goal.lerp(self.drawn[index], kept);
        }
    }
}

impl Editable for Metaballs {
    type Document = Still;
    type Action = Action;
    type Readings = Readings;

    fn document(&self) -> Still {
        self.still.clone()
    }

    /// Other text alone leaves the blobs where they are.
    fn show(&mut self, still: Still) {
        if still.seconds != self.still.seconds || still.text == self.still.text {
            self.cycle = still.seconds.rem_euclid(self.period()) / self.period();
        }
        self.still = still;
    }

    fn act(&mut self, action: Action) -> Result<Effect, Refusal> {
        let mut still = self.document();
        match action {
            Action::Seek { seconds } => still.stop_at(seconds.0.rem_euclid(self.period())),
            Action::Write { text } if text.0 == still.text => return Ok(Effect::Change),
            Action::Write { text } => still.text = text.0,
        }
        self.show(still);
        Ok(Effect::Change)
    }

    fn read(&self, _: bool) -> Readings {
        Readings {
            seconds: written::figures(self.shown_cycle() * self.period(), written::FIGURES),
        }
    }
}

impl Scene for Metaballs {
    fn configure(&mut self, options: &Options, setting: &Setting) {
        let before = std::mem::replace(&mut self.options, options.clone());
        // A link holds the picture that the visitor stopped at.
        if options.is_paused() && (!before.is_paused() || before.number("period") != self.period())
        {
            self.still.stop_at(self.cycle * self.period());
        }
        self.setting = *setting;
        self.scrub.configure(options, setting);
        if setting.video_seconds().is_none() {
            self.filmed = 0.0;
        }
    }

    fn input(&mut self, input: &Input) -> bool {
        if let Input::Pointer(pointer) = input {
            let gone =
                pointer.phase == Phase::Cancel || (pointer.touch && pointer.phase == Phase::Up);
            let share = (pointer.position / self.setting.size).clamp(Vec2::ZERO, Vec2::ONE);
            self.pointer = (!gone && share.is_finite()).then_some(share);
        }
        if let Input::Picture(size) = *input {
            self.pictures += 1;
            self.picture = size.map(|size| (size, self.pictures));
            return true;
        }
        // The blobs answer as time passes, so the pointer never forces a frame past the cap.
        self.scrub.input(input)
    }

    fn advance(&mut self, seconds: f64) {
        if let Some(length) = self.setting.video_seconds() {
            self.filmed += seconds / length;
            return;
        }
        if !self.scrub.stops_time() {
            self.cycle = (self.cycle + seconds / self.period()).fract();
        }
        self.follow_pointer(seconds as f32);
    }

    fn is_still(&self) -> bool {
        self.setting.reduced_motion || (self.scrub.stops_time() && self.number("follow") == 0.0)
    }

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot) {
        let renderer = renderer.get_or_build(|| Renderer::new(frame.gpu));
        let backdrop = Backdrop {
            text: self.still.text.clone(),
            picture: self.picture,
        };
        let mut options = self.options.clone();
        // A video has no alpha, and the blobs are lit for their background's colour.
        if let Some(Value::Color([r, g, b, _])) = options.value("background")
            && self.setting.video_seconds().is_some()
        {
            options.put("background", Value::Color([r, g, b, 255]));
        }
        renderer.draw(frame, &options, &self.view(frame.target.size), &backdrop);
    }

    fn running_time(&self) -> f64 {
        self.period()
    }

    fn controls(&self) -> Vec<Control> {
        vec![Control::Text {
            label: "Text behind the blobs",
            action: "write",
            argument: "text",
            value: self.still.text.clone(),
        }]
    }

    fn frame_interval(&self) -> f64 {
        let fps = self.options.number("fps");
        if fps > 0.0 { 1.0 / fps } else { 0.0 }
    }
}
