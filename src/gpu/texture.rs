//! Two-dimensional textures that can be read, written and, where the format allows, drawn into.

use super::{Format, Gpu};
use glam::UVec2;
use wgpu::TextureUsages as Uses;

/// Somewhere to draw: a texture's top level, or the canvas.
#[derive(Clone)]
pub struct Target {
    pub view: wgpu::TextureView,
    pub format: Format,
    pub size: UVec2,
}

impl From<&wgpu::Texture> for Target {
    fn from(texture: &wgpu::Texture) -> Self {
        Self {
            view: texture.create_view(&Default::default()),
            format: texture.format(),
            size: UVec2::new(texture.width(), texture.height()),
        }
    }
}

/// A texture whose memory is given back as soon as it is dropped, so it must outlive its frame.
pub struct Texture {
    pub raw: wgpu::Texture,
    target: Target,
}

impl Texture {
    /// A texture to draw into and read.
    pub fn target(gpu: &Gpu, label: &str, size: UVec2, format: Format) -> Self {
        let uses =
            Uses::RENDER_ATTACHMENT | Uses::TEXTURE_BINDING | Uses::COPY_SRC | Uses::COPY_DST;
        Self::new(gpu, label, size, format, uses, 1)
    }

    /// A texture that only the CPU fills.
    pub fn table(gpu: &Gpu, label: &str, size: UVec2, format: Format) -> Self {
        let uses = Uses::TEXTURE_BINDING | Uses::COPY_DST;
        Self::new(gpu, label, size, format, uses, 1)
    }

    /// One channel of ink with `levels` mipmaps, for the page to fill through [`super::Lettering`].
    pub fn ink(gpu: &Gpu, label: &str, size: UVec2, levels: u32) -> Self {
        let uses = Uses::TEXTURE_BINDING | Uses::COPY_DST | Uses::RENDER_ATTACHMENT;
        Self::new(gpu, label, size, Format::R8Unorm, uses, levels)
    }

    fn new(
        gpu: &Gpu,
        label: &str,
        size: UVec2,
        format: Format,
        usage: Uses,
        mip_level_count: u32,
    ) -> Self {
        let raw = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let target = Target::from(&raw);
        Self { raw, target }
    }

    /// Fills the rectangle of `size` at `origin` with `texels`, row by row from the top.
    pub fn write<T: bytemuck::Pod>(&self, gpu: &Gpu, origin: UVec2, size: UVec2, texels: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(texels);
        gpu.queue.write_texture(
            self.at(origin),
            bytes,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(bytes.len() as u32 / size.y),
                ..Default::default()
            },
            extent(size),
        );
    }

    /// One end of a copy.
    pub(super) fn at(&self, UVec2 { x, y }: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..self.raw.as_image_copy()
        }
    }
}

impl std::ops::Deref for Texture {
    type Target = Target;

    fn deref(&self) -> &Target {
        &self.target
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // WebGPU would otherwise keep it until the browser next collects garbage.
        self.raw.destroy();
    }
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}
