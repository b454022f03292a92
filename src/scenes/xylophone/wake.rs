//! The pointers' wake: dye in a fluid. Where there is dye, the bars show their colours.

use crate::stable_fluids::{Fluid, Grid, Properties, STEP, Strokes};
use glam::{UVec2, Vec2};

/// The brush's radius on the screen, at a `wake` of 1.
const RADIUS: f32 = 0.52;
/// The dye falls by e in this many seconds, at a `wake` of 1.
const LIFE: f32 = 0.8;
/// Less dye than this shows nothing.
const FAINTEST: f32 = 0.01;

pub struct Wake {
    pub dye: Grid,
    /// The part of the screen that the grid covers.
    pub half_size: Vec2,
    strokes: Strokes,
    fluid: Fluid,
    spare: Grid,
}

impl Wake {
    /// A grid of about `cells` square cells over a screen of `half_size`.
    pub fn new(half_size: Vec2, cells: f32) -> Self {
        let size = half_size * (cells / half_size.element_product()).sqrt();
        let size = (size.round().as_uvec2()).clamp(UVec2::splat(8), UVec2::splat(160));
        let per_screen = 0.5 * size.y as f32;
        let properties = Properties {
            viscosity: 0.0,
            drag: 4.4,
            inertia: true,
            compressibility: 0.0,
            brush_radius: 0.45 * RADIUS * per_screen,
            grip: 0.45,
            rest_speed: 0.01 * per_screen,
        };
        Self {
            dye: Grid::centred(size),
            half_size,
            strokes: Strokes::default(),
            fluid: Fluid::new(size, properties),
            spare: Grid::centred(size),
        }
    }

    pub fn touch(&mut self, id: i32, screen: Vec2, seconds: f64) {
        let share = 0.5 + screen / self.half_size * Vec2::new(0.5, -0.5);
        let cell = share * self.dye.size().as_vec2();
        self.strokes.touch(id, cell, 1.0, seconds);
    }

    pub fn lift(&mut self, id: i32) {
        self.strokes.lift(id);
    }

    /// `amount` scales how wide the wake is and how long it lasts.
    pub fn advance(&mut self, seconds: f64, amount: f32) {
        let per_screen = 0.5 * self.dye.size().y as f32;
        let widest = RADIUS * amount.sqrt() * self.half_size.x.clamp(0.6, 1.0) * per_screen;
        let (dye, spare) = (&mut self.dye, &mut self.spare);
        self.strokes.advance(seconds, &mut |sweeps| {
            self.fluid.step(&sweeps);
            if dye.peak() > FAINTEST {
                std::mem::swap(dye, spare);
                self.fluid.velocity().carry(spare, dye);
                dye.scale((-STEP / (LIFE * amount)).exp());
            } else {
                dye.values.fill(0.0);
            }
            for sweep in sweeps.iter().filter(|_| amount > 0.0) {
                // A slow hand leaves a narrow wake, and a fast one a wide one.
                let speed = sweep.from.distance(sweep.to) / (STEP * per_screen);
                let haste = speed / (speed + 1.0);
                dye.brush(sweep, widest * (0.4 + 0.8 * haste), 0.25 + 0.7 * haste, 1.0);
            }
        });
    }

    pub fn is_asleep(&self) -> bool {
        self.strokes.is_spent() && self.fluid.is_asleep() && self.dye.peak() == 0.0
    }
}
