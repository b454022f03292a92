//! The pipelines that trace the camera's rays. Each has no code for what only the next can draw.

use super::tables::Bench;
use crate::gpu::{Program, Shader};
use crate::shader;

pub const VIEW: Shader = shader!("bench/view");

/// Keeps the blend constant's share of the mean, and adds the sample, which the shader has weighed.
const INTO_MEAN: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::One,
        dst_factor: wgpu::BlendFactor::Constant,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: wgpu::BlendComponent::REPLACE,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Tracer {
    /// Everything stands in its place, and shows only as a faint image in the table.
    Faint,
    /// Everything stands in its place, on the table.
    Quiet,
    /// Also traced branches, and what a stand or a balance holds up.
    Branching,
    /// Also a held vessel, liquid in the air, tilted levels, plumes, precipitates and kept pixels.
    Full,
}

impl Tracer {
    pub const ALL: [Self; 4] = [Self::Faint, Self::Quiet, Self::Branching, Self::Full];

    pub fn least_for(bench: &Bench) -> Self {
        let is_moving =
            bench.held.radius > 0.0 || bench.stream.radius > 0.0 || bench.dirty.is_tracked();
        match (
            is_moving || bench.plain != bench.standing,
            bench.sampling.branch,
        ) {
            (true, _) => Self::Full,
            (false, ..0) if bench.overhead == 0 => Self::Quiet,
            (false, _) => Self::Branching,
        }
    }

    /// The full tracer, which takes its samples from the mean.
    pub fn subtracting() -> Program {
        let color = wgpu::BlendComponent {
            operation: wgpu::BlendOperation::ReverseSubtract,
            ..INTO_MEAN.color
        };
        Program {
            constants: &[("BRANCHES", 1.0), ("SIGN", -1.0)],
            blend: Some(wgpu::BlendState { color, ..INTO_MEAN }),
            ..Self::Full.program()
        }
    }

    pub fn program(self) -> Program {
        Program {
            vertex: Some("quad_pair"),
            constants: match self {
                Self::Faint => &[("FULL", 0.0), ("FAINT", 1.0)],
                Self::Quiet => &[("FULL", 0.0), ("RAISED", 0.0)],
                Self::Branching => &[("FULL", 0.0), ("BRANCHES", 1.0)],
                Self::Full => &[("BRANCHES", 1.0)],
            },
            blend: Some(INTO_MEAN),
            ..Program::new(VIEW, "glassware")
        }
    }
}
