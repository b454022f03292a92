//! A stage without a window, for tests and benchmarks. Nothing sets its lettering.

use super::Stage;
use crate::gpu::{Gpu, Readback, Texture};
use glam::UVec2;
use std::{fs::File, io::BufWriter, path::Path};

/// Premultiplied 8-bit sRGB, row by row from the top.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn of(gpu: &Gpu, texture: &Texture) -> Self {
        Self {
            size: texture.size,
            pixels: bytemuck::cast_slice(&Readback::start(gpu, texture).wait(gpu)).to_vec(),
        }
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size.x + x) as usize]
    }

    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), png::EncodingError> {
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(file, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        (encoder.write_header()?).write_image_data(self.pixels.as_flattened())
    }
}

impl Stage {
    /// The present state, fully refined or as a frame in motion would show it.
    pub fn picture(&mut self, gpu: &Gpu, size: UVec2, refined: bool) -> Picture {
        let texture = Texture::picture(gpu, size);
        while self.scene().progress().is_some() {
            self.draw_still(gpu, &texture, 0);
        }
        let last = if refined {
            self.scene().refinements()
        } else {
            0
        };
        for refinement in 0..=last {
            self.draw_still(gpu, &texture, refinement);
        }
        Picture::of(gpu, &texture)
    }
}
