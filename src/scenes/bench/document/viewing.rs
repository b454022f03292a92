//! Commands that aim the camera at a vessel.

use super::{Grip, Outcome, Setup};
use crate::scenes::bench::camera::Camera;

impl Setup {
    fn scale_camera(&self, vessel: usize) -> Camera {
        Camera::at_scale(&self.layout[vessel], self.liquids.vessels[vessel].volume)
    }

    pub(super) fn read_scale(&mut self, vessel: usize) -> Outcome {
        (self.camera, self.grip) = (self.scale_camera(vessel), Grip::default());
        Outcome::Viewed
    }

    /// For a titration, that is the flask and the tap.
    pub(super) fn frame_vessel(&mut self) -> Outcome {
        const TIP_AND_TAP: f64 = 66.0;
        let top = (self.burette()).map_or(self.vessel().bound().y, |burette| {
            self.layout[burette].lift + TIP_AND_TAP
        });
        self.camera = Camera::at_place(self.vessel().place, top);
        Outcome::Viewed
    }

    /// An eye that was level with a meniscus `before` stays level with it.
    pub(super) fn keep_reading(&mut self, before: &Self) {
        if self.camera.pitch != 0.0
            || (self.camera, &self.layout) != (before.camera, &before.layout)
        {
            return;
        }
        if let Some(vessel) =
            (0..self.layout.len()).find(|&vessel| before.scale_camera(vessel) == self.camera)
        {
            self.camera = self.scale_camera(vessel);
        }
    }
}
