//! Three creams to smear and marble, which keep their volume.

mod actions;
mod checkpoints;
mod drag;
mod fingers;
mod keys;
mod lighting;
mod look;
mod notation;
mod options;
mod painting;
mod plate;
mod renderer;
mod score;
mod stirring;
mod transport;
mod weighing;

pub use actions::{Action, Readings};
pub use lighting::{Framing, SHADER as SURFACE_SHADER, SHOW_SHADER};
pub use look::Look;
pub use painting::Painting;
pub use score::Dollop;
pub use stirring::Push;
pub use transport::{Moves, SHADER as TRANSPORT_SHADER};

use super::{
    Chip, Control, Editable, Editor, Effect, Entry, Gestures, Input, Phase, Pointer, RendererSlot,
    Scene, Scrub, Setting,
};
use crate::gpu::{Frame, Gpu, Texture};
use crate::options::{Options, Refusal, Value};
use checkpoints::Checkpoints;
use fingers::Fingers;
use glam::Vec2;
use keys::KeyFinger;
use options::PIGMENTS;
use painting::{Mark, Move, PIGMENT_IDS, place_of};
use plate::{MIDDLE, Window};
use renderer::{Renderer, STEPS_A_FRAME};
use score::{DOLLOP_RADIUS, GOLDEN_ANGLE, Score};
use stirring::Feel;

pub const ENTRY: Entry = Entry {
    id: "cream",
    title: "Cream",
    description: "Three glossy dollops of cream on a flat surface, which smear and marble under a finger.",
    hint: "Drag through the cream to smear and marble it.",
    keys: "The arrow keys do so too.",
    gestures: Gestures::Take,
    options: options::OPTIONS,
    presets: options::PRESETS,
    parameters: || ["pigment", "painting"].map(String::from).into(),
    new: Editor::<Cream>::boxed,
};

/// How far one unit of [`Scrub::amount`] turns the light.
const SCRUBBED_DEGREES: f64 = 45.0;

pub struct Cream {
    options: Options,
    setting: Setting,
    /// The cells across the canvas's short side. It never changes under a finger.
    shown: f32,
    scrub: Scrub,
    score: Score,
    pigment: usize,
    checkpoints: Checkpoints,
    playback: Playback,
    fingers: Fingers,
    key_finger: KeyFinger,
    volumes_ml: [f64; 3],
    message: Option<String>,
}

/// What the renderer was doing when it was last seen. The default asks for a new one.
#[derive(Default)]
struct Playback {
    has_begun: bool,
    played: usize,
    is_behind: bool,
    is_copying: bool,
}

impl Default for Cream {
    fn default() -> Self {
        Self {
            options: Options::new(options::OPTIONS),
            setting: Setting::default(),
            shown: Window::shown(&Setting::default(), Vec2::ZERO),
            scrub: Scrub::default(),
            score: Score::new(Painting::default().marks),
            pigment: 0,
            checkpoints: Checkpoints::default(),
            playback: Playback::default(),
            fingers: Fingers::default(),
            key_finger: KeyFinger::NEW,
            volumes_ml: [0.0; 3],
            message: None,
        }
    }
}

