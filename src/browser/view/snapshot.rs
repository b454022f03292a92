//! A fully refined picture, drawn a pass at a time and brought back a band of rows at a time.
//!
//! Each step waits for the GPU to finish the last, so that none is long enough to trip a watchdog.

use super::View;
use crate::browser::{Device, values::from_script};
use crate::gpu::{Readback, Texture};
use crate::options::Refusal;
use crate::stage::size_in;
use wasm_bindgen::prelude::*;

/// Wasm memory never shrinks, so no more of the picture than this passes through it at once.
const BAND_PIXELS: u32 = 1 << 18;
/// A scene that changes this often under a snapshot gets all its passes at once, or it would never end.
const MOST_STARTS: u32 = 4;
const LOST: &str = "The graphics device was lost before the picture was finished.";

pub struct Snapshot {
    texture: Texture,
    starts: u32,
    /// The first row that has not been asked for. There is none while the picture is being drawn.
    next_row: Option<u32>,
    awaited: Option<Readback>,
}

#[wasm_bindgen]
impl View {
    /// `size` has a `width` and a `height`, which are returned as whole pixels.
    pub fn start_snapshot(&mut self, device: &Device, size: &JsValue) -> Result<Vec<u32>, Refusal> {
        let gpu = &device.gpu;
        let size = size_in(&from_script(size), 1.0, gpu.max_side())?;
        self.snapshot = Some(Snapshot {
            texture: Texture::picture(gpu, size),
            starts: 0,
            next_row: None,
            awaited: None,
        });
        self.stage.invalidate();
        self.step_snapshot(device);
        Ok(size.to_array().into())
    }

    /// Takes the snapshot's next step if it is due. Gives any rows that have come, for `ImageData`.
    pub fn snapshot_rows(&mut self, device: &Device) -> Result<Option<Vec<u8>>, String> {
        let snapshot = self.snapshot.as_ref().ok_or(LOST)?;
        let Some(pixels) = snapshot
            .awaited
            .as_ref()
            .and_then(|rows| rows.poll(&device.gpu))
        else {
            return Ok(None);
        };
        let pixels = pixels.map_err(|_| LOST)?;
        let is_drawn = snapshot.next_row.is_some();
        if is_drawn || !self.needs_lettering() {
            self.step_snapshot(device);
        }
        Ok(is_drawn.then(|| with_straight_alpha(pixels)))
    }

    /// Whether a snapshot is being drawn. Its passes add up in the renderer, so the canvas waits.
    pub(super) fn is_posing(&self) -> bool {
        (self.snapshot.as_ref()).is_some_and(|snapshot| snapshot.next_row.is_none())
    }

    fn step_snapshot(&mut self, Device { gpu, .. }: &Device) {
        let Some(snapshot) = &mut self.snapshot else {
            return;
        };
        let texture = &snapshot.texture;
        if snapshot.next_row.is_none() {
            let is_catching_up = self.stage.scene().progress().is_some();
            snapshot.starts += u32::from(self.stage.is_fresh() && !is_catching_up);
            loop {
                (self.lettering).append(&mut self.stage.refine_still(gpu, texture));
                if snapshot.starts < MOST_STARTS || self.stage.is_refined() {
                    break;
                }
            }
            if self.stage.is_refined()
                && (self.lettering.is_empty() || snapshot.starts > MOST_STARTS)
            {
                snapshot.next_row = Some(0);
                self.stage.invalidate();
            }
        }
        let rows = match &mut snapshot.next_row {
            // Only to learn when the pass is done.
            None => 0..1,
            Some(next) => {
                let end = (*next + BAND_PIXELS / texture.size.x).min(texture.size.y);
                std::mem::replace(next, end)..end
            }
        };
        if rows.is_empty() {
            self.snapshot = None;
        } else {
            snapshot.awaited = Some(Readback::of_rows(gpu, texture, rows));
        }
    }
}

fn with_straight_alpha(mut pixels: Vec<u8>) -> Vec<u8> {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        let alpha = u32::from(*alpha);
        if (1..255).contains(&alpha) {
            for channel in color {
                *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
    }
    pixels
}
