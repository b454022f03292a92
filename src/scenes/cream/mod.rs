//! Three creams to smear and marble, which keep their volume.

mod drag;
mod fingers;
mod keys;
mod lighting;
mod look;
mod options;
mod painting;
mod plate;
mod renderer;
mod saving;
mod stirring;
mod transport;
mod weighing;

pub use lighting::{Framing, SHADER as SURFACE_SHADER, SHOW_SHADER};
pub use look::Look;
pub use painting::Dollop;
pub use stirring::Push;
pub use transport::{Moves, SHADER as TRANSPORT_SHADER};

use super::{
    Args, Chip, Control, Entry, Gestures, Input, RendererSlot, Scene, Setting, unknown_action,
};
use crate::gpu::{Frame, Gpu, Texture};
use crate::options::{Options, Refusal};
use fingers::Fingers;
use glam::Vec2;
use keys::KeyFinger;
use options::PIGMENTS;
use painting::{Change, Painting};
use plate::{MIDDLE, Window};
use renderer::Renderer;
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
    new: || Box::new(Cream::default()),
};

const PIGMENT_IDS: [&str; 3] = ["0", "1", "2"];
const DOLLOP_RADIUS: f32 = 66.0;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// A copy is read back once this many changes wait: at the next rest, or else in mid-stroke.
const SAVE_AT_REST: usize = 180;
const SAVE_ANYWAY: usize = 1200;

pub struct Cream {
    options: Options,
    /// In CSS pixels.
    canvas: Vec2,
    painting: Painting,
    fingers: Fingers,
    key_finger: KeyFinger,
    pigment: usize,
    dollops_added: u32,
    volumes_ml: [f64; 3],
    messages: Vec<String>,
}

impl Default for Cream {
    fn default() -> Self {
        Self {
            options: Options::new(options::OPTIONS),
            canvas: Setting::default().size,
            painting: Painting::opening(),
            fingers: Fingers::default(),
            key_finger: KeyFinger::NEW,
            pigment: 0,
            dollops_added: 0,
            volumes_ml: [0.0; 3],
            messages: Vec::new(),
        }
    }
}

impl Cream {
    /// Four 32-bit numbers a cell: each pigment's thickness, and how soft the cream is.
    pub fn cells<'a>(&self, gpu: &Gpu, slot: &'a mut RendererSlot) -> &'a Texture {
        &self.caught_up(gpu, slot).transport.cells
    }

    /// The point of the plate at some share of the way across the canvas and down it.
    fn cell(&self, share: Vec2) -> Vec2 {
        Window::new(self.canvas).cell(share * self.canvas)
    }

    fn add_dollop(&mut self, centre: Vec2, pigment: usize) {
        self.dollops_added += 1;
        let dollop = Dollop::new(pigment, centre, DOLLOP_RADIUS, self.turn());
        self.painting.changes.push(Change::Dollop(dollop));
    }

    /// An angle that is far from those of the last few dollops.
    fn turn(&self) -> f32 {
        GOLDEN_ANGLE * (self.dollops_added % 144) as f32
    }

    fn clear(&mut self) {
        self.painting.changes.push(Change::Clear);
        self.messages.push("The plate is clear.".into());
    }

    fn press(&mut self, key: &str, shift: bool) -> bool {
        match (KeyFinger::direction(key), key) {
            (Some(direction), _) => {
                let bounds = [Vec2::ZERO, Vec2::ONE].map(|corner| self.cell(corner));
                (self.key_finger).steer(direction, shift, bounds, &mut self.fingers);
            }
            (_, "Enter" | " ") => self.add_dollop(self.key_finger.position, self.pigment),
            (_, "1" | "2" | "3") => self.pigment = usize::from(key.as_bytes()[0] - b'1'),
            (_, "Delete" | "Backspace") => self.clear(),
            _ => return false,
        }
        self.key_finger.shown = true;
        true
    }

    fn is_resting(&self) -> bool {
        self.fingers.is_still() && self.key_finger.is_still()
    }

    fn renderer<'a>(&self, gpu: &Gpu, slot: &'a mut RendererSlot) -> &'a mut Renderer {
        slot.get_or_build(|| Renderer::new(gpu, &self.painting))
    }

    /// The renderer, with every change so far on its way to the GPU.
    fn caught_up<'a>(&self, gpu: &Gpu, slot: &'a mut RendererSlot) -> &'a mut Renderer {
        let renderer = self.renderer(gpu, slot);
        let target = (*renderer.transport.cells).clone();
        let mut frame = Frame::new(gpu, &target, 0);
        renderer.catch_up(&mut frame, &self.painting);
        frame.submit();
        renderer
    }
}