impl Cream {
    /// Four 32-bit numbers a cell: each pigment's thickness, and how soft the cream is.
    pub fn cells<'a>(&mut self, gpu: &Gpu, slot: &'a mut RendererSlot) -> &'a Texture {
        self.play_unseen(gpu, slot);
        while self.playback.is_behind {
            self.play_unseen(gpu, slot);
        }
        &self.renderer(gpu, slot).transport.cells
    }

    fn window(&self) -> Window {
        Window::new(self.setting.size, self.shown)
    }

    fn frame_painting(&mut self) {
        self.shown = Window::shown(&self.setting, self.score.reach());
    }

    /// With the light where the page's scrolling has put it.
    fn lit_options(&self) -> Options {
        let mut options = self.options.clone();
        let light = options.number("light") + SCRUBBED_DEGREES * self.scrub.amount();
        options.put("light", Value::Number(light));
        options
    }

    /// The point of the plate at some share of the way across the canvas and down it.
    fn cell(&self, share: Vec2) -> Vec2 {
        self.window().cell(share * self.setting.size)
    }

    /// It turns the next dollop well away from the last few.
    fn turns(&self) -> u8 {
        let last = self
            .score
            .marks()
            .iter()
            .rev()
            .find_map(|mark| match **mark {
                Mark::Dollop { turns, .. } => Some(turns),
                _ => None,
            });
        (last.unwrap_or(0) % 144 + 1) % 144
    }

    fn add_dollop(&mut self, cell: Vec2, pigment: usize) -> Result<(), Refusal> {
        let (centre, turns) = (place_of(cell), self.turns());
        self.score.add(Mark::Dollop {
            pigment,
            centre,
            turns,
        })
    }

    fn clear(&mut self) {
        let (marks, pigment) = (Vec::new(), self.pigment);
        self.show(Painting { marks, pigment });
        self.message = Some("The plate is clear.".into());
    }

    fn stir(&mut self, steps: Vec<Vec<Move>>) -> Result<(), Refusal> {
        self.checkpoints.reserve();
        let feel = Feel::new(&self.options);
        (steps.into_iter()).try_for_each(|moves| self.score.stir(moves, feel))
    }

    /// Ends the stroke that keys or the last finger were making, and says whether there was one.
    fn lift(&mut self) -> bool {
        let was_stroking = !self.fingers.are_down() && self.score.close();
        if self.options.is_paused() {
            self.score.settle(f64::INFINITY);
        }
        was_stroking
    }

    fn point(&mut self, pointer: &Pointer) -> Result<bool, Refusal> {
        if pointer.phase == Phase::Down {
            self.lift();
        }
        let cell = self.window().cell(pointer.position);
        let Some(steps) = self.fingers.point(pointer, cell) else {
            return Ok(false);
        };
        self.key_finger.shown = false;
        let stirred = self.stir(steps);
        self.lift();
        stirred.map(|()| true)
    }

    fn press(&mut self, key: &str, shift: bool, repeat: bool) -> Result<bool, Refusal> {
        match (KeyFinger::direction(key), key) {
            (Some(direction), _) => {
                let bounds = [Vec2::ZERO, Vec2::ONE].map(|corner| self.cell(corner));
                let steps = self.key_finger.steer(direction, repeat, bounds);
                if shift || !repeat {
                    self.lift();
                }
                if !shift {
                    self.stir(steps)?;
                }
            }
            (_, "Enter" | " ") => self.add_dollop(self.key_finger.position, self.pigment)?,
            (_, "1" | "2" | "3") => self.pigment = usize::from(key.as_bytes()[0] - b'1'),
            (_, "Delete" | "Backspace") => self.clear(),
            _ => return Ok(false),
        }
        self.key_finger.shown = true;
        Ok(true)
    }

    fn renderer<'a>(&mut self, gpu: &Gpu, slot: &'a mut RendererSlot) -> &'a mut Renderer {
        if !std::mem::replace(&mut self.playback.has_begun, true) {
            *slot = RendererSlot::default();
        }
        slot.get_or_build(|| Renderer::new(gpu, &self.score, &self.checkpoints))
    }

    fn play(&mut self, frame: &mut Frame, renderer: &mut Renderer) {
        renderer.catch_up(frame, &self.score, &mut self.checkpoints);
        self.playback = Playback {
            has_begun: true,
            played: renderer.played,
            is_behind: renderer.played < self.score.due(),
            is_copying: renderer.is_copying(),
        };
    }

    fn play_unseen(&mut self, gpu: &Gpu, slot: &mut RendererSlot) {
        let renderer = self.renderer(gpu, slot);
        let target = (*renderer.transport.cells).clone();
        let mut frame = Frame::new(gpu, &target, 0);
        self.play(&mut frame, renderer);
        frame.submit();
    }
}

impl Editable for Cream {
    type Document = Painting;
    type Action = Action;
    type Readings = Readings;

    /// A pointer's stroke joins it when it ends, so that a long link is not written at every move.
    fn document(&self) -> Painting {
        let marks = match self.fingers.are_down() {
            true => self.score.finished_marks(),
            false => self.score.marks(),
        };
        Painting {
            marks: marks.to_vec(),
            pigment: self.pigment,
        }
    }

    fn show(&mut self, Painting { marks, pigment }: Painting) {
        self.pigment = pigment;
        if marks != self.score.marks() {
            (self.score, self.playback) = (Score::new(marks), Playback::default());
            self.frame_painting();
        }
    }

    fn act(&mut self, action: Action) -> Result<Effect, Refusal> {
        match action {
            Action::Dab { x, y, pigment } => {
                let cell = self.cell(Vec2::new(x.0 as f32, y.0 as f32));
                self.add_dollop(cell, pigment.map_or(self.pigment, |pigment| pigment.0))?;
            }
            Action::Add => {
                let spread =
                    (self.cell(Vec2::ONE) - MIDDLE - DOLLOP_RADIUS).min(Vec2::splat(280.0));
                let side = Vec2::from_angle(GOLDEN_ANGLE * (f32::from(self.turns()) - 1.0));
                self.add_dollop(MIDDLE + 0.9 * spread * side, self.pigment)?;
            }
            Action::Choose { pigment } => self.pigment = pigment.0,
            Action::Clear => self.clear(),
        }
        Ok(Effect::Change)
    }

