//! A scene with its options, its start and its history. Every change passes through here.

use super::history::{Gesture, History};
use super::{Document, Editable, Effect, Input, Phase, Scene, Setting, action};
use crate::link::{self, HERE, Parameters, START};
use crate::options::{Options, Refusal};
use crate::refusal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cell::OnceCell;
use std::rc::Rc;
use ts_rs::TS;

/// The actions of every scene.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CommonAction {
    Undo,
    Redo,
    Reset,
}

/// The readings of every scene.
#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommonReadings {
    /// Nothing is moving and the picture is finished.
    pub still: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

/// An [`Editor`] of any scene. Its actions, readings and documents cross as JSON and text.
pub trait AnyEditor {
    fn scene(&self) -> &dyn Scene;
    /// For drawing, which changes no document.
    fn scene_mut(&mut self) -> &mut dyn Scene;
    fn advance(&mut self, seconds: f64);
    fn options(&self) -> &Options;
    fn setting(&self) -> Setting;
    fn place(&mut self, setting: Setting);
    fn set(&mut self, options: Options, gesture: Gesture);
    /// Opens a link's document with no history, and gives the notices about it.
    fn open(&mut self, parameters: &Parameters) -> Vec<String>;
    /// Changes one parameter of the document and its start, or without `text` takes it out.
    fn load(&mut self, name: &str, text: Option<&str>) -> Vec<String>;
    fn act(&mut self, name: &str, args: &Value) -> Result<(), Refusal>;
    fn input(&mut self, input: &Input) -> bool;
    fn common_readings(&self, still: bool) -> CommonReadings;
    fn read(&self, still: bool) -> Value;
    fn link(&self, scene: &str) -> &str;
}

#[derive(Clone, PartialEq)]
struct State<D> {
    options: Options,
    document: D,
    start: Start<D>,
}

#[derive(Clone, PartialEq)]
struct Start<D> {
    document: Rc<D>,
    /// It stays out of the link, where it could show how an unknown was made.
    is_private: bool,
}

impl<D> Start<D> {
    fn at(document: D) -> Self {
        Self {
            document: Rc::new(document),
            is_private: false,
        }
    }
}

pub struct Editor<S: Editable> {
    pub scene: S,
    setting: Setting,
    history: History<State<S::Document>>,
    link: OnceCell<String>,
}

impl<S: Editable> Editor<S> {
    pub fn new(options: Options) -> Self {
        let (mut scene, setting) = (S::default(), Setting::default());
        scene.configure(&options, &setting);
        Self {
            history: History::new(State {
                options,
                document: scene.document(),
                start: Start::at(scene.document()),
            }),
            scene,
            setting,
            link: OnceCell::new(),
        }
    }

    pub fn boxed(options: Options) -> Box<dyn AnyEditor> {
        Box::new(Self::new(options))
    }

    fn present(&self) -> &State<S::Document> {
        self.history.present()
    }

    /// Notes the scene's document as it is now, and whatever else `change` does to the state.
    fn record(&mut self, gesture: Gesture, change: impl FnOnce(&mut State<S::Document>)) {
        let present = self.present();
        let mut next = State {
            options: present.options.clone(),
            document: self.scene.document(),
            start: present.start.clone(),
        };
        change(&mut next);
        let is_look =
            next.options == present.options && next.document.has_same_work(&present.document);
        if self.history.record(next, gesture, is_look) {
            self.link.take();
        }
    }

    /// Notes the scene's document with no step to undo.
    fn tick(&mut self) {
        self.history.present_mut().document = self.scene.document();
        self.link.take();
    }

    fn show(&mut self, document: S::Document) {
        if document != self.scene.document() {
            self.scene.show(document);
        }
    }

    fn act_in_common(&mut self, action: CommonAction) -> Result<(), Refusal> {
        let state = match action {
            CommonAction::Undo => self
                .history
                .undo()
                .ok_or_else(|| refusal!("There is nothing to undo.")),
            CommonAction::Redo => self
                .history
                .redo()
                .ok_or_else(|| refusal!("There is nothing to redo.")),
            CommonAction::Reset => {
                self.scene
                    .restart(S::Document::clone(&self.present().start.document));
                self.record(Gesture::new("reset", false), |state| {
                    state.start.is_private = false
                });
                Ok(self.present())
            }
        };
        let State {
            options, document, ..
        } = state?.clone();
        self.scene.configure(&options, &self.setting);
        self.show(document);
        self.link.take();
        Ok(())
    }

