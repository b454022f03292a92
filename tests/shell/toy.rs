//! A scene that only counts, so that the stage can be tested apart from the real ones.

use meniscus::gpu::Frame;
use meniscus::link::Parameters;
use meniscus::options::{Kind, Options, Preset, Refusal, Spec};
use meniscus::scenes::{
    Document, Editable, Editor, Effect, Entry, Gestures, Input, RendererSlot, Scene, Setting,
};
use meniscus::stage::Stage;
use serde_json::{Value, json};

pub const REFINEMENTS: u32 = 3;

const fn spec(name: &'static str, kind: Kind) -> Spec {
    Spec {
        name,
        label: name,
        description: name,
        kind,
    }
}

static ENTRY: Entry = Entry {
    id: "toy",
    title: "Toy",
    description: "",
    hint: "",
    keys: "",
    gestures: Gestures::Take,
    options: &[
        spec(
            "depth",
            Kind::Number {
                default: 1.0,
                range: [-5.0, 5000.0],
                good: [0.2, 0.7],
                step: 0.1,
                unit: "mm",
            },
        ),
        spec(
            "fps",
            Kind::Count {
                default: 0,
                range: [0, 120],
                good: [24, 60],
            },
        ),
        spec("tint", Kind::Color { default: "#336699" }),
        spec(
            "shape",
            Kind::Choice {
                choices: &["round", "long-neck"],
            },
        ),
        spec("moving", Kind::Switch { default: false }),
    ],
    presets: &[Preset {
        name: "Deep sea",
        query: "depth=40&tint=navy",
    }],
    parameters: Vec::new,
    new: Editor::<Toy>::boxed,
};

pub fn toy() -> Stage {
    Stage::new(&ENTRY)
}

#[derive(Default)]
struct Toy {
    moving: bool,
    fps: f64,
    seconds: f64,
    refinement: u32,
}

#[derive(Clone, Default, PartialEq)]
struct Nothing;

impl Document for Nothing {
    fn parameters(&self) -> Parameters {
        Vec::new()
    }

    fn load(&mut self, _: &str, _: &str) -> Result<(), Refusal> {
        Ok(())
    }
}

#[derive(serde::Deserialize)]
enum NoAction {}

impl Editable for Toy {
    type Document = Nothing;
    type Action = NoAction;
    type Readings = Value;

    fn document(&self) -> Nothing {
        Nothing
    }

    fn show(&mut self, _: Nothing) {}

    fn act(&mut self, action: NoAction) -> Result<Effect, Refusal> {
        match action {}
    }

    fn read(&self, _: bool) -> Value {
        json!({ "seconds": self.seconds, "refinement": self.refinement })
    }
}

impl Scene for Toy {
    fn configure(&mut self, options: &Options, _: &Setting) {
        self.moving = options.switch("moving");
        self.fps = options.number("fps");
    }

    fn input(&mut self, _: &Input) -> bool {
        true
    }

    fn advance(&mut self, seconds: f64) {
        self.seconds += seconds;
    }

    fn is_still(&self) -> bool {
        !self.moving
    }

    fn draw(&mut self, frame: &mut Frame, _: &mut RendererSlot) {
        self.refinement = frame.refinement;
    }

    fn refinements(&self) -> u32 {
        REFINEMENTS
    }

    fn frame_interval(&self) -> f64 {
        if self.fps > 0.0 { 1.0 / self.fps } else { 0.0 }
    }
}
