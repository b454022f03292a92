//! A video's frames, which the page draws as it does any others, and encodes.

use super::View;
use crate::browser::Device;
use crate::browser::values::{from_script, to_script};
use crate::options::Refusal;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl View {
    /// The seconds of a video that names none.
    pub fn running_time(&self) -> f64 {
        self.stage.running_time()
    }

    /// `request` has a `width` and a `height`, and may have `seconds` and `fps`.
    #[wasm_bindgen(unchecked_return_type = "Meniscus.Shoot")]
    pub fn start_video(&mut self, device: &Device, request: &JsValue) -> Result<JsValue, Refusal> {
        let shoot = (self.stage).start_video(&from_script(request), device.gpu.max_side())?;
        Ok(to_script(&serde_json::json!(shoot)))
    }

    /// Whether the last draw left nothing out. The first frame is also refined, as a still scene is.
    pub fn is_video_frame_done(&self, is_first: bool) -> bool {
        let is_whole = !self.needs_lettering() && !self.stage.is_fresh();
        is_whole && (!is_first || self.stage.is_refined())
    }

    /// Moves on by a frame. Gives the sound until then, left and right in turn.
    pub fn next_video_frame(&mut self) -> Vec<f32> {
        self.stage.next_video_frame()
    }

    pub fn end_video(&mut self) {
        self.stage.end_video();
    }
}
