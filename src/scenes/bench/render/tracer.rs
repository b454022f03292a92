//! The pipelines that trace rays. Each has no code for what only the next can draw.

use super::objects::{HELD, OBJECTS, Object, STREAM};
use crate::gpu::{Program, Shader};
use crate::shader;

pub const VIEW: Shader = shader!("bench/view");

const RUNNING_MEAN: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::Constant,
    dst_factor: wgpu::BlendFactor::OneMinusConstant,
    operation: wgpu::BlendOperation::Add,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Tracer {
    /// Everything stands in its place, and shows only as a faint image in the table.
    Faint,
    /// Everything stands in its place.
    Quiet,
    /// Also a held vessel, liquid in the air, plumes, precipitates, traced branches and kept pixels.
    Full,
}

impl Tracer {
    pub const ALL: [Self; 3] = [Self::Faint, Self::Quiet, Self::Full];

    /// The least that can follow a ray through these.
    pub fn least_for(objects: &[Object; OBJECTS]) -> Self {
        let is_moving = objects[HELD].is_there() || objects[STREAM].is_there();
        match is_moving || objects.iter().any(|object| !object.stirred.is_plain()) {
            true => Self::Full,
            false => Self::Quiet,
        }
    }

    pub const fn constants(self) -> &'static [(&'static str, f64)] {
        match self {
            Self::Faint => &[("FULL", 0.0), ("FAINT", 1.0)],
            Self::Quiet => &[("FULL", 0.0)],
            Self::Full => &[],
        }
    }

    /// For the camera's rays. It blends into its target by the pass's blend constant.
    pub fn program(self) -> Program {
        Program {
            vertex: Some("corner"),
            constants: self.constants(),
            blend: Some(wgpu::BlendState {
                color: RUNNING_MEAN,
                alpha: RUNNING_MEAN,
            }),
            ..Program::new(VIEW, "glassware")
        }
    }
}