    fn read(&self, _: bool) -> Readings {
        Readings {
            volumes: self.volumes_ml,
        }
    }
}

impl Scene for Cream {
    fn configure(&mut self, options: &Options, setting: &Setting) {
        self.options = options.clone();
        self.scrub.configure(options, setting);
        let before = std::mem::replace(&mut self.setting, *setting);
        if before != *setting {
            self.frame_painting();
        }
        match (before.video_seconds(), setting.video_seconds()) {
            (None, Some(_)) => {
                self.score.rewind();
                self.playback = Playback::default();
            }
            (Some(_), None) => self.score.settle(f64::INFINITY),
            _ => {}
        }
    }

    fn input(&mut self, input: &Input) -> bool {
        let used = match input {
            Input::Pointer(pointer) => self.point(pointer),
            Input::Key {
                key, shift, repeat, ..
            } => self.press(key, *shift, *repeat),
            Input::KeyUp => Ok(self.lift()),
            Input::Focus(false) => Ok(self.lift() | std::mem::take(&mut self.key_finger.shown)),
            Input::Focus(true) | Input::Wheel(_) | Input::Picture(_) => Ok(false),
            Input::Scrolled(_) => Ok(self.scrub.input(input)),
        };
        used.unwrap_or_else(|refusal| {
            self.message = Some(refusal.0);
            true
        })
    }

    fn advance(&mut self, seconds: f64) {
        // A video that is shorter than the painting hurries it, and ends on the finished plate.
        let haste = (self.setting.video_seconds()).map_or(1.0, |length| {
            (f64::from(self.score.seconds()) / (0.85 * length)).max(1.0)
        });
        self.score.settle(seconds * haste);
    }

    fn running_time(&self) -> f64 {
        (f64::from(self.score.seconds()) / 0.85)
            .ceil()
            .clamp(2.0, 30.0)
    }

    fn is_still(&self) -> bool {
        !self.score.is_settling() && !self.playback.is_copying
    }

    fn progress(&self) -> Option<f32> {
        let (
            Playback {
                played, is_behind, ..
            },
            due,
        ) = (&self.playback, self.score.due());
        (*is_behind || due > played + STEPS_A_FRAME).then(|| *played as f32 / due as f32)
    }

    fn fetch_readings(&mut self, gpu: &Gpu, slot: &mut RendererSlot) -> bool {
        // Each weighing paces the next part of a replay, which would otherwise swamp the GPU.
        if !self.renderer(gpu, slot).is_weighing() {
            self.play_unseen(gpu, slot);
        }
        let volumes = self.renderer(gpu, slot).volumes_ml(gpu, &self.score);
        self.volumes_ml = volumes.unwrap_or(self.volumes_ml);
        volumes.is_some()
    }

    fn draw(&mut self, frame: &mut Frame, slot: &mut RendererSlot) {
        let renderer = self.renderer(frame.gpu, slot);
        self.play(frame, renderer);
        let finger = &self.key_finger;
        let is_ringed = finger.shown && self.setting.export.is_none();
        let ring = is_ringed.then(|| (finger.position, Feel::new(&self.options).radius()));
        let window = Window::new(frame.target.size.as_vec2(), self.shown);
        renderer.draw(frame, &self.lit_options(), window, ring);
    }

    fn controls(&self) -> Vec<Control> {
        let chip = |((id, name), letter)| Chip {
            id: String::from(id),
            label: String::from(letter),
            color: format!(
                "#{:06x}",
                u32::from_be_bytes(self.options.color(name).to_rgba8().to_u8_array()) >> 8
            ),
        };
        vec![
            Control::Chips {
                label: "Pigment",
                action: "choose",
                argument: "pigment",
                chosen: PIGMENT_IDS[self.pigment].into(),
                chips: (PIGMENT_IDS.into_iter().zip(PIGMENTS).zip('A'..))
                    .map(chip)
                    .collect(),
            },
            Control::Button {
                label: "Add a dollop",
                action: "add",
                main: true,
            },
            Control::Button {
                label: "Clear",
                action: "clear",
                main: false,
            },
        ]
    }

    fn take_messages(&mut self) -> Vec<String> {
        Vec::from_iter(self.message.take())
    }
}
