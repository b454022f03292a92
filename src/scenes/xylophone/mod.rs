//! An endless helix of frosted glass bars, which ring, swing and take colour as a hand passes.

mod document;
mod helix;
mod instrument;
mod keys;
mod options;
mod performance;
mod picking;
mod pointers;
mod polygon;
pub mod renderer;
mod tune;
mod visible;
mod wake;

pub use document::{Action, Piece, Readings};

use super::{
    Control, Editable, Editor, Effect, Entry, Gestures, Input, RendererSlot, Scene, Scrub, Setting,
};
use crate::gpu::Frame;
use crate::options::{Options, Refusal};
use crate::sound::{Note, Role};
use document::LastNote;
use glam::Vec2;
use helix::{Camera, Pose};
use instrument::{Instrument, Strike};
use options::Look;
use performance::{Playback, Recording};
use pointers::Hand;
use renderer::Renderer;
use std::f64::consts::TAU;
use tune::Tune;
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
    parameters: || ["phase", "tune"].map(String::from).into(),
    new: Editor::<Xylophone>::boxed,
};

const BARS_PER_WHEEL_PIXEL: f64 = 0.012;
/// The phase closes on its target at this rate, per second.
const EASING: f64 = 7.0;
/// Radians. The opening picture has a full fan of bars in the middle.
const OPENING_TWIST: f64 = 6.2;
/// What one unit of [`Scrub::amount`] does: bars, and radians of twist.
const SCRUBBED: [f64; 2] = [8.0, -0.6];

pub struct Xylophone {
    look: Look,
    camera: Camera,
    setting: Setting,
    scrub: Scrub,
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
    tune: Tune,
    recording: Option<Recording>,
    playback: Option<Playback>,
    /// The second of the latest event or action.
    now: f64,
    message: Option<String>,
}

impl Default for Xylophone {
    fn default() -> Self {
        Self {
            look: Look::default(),
            camera: Camera::default(),
            setting: Setting::default(),
            scrub: Scrub::default(),
            paused: false,
            phase: 0.0,
            target_phase: 0.0,
            twist: OPENING_TWIST,
            instrument: Instrument::new(),
            // No canvas has this shape, so the first touch replaces it.
            wake: Wake::new(Vec2::new(1.0, 2.0), 0.0),
            hands: Vec::new(),
            focus: None,
            tune: Tune::None,
            recording: None,
            playback: None,
            now: 0.0,
            message: None,
        }
    }
}

impl Xylophone {
    fn poses(&self) -> Vec<Pose> {
        let twist = self.twist + SCRUBBED[1] * self.scrub.amount();
        self.camera
            .poses(self.phase + self.scrubbed(), twist as f32)
    }

    fn scrubbed(&self) -> f64 {
        SCRUBBED[0] * self.scrub.amount()
    }

    /// Where `phase` is heading. A tune moves the helix, and leaves the document as it is.
    fn heading(&self) -> f64 {
        self.target_phase + (self.playback.as_ref()).map_or(0.0, |playback| playback.followed)
    }

    /// The phase that will be shown when it gets there.
    fn goal(&self) -> f64 {
        self.heading() + self.scrubbed()
    }

    /// Radians a second.
    fn twist_rate(&self) -> f64 {
        if self.scrub.stops_time() {
            0.0
        } else {
            self.look.twist
        }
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

    fn tap(&mut self, bar: usize, strength: f32) {
        self.strike(self.tap_of(bar, strength));
    }

    /// A strike with no wake, so that the bar shows all of its colour at once.
    fn tap_of(&self, bar: usize, strength: f32) -> Strike {
        let pose = self.poses().into_iter().find(|pose| pose.bar == bar);
        Strike {
            bar,
            strength,
            direction: -1.0,
            flash: 1.6,
            pan: pose.map_or(0.0, |pose| self.pan(&pose)),
            delay: 0.0,
        }
    }

    /// The wake takes the canvas's shape when it is touched, so a snapshot cannot wipe it.
    fn fit_wake(&mut self) {
        if self.wake.half_size != self.camera.half_size {
            let cells = if self.setting.handheld {
                1600.0
            } else {
                2300.0
            };
            self.wake = Wake::new(self.camera.half_size, cells);
        }
    }
}

impl Editable for Xylophone {
    type Document = Piece;
    type Action = Action;
    type Readings = Readings;

