//! Brings a texture back to the CPU without blocking.

use super::{Gpu, Texture, texture::extent};
use glam::UVec2;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub struct Readback {
    buffer: wgpu::Buffer,
    row_bytes: usize,
    stride: usize,
    is_bottom_up: bool,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Readback {
    /// Starts to copy `texture` as the frames submitted so far leave it.
    pub fn start(gpu: &Gpu, texture: &Texture) -> Self {
        Self::of_rows(gpu, texture, 0..texture.size.y)
    }

    /// Like [`Self::start`], for some of its rows.
    pub fn of_rows(gpu: &Gpu, texture: &Texture, rows: Range<u32>) -> Self {
        let size = UVec2::new(texture.size.x, rows.end - rows.start);
        let texel_bytes = texture.format.block_copy_size(None);
        let row_bytes = size.x * texel_bytes.expect("only colour is read back");
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.at(texture.stored_origin(UVec2::new(0, rows.start), size)),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout: wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(stride),
                    ..Default::default()
                },
            },
            extent(size),
        );
        gpu.queue.submit([encoder.finish()]);
        let mapped = Arc::new(OnceLock::new());
        let done = Arc::clone(&mapped);
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = done.set(result));
        Self {
            buffer,
            row_bytes: row_bytes as usize,
            stride: stride as usize,
            is_bottom_up: texture.is_bottom_up,
            mapped,
        }
    }

    /// The texels, row by row from the top, once they have come. It fails if the device is lost.
    pub fn poll(&self, gpu: &Gpu) -> Option<Result<Vec<u8>, wgpu::BufferAsyncError>> {
        // WebGL2 calls back only when polled. A lost device shows in `mapped`.
        _ = gpu.device.poll(wgpu::PollType::Poll);
        Some(self.mapped.get()?.clone().and_then(|()| {
            let padded = (self.buffer.get_mapped_range(..)).map_err(|_| wgpu::BufferAsyncError)?;
            let mut rows: Vec<_> = (padded.chunks(self.stride))
                .map(|row| &row[..self.row_bytes])
                .collect();
            if self.is_bottom_up {
                rows.reverse();
            }
            Ok(rows.concat())
        }))
    }

    /// Blocks until the texels have come.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(self, gpu: &Gpu) -> Vec<u8> {
        _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        (self.poll(gpu).and_then(Result::ok)).expect("the device was lost")
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        self.buffer.destroy();
    }
}
