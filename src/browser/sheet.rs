//! Several views' frames, laid side by side so that a canvas they share is presented only once.

use super::{Device, Screen};
use crate::gpu::{Bindings, Frame, Load, Program, Target};
use crate::shader;
use glam::UVec2;
use wasm_bindgen::prelude::*;

const COPY: Program = Program::new(shader!("common/copy"), "copy");
/// Browsers shrink a canvas of too many pixels without a word, so more frames wait for another turn.
const LONGEST_SIDE: u32 = 4096;
/// Resizing a canvas reallocates it, so it is kept until it has this many times the area needed.
const MOST_SLACK: u32 = 4;

#[wasm_bindgen]
#[derive(Default)]
pub struct Sheet {
    /// The inputs that copy each frame, and its size.
    frames: Vec<(Bindings, UVec2)>,
}

#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows the oldest frames, as many as fit. Gives each one's left, top, width and height.
    pub fn present(&mut self, device: &Device, screen: &mut Screen) -> Result<Vec<u32>, JsValue> {
        let gpu = &device.gpu;
        let (corners, needed) = self.arrange(gpu.max_side().min(LONGEST_SIDE));
        let grown = needed.max(screen.size());
        let is_wasteful = grown.element_product() > MOST_SLACK * needed.element_product();
        let shown: Vec<_> = self.frames.drain(..corners.len()).zip(corners).collect();
        let mut draw = |target: &Target| {
            let mut frame = Frame::new(gpu, target, 0);
            let mut pass = frame.pass("sheet", target, Load::ZERO);
            for ((inputs, size), corner) in &shown {
                pass.onto(*corner, *size).fill(&COPY, inputs);
            }
            drop(pass);
            frame.submit();
        };
        screen.present(gpu, if is_wasteful { needed } else { grown }, &mut draw)?;
        let places = shown
            .iter()
            .map(|((_, size), at)| [at.x, at.y, size.x, size.y]);
        Ok(places.flatten().collect())
    }

    /// `inputs` is a sampler and the frame.
    pub(super) fn add(&mut self, inputs: Bindings, size: UVec2) {
        self.frames.push((inputs, size));
    }

    /// The corners of the frames that fit, in rows on a roughly square sheet, and that sheet's size.
    fn arrange(&self, max_side: u32) -> (Vec<UVec2>, UVec2) {
        let sizes = self.frames.iter().map(|(_, size)| *size);
        let area: f32 = (sizes.clone().map(|size| size.element_product() as f32)).sum();
        let width = (area.sqrt() as u32).min(max_side);
        let (mut corners, mut next, mut extent) = (Vec::new(), UVec2::ZERO, UVec2::ZERO);
        for size in sizes {
            if next.x + size.x > width {
                next = extent.with_x(0);
            }
            if next.y + size.y > max_side && !corners.is_empty() {
                break;
            }
            corners.push(next);
            extent = extent.max(next + size);
            next.x += size.x;
        }
        (corners, extent)
    }
}