    fn document(&self) -> Piece {
        Piece::new(self.target_phase, self.tune.clone())
    }

    fn show(&mut self, piece: Piece) {
        (self.phase, self.target_phase) = (piece.phase(), piece.phase());
        self.playback.take_if(|_| piece.tune != self.tune);
        self.tune = piece.tune;
    }

    fn restart(&mut self, start: Piece) {
        *self = Self {
            scrub: self.scrub,
            ..Self::default()
        };
        self.show(start);
    }

    fn act(&mut self, action: Action) -> Result<Effect, Refusal> {
        match action {
            Action::Strike { bar, strength } => {
                self.tap(bar.0, strength.map_or(0.7, |strength| strength.0 as f32));
            }
            Action::Scroll { bars } => self.scroll(bars.0),
            Action::Record { on } => self.record(on.map_or(self.recording.is_none(), |on| on.0)),
            Action::Play { tune } => match tune.and_then(|tune| tune.0) {
                Some(tune) => {
                    self.tune = tune;
                    self.start_tune();
                }
                None => self.play()?,
            },
            Action::Toggle if self.playback.is_none() => self.play()?,
            Action::Stop | Action::Toggle => self.playback = None,
        }
        Ok(Effect::Change)
    }

    fn read(&self, _: bool) -> Readings {
        Readings {
            phase: self.phase + self.scrubbed(),
            strikes: self.instrument.strikes,
            last_note: (self.instrument.last_note).map(|(bar, hz)| LastNote { bar, hz }),
            recording: self.recording.is_some(),
            playing: self.playback.is_some(),
            notes: self.tune.beats(&self.instrument).len(),
        }
    }
}

impl Scene for Xylophone {
    fn configure(&mut self, options: &Options, setting: &Setting) {
        self.look = Look::new(options, setting.reduced_motion);
        (self.instrument.tuning, self.instrument.timbre) = options::sound(options);
        self.camera = Camera::new(setting.size);
        if let Some(export) = setting.export {
            self.camera = self.camera.holding(&Camera::new(export.seen));
        }
        self.scrub.configure(options, setting);
        let before = std::mem::replace(&mut self.setting, *setting);
        match (before.video_seconds(), setting.video_seconds()) {
            (None, Some(_)) => self.start_tune(),
            (Some(_), None) => (self.playback, self.phase) = (None, self.target_phase),
            _ => {}
        }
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
            Input::Wheel(_) | Input::KeyUp | Input::Picture(_) => return false,
            Input::Scrolled(_) => return self.scrub.input(input),
            Input::Focus(gained) => self.focus = gained.then(|| self.focus_in_view()),
        }
        true
    }

    fn set_clock(&mut self, seconds: f64) {
        self.now = seconds;
    }

    fn advance(&mut self, seconds: f64) {
        self.instrument.advance(seconds);
        self.play_for(seconds);
        let behind = (self.heading() - self.phase) * (-EASING * seconds).exp();
        self.phase = self.heading() - if behind.abs() < 1e-3 { 0.0 } else { behind };
        self.twist = (self.twist + self.twist_rate() * seconds).rem_euclid(TAU);
        self.wake.advance(seconds, self.look.wake);
    }

    fn is_still(&self) -> bool {
        self.twist_rate() == 0.0
            && self.playback.is_none()
            && self.phase == self.target_phase
            && self.instrument.is_still()
            && self.wake.is_asleep()
    }

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot) {
        let gpu = frame.gpu;
        (renderer.get_or_build(|| Renderer::new(gpu))).draw(frame, self);
    }

    fn running_time(&self) -> f64 {
        self.tune_seconds().unwrap_or(10.0)
    }

    fn controls(&self) -> Vec<Control> {
        self.tune_controls()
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
