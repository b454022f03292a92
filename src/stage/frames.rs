//! When a stage draws, and at what size.

use super::Stage;
use crate::gpu::{Frame, Gpu, Lettering, Target};
use crate::scenes::{Export, RendererSlot, Setting};
use glam::UVec2;

impl Stage {
    /// Asks for the picture to be drawn afresh.
    pub fn invalidate(&mut self) {
        self.pace.invalidate();
    }

    /// Forgets every GPU object. The next frame builds them again from the state.
    pub fn lose_renderer(&mut self) {
        self.renderer = RendererSlot::default();
        self.invalidate();
    }

    pub fn wants_frame(&self) -> bool {
        !self.is_filming() && (self.is_moving() || self.is_coarse() || !self.is_refined())
    }

    /// Whether every pass has been drawn since the picture last changed.
    pub fn is_refined(&self) -> bool {
        self.pace.refinement() > self.scene().refinements()
    }

    /// The share of those passes that have been.
    pub fn share_refined(&self) -> f32 {
        (self.pace.refinement() as f32 / (self.scene().refinements() + 1) as f32).min(1.0)
    }

    /// Whether nothing has been drawn since the picture last changed.
    pub fn is_fresh(&self) -> bool {
        self.pace.refinement() == 0
    }

    /// Moves time on to `now`, in seconds on any steady clock. Returns whether to draw.
    pub fn tick(&mut self, now: f64) -> bool {
        if !self.wants_frame() {
            return false;
        }
        let interval = self.scene().frame_interval();
        let Some(seconds) = self.pace.step(now, interval) else {
            return false;
        };
        if self.is_moving() {
            self.advance(seconds);
        }
        if !self.is_fresh() {
            return !self.is_coarse() || self.pace.sharpen();
        }
        let frame_time = self.pace.changed();
        if self.options().number("scale") > 0.0 {
            return true;
        }
        if let Some(frame_time) = frame_time {
            self.quality.observe(frame_time, interval);
        }
        !self.quality.is_idle()
    }

    /// Moves the scene on, with no clock and no frame.
    pub fn advance(&mut self, seconds: f64) {
        self.editor.advance(seconds);
        self.invalidate();
    }

    /// The size to draw the next frame at.
    pub fn drawing_size(&self, pixel_ratio: f32, max_side: u32) -> UVec2 {
        if let Some(video) = &self.video {
            return video.size;
        }
        let fixed = self.options().number("scale") as f32;
        let ratio = if fixed > 0.0 {
            fixed
        } else {
            let sharp = pixel_ratio.min(if self.editor.setting().handheld {
                1.5
            } else {
                2.0
            });
            sharp
                * if self.is_coarse() {
                    self.quality.share()
                } else {
                    1.0
                }
        };
        let size = self.editor.setting().size;
        let ratio = ratio.min(max_side as f32 / size.max_element());
        (size * ratio).round().as_uvec2().max(UVec2::ONE)
    }

    /// Draws the next frame, and returns the lettering that the page should supply.
    pub fn draw(&mut self, gpu: &Gpu, target: &Target) -> Vec<Lettering> {
        let mut frame = Frame::new(
            gpu,
            target,
            self.pace.refinement().min(self.scene().refinements()),
        );
        self.editor.scene_mut().draw(&mut frame, &mut self.renderer);
        self.pace.drawn();
        self.ask_to_catch_up();
        if !self.wants_frame() {
            self.pace.rest();
        }
        frame.submit()
    }

    /// Draws pass `refinement` of a picture that is not the canvas, framed for its own shape.
    /// Passes run from 0 to the scene's `refinements`, with no other frame between them.
    pub fn draw_still(&mut self, gpu: &Gpu, target: &Target, refinement: u32) -> Vec<Lettering> {
        self.invalidate();
        self.draw_reframed(gpu, target, refinement, true, None)
    }

    /// Like [`Self::draw_still`], for the next pass of an [`Export`]. Any change makes that the first.
    /// Only the last is sure to reach the `target`.
    pub fn refine_still(&mut self, gpu: &Gpu, target: &Target) -> Vec<Lettering> {
        let refinement = self.pace.refinement().min(self.scene().refinements());
        self.pace.drawn();
        let export = Export {
            seen: self.editor.setting().size,
            seconds: None,
        };
        self.draw_reframed(gpu, target, refinement, self.is_refined(), Some(export))
    }

    fn draw_reframed(
        &mut self,
        gpu: &Gpu,
        target: &Target,
        refinement: u32,
        is_seen: bool,
        export: Option<Export>,
    ) -> Vec<Lettering> {
        let own = self.editor.setting();
        self.editor.place(Setting {
            export,
            ..own.reframed(target.size)
        });
        let mut frame = Frame {
            is_seen,
            ..Frame::new(gpu, target, refinement)
        };
        self.editor.scene_mut().draw(&mut frame, &mut self.renderer);
        self.editor.place(own);
        self.ask_to_catch_up();
        frame.submit()
    }

    fn ask_to_catch_up(&mut self) {
        if self.scene().progress().is_some() {
            self.invalidate();
        }
    }

    fn is_moving(&self) -> bool {
        !self.options().is_paused() && !self.scene().is_still()
    }

    /// Whether frames are being drawn below full resolution, to keep up.
    fn is_coarse(&self) -> bool {
        self.quality.share() < 1.0 && !self.pace.is_sharp() && self.options().number("scale") == 0.0
    }
}
