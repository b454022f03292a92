//! A chemistry bench, life size. Commands change the `document`, `animation` acts them out, and
//! `render` draws that.

pub mod actions;
pub mod animation;
pub mod camera;
mod card;
pub mod classroom;
mod controls;
pub mod document;
mod follow;
mod gestures;
pub mod glassware;
mod hand;
pub mod layout;
pub mod marking;
mod options;
pub mod picture;
mod readings;
pub mod render;
mod showing;
mod sight;

pub use actions::Action;
pub use readings::Readings;

use super::{
    Control, Editable, Editor, Effect, Entry, Export, Gestures, Input, RendererSlot, Scene, Setting,
};
use crate::gpu::Frame;
use crate::liquid::MM;
use crate::options::{Options, Refusal};
use crate::sound::{Glassware, Note, Role, tapped_vessel};
use actions::{Millimetres, VesselId};
use animation::Animation;
use camera::Viewpoint;
use document::{Setup, Unknown};
use follow::Follow;
use gestures::{Request, Touches};
use glam::DVec2;
use glassware::WALL;
use readings::{Laboratory, PhCache};
use render::{Renderer, Room, View};

pub static ENTRY: Entry = Entry {
    id: "bench",
    title: "Chemistry bench",
    description: "Test tubes, a measuring cylinder, a beaker and a flask of coloured solutions stand on a bench in low sunlight.",
    hint: "Drag to turn round the bench, and scroll or pinch to come closer. Press a vessel to pick it, again to tap it; then drag it to move it, or onto another to pour.",
    keys: "1 to 9 and N pick, Shift with an arrow moves, R reads a scale, and S shares.",
    gestures: Gestures::Take,
    options: &options::OPTIONS,
    presets: &options::PRESETS,
    parameters: document::parameter_names,
    new: Editor::<Bench>::boxed,
};

/// How long the ring round a newly picked vessel takes to fade.
const MARKER_SECONDS: f64 = 0.9;

/// In real seconds. Chemistry moves on by whole ticks, so no result depends on the frame rate.
const TICK: f64 = 0.05;

#[derive(Clone)]
pub struct Bench {
    setup: Setup,
    pub animation: Animation,
    follow: Follow,
    touches: Touches,
    /// The seconds for which the picked vessel is still marked.
    marked: f64,
    /// The vessel that a dragged one would be held over. It is marked in place of the picked one.
    drop_target: Option<usize>,
    /// On the answers that have been checked. They stay out of the link, which may be passed on.
    verdicts: Vec<(Unknown, String)>,
    ph_cache: PhCache,
    options: Options,
    setting: Setting,
    message: Option<String>,
    /// Real seconds too few to make a tick, and whether any has changed the document unannounced.
    since_tick: f64,
    has_ticked: bool,
}

impl Default for Bench {
    fn default() -> Self {
        let setup = Setup::default();
        Self {
            animation: Animation::new(&setup.layout, &setup.liquids),
            setup,
            follow: Follow::default(),
            touches: Touches::default(),
            marked: 0.0,
            drop_target: None,
            verdicts: Vec::new(),
            ph_cache: PhCache::default(),
            options: Options::new(&options::OPTIONS),
            setting: Setting::default(),
            message: None,
            since_tick: 0.0,
            has_ticked: false,
        }
    }
}

impl Bench {
    fn aspect(&self) -> f64 {
        f64::from(self.setting.size.x / self.setting.size.y)
    }

    pub fn viewpoint(&self) -> Viewpoint {
        let (camera, layout) = (self.follow.shown(&self.setup.camera), &self.setup.layout);
        let view = match self.setting.export {
            Some(Export { seen, .. }) => {
                camera.viewpoint_holding(self.aspect(), (seen.x / seen.y).into(), layout)
            }
            None => camera.viewpoint(self.aspect()),
        };
        view.clear_of(layout)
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

    /// Moves the document on by `seconds` of real time, and returns whether its time runs.
    fn pass_time(&mut self, seconds: f64) -> bool {
        self.since_tick += seconds;
        let mut has_ticked = false;
        // The tolerance keeps rounding from moving a tick to the next frame.
        while self.since_tick > TICK * (1.0 - 1e-6) && self.setup.is_running() {
            self.setup.tick(TICK);
            (self.since_tick, has_ticked) = (self.since_tick - TICK, true);
        }
        if has_ticked {
            self.has_ticked = true;
            self.furnish();
        }
        self.since_tick *= f64::from(self.setup.is_running());
        self.setup.is_running()
    }

    /// The camera stands still under a drag. If the place has been taken since, nothing moves.
    fn slide_to(&mut self, place: DVec2) {
        if let Ok((mut setup, outcome)) = self.setup.after(move_to(place)) {
            setup.camera = self.setup.camera;
            let before = std::mem::replace(&mut self.setup, setup);
            self.act_out(outcome, &before);
        }
    }

    fn grant(&mut self, request: Request) {
        let id = |vessel: usize| VesselId(self.setup.layout[vessel].id.to_string());
        let action = match request {
            Request::Redraw => return self.aim(),
            Request::Tap(Some(point)) => return self.animation.tap(self.setup.picked, point * MM),
            Request::Tap(None) => Action::Tap,
            Request::Act(action) => action,
            Request::Move(place) => move_to(place),
            Request::Drag(place, over) => {
                (self.drop_target, self.marked) = (over, MARKER_SECONDS);
                return self.slide_to(place);
            }
            Request::DropOn(vessel, place) => {
                self.slide_to(place);
                return self.grant(Request::HoldOver(vessel));
            }
            Request::HoldOver(vessel) => Action::HoldOver { vessel: id(vessel) },
            Request::Pick(vessel) => {
                self.marked = MARKER_SECONDS;
                Action::Pick { vessel: id(vessel) }
            }
        };
        if let Err(refusal) = self.act(action) {
            self.message = Some(refusal.0);
        }
    }
}

fn move_to(place: DVec2) -> Action {
    let [x, z] = place.to_array().map(|mm| Some(Millimetres(mm)));
    Action::Move { x, z }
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
        let shown = |setup: &Setup| (setup.layout.clone(), setup.liquids.clone(), setup.order());
        if shown(&before) == shown(&self.setup) {
            self.aim();
        } else {
            self.show_at_once();
        }
    }

