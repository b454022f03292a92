//! The device, and the descriptor boilerplate that every scene would otherwise repeat.
//!
//! A pass reads as its target, its program and its inputs:
//! `frame.pass("blur", &target, Load::Keep).fill(&BLUR, &inputs)`.

mod bindings;
mod frame;
mod lettering;
mod program;
mod readback;
mod texture;
mod timer;
mod uniform;

pub use bindings::{Bindings, Input};
pub use frame::{Frame, Load, Pass};
pub use lettering::{Lettering, Mark};
pub use program::{ADD, Program, Shader};
pub use readback::Readback;
pub use texture::{Target, Texture};
pub use timer::Timer;
pub use uniform::{Fields, Uniform};
pub use wgpu::TextureFormat as Format;

use std::cell::RefCell;
use wgpu::util::DeviceExt;

/// Of one pass. `web/webgl.js` offers no more, since every pass pays for each.
const MOST_TARGETS: usize = 2;

/// One device, shared by every scene on a page, with everything compiled for it so far.
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Whether 16-bit float textures can be drawn into. Some phones can only read them.
    pub float_targets: bool,
    /// Trilinear, clamped to the edge.
    sampler: wgpu::Sampler,
    nearest_sampler: wgpu::Sampler,
    /// Times each pass, when a benchmark sets it.
    pub timer: Option<Timer>,
    layouts: RefCell<bindings::Layouts>,
    programs: RefCell<program::Compiled>,
}

impl Gpu {
    /// Asks for WebGL2's limits on every back end, so that there is one render path.
    pub async fn open(
        adapter: &wgpu::Adapter,
        features: wgpu::Features,
    ) -> Result<Self, wgpu::RequestDeviceError> {
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                required_features: features,
                required_limits: wgpu::Limits {
                    max_color_attachments: MOST_TARGETS as u32,
                    ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
                },
                ..Default::default()
            })
            .await?;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let float_uses = adapter
            .get_texture_format_features(Format::Rgba16Float)
            .allowed_usages;
        Ok(Self {
            nearest_sampler: device.create_sampler(&Default::default()),
            device,
            queue,
            float_targets: float_uses.contains(wgpu::TextureUsages::RENDER_ATTACHMENT),
            sampler,
            timer: None,
            layouts: RefCell::default(),
            programs: RefCell::default(),
        })
    }

    /// A device without a window, for tests and benchmarks. It can time passes where the GPU can.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn headless() -> Result<Self, Box<dyn std::error::Error>> {
        pollster::block_on(async {
            let instance =
                wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
            let adapter = instance
                .request_adapter(&wgpu::RequestAdapterOptions {
                    power_preference: wgpu::PowerPreference::HighPerformance,
                    ..Default::default()
                })
                .await?;
            let timestamps = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
            Ok(Self::open(&adapter, timestamps).await?)
        })
    }

    /// The longest side that a texture or a canvas may have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A buffer that holds `items` and can be written again.
    fn buffer<T: bytemuck::Pod>(&self, usage: wgpu::BufferUsages, items: &[T]) -> wgpu::Buffer {
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(items),
                usage: usage | wgpu::BufferUsages::COPY_DST,
            })
    }
}
