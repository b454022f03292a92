//! The pipelines that trace rays. Each has no code for what only the next can draw.

use super::objects::{HELD, OBJECTS, Object, STREAM};
use super::uniforms::Bench;
use crate::gpu::{Program, Shader};
use crate::shader;

pub const VIEW: Shader = shader!("bench/view");

const RUNNING_MEAN: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::Constant,
    dst_factor: wgpu::BlendFactor::OneMinusConstant,
    operation: wgpu::BlendOperation::Add,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tracer {
    /// Everything stands in its place, and shows only as a faint image in the table.
    Faint,
    /// Everything stands in its place.
    Quiet,
    /// A vessel may be held, liquid may be in the air, and pixels may be kept for the next frame.
    Moving,
    /// There may be plumes and precipitates, and branches may be traced.
    Full,
}

impl Tracer {
    pub const ALL: [Self; 4] = [Self::Faint, Self::Quiet, Self::Moving, Self::Full];

    /// The least that can follow a ray through these.
    pub fn least_for(objects: &[Object; OBJECTS]) -> Self {
        if objects.iter().any(|object| !object.stirred.is_plain()) {
            Self::Full
        } else if objects[HELD].is_there() || objects[STREAM].is_there() {
            Self::Moving
        } else {
            Self::Quiet
        }
    }

    /// The least that can also do what `bench` asks of the camera's rays.
    pub fn for_camera(self, bench: &Bench) -> Self {
        if bench.branches > 0 {
            Self::Full
        } else if bench.is_watched() {
            self.max(Self::Moving)
        } else {
            self
        }
    }

    pub const fn constants(self) -> &'static [(&'static str, f64)] {
        match self {
            Self::Faint => &[("MOVING", 0.0), ("FULL", 0.0), ("FAINT", 1.0)],
            Self::Quiet => &[("MOVING", 0.0), ("FULL", 0.0)],
            Self::Moving => &[("FULL", 0.0)],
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