    fn write_link(&self, scene: &str) -> String {
        let State {
            options,
            document,
            start,
        } = self.present();
        // `scale` suits one screen, so it is left out.
        let mut short: Parameters = (options.iter())
            .filter(|(spec, value)| *value != spec.default_value() && spec.name != "scale")
            .map(|(spec, value)| (spec.name.to_owned(), value.to_string()))
            .collect();
        let is_bulky = |(name, _): &(String, String)| document.is_bulky(name);
        let (mut bulky, rest): (Parameters, Parameters) =
            document.parameters().into_iter().partition(is_bulky);
        short.extend(rest);
        if start.is_private || *start.document == *document {
            if *document != S::Document::default() {
                short.push((START.to_owned(), HERE.to_owned()));
            }
        } else if let parameters = start.document.parameters()
            && !parameters.is_empty()
        {
            let part = if parameters.iter().any(is_bulky) {
                &mut bulky
            } else {
                &mut short
            };
            part.push((START.to_owned(), link::encode(&parameters)));
        }
        link::write(scene, short, bulky)
    }
}

impl<S: Editable> AnyEditor for Editor<S> {
    fn scene(&self) -> &dyn Scene {
        &self.scene
    }

    fn scene_mut(&mut self) -> &mut dyn Scene {
        &mut self.scene
    }

    fn advance(&mut self, seconds: f64) {
        self.scene.advance(seconds);
        if self.scene.take_tick() {
            self.tick();
        }
    }

    fn options(&self) -> &Options {
        &self.present().options
    }

    fn setting(&self) -> Setting {
        self.setting
    }

    fn place(&mut self, setting: Setting) {
        self.setting = setting;
        self.scene
            .configure(&self.history.present().options, &setting);
    }

    fn set(&mut self, options: Options, gesture: Gesture) {
        self.scene.configure(&options, &self.setting);
        self.record(gesture, |state| state.options = options);
    }

    fn open(&mut self, parameters: &Parameters) -> Vec<String> {
        let (opening, mut notices) = (S::Document::default(), Vec::new());
        self.show(opening.with(parameters, &mut notices));
        let start = match link::last(parameters, START).unwrap_or_default() {
            HERE => self.scene.document(),
            query => opening.with(&link::decode(query), &mut notices),
        };
        self.history = History::new(State {
            options: self.options().clone(),
            document: self.scene.document(),
            start: Start::at(start),
        });
        self.link.take();
        notices
    }

    fn load(&mut self, name: &str, text: Option<&str>) -> Vec<String> {
        let changed = |document: &S::Document, notices: &mut Vec<String>| match text {
            Some(text) => document.with(&vec![(name.to_owned(), text.to_owned())], notices),
            None => {
                let mut others = document.parameters();
                others.retain(|(known, _)| known != name);
                S::Document::default().with(&others, notices)
            }
        };
        let mut notices = Vec::new();
        let start = Rc::new(changed(&self.present().start.document, &mut Vec::new()));
        self.show(changed(&self.scene.document(), &mut notices));
        self.record(Gesture::new(name, true), |state| {
            state.start.document = start
        });
        notices
    }

    fn act(&mut self, name: &str, args: &Value) -> Result<(), Refusal> {
        if let Ok(action) = action::parse(name, args) {
            return self.act_in_common(action);
        }
        let effect = self.scene.act(action::parse(name, args)?)?;
        if effect == Effect::Tick {
            self.tick();
            return Ok(());
        }
        self.record(
            Gesture::new(name, args["held"] == true),
            |state| match effect {
                Effect::Change | Effect::Tick => {}
                Effect::SetUp => state.start.is_private = true,
                Effect::Start => state.start = Start::at(state.document.clone()),
            },
        );
        Ok(())
    }

    fn input(&mut self, input: &Input) -> bool {
        let used = self.scene.input(input);
        let gesture = match input {
            Input::Pointer(pointer) => Gesture::new("pointer", pointer.phase != Phase::Down),
            Input::Key { key, repeat, .. } => Gesture::new(key, *repeat),
            Input::Wheel(_) | Input::KeyUp | Input::Focus(_) => Gesture::new("wheel", true),
            Input::Scrolled(_) | Input::Picture(_) => return used,
        };
        if used {
            self.record(gesture, |_| {});
        }
        used
    }

    fn common_readings(&self, still: bool) -> CommonReadings {
        CommonReadings {
            still,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
        }
    }

    fn read(&self, still: bool) -> Value {
        #[derive(Serialize)]
        struct Readings<Own> {
            #[serde(flatten)]
            common: CommonReadings,
            #[serde(flatten)]
            own: Own,
        }
        let common = self.common_readings(still);
        let own = self.scene.read(common.can_undo);
        serde_json::to_value(Readings { common, own }).expect("readings are plain structs")
    }

    fn link(&self, scene: &str) -> &str {
        self.link.get_or_init(|| self.write_link(scene))
    }
}
