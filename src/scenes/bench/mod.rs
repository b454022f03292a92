//! A chemistry bench, life size. Commands change the `document`, `animation` acts them out, and
//! `render` draws that.

pub mod actions;
pub mod animation;
pub mod camera;
mod controls;
pub mod document;
mod follow;
mod gestures;
pub mod glassware;
mod hand;
mod options;
pub mod picture;
mod readings;
pub mod render;
mod showing;

pub use actions::Action;
pub use readings::Readings;

use super::{
    Control, Editable, Editor, Effect, Entry, Gestures, Input, RendererSlot, Scene, Setting,
};
use crate::gpu::Frame;
use crate::liquid::MM;
use crate::options::{Options, Refusal};
use crate::sound::{Glassware, Note, Role, tapped_vessel};
use actions::VesselId;
use animation::{Animation, dispenser_tip};
use camera::Viewpoint;
use document::{Setup, Unknown};
use follow::Follow;
use gestures::{Request, Touches};
use glam::DVec2;
use glassware::{WALL, glassware};
use readings::PhCache;
use render::{Renderer, Room, View};

pub static ENTRY: Entry = Entry {
    id: "bench",
    title: "Chemistry bench",
    description: "Test tubes, a measuring cylinder, a beaker and a flask of coloured solutions stand on a bench in low sunlight.",
    hint: "Drag to turn round the bench, and scroll or pinch to come closer. Press a vessel to pick it, again to tap it, or drag it onto another to pour.",
    keys: "1 to 9 pick, and S shares.",
    gestures: Gestures::Take,
    options: &options::OPTIONS,
    presets: &options::PRESETS,
    parameters: document::parameter_names,
    new: Editor::<Bench>::boxed,
};

/// How long the ring round a newly picked vessel takes to fade.
const MARKER_SECONDS: f64 = 0.9;

#[derive(Clone)]
pub struct Bench {
    setup: Setup,
    pub animation: Animation,
    follow: Follow,
    touches: Touches,
    /// The seconds for which the picked vessel is still marked.
    marked: f64,
    /// On the answers that have been checked. They stay out of the link, which may be passed on.
    verdicts: Vec<(Unknown, String)>,
    ph_cache: PhCache,
    options: Options,
    setting: Setting,
    message: Option<String>,
}

impl Default for Bench {
    fn default() -> Self {
        let setup = Setup::default();
        Self {
            animation: Animation::new(&setup.liquids),
            setup,
            follow: Follow::default(),
            touches: Touches::default(),
            marked: 0.0,
            verdicts: Vec::new(),
            ph_cache: PhCache::default(),
            options: Options::new(&options::OPTIONS),
            setting: Setting::default(),
            message: None,
        }
    }
}

impl Bench {
    fn aspect(&self) -> f64 {
        f64::from(self.setting.size.x / self.setting.size.y)
    }

    pub fn viewpoint(&self) -> Viewpoint {
        self.follow
            .shown(&self.setup.camera)
            .viewpoint(self.aspect())
    }

    /// Eases the camera towards whatever should be in the picture.
    fn follow_for(&mut self, seconds: f64) {
        let (focus, aspect) = (self.animation.focus(), self.aspect());
        (self.follow).advance(
            seconds,
            &self.setup.camera,
            focus,
            aspect,
            self.setting.reduced_motion,
        );
    }

    fn grant(&mut self, request: Request) {
        let action = match request {
            Request::Redraw => return self.aim(),
            Request::Tap(Some(point)) => return self.animation.tap(self.setup.picked, point * MM),
            Request::Tap(None) => Action::Tap,
            Request::Share => Action::Share,
            Request::HoldOver(vessel) => Action::HoldOver {
                vessel: VesselId(vessel),
            },
            Request::Pick(vessel) => {
                self.marked = MARKER_SECONDS;
                Action::Pick {
                    vessel: VesselId(vessel),
                }
            }
        };
        if let Err(refusal) = self.act(action) {
            self.message = Some(refusal.0);
        }
    }
}

