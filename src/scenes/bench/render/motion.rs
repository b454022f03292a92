//! How the camera and the held vessel have moved since the last frame, for the history buffer.

use super::objects::Item;
use super::refinement::Step;
use super::tables::{Bench, Camera, Reprojection, Sampling};
use bytemuck::Zeroable;
use glam::{Affine3A, Vec3};

#[derive(Default)]
pub struct Motion {
    /// How many moving frames have been drawn.
    moves: u32,
    eye: Vec3,
    pixel_from_world: Affine3A,
    /// Which vessel was held, and how.
    held: Option<(usize, Affine3A)>,
}

impl Motion {
    /// Fills in where `bench` is to be sampled, and where the last frame showed it.
    pub fn follow(&mut self, bench: &mut Bench, refinement: u32, held: &Item) {
        let Camera {
            eye,
            pixel_angle,
            reach,
            ..
        } = bench.camera;
        let now = held.vessel.map(|vessel| (vessel, held.world_from_object()));
        let back = match (self.held, now) {
            (Some((was, before)), Some((is, pose))) if was == is => before * pose.inverse(),
            _ => Affine3A::IDENTITY,
        };
        bench.sampling = Sampling::new(refinement, self.moves);
        bench.last = Reprojection {
            standing: self.pixel_from_world.into(),
            held: (self.pixel_from_world * back).into(),
            parallax: 0.5 * eye.distance(self.eye) / (reach * pixel_angle),
            ..Reprojection::zeroed()
        };
        // A picture that slides sideways is sampled anew by that alone, and its highlights must not waver.
        bench.sampling.jitter.x /= 1.0 + bench.last.parallax;
        *self = Self {
            moves: (self.moves).wrapping_add((Step::of(refinement) == Step::Move).into()),
            eye,
            pixel_from_world: bench.camera.pixel_from_world(),
            held: now,
        };
    }
}