impl Scene for Cream {
    fn configure(&mut self, options: &Options, setting: &Setting) {
        self.options = options.clone();
        self.canvas = setting.size;
    }

    fn input(&mut self, input: &Input) -> bool {
        match input {
            Input::Pointer(pointer) => {
                let cell = Window::new(self.canvas).cell(pointer.position);
                let used = self.fingers.point(pointer, cell);
                self.key_finger.shown &= !used;
                used
            }
            Input::Key { key, shift, .. } => self.press(key, *shift),
            Input::Focus(false) => std::mem::take(&mut self.key_finger.shown),
            Input::Focus(true) | Input::Wheel(_) => false,
        }
    }

    fn act(&mut self, action: &str, args: &Args) -> Result<(), Refusal> {
        let pigment = || match args.number("pigment")? {
            index @ (0.0 | 1.0 | 2.0) => Ok(index as usize),
            other => Err(crate::refusal!("pigment must be 0, 1 or 2, not {other}.")),
        };
        match action {
            "dab" => {
                let [x, y] = ["x", "y"].map(|name| args.number_within(name, [0.0, 1.0]));
                let centre = self.cell(Vec2::new(x? as f32, y? as f32));
                let pigment = if args.has("pigment") {
                    pigment()?
                } else {
                    self.pigment
                };
                self.add_dollop(centre, pigment);
            }
            "add" => {
                let spread =
                    (self.cell(Vec2::ONE) - MIDDLE - DOLLOP_RADIUS).min(Vec2::splat(280.0));
                self.add_dollop(
                    MIDDLE + 0.9 * spread * Vec2::from_angle(self.turn()),
                    self.pigment,
                );
            }
            "choose" => self.pigment = pigment()?,
            "clear" => self.clear(),
            _ => return Err(unknown_action(action)),
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f64) {
        self.painting.backup.reserve();
        self.key_finger.advance(seconds, &mut self.fingers);
        let (changes, feel) = (&mut self.painting.changes, Feel::new(&self.options));
        (self.fingers).advance(seconds, &mut |sweeps| {
            changes.push(Change::Step(sweeps, feel))
        });
    }

    fn is_still(&self) -> bool {
        self.is_resting() && self.painting.changes.len() < SAVE_AT_REST
    }

    fn read(&self) -> serde_json::Value {
        serde_json::json!({ "volumes": self.volumes_ml.to_vec() })
    }

    fn fetch_readings(&mut self, gpu: &Gpu, slot: &mut RendererSlot) -> bool {
        let volumes = self.caught_up(gpu, slot).volumes_ml(gpu);
        self.volumes_ml = volumes.unwrap_or(self.volumes_ml);
        volumes.is_some()
    }

    fn draw(&mut self, frame: &mut Frame, slot: &mut RendererSlot) {
        let renderer = self.renderer(frame.gpu, slot);
        let patience = if self.is_resting() {
            SAVE_AT_REST
        } else {
            SAVE_ANYWAY
        };
        renderer.keep_copy(frame.gpu, &mut self.painting, patience);
        renderer.catch_up(frame, &self.painting);
        let finger = &self.key_finger;
        let ring = (finger.shown).then(|| (finger.position, Feel::new(&self.options).radius));
        renderer.draw(frame, &self.options, ring);
    }

    fn controls(&self) -> Vec<Control> {
        let chip = |((id, name), letter)| Chip {
            id,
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
                chosen: PIGMENT_IDS[self.pigment],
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
        std::mem::take(&mut self.messages)
    }
}
