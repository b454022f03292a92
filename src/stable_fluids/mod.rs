//! A two-dimensional velocity field that fingers stir: Stam's Stable Fluids (1999), in a closed box.
//!
//! Lengths are in cells, with y down. It runs on the CPU: the field is smooth, so a few thousand
//! cells hold it, and there it needs no float targets, no passes and nothing from a lost device.

mod grid;
mod pressure;
mod strokes;
mod velocity;

pub use grid::Grid;
pub use pressure::Projector;
pub use strokes::{MOST_FINGERS, Strokes, Sweep};
pub use velocity::Velocity;

use glam::UVec2;

/// Seconds in a step. It is fixed, so that every frame rate gives the same flow.
pub const STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Properties {
    /// In cells² a second. A step spreads motion over about `sqrt(viscosity * STEP)` cells.
    pub viscosity: f32,
    /// Friction with the ground: speed falls as `exp(-drag * seconds)`.
    pub drag: f32,
    /// Whether the flow carries itself along, which makes eddies. Creeping flow does not.
    pub inertia: bool,
    /// The share of the divergence that a step leaves. At 0 the flow is exactly incompressible.
    pub compressibility: f32,
    /// A finger's hold falls to nothing this far from its path.
    pub brush_radius: f32,
    /// The share of a finger's velocity that the fluid on its path takes in one step.
    pub grip: f32,
    /// The fluid stops and sleeps when all of it is slower than this, in cells a second.
    pub rest_speed: f32,
}

#[derive(Clone)]
pub struct Fluid {
    pub properties: Properties,
    velocity: Velocity,
    spare: Velocity,
    projector: Projector,
    flowing: bool,
}

impl Fluid {
    /// A fluid at rest, at least two cells each way. A step's cost grows a little faster than the
    /// number of cells.
    pub fn new(cells: UVec2, properties: Properties) -> Self {
        Self {
            properties,
            velocity: Velocity::new(cells),
            spare: Velocity::new(cells),
            projector: Projector::new(cells),
            flowing: false,
        }
    }

    pub fn velocity(&self) -> &Velocity {
        &self.velocity
    }

    /// Whether nothing moves. Steps without sweeps then cost nothing.
    pub fn is_asleep(&self) -> bool {
        !self.flowing
    }

    /// Moves on by [`STEP`], with the fingers' moves in that time. [`Strokes`] supplies them.
    pub fn step(&mut self, sweeps: &[Sweep]) {
        if !self.flowing && sweeps.is_empty() {
            return;
        }
        let properties = self.properties;
        let velocity = &mut self.velocity;
        if properties.inertia {
            velocity.carry_itself(&mut self.spare);
        }
        velocity.scale((-properties.drag * STEP).exp());
        for sweep in sweeps {
            velocity.brush(sweep, properties.brush_radius, properties.grip);
        }
        if properties.viscosity > 0.0 {
            velocity.x.diffuse(properties.viscosity * STEP);
            velocity.y.diffuse(properties.viscosity * STEP);
        }
        velocity.close_walls();
        (self.projector).project(velocity, 1.0 - properties.compressibility);
        self.flowing = !sweeps.is_empty() || velocity.peak() > properties.rest_speed;
        if !self.flowing {
            velocity.scale(0.0);
        }
    }
}
