//! A view's place on the page, its frames, and the lettering that they ask for.

use super::View;
use crate::browser::{Device, Screen, Sheet, audio, lettering};
use crate::gpu::{Input, Texture};
use crate::scenes::Setting;
use glam::Vec2;
use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl View {
    pub fn place(
        &mut self,
        width: f32,
        height: f32,
        pixel_ratio: f32,
        reduced_motion: bool,
        handheld: bool,
    ) {
        self.stage.place(Setting {
            size: Vec2::new(width, height).max(Vec2::ONE),
            reduced_motion,
            handheld,
            export: None,
        });
        if pixel_ratio != self.pixel_ratio {
            self.pixel_ratio = pixel_ratio;
            self.stage.invalidate();
        }
    }

    pub fn invalidate(&mut self) {
        self.stage.invalidate();
    }

    /// Forgets everything that belongs to a device.
    pub fn lose_device(&mut self) {
        self.lose_renderer();
        self.own_target = None;
        self.snapshot = None;
    }

    pub fn wants_frame(&self) -> bool {
        !self.is_posing() && self.stage.wants_frame()
    }

    /// Moves time on to `seconds`, and says whether to draw.
    pub fn tick(&mut self, seconds: f64) -> bool {
        let due = !self.is_posing() && self.stage.tick(seconds);
        audio::play(self.stage.take_notes());
        due
    }

    /// Moves the scene on, with no clock and no frame.
    pub fn advance(&mut self, seconds: f64) {
        self.stage.advance(seconds);
    }

    /// Draws straight into a screen that this view has to itself.
    pub fn draw(&mut self, device: &Device, screen: &mut Screen) -> Result<(), JsValue> {
        let gpu = &device.gpu;
        self.own_target = None;
        let size = self.stage.drawing_size(self.pixel_ratio, gpu.max_side());
        Ok(screen.present(gpu, size, &mut |target| {
            self.lettering.append(&mut self.stage.draw(gpu, target));
        })?)
    }

    /// Draws into a texture of its own, for a `sheet` that several views share.
    pub fn draw_shared(&mut self, device: &Device, sheet: &mut Sheet) {
        let gpu = &device.gpu;
        let size = self.stage.drawing_size(self.pixel_ratio, gpu.max_side());
        self.own_target.take_if(|(texture, _)| texture.size != size);
        let (texture, inputs) = self.own_target.get_or_insert_with(|| {
            let texture = Texture::picture(gpu, size);
            let inputs = gpu.bind(&[Input::NearestSampler, Input::Texture(&texture)]);
            (texture, inputs)
        });
        self.lettering.append(&mut self.stage.draw(gpu, texture));
        sheet.add(inputs.clone(), size);
    }

    pub fn needs_lettering(&self) -> bool {
        !self.lettering.is_empty()
    }

    /// Has `paint` set one piece of lettering. All of a bench's at once would hold up the page.
    pub fn letter(
        &mut self,
        device: &Device,
        #[wasm_bindgen(
            unchecked_param_type = "(lettering: Meniscus.Lettering) => HTMLCanvasElement[]"
        )]
        paint: &Function,
    ) -> Result<(), JsValue> {
        if self.needs_lettering() {
            lettering::upload(&device.gpu, &self.lettering.remove(0), paint)?;
            self.is_lettered = true;
            self.stage.invalidate();
        }
        Ok(())
    }

    /// Has any lettering set again, as when a font has arrived.
    pub fn letter_again(&mut self) {
        if self.is_lettered {
            self.lose_renderer();
        }
    }

    fn lose_renderer(&mut self) {
        self.stage.lose_renderer();
        self.lettering.clear();
    }
}
