//! The pipelines that trace rays. Each has no code for what only the next can draw.

use super::uniforms::Bench;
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
    /// A vessel may be held, liquid may be in the air, and pixels may be kept for the next frame.
    Moving,
    /// There may be plumes and precipitates, and branches may be traced.
    Full,
}

impl Tracer {
    pub fn least_for(bench: &Bench) -> Self {
        if bench.stirred != 0 || bench.branches > 0 {
            Self::Full
        } else if bench.held.radius > 0.0 || bench.stream.z > 0.0 || bench.is_watched() {
            Self::Moving
        } else {
            Self::Quiet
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
