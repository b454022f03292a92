//! Presents to a WebGPU canvas.

use crate::browser::device::{Device, surface};
use crate::gpu::{Format, Gpu, Target};
use glam::UVec2;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture};

#[wasm_bindgen]
pub struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
}

impl Screen {
    pub(in crate::browser) fn new(
        device: &Device,
        canvas: HtmlCanvasElement,
    ) -> Result<Self, String> {
        let surface = surface(&device.instance, canvas)?;
        let mut config = (surface.get_default_config(&device.adapter, 0, 0))
            .ok_or("The canvas cannot be drawn on.")?;
        // Shaders encode sRGB themselves, in eight bits.
        if config.format != Format::Bgra8Unorm {
            config.format = Format::Rgba8Unorm;
        }
        config.alpha_mode = CompositeAlphaMode::PreMultiplied;
        Ok(Self { surface, config })
    }

    pub(in crate::browser) fn size(&self) -> UVec2 {
        UVec2::new(self.config.width, self.config.height)
    }

    /// Shows what `draw` draws.
    pub(in crate::browser) fn present(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        draw: &mut dyn FnMut(&Target),
    ) -> Result<(), &'static str> {
        if size != self.size() {
            [self.config.width, self.config.height] = size.to_array();
            self.surface.configure(&gpu.device, &self.config);
        }
        let (CurrentSurfaceTexture::Success(canvas) | CurrentSurfaceTexture::Suboptimal(canvas)) =
            self.surface.get_current_texture()
        else {
            return Err("The browser would not let the canvas be drawn on.");
        };
        draw(&Target::from(&canvas.texture));
        gpu.queue.present(canvas);
        Ok(())
    }
}
