//! An endless helix of frosted glass bars, which ring, swing and take colour as a hand passes.

mod document;
mod helix;
mod instrument;
mod keys;
mod options;
mod picking;
mod pointers;
pub mod renderer;
mod wake;

pub use document::{Action, Readings, Scroll};

use super::{Editable, Editor, Effect, Entry, Gestures, Input, RendererSlot, Scene, Setting};
use crate::gpu::Frame;
use crate::options::{Options, Refusal};
use crate::sound::{Note, Role};
use document::LastNote;
use glam::Vec2;
use helix::{Camera, Pose};
use instrument::{Instrument, Strike};
use options::Look;
use pointers::Hand;
use renderer::Renderer;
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
    parameters: || ["phase"].map(String::from).into(),
    new: Editor::<Xylophone>::boxed,
};

const BARS_PER_WHEEL_PIXEL: f64 = 0.012;
/// The phase closes on its target at this rate, per second.
const EASING: f64 = 7.0;
/// Radians. The opening picture has a full fan of bars in the middle.
const OPENING_TWIST: f64 = 6.2;

pub struct Xylophone {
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

impl Default for Xylophone {
    fn default() -> Self {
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
}

impl Xylophone {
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

impl Editable for Xylophone {
    type Document = Scroll;
    type Action = Action;
    type Readings = Readings;

    fn document(&self) -> Scroll {
        Scroll::to(self.target_phase)
    }

    fn show(&mut self, scroll: Scroll) {
        (self.phase, self.target_phase) = (scroll.phase(), scroll.phase());
    }

    fn restart(&mut self, start: Scroll) {
        *self = Self::default();
        self.show(start);
    }

    fn act(&mut self, action: Action) -> Result<Effect, Refusal> {
        match action {
            Action::Strike { bar, strength } => {
                self.tap(bar.0, strength.map_or(0.7, |strength| strength.0 as f32));
            }
            Action::Scroll { bars } => self.scroll(bars.0),
        }
        Ok(Effect::Change)
    }

    fn read(&self, _: bool) -> Readings {
        Readings {
            phase: self.phase,
            strikes: self.instrument.strikes,
            last_note: (self.instrument.last_note).map(|(bar, hz)| LastNote { bar, hz }),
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
        self.paused = options.is_paused();
    }

    fn input(&mut self, input: &Input) -> bool {
        match input {
            Input::Pointer(pointer) => return self.point(pointer),
            Input::Key {
                key, code, shift, ..
            } => return self.key(key, code, *shift),
            Input::Wheel(pixels) if pixels.is_finite() => {
                self.scroll(f64::from(pixels.element_sum()) * BARS_PER_WHEEL_PIXEL);
            }
            Input::Wheel(_) | Input::KeyUp => return false,
            Input::Focus(gained) => self.focus = gained.then(|| self.focus_in_view()),
        }
        true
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

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot) {
        let gpu = frame.gpu;
        (renderer.get_or_build(|| Renderer::new(gpu))).draw(frame, self);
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
