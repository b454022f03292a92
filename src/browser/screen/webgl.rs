//! Draws straight on a WebGL2 canvas. A surface would copy every frame there, to turn it over.

use crate::browser::Device;
use crate::gpu::{Gpu, Target};
use glam::UVec2;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct Screen {
    canvas: HtmlCanvasElement,
    target: Option<Target>,
}

impl Screen {
    /// The `canvas` is the one that the device was opened with.
    pub(in crate::browser) fn new(_: &Device, canvas: HtmlCanvasElement) -> Result<Self, String> {
        Ok(Self {
            canvas,
            target: None,
        })
    }

    pub(in crate::browser) fn size(&self) -> UVec2 {
        (self.target.as_ref()).map_or(UVec2::ZERO, |target| target.size)
    }

    /// Shows what `draw` draws.
    pub(in crate::browser) fn present(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        draw: &mut dyn FnMut(&Target),
    ) -> Result<(), &'static str> {
        self.target.take_if(|target| target.size != size);
        draw(self.target.get_or_insert_with(|| {
            self.canvas.set_width(size.x);
            self.canvas.set_height(size.y);
            Target::default_framebuffer(gpu, size)
        }));
        Ok(())
    }
}
