//! The painting as the CPU knows it: a copy read back from the GPU, and every change since.
//! A new device gets the same cream by playing those changes again.

use super::plate::{Area, MIDDLE};
use super::saving::Backup;
use super::stirring::Feel;
use crate::stable_fluids::Sweep;
use crate::uniforms;
use glam::{Vec2, Vec3};

uniforms! {
    /// A swirl of fresh cream. See `shaders/cream/dollop.wgsl`.
    Dollop {
        pigments: Vec3,
        swiped: f32,
        centre: Vec2,
        radius: f32,
        turn: f32,
    }
}

impl Dollop {
    pub fn new(pigment: usize, centre: Vec2, radius: f32, turn: f32) -> Self {
        Self {
            pigments: Vec3::AXES[pigment],
            swiped: 0.0,
            centre,
            radius,
            turn,
        }
    }

    pub fn area(&self) -> Area {
        let tip = self.centre + self.swiped * self.radius * Vec2::new(1.5, 0.2);
        Area::around(self.centre, tip, 1.15 * self.radius)
    }
}

pub enum Change {
    Step(Vec<Sweep>, Feel),
    Dollop(Dollop),
    Clear,
}

pub struct Painting {
    pub backup: Backup,
    pub changes: Vec<Change>,
}

impl Painting {
    /// Three dollops, and a swipe out of the first to show what a finger does.
    pub fn opening() -> Self {
        let mut dollops = [
            Dollop::new(0, MIDDLE + Vec2::new(-62.0, 72.0), 98.0, 0.6),
            Dollop::new(1, MIDDLE + Vec2::new(-52.0, -104.0), 84.0, 2.9),
            Dollop::new(2, MIDDLE + Vec2::new(108.0, -26.0), 80.0, 4.6),
        ];
        dollops[0].swiped = 1.0;
        Self {
            backup: Backup::default(),
            changes: dollops.map(Change::Dollop).into(),
        }
    }
}