impl Editable for Bench {
    type Document = Setup;
    type Action = Action;
    type Readings = Readings;

    fn document(&self) -> Setup {
        self.setup.clone()
    }

    fn show(&mut self, setup: Setup) {
        let before = std::mem::replace(&mut self.setup, setup);
        // A pour carries on under a camera that is only being moved.
        if (before.liquids, before.order()) == (self.setup.liquids, self.setup.order()) {
            self.aim();
        } else {
            self.show_at_once();
        }
    }

    /// The laboratory is not shut on a visitor who is working in it.
    fn restart(&mut self, start: Setup) {
        let is_lab_open = start.is_lab_open || self.setup.is_lab_open;
        self.verdicts.clear();
        self.show(start);
        self.setup.is_lab_open = is_lab_open;
    }

    fn act(&mut self, action: Action) -> Result<Effect, Refusal> {
        let (setup, outcome) = self.setup.after(action)?;
        let before = std::mem::replace(&mut self.setup, setup);
        Ok(self.act_out(outcome, &before))
    }

    fn read(&self, can_undo: bool) -> Readings {
        Readings::of(self, can_undo)
    }
}

impl Scene for Bench {
    fn configure(&mut self, options: &Options, setting: &Setting) {
        let is_reshaped = setting.size != self.setting.size;
        self.options = options.clone();
        self.setting = *setting;
        if is_reshaped && self.follow.is_still() {
            self.follow_for(f64::INFINITY);
        }
    }

    fn input(&mut self, input: &Input) -> bool {
        let sight = gestures::Sight {
            viewpoint: self.viewpoint(),
            size: self.setting.size.as_dvec2(),
            picture: self.animation.picture(),
            picked: self.setup.picked,
        };
        let request = self.touches.read(input, &sight, &mut self.setup.camera);
        request.map(|request| self.grant(request)).is_some()
    }

    fn advance(&mut self, seconds: f64) {
        self.animation
            .advance(seconds / self.options.number("slow-motion"));
        self.marked = (self.marked - seconds).max(0.0);
        self.follow_for(seconds);
    }

    fn is_still(&self) -> bool {
        self.animation.is_still() && self.follow.is_still() && self.marked == 0.0
    }

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot) {
        let animation = &self.animation;
        // The dispenser would be in the way of the hand.
        let has_dispenser = self.setup.is_lab_open && animation.held().is_none();
        let view = View {
            viewpoint: self.viewpoint(),
            room: Room::new(&self.options, self.aspect() as f32),
            exposure: self.options.number("exposure") as f32,
            picture: animation.picture(),
            is_pouring: animation.focus().is_some() && !animation.is_calm(),
            hazes: std::array::from_fn(|vessel| animation.haze(vessel)),
            dispenser: has_dispenser
                .then(|| dispenser_tip(animation.dosed().unwrap_or(self.setup.picked))),
            marker: (self.setup.picked, (self.marked / MARKER_SECONDS) as f32),
        };
        (renderer.get_or_build(|| Renderer::new(frame.gpu))).draw(frame, &view);
    }

    fn refinements(&self) -> u32 {
        render::REFINEMENTS
    }

    fn controls(&self) -> Vec<Control> {
        controls::controls(self)
    }

    fn take_messages(&mut self) -> Vec<String> {
        let mut messages = self.animation.take_messages();
        messages.extend(self.message.take());
        messages
    }

    fn sound(&self) -> Role {
        Role::Incidental
    }

    fn take_notes(&mut self) -> Vec<Note> {
        let Viewpoint { eye, right, .. } = self.viewpoint();
        let ring = |tap: animation::Tap| {
            let glass = &glassware()[tap.vessel];
            let size = Glassware {
                radius: glass.outer.radius_at(glass.outer.rim().y / 2.0),
                height: glass.outer.reach(DVec2::Y),
                wall: WALL,
            };
            let pan = (glass.home / MM - eye).normalize().dot(right.normalize());
            tapped_vessel(size, tap.fill, pan as f32)
        };
        self.animation.take_taps().into_iter().map(ring).collect()
    }
}
