//! One element's stage, in the terms that JavaScript can use.

mod frames;
mod input;
mod snapshot;
mod video;

use super::values::{array, from_script, object, to_script};
use super::{Device, audio, describe};
use crate::gpu::{Bindings, Lettering, Texture};
use crate::options::Refusal;
use crate::scenes::Gesture;
use crate::sound::Role;
use crate::stage::Stage;
use snapshot::Snapshot;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct View {
    stage: Stage,
    pixel_ratio: f32,
    /// What frames have asked for and the page has yet to set, oldest first.
    lettering: Vec<Lettering>,
    is_lettered: bool,
    /// Where frames go while the canvas is shared with other views.
    own_target: Option<(Texture, Bindings)>,
    snapshot: Option<Snapshot>,
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(constructor)]
    pub fn new(query: &str) -> Result<View, Refusal> {
        Ok(Self {
            stage: Stage::open(query)?,
            pixel_ratio: 1.0,
            lettering: Vec::new(),
            is_lettered: false,
            own_target: None,
            snapshot: None,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Meniscus.Entry")]
    pub fn entry(&self) -> JsValue {
        describe::entry(self.stage.entry)
    }

    #[wasm_bindgen(unchecked_return_type = "Meniscus.Control[]")]
    pub fn controls(&self) -> JsValue {
        array((self.stage.scene().controls().into_iter()).map(describe::control))
    }

    #[wasm_bindgen(unchecked_return_type = "Meniscus.Options")]
    pub fn options(&self) -> JsValue {
        let options = self.stage.options().iter();
        let fields = options.map(|(spec, value)| (spec.name, describe::value(value)));
        object(&fields.collect::<Vec<_>>())
    }

    /// Undefined for a silent scene, and otherwise whether playing it should switch sound on.
    pub fn is_instrument(&self) -> Option<bool> {
        let role = self.stage.scene().sound();
        (role != Role::Silent).then_some(role == Role::Instrument)
    }

    pub fn link(&self) -> String {
        self.stage.link().to_owned()
    }

    pub fn can_undo(&self) -> bool {
        self.stage.common_readings().can_undo
    }

    pub fn can_redo(&self) -> bool {
        self.stage.common_readings().can_redo
    }

    /// From 0 to 1, while the scene is catching up with its document or a snapshot is being drawn.
    pub fn progress(&self) -> Option<f32> {
        (self.stage.scene().progress())
            .or_else(|| self.is_posing().then(|| self.stage.share_refined()))
    }

    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn take_messages(&mut self) -> JsValue {
        array(self.stage.take_messages())
    }

    /// Takes an attribute. Without `text` it was removed.
    pub fn load(&mut self, name: &str, text: Option<String>) {
        self.stage.load(name, text.as_deref());
    }

    /// While `held`, it is undone with the last change to the same options.
    pub fn set(
        &mut self,
        names: Vec<String>,
        texts: Vec<String>,
        held: Option<bool>,
    ) -> Result<(), Refusal> {
        let changes = (names.iter().zip(&texts)).map(|(name, text)| (&**name, &**text));
        (self.stage).set_by(changes, Gesture::new(&names.concat(), held == Some(true)))
    }

    /// Without a name, the defaults.
    pub fn preset(&mut self, name: Option<String>) -> Result<(), Refusal> {
        self.stage.preset(name.as_deref())
    }

    pub fn shuffle(&mut self) {
        self.stage.shuffle(&mut js_sys::Math::random);
    }

    pub fn act(&mut self, action: &str, args: &JsValue) -> Result<(), Refusal> {
        self.stage.set_clock(input::now());
        self.stage.act(action, from_script(args))?;
        audio::play(self.stage.take_notes());
        Ok(())
    }

    /// Undefined while readings are on their way from the GPU, or lettering from the page.
    #[wasm_bindgen(unchecked_return_type = "Meniscus.Readings | undefined")]
    pub fn read(&mut self, device: &Device) -> JsValue {
        let readings = self.stage.read(&device.gpu);
        (readings.filter(|_| !self.needs_lettering()).as_ref())
            .map(to_script)
            .into()
    }
}
