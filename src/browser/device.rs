//! The page's one device.

use super::Screen;
use crate::gpu::Gpu;
use js_sys::Function;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
#[cfg_attr(
    feature = "webgl",
    expect(dead_code, reason = "its screen needs no surface")
)]
pub struct Device {
    pub(super) instance: wgpu::Instance,
    pub(super) adapter: wgpu::Adapter,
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
        Screen::new(self, canvas)
    }

    /// Builds what the frames drawn so far expect to need.
    pub fn build_expected(&self) {
        self.gpu.build_expected();
    }

    /// Calls back when the GPU has done all that it has been given. Only WebGPU does so unprompted.
    pub fn when_finished(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(nothing: void) => void")] callback: Function,
    ) {
        (self.gpu.queue).on_submitted_work_done(move || _ = callback.call0(&JsValue::NULL));
    }

    /// Gives the device's memory back without waiting for the garbage collector.
    pub fn destroy(&self) {
        self.gpu.device.destroy();
    }
}

pub(super) fn surface(
    instance: &wgpu::Instance,
    canvas: HtmlCanvasElement,
) -> Result<wgpu::Surface<'static>, String> {
    (instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)))
        .map_err(|_| "The canvas gave no drawing context.".into())
}
