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
    /// Its first row is the picture's lowest. Only a scene's last pass has to allow for that.
    pub is_bottom_up: bool,
}

impl Target {
    /// Where it stores a rectangle of the picture.
    pub(super) fn stored_origin(&self, origin: UVec2, size: UVec2) -> UVec2 {
        match self.is_bottom_up {
            true => origin.with_y(self.size.y - size.y - origin.y),
            false => origin,
        }
    }

    /// The canvas of a WebGL2 device, which has this `size`.
    #[cfg(feature = "webgl")]
    #[expect(unsafe_code, reason = "wgpu offers it only through its hardware layer")]
    pub fn default_framebuffer(gpu: &Gpu, size: UVec2) -> Self {
        let format = Format::Rgba8Unorm;
        let descriptor = describe("canvas", size, format, Uses::RENDER_ATTACHMENT, 1);
        // SAFETY: It names no object, and the browser keeps it initialised and checks its bounds.
        let texture = unsafe {
            gpu.device.create_texture_from_hal::<wgpu::hal::api::Gles>(
                wgpu::hal::gles::Texture::default_framebuffer(format),
                &descriptor,
                wgpu::TextureUses::COLOR_TARGET,
                true,
            )
        };
        Self {
            is_bottom_up: true,
            ..Self::from(&texture)
        }
    }
}

impl From<&wgpu::Texture> for Target {
    fn from(texture: &wgpu::Texture) -> Self {
        Self {
            view: texture.create_view(&Default::default()),
            format: texture.format(),
            size: UVec2::new(texture.width(), texture.height()),
            is_bottom_up: false,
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

    /// A stand-in for the canvas. It is the same way up, so that the same pipelines draw on both.
    pub fn picture(gpu: &Gpu, size: UVec2) -> Self {
        let mut texture = Self::target(gpu, "picture", size, Format::Rgba8Unorm);
        texture.target.is_bottom_up = cfg!(feature = "webgl");
        texture
    }

    /// A texture that only the CPU fills.
    pub fn table(gpu: &Gpu, label: &str, size: UVec2, format: Format) -> Self {
        let uses = Uses::TEXTURE_BINDING | Uses::COPY_DST;
        Self::new(gpu, label, size, format, uses, 1)
    }

    /// One channel of ink with `levels` mipmaps, for the page to fill through [`super::Lettering`].
    pub fn ink(gpu: &Gpu, label: &str, size: UVec2, levels: u32) -> Self {
        Self::lettered(gpu, label, size, Format::R8Unorm, levels)
    }

    /// Like [`Self::ink`], in any format.
    pub fn lettered(gpu: &Gpu, label: &str, size: UVec2, format: Format, levels: u32) -> Self {
        let uses = Uses::TEXTURE_BINDING | Uses::COPY_DST | Uses::RENDER_ATTACHMENT;
        Self::new(gpu, label, size, format, uses, levels)
    }

    fn new(
        gpu: &Gpu,
        label: &str,
        size: UVec2,
        format: Format,
        usage: Uses,
        mip_level_count: u32,
    ) -> Self {
        let raw =
            (gpu.device).create_texture(&describe(label, size, format, usage, mip_level_count));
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

fn describe(
    label: &str,
    size: UVec2,
    format: Format,
    usage: Uses,
    mip_level_count: u32,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}
