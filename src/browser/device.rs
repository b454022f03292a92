//! The page's one device, and the canvases that it presents to.

use crate::gpu::{Format, Gpu, Target};
use glam::UVec2;
use js_sys::Function;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture};

#[wasm_bindgen]
pub struct Device {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    pub(super) gpu: Gpu,
}

#[wasm_bindgen]
impl Device {
    /// WebGL2 needs the `canvas` that it will draw on. Nothing here notices that its context is lost.
    pub async fn open(
        canvas: Option<HtmlCanvasElement>,
        #[wasm_bindgen(unchecked_param_type = "() => void")] on_lost: Function,
        #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] on_error: Function,
    ) -> Result<Device, String> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = canvas
            .map(|canvas| surface(&instance, canvas))
            .transpose()?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = (instance.request_adapter(&options).await)
            .map_err(|_| "The browser offered no graphics adapter.")?;
        let gpu = (Gpu::open(&adapter, wgpu::Features::empty()).await)
            .map_err(|error| error.to_string())?;
        (gpu.device).set_device_lost_callback(move |_, _| _ = on_lost.call0(&JsValue::NULL));
        gpu.device
            .on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
                _ = on_error.call1(&JsValue::NULL, &error.to_string().into());
            }));
        Ok(Self {
            instance,
            adapter,
            gpu,
        })
    }

    pub fn screen(&self, canvas: HtmlCanvasElement) -> Result<Screen, String> {
        let surface = surface(&self.instance, canvas)?;
        let offered = surface.get_capabilities(&self.adapter);
        let mut config = (surface.get_default_config(&self.adapter, 0, 0))
            .ok_or("The canvas cannot be drawn on.")?;
        // Shaders encode sRGB themselves, since only WebGL2 has a canvas format that would.
        if config.format != Format::Bgra8Unorm {
            config.format = Format::Rgba8Unorm;
        }
        // WebGL2 canvases are premultiplied too, although they are reported as opaque.
        if (offered.alpha_modes).contains(&CompositeAlphaMode::PreMultiplied) {
            config.alpha_mode = CompositeAlphaMode::PreMultiplied;
        }
        Ok(Screen { surface, config })
    }

    /// Builds what the frames drawn so far expect to need.
    pub fn build_expected(&self) {
        self.gpu.build_expected();
    }

    /// Gives the device's memory back without waiting for the garbage collector.
    pub fn destroy(&self) {
        self.gpu.device.destroy();
    }
}

fn surface(
    instance: &wgpu::Instance,
    canvas: HtmlCanvasElement,
) -> Result<wgpu::Surface<'static>, String> {
    (instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)))
        .map_err(|_| "The canvas gave no drawing context.".into())
}

/// A canvas that is ready to be presented to.
#[wasm_bindgen]
pub struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
}

impl Screen {
    pub(super) fn size(&self) -> UVec2 {
        UVec2::new(self.config.width, self.config.height)
    }

    /// Shows what `draw` draws.
    pub(super) fn present(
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
