//! A chemistry bench, life size. `state` moves the glass and liquid, `lab` adds the chemistry
//! lesson, and `render` draws what they return.

mod bottle;
pub mod camera;
mod follow;
mod gestures;
pub mod glassware;
mod hand;
pub mod lab;
mod options;
pub mod picture;
pub mod render;
pub mod state;

use super::{Args, Control, Entry, Gestures, Input, RendererSlot, Scene, Setting};
use crate::gpu::Frame;
use crate::liquid::MM;
use crate::options::{Options, Refusal, link::Parameters};
use crate::refusal;
use crate::sound::{Glassware, Note, Role, tapped_vessel};
use camera::{Camera, Viewpoint};
use follow::Follow;
use gestures::{Request, Touches};
use glam::DVec2;
use glassware::{WALL, glassware};
use lab::Lab;
use render::{Renderer, Room, View};
use serde_json::json;
use state::Bench;

pub static ENTRY: Entry = Entry {
    id: "bench",
    title: "Chemistry bench",
    description: "Test tubes, a measuring cylinder, a beaker and a flask of coloured solutions stand on a bench in low sunlight.",
    hint: "Drag to turn round the bench, and scroll or pinch to come closer. Press a vessel to pick it, again to tap it, or drag it onto another to pour.",
    keys: "1 to 9 pick, and S shares.",
    gestures: Gestures::Take,
    options: &options::OPTIONS,
    presets: &options::PRESETS,
    new: || Box::new(BenchScene::new()),
};

/// How long the ring round a newly picked vessel takes to fade.
const MARKER_SECONDS: f64 = 0.9;

struct BenchScene {
    bench: Bench,
    lab: Lab,
    camera: Camera,
    follow: Follow,
    touches: Touches,
    /// The seconds for which the picked vessel is still marked.
    marked: f64,
    options: Options,
    setting: Setting,
    refusals: Vec<String>,
}

impl BenchScene {
    fn new() -> Self {
        Self {
            bench: Bench::default(),
            lab: Lab::default(),
            camera: Camera::default(),
            follow: Follow::default(),
            touches: Touches::default(),
            marked: 0.0,
            options: Options::new(&options::OPTIONS),
            setting: Setting::default(),
            refusals: Vec::new(),
        }
    }

    fn aspect(&self) -> f64 {
        f64::from(self.setting.size.x / self.setting.size.y)
    }

    fn viewpoint(&self) -> Viewpoint {
        self.follow.shown(&self.camera).viewpoint(self.aspect())
    }

    /// A lesson comes with a view of its own.
    fn take_lab_view(&mut self) -> Result<(), Refusal> {
        (self.lab.take_view()).map_or(Ok(()), |view| self.camera.look(&view))
    }

    fn grant(&mut self, request: Request) -> Result<(), Refusal> {
        let on = |vessel: usize| Args(json!({ "vessel": glassware()[vessel].id }));
        match request {
            Request::Redraw => Ok(()),
            Request::Pick(vessel) => {
                self.marked = MARKER_SECONDS;
                self.act("pick", &on(vessel))
            }
            Request::HoldOver(vessel) => self.act("holdOver", &on(vessel)),
            Request::Share => self.act("share", &Args(json!(null))),
            Request::Tap(None) => self.act("tap", &Args(json!(null))),
            Request::Tap(Some(point)) => {
                self.bench.tap_at(Some(point * MM));
                Ok(())
            }
        }
    }
}

impl Scene for BenchScene {
    fn configure(&mut self, options: &Options, setting: &Setting) {
        self.options = options.clone();
        self.setting = *setting;
    }

    fn input(&mut self, input: &Input) -> bool {
        let sight = gestures::Sight {
            viewpoint: self.viewpoint(),
            size: self.setting.size.as_dvec2(),
            picture: self.bench.picture(),
            picked: self.bench.picked(),
        };
        let Some(request) = self.touches.read(input, &sight, &mut self.camera) else {
            return false;
        };
        if let Err(refusal) = self.grant(request) {
            self.refusals.push(refusal.0);
        }
        true
    }

    fn act(&mut self, action: &str, args: &Args) -> Result<(), Refusal> {
        if action == "look" {
            return self.camera.look(args);
        }
        self.bench.set_view_yaw(self.camera.yaw.to_radians());
        self.lab.act(&mut self.bench, action, args)?;
        self.take_lab_view()
    }

    fn advance(&mut self, seconds: f64) {
        let slowed = seconds / self.options.number("slow-motion");
        self.bench.advance(slowed);
        self.lab.advance(&self.bench, slowed);
        self.marked = (self.marked - seconds).max(0.0);
        let (focus, aspect) = (self.bench.focus(), self.aspect());
        (self.follow).advance(
            seconds,
            &self.camera,
            focus,
            aspect,
            self.setting.reduced_motion,
        );
    }

    fn is_still(&self) -> bool {
        self.bench.is_still() && self.lab.is_still() && self.follow.is_still() && self.marked == 0.0
    }

    fn read(&self) -> serde_json::Value {
        self.lab.read(&self.bench)
    }

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot) {
        let view = View {
            viewpoint: self.viewpoint(),
            room: Room::new(&self.options, self.aspect() as f32),
            exposure: self.options.number("exposure") as f32,
            picture: self.bench.picture(),
            is_pouring: self.bench.focus().is_some() && !self.bench.is_still(),
            hazes: std::array::from_fn(|vessel| self.lab.haze(vessel)),
            dispenser: self.lab.is_open().then(|| self.bench.dispenser()).flatten(),
            marker: (self.bench.picked(), (self.marked / MARKER_SECONDS) as f32),
        };
        (renderer.get_or_build(|| Renderer::new(frame.gpu))).draw(frame, &view);
    }

    fn refinements(&self) -> u32 {
        render::REFINEMENTS
    }

    fn controls(&self) -> Vec<Control> {
        let mut controls = self.bench.controls();
        controls.push(self.lab.control());
        controls
    }

    fn save(&self) -> Parameters {
        let mut parameters = self.lab.save(&self.bench);
        if self.camera != Camera::default() {
            parameters.push(("camera".to_owned(), self.camera.to_link()));
        }
        parameters
    }

    fn load(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        if name != "camera" {
            self.lab.load(&mut self.bench, name, value)?;
            return self.take_lab_view();
        }
        let (camera, as_asked) = Camera::from_link(value)?;
        self.camera = camera;
        match as_asked {
            true => Ok(()),
            false => Err(refusal!("it is out of range, so the nearest view is used.")),
        }
    }

    fn take_messages(&mut self) -> Vec<String> {
        let mut messages = self.bench.take_messages();
        messages.append(&mut self.refusals);
        messages
    }

    fn sound(&self) -> Role {
        Role::Incidental
    }

    fn take_notes(&mut self) -> Vec<Note> {
        let Viewpoint { eye, right, .. } = self.viewpoint();
        let ring = |tap: state::Tap| {
            let glass = &glassware()[tap.vessel];
            let size = Glassware {
                radius: glass.outer.radius_at(glass.outer.rim().y / 2.0),
                height: glass.outer.reach(DVec2::Y),
                wall: WALL,
            };
            let pan = (glass.home / MM - eye).normalize().dot(right.normalize());
            tapped_vessel(size, tap.fill, pan as f32)
        };
        self.bench.take_taps().into_iter().map(ring).collect()
    }
}