    /// The laboratory is not shut on a visitor who is working in it, and a pupil keeps their notebook.
    fn restart(&mut self, mut start: Setup) {
        let is_lab_open = start.is_lab_open || self.setup.is_lab_open;
        if self.setup.class.set_work().is_some()
            && start.class.worksheet == self.setup.class.worksheet
        {
            start.class = self.setup.class.clone();
            start.class.journal.push("reset".into());
        }
        self.verdicts.clear();
        self.show(start);
        self.setup.is_lab_open = is_lab_open;
        self.aim();
    }

    fn act(&mut self, action: Action) -> Result<Effect, Refusal> {
        let (setup, outcome) = self.setup.after(action)?;
        let before = std::mem::replace(&mut self.setup, setup);
        Ok(self.act_out(outcome, &before))
    }

    fn take_tick(&mut self) -> bool {
        std::mem::take(&mut self.has_ticked)
    }

    fn read(&self, can_undo: bool) -> Readings {
        let setup = &self.setup;
        let lab = (setup.is_lab_open)
            .then(|| Laboratory::of(setup, &self.verdicts, &self.ph_cache, can_undo));
        Readings::of(setup, &self.animation, lab)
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
        let sight = sight::Sight {
            layout: &self.setup.layout,
            viewpoint: self.viewpoint(),
            size: self.setting.size.as_dvec2(),
            picture: self.animation.picture(),
            picked: self.setup.picked,
        };
        let request = self.touches.read(input, &sight, &mut self.setup.camera);
        let unmarks = matches!(input, Input::Pointer(_)) && self.drop_target.take().is_some();
        request.map(|request| self.grant(request)).is_some() || unmarks
    }

    fn advance(&mut self, seconds: f64) {
        let slowed = seconds / self.options.number("slow-motion");
        let runs = self.pass_time(slowed);
        self.animation.advance(slowed);
        self.animation.keep_up(&self.setup.liquids, slowed, runs);
        self.marked = (self.marked - seconds).max(0.0);
        self.follow_for(seconds);
    }

    fn is_still(&self) -> bool {
        !self.setup.is_running()
            && self.animation.is_still()
            && self.follow.is_still()
            && self.marked == 0.0
    }

    fn draw(&mut self, frame: &mut Frame, renderer: &mut RendererSlot) {
        let animation = &self.animation;
        let view = View {
            viewpoint: self.viewpoint(),
            room: Room::new(&self.options, self.aspect() as f32, animation.picture()),
            card: (animation.picture().vessels.iter())
                .find_map(|vessel| card::card_for(vessel, &self.setup.camera)),
            exposure: self.options.number("exposure") as f32,
            picture: animation.picture(),
            is_pouring: animation.focus().is_some() && !animation.is_calm(),
            marker: (self.drop_target.map(|vessel| (vessel, 1.0)))
                .unwrap_or((self.setup.picked, (self.marked / MARKER_SECONDS) as f32)),
        };
        (renderer.get_or_build(|| Renderer::new(frame.gpu))).draw(frame, &view);
    }

    fn refinements(&self) -> u32 {
        render::REFINEMENTS
    }

    fn controls(&self) -> Vec<Control> {
        controls::controls(&self.setup, self.animation.picture())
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
            let (vessel, glass) = (
                &self.setup.layout[tap.vessel],
                self.setup.layout[tap.vessel].glass,
            );
            let size = Glassware {
                radius: glass.outer.radius_at(glass.outer.rim().y / 2.0),
                height: glass.outer.reach(DVec2::Y),
                wall: WALL,
            };
            let pan = (vessel.home() / MM - eye)
                .normalize()
                .dot(right.normalize());
            tapped_vessel(size, tap.fill, pan as f32)
        };
        self.animation.take_taps().into_iter().map(ring).collect()
    }
}
