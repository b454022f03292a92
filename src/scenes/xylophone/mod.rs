//! An endless helix of frosted glass bars, which ring, swing and take colour as a hand passes.

mod helix;
mod instrument;
mod keys;
mod options;
mod picking;
mod pointers;
pub mod renderer;
mod wake;

use super::{Args, Entry, Gestures, Input, RendererSlot, Scene, Setting, unknown_action};
use crate::gpu::Frame;
use crate::options::{Options, Refusal, link::Parameters, typed};
use crate::refusal;
use crate::sound::{Note, Role};
use glam::Vec2;
use helix::{BARS, Camera, Pose};
use instrument::{Instrument, Strike};
use options::Look;
use pointers::Hand;
use renderer::Renderer;
use serde_json::{Value, json};
use std::f64::consts::TAU;
use wake::Wake;

pub const ENTRY: Entry = Entry {
    id: "xylophone",
    title: "Xylophone",
    description: "An endless helix of frosted glass bars. Each rings, swings and shows its colour \
                  when it is struck.",
    hint: "Sweep the bars. Drag the backdrop for more.",
    keys: "The arrow keys and A to L play too.",
    gestures: Gestures::Take,
    options: &options::OPTIONS,
    presets: &options::PRESETS,
    new: || Box::new(Xylophone::new()),
};

const BARS_PER_WHEEL_PIXEL: f64 = 0.012;
/// The phase closes on its target at this rate, per second.
const EASING: f64 = 7.0;
/// The most that one action may scroll by.
const FARTHEST: f64 = 1e9;
/// Radians. The opening picture has a full fan of bars in the middle.
const OPENING_TWIST: f64 = 6.2;

struct Xylophone {
    look: Look,
    camera: Camera,
    handheld: bool,
    reduced_motion: bool,
    paused: bool,
    /// How many places the bars have moved up the helix, and where that is heading.
    phase: f64,
    target_phase: f64,
    twist: f64,
    instrument: Instrument,
    wake: Wake,
    hands: Vec<Hand>,
    /// The bar that wears the keyboard's ring.
    focus: Option<usize>,
    message: Option<String>,
}

impl Xylophone {
    fn new() -> Self {
        Self {
            look: Look::default(),
            camera: Camera::default(),
            handheld: false,
            reduced_motion: false,
            paused: false,
            phase: 0.0,
            target_phase: 0.0,
            twist: OPENING_TWIST,
            instrument: Instrument::new(),
            // No canvas has this shape, so the first touch replaces it.
            wake: Wake::new(Vec2::new(1.0, 2.0), 0.0),
            hands: Vec::new(),
            focus: None,
            message: None,
        }
    }

    fn poses(&self) -> Vec<Pose> {
        self.camera.poses(self.phase, self.twist as f32)
    }

    fn scroll(&mut self, bars: f64) {
        self.target_phase += bars;
        if self.paused {
            self.phase = self.target_phase;
        }
    }

    fn pan(&self, pose: &Pose) -> f32 {
        (self.camera.project(pose.centre).x / self.camera.half_size.x).clamp(-0.8, 0.8)
    }

    /// Strikes one bar with no wake, so it shows all of its colour at once.
    fn tap(&mut self, bar: usize, strength: f32) {
        let pose = self.poses().into_iter().find(|pose| pose.bar == bar);
        self.instrument.strike(Strike {
            bar,
            strength,
            direction: -1.0,
            flash: 1.6,
            pan: pose.map_or(0.0, |pose| self.pan(&pose)),
            delay: 0.0,
        });
    }

    /// The wake takes the canvas's shape when it is touched, so a snapshot cannot wipe it.
    fn fit_wake(&mut self) {
        if self.wake.half_size != self.camera.half_size {
            let cells = if self.handheld { 1600.0 } else { 2300.0 };
            self.wake = Wake::new(self.camera.half_size, cells);
        }
    }
}

impl Scene for Xylophone {
    fn configure(&mut self, options: &Options, setting: &Setting) {
        self.look = Look::new(options, setting.reduced_motion);
        (self.instrument.tuning, self.instrument.timbre) = options::sound(options);
        self.camera = Camera::new(setting.size);
        self.handheld = setting.handheld;
        self.reduced_motion = setting.reduced_motion;
        self.paused = options.switch("paused");
    }

    fn input(&mut self, input: &Input) -> bool {
        match input {
            Input::Pointer(pointer) => return self.point(pointer),
            Input::Key { key, code, shift } => return self.key(key, code, *shift),
            Input::Wheel(pixels) if pixels.is_finite() => {
                self.scroll(f64::from(pixels.element_sum()) * BARS_PER_WHEEL_PIXEL);
            }
            Input::Wheel(_) => return false,
            Input::Focus(gained) => self.focus = gained.then(|| self.focus_in_view()),
        }
        true
    }

    fn act(&mut self, action: &str, args: &Args) -> Result<(), Refusal> {
        match action {
            "strike" => {
                let bar = args.number_within("bar", [0.0, (BARS - 1) as f64])?;
                if bar.fract() != 0.0 {
                    return Err(refusal!("bar must be a whole number, not {bar}."));
                }
                let mut strength = 0.7;
                if args.has("strength") {
                    strength = args.number_within("strength", [0.0, 1.0])?;
                }
                self.tap(bar as usize, strength as f32);
            }
            "scroll" => self.scroll(args.number_within("bars", [-FARTHEST, FARTHEST])?),
            _ => return Err(unknown_action(action)),
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f64) {
        let behind = (self.target_phase - self.phase) * (-EASING * seconds).exp();
        self.phase = self.target_phase - if behind.abs() < 1e-3 { 0.0 } else { behind };
        self.twist = (self.twist + self.look.twist * seconds).rem_euclid(TAU);
        self.instrument.advance(seconds);
        self.wake.advance(seconds, self.look.wake);
    }

    fn is_still(&self) -> bool {
        self.look.twist == 0.0
            && self.phase == self.target_phase
            && self.instrument.is_still()
            && self.wake.is_asleep()
    }

    fn read(&self) -> Value {
        let last_note = self.instrument.last_note;
        json!({
            "phase": self.phase,
            "strikes": self.instrument.strikes,
            "lastNote": last_note.map(|(bar, hz)| json!({"bar": bar, "hz": hz})),
        })
    }

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot) {
        let gpu = frame.gpu;
        (renderer.get_or_build(|| Renderer::new(gpu))).draw(frame, self);
    }

    fn save(&self) -> Parameters {
        let hundredths = (self.target_phase * 100.0).round();
        let phase = hundredths.rem_euclid(100.0 * BARS as f64) / 100.0;
        Vec::from_iter((phase != 0.0).then(|| ("phase".to_owned(), phase.to_string())))
    }

    fn load(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        if typed::same(name, "phase") {
            self.phase = typed::number(value, "")?.rem_euclid(BARS as f64);
            self.target_phase = self.phase;
        }
        Ok(())
    }

    fn take_messages(&mut self) -> Vec<String> {
        Vec::from_iter(self.message.take())
    }

    fn sound(&self) -> Role {
        Role::Instrument
    }

    fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.instrument.notes)
    }
}
